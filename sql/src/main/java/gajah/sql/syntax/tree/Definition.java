package gajah.sql.syntax.tree;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP. */
public sealed interface Definition extends Statement {
    /** The column that a domain's default and constraints are said to be on. */
    String DOMAIN_VALUE = "value";

    /** The options include owner, template, encoding, locale and connection_limit; DEFAULT is a null value. */
    record CreateDatabase(String name, List<Option> options) implements Definition {}

    record DropDatabase(String name, boolean ifExists, boolean force) implements Definition {}

    /** With no name it takes its owner's. */
    record CreateSchema(@Nullable String name, RoleName owner, boolean ifNotExists, List<Definition> elements)
            implements Definition {}

    /** With PARTITION OF it has values, and that table as its one parent. */
    record CreateTable(
            TableHeader header,
            List<TableElement> elements,
            List<QualifiedName> parents,
            @Nullable PartitionValues values,
            @Nullable PartitionBy partitionBy)
            implements Definition {}

    /** Also SELECT INTO. The query is a {@link Query} or an EXECUTE. */
    record CreateTableAs(TableHeader header, List<String> columns, Statement query, boolean withData)
            implements Definition {}

    record CreateIndex(
            @Nullable String name,
            QualifiedName table,
            boolean only,
            boolean unique,
            boolean concurrently,
            boolean ifNotExists,
            String method,
            List<IndexElement> keys,
            List<Identifier> include,
            boolean nullsNotDistinct,
            List<Option> parameters,
            @Nullable SourceExpression where)
            implements Definition {}

    /**
     * The options are increment, minvalue and maxvalue (null for NO), start, restart, cache, cycle (true or false) and
     * owned_by, whose list holds the parts of the name, or "none".
     */
    record CreateSequence(
            QualifiedName name,
            Persistence persistence,
            boolean ifNotExists,
            @Nullable TypeName type,
            List<Option> options)
            implements Definition {}

    record AlterSequence(
            QualifiedName name, boolean ifExists, @Nullable TypeName type, List<Option> options)
            implements Definition {}

    /** WITH CHECK OPTION arrives as the parameter check_option. */
    record CreateView(
            QualifiedName name,
            boolean orReplace,
            Persistence persistence,
            List<String> columns,
            List<Option> parameters,
            Query query)
            implements Definition {}

    /**
     * CREATE FUNCTION or PROCEDURE. RETURNS TABLE arrives as parameters of mode TABLE and a SETOF result, and a RETURN
     * or BEGIN ATOMIC body as the text of its statements. The options are volatility (immutable, stable or volatile),
     * strict, security_definer and leakproof (true or false), cost, rows and parallel.
     */
    record CreateFunction(
            QualifiedName name,
            boolean orReplace,
            boolean procedure,
            List<FunctionParameter> parameters,
            @Nullable TypeName returns,
            String language,
            String body,
            boolean standardBody,
            List<Option> options,
            List<SessionCommand> settings)
            implements Definition {}

    /** The parameters are null in the old form, where the attribute BASETYPE stands for them. */
    record CreateAggregate(
            QualifiedName name,
            boolean orReplace,
            @Nullable List<FunctionParameter> parameters,
            List<Attribute> attributes)
            implements Definition {}

    /** CREATE COLLATION, or CREATE TYPE of a range, a base type or, with no attributes, a shell. */
    record Define(Kind kind, QualifiedName name, boolean ifNotExists, List<Attribute> attributes)
            implements Definition {
        public enum Kind {
            BASE_TYPE,
            RANGE_TYPE,
            COLLATION
        }
    }

    /** A null action is REFRESH VERSION. */
    record AlterCollation(QualifiedName name, @Nullable AlterAction action) implements Definition {}

    record OnRule(RuleCommand command) implements Definition {}

    record OnAuxiliary(AuxiliaryCommand command) implements Definition {}

    record CreateOperator(QualifiedName name, List<Attribute> attributes) implements Definition {}

    record DropOperator(List<OperatorSignature> operators, boolean ifExists, boolean cascade) implements Definition {}

    /**
     * With no function it goes through text, or else keeps the value. The context is implicit, assignment or explicit.
     */
    record CreateCast(
            TypeName source, TypeName target, @Nullable Signature function, boolean throughText, String context)
            implements Definition {}

    record DropCast(TypeName source, TypeName target, boolean ifExists, boolean cascade) implements Definition {}

    /** The value is a name, which parses as a type's, or else the text of a literal or an operator, or neither. */
    record Attribute(
            String name, @Nullable TypeName type, @Nullable String text, int position) {}

    /** An operand is null for NONE. */
    record OperatorSignature(
            QualifiedName name,
            @Nullable TypeName left,
            @Nullable TypeName right) {}

    /** Stands for CURRENT_SCHEMA among a publication's schemas; no name is empty. */
    String CURRENT_SCHEMA = "";

    record CreatePublication(
            String name, boolean allTables, List<PublishedTable> tables, List<String> schemas, List<Option> options)
            implements Definition {}

    /** Has either an action (a new name, owner or parameters), or a change with its tables and schemas. */
    record AlterPublication(
            String name, @Nullable AlterAction action, Change change, List<PublishedTable> tables, List<String> schemas)
            implements Definition {
        public enum Change {
            ADD,
            SET,
            DROP
        }
    }

    /** Has an action (a new name or owner), or options as {@link CreateDatabase} does, or one SET or RESET. */
    record AlterDatabase(String name, @Nullable AlterAction action, List<Option> options, List<SessionCommand> settings)
            implements Definition {}

    /** ALTER TABLE, or the forms of ALTER INDEX, SEQUENCE, VIEW and MATERIALIZED VIEW that it shares. */
    record AlterTable(ObjectKind kind, QualifiedName name, boolean ifExists, List<AlterAction> actions, boolean only)
            implements Definition {}

    record Access(AccessCommand command) implements Definition {}

    record Drop(ObjectKind kind, List<QualifiedName> names, boolean ifExists, boolean cascade, boolean concurrently)
            implements Definition {}

    /** DROP FUNCTION, PROCEDURE or ROUTINE. */
    record DropFunction(ObjectKind kind, List<Signature> functions, boolean ifExists, boolean cascade)
            implements Definition {}

    record CreateMaterializedView(TableHeader header, List<String> columns, Query query, boolean withData)
            implements Definition {}

    record CreateEnum(QualifiedName name, List<String> labels) implements Definition {}

    record CreateComposite(QualifiedName name, List<ColumnDefinition> fields) implements Definition {}

    /** The base type, default and constraints are those of a column named {@link #DOMAIN_VALUE}. */
    record CreateDomain(QualifiedName name, ColumnDefinition value) implements Definition {}

    /** The label goes last when it has no neighbor. */
    record AddEnumLabel(
            QualifiedName type,
            String label,
            boolean ifNotExists,
            @Nullable String neighbor,
            boolean before) implements Definition {}

    record RenameEnumLabel(QualifiedName type, String label, String newLabel) implements Definition {}

    /**
     * ALTER TYPE or DOMAIN. A composite type's attributes are columns here, and with CASCADE its typed tables follow.
     */
    record AlterType(ObjectKind kind, QualifiedName name, List<AlterAction> actions, boolean cascade)
            implements Definition {}

    /** DROP TYPE or DOMAIN. */
    record DropType(ObjectKind kind, List<TypeName> types, boolean ifExists, boolean cascade) implements Definition {}

    /** Only a constraint trigger has attributes, or a table that it comes from. */
    record CreateTrigger(
            String name,
            QualifiedName table,
            boolean orReplace,
            Timing timing,
            Set<Event> events,
            List<Identifier> updateColumns,
            boolean forEachRow,
            List<Transition> transitions,
            @Nullable SourceExpression when,
            QualifiedName function,
            List<String> arguments,
            boolean constraint,
            @Nullable QualifiedName from,
            ConstraintDefinition.Attributes attributes)
            implements Definition {
        public enum Timing {
            BEFORE,
            AFTER,
            INSTEAD_OF
        }

        public enum Event {
            INSERT,
            UPDATE,
            DELETE,
            TRUNCATE
        }

        /** OLD TABLE or NEW TABLE. */
        public record Transition(boolean isNew, String name) {}
    }

    record RenameTrigger(String name, QualifiedName table, String newName) implements Definition {}

    record DropTrigger(String name, QualifiedName table, boolean ifExists, boolean cascade) implements Definition {}

    /** Has either an action (a new name, schema or owner), or options and settings as {@link CreateFunction} does. */
    record AlterFunction(
            ObjectKind kind,
            Signature function,
            @Nullable AlterAction action,
            List<Option> options,
            List<SessionCommand> settings)
            implements Definition {}

    /** The action is a new name or owner. */
    record AlterSchema(String name, AlterAction action) implements Definition {}

    /**
     * COMMENT ON. A null text removes the comment.
     *
     * @param name the object, or the table or domain that it belongs to
     * @param member the name of a column, a constraint or a trigger
     * @param parameters those of a routine, if they are given
     * @param operands those of an operator, or the two types of a cast
     */
    record Comment(
            ObjectKind kind,
            QualifiedName name,
            @Nullable String member,
            @Nullable List<FunctionParameter> parameters,
            @Nullable OperatorSignature operands,
            @Nullable String text)
            implements Definition {}

    record AlterLargeObject(String number, RoleName owner) implements Definition {}

    record PartitionBy(String strategy, List<IndexElement> keys) {}

    /** What a partition adds to a column of its parent. */
    record ColumnOptions(String name, List<ConstraintDefinition> constraints) implements TableElement {}

    /** LIKE. What it includes is named in lower case, as "defaults" is, with ALL spelled out. */
    record LikeTable(QualifiedName table, Set<String> including) implements TableElement {}

    /** OF, which comes before the other elements. */
    record OfType(TypeName type) implements TableElement {}

    /** A column or a constraint of the table, in the order written. */
    sealed interface TableElement permits ColumnDefinition, ConstraintDefinition, LikeTable, ColumnOptions, OfType {}

    /** The action on commit is null unless it is given. */
    record TableHeader(
            QualifiedName name,
            Persistence persistence,
            boolean ifNotExists,
            List<Option> parameters,
            @Nullable OnCommit onCommit) {}

    record FunctionParameter(
            @Nullable String name,
            Mode mode,
            boolean modeWritten,
            TypeName type,
            @Nullable SourceExpression defaultValue,
            int position) {
        public enum Mode {
            IN,
            OUT,
            INOUT,
            VARIADIC,
            TABLE
        }
    }

    /** The parameters are null when the name stands alone. */
    record Signature(QualifiedName name, @Nullable List<FunctionParameter> parameters) {}

    record PublishedTable(
            FromItem.Relation table,
            List<Identifier> columns,
            @Nullable SourceExpression where) {}

    enum ObjectKind {
        SCHEMA,
        TABLE,
        INDEX,
        SEQUENCE,
        VIEW,
        PUBLICATION,
        EXTENSION,
        FUNCTION,
        PROCEDURE,
        AGGREGATE,
        ROUTINE,
        MATERIALIZED_VIEW,
        TYPE,
        DOMAIN,
        COLLATION,
        TRIGGER,
        DATABASE,
        COLUMN,
        CONSTRAINT,
        LARGE_OBJECT,
        OPERATOR,
        CAST,
        DOMAIN_CONSTRAINT;

        /** As SQL spells it. */
        @Override
        public String toString() {
            return name().replace('_', ' ');
        }
    }

    enum Persistence {
        PERMANENT,
        UNLOGGED,
        TEMPORARY
    }

    enum OnCommit {
        PRESERVE_ROWS,
        DELETE_ROWS,
        DROP
    }

    record UpdateExtension(String name, @Nullable String version) implements Definition {}

    record CreateExtension(
            String name,
            boolean ifNotExists,
            @Nullable String schema,
            @Nullable String version) implements Definition {}
}
