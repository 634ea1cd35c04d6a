package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP. */
public sealed interface Definition extends Statement {
    /** The options include owner, template, encoding, locale and connection_limit; DEFAULT is a null value. */
    record CreateDatabase(String name, List<Option> options) implements Definition {}

    record DropDatabase(String name, boolean ifExists, boolean force) implements Definition {}

    /** The name is null for {@code AUTHORIZATION CURRENT_USER} alone; a null owner is the current user. */
    record CreateSchema(@Nullable String name, @Nullable String owner, boolean ifNotExists) implements Definition {}

    record CreateTable(TableHeader header, List<TableElement> elements) implements Definition {}

    /** Also SELECT INTO. */
    record CreateTableAs(TableHeader header, List<String> columns, Query query, boolean withData)
            implements Definition {}

    record CreateIndex(
            @Nullable String name,
            QualifiedName table,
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
            Query query,
            String queryText)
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
            List<Option> options,
            List<SessionCommand> settings)
            implements Definition {}

    record CreatePublication(
            String name, boolean allTables, List<PublishedTable> tables, List<String> schemas, List<Option> options)
            implements Definition {}

    /** ALTER TABLE, or the forms of ALTER INDEX, SEQUENCE and VIEW that it shares. */
    record AlterTable(ObjectKind kind, QualifiedName name, boolean ifExists, List<AlterAction> actions)
            implements Definition {}

    /** A null role is the current one, and a null password removes it. */
    record AlterRolePassword(
            @Nullable String role, @Nullable String password) implements Definition {}

    record Drop(ObjectKind kind, List<QualifiedName> names, boolean ifExists, boolean cascade, boolean concurrently)
            implements Definition {}

    /** DROP FUNCTION, PROCEDURE or ROUTINE. */
    record DropFunction(ObjectKind kind, List<Signature> functions, boolean ifExists, boolean cascade)
            implements Definition {}

    /** A column or a constraint of the table, in the order written. */
    sealed interface TableElement permits ColumnDefinition, ConstraintDefinition {}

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
            QualifiedName name,
            List<Identifier> columns,
            @Nullable SourceExpression where) {}

    enum ObjectKind {
        SCHEMA,
        TABLE,
        INDEX,
        SEQUENCE,
        VIEW,
        PUBLICATION,
        FUNCTION,
        PROCEDURE,
        ROUTINE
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
}
