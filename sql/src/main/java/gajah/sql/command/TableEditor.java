package gajah.sql.command;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.tree.ColumnDefinition;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The table that CREATE or ALTER TABLE is working on, and the changes that both can make. It changes the definition
 * only: the caller sees to it that the rows agree, and puts the result in the catalog.
 */
final class TableEditor {
    private static final int MAX_COLUMNS = 1600;

    private final Context context;
    private final StoredExpressions expressions;

    /** The names that constraints still to be added were given; no default name may take one. */
    private final Set<String> reservedNames = new HashSet<>();

    private Table table;

    TableEditor(Context context, Table table) {
        this.context = context;
        this.table = table;
        expressions = new StoredExpressions(context);
    }

    Table table() {
        return table;
    }

    void replace(Table changed) {
        table = changed;
    }

    void reserveNameOf(ConstraintDefinition constraint) {
        if (constraint.name() != null) {
            reservedNames.add(constraint.name());
        }
    }

    static boolean isSystemColumn(String name) {
        return List.of("ctid", "xmin", "cmin", "xmax", "cmax", "tableoid").contains(name);
    }

    static void requireUserColumnName(String name) {
        if (isSystemColumn(name)) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_COLUMN,
                    "column name " + Errors.quote(name) + " conflicts with a system column name");
        }
    }

    /** Text is always in code-point order, so only the collations that mean that are accepted. */
    static void checkCollation(@Nullable QualifiedName collation, Type type) {
        if (collation == null) {
            return;
        }
        Type element = type.elementType() == null ? type : type.elementType();
        if (element.category() != 'S') {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "collations are not supported by type " + type)
                    .at(collation.position());
        }
        boolean codePoints =
                List.of("default", "C", "POSIX", "ucs_basic", "pg_c_utf8").contains(collation.name());
        Errors.refuseIf(!codePoints, "the collation " + Errors.quote(collation.name()));
    }

    static void requireStorable(String column, Type type) {
        if (type.category() == 'P' || type.category() == 'X') {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION, "column " + Errors.quote(column) + " has pseudo-type " + type);
        }
    }

    int position(String column) {
        int position = table.columnPosition(column);
        if (position >= 0) {
            return position;
        }
        Errors.refuseIf(isSystemColumn(column), "altering the system column " + Errors.quote(column));
        throw Errors.missingColumn(table, column);
    }

    Column column(int position) {
        return table.columns().get(position);
    }

    void setColumn(int position, Column column) {
        table = table.withColumn(position, column);
    }

    /** Appends the column, and returns its position. */
    int addColumn(String name, Type type, int typmod) {
        if (table.columnPosition(name) >= 0) {
            throw Errors.repeatedColumn(name);
        }
        requireUserColumnName(name);
        requireStorable(name, type);
        int position = table.columns().size();
        if (position == MAX_COLUMNS) {
            throw new DatabaseException(
                    SqlState.TOO_MANY_COLUMNS, "tables can have at most " + MAX_COLUMNS + " columns");
        }
        setColumn(position, Column.of(name, type, typmod));
        return position;
    }

    /** Appends the column with its default and its NOT NULL, and returns its other constraints, to be added later. */
    List<ConstraintDefinition> addColumn(ColumnDefinition definition) {
        if (definition.type().setOf()) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "column " + Errors.quote(definition.name()) + " cannot be declared SETOF");
        }
        Type serial = serialType(definition.type());
        SizedType type =
                serial == null ? Analyzer.type(context, definition.type()) : new SizedType(serial, Type.NO_TYPMOD);
        checkCollation(definition.collation(), type.type());
        checkCompression(definition.compression());
        int position = addColumn(definition.name(), type.type(), type.typmod());
        if (definition.storage() != null) {
            setStorage(position, definition.storage());
        }
        if (serial != null) {
            makeSerial(position);
        }
        return applyColumnConstraints(definition, position, serial != null);
    }

    private List<ConstraintDefinition> applyColumnConstraints(
            ColumnDefinition definition, int position, boolean serial) {
        List<ConstraintDefinition> others = new ArrayList<>();
        boolean hasDefault = serial;
        boolean allowsNull = false;
        for (ConstraintDefinition constraint : definition.constraints()) {
            switch (constraint.rule()) {
                case ConstraintDefinition.DefaultValue(SourceExpression value) -> {
                    if (hasDefault) {
                        throw conflict("multiple default values specified", definition, constraint);
                    }
                    hasDefault = true;
                    setDefault(position, value.expression());
                }
                case ConstraintDefinition.AllowNull allowNull -> allowsNull = true;
                case ConstraintDefinition.NotNull notNull -> addConstraint(constraint);
                default -> others.add(constraint);
            }
            if (allowsNull && (serial || column(position).notNull())) {
                throw conflict("conflicting NULL/NOT NULL declarations", definition, constraint);
            }
        }
        if (serial) {
            setNotNull(position, null);
        }
        return others;
    }

    private DatabaseException conflict(String problem, ColumnDefinition column, ConstraintDefinition constraint) {
        return new DatabaseException(
                        SqlState.SYNTAX_ERROR,
                        problem + " for column " + Errors.quote(column.name()) + " of table "
                                + Errors.quote(table.name()))
                .at(constraint.position());
    }

    private static @Nullable Type serialType(TypeName name) {
        Type type = name.name().schema() != null
                ? null
                : switch (name.name().name()) {
                    case "smallserial", "serial2" -> Types.INT2;
                    case "serial", "serial4" -> Types.INT4;
                    case "bigserial", "serial8" -> Types.INT8;
                    default -> null;
                };
        Errors.refuseIf(type != null && name.arrayDimensions() > 0, "an array of serial");
        return type;
    }

    private void makeSerial(int position) {
        Column column = column(position);
        Sequence sequence = new Sequences(context).createFor(table, position, column.name(), column.type());
        String name = Keywords.quoteIdentifier(context.catalog().schemaName(sequence.schemaOid())) + "."
                + Keywords.quoteIdentifier(sequence.name());
        Expression literal = new Expression.Literal(Expression.Literal.Kind.STRING, name, 0);
        Expression argument = new Expression.Cast(literal, TypeName.system("regclass", 0), 0);
        setDefault(position, Expression.FunctionCall.plain(QualifiedName.system("nextval", 0), List.of(argument)));
    }

    /** The method is how values are stored, which no query can tell. */
    private static void checkCompression(@Nullable String method) {
        if (method != null && !List.of("default", "lz4", "pglz").contains(method)) {
            throw Errors.invalidValue("invalid compression method " + Errors.quote(method));
        }
    }

    void setStorage(int position, String word) {
        Column column = column(position);
        Column.Storage usual = Column.Storage.defaultFor(column.type());
        Column.Storage storage = switch (word.toLowerCase(Locale.ROOT)) {
            case "default" -> usual;
            case "plain" -> Column.Storage.PLAIN;
            case "main" -> Column.Storage.MAIN;
            case "external" -> Column.Storage.EXTERNAL;
            case "extended" -> Column.Storage.EXTENDED;
            default -> throw Errors.invalidValue("invalid storage type " + Errors.quote(word));
        };
        if (usual == Column.Storage.PLAIN && storage != usual) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "column data type " + column.type() + " can only have storage PLAIN");
        }
        setColumn(position, column.withStorage(storage));
    }

    void setDefault(int position, @Nullable Expression value) {
        Column column = column(position);
        StoredExpression stored = null;
        if (value != null) {
            AnalyzedExpression analyzed = expressions.analyzeDefault(value, column);
            boolean isNull = analyzed.expr() instanceof Expr.Constant constant && constant.value() == null;
            stored = isNull ? null : expressions.store(analyzed, table);
        }
        setColumn(position, column.withDefault(stored));
    }

    void setNotNull(int position, @Nullable String name) {
        Column column = column(position);
        if (!column.notNull()) {
            setColumn(
                    position,
                    column.withNotNull(new Column.NotNull(
                            new Names(context).newOid(), constraintName(name, List.of(column.name()), "not_null"))));
        } else if (name != null && !name.equals(column.notNullName())) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "cannot create not-null constraint " + Errors.quote(name) + " on column "
                                    + Errors.quote(column.name()) + " of table " + Errors.quote(table.name()))
                    .detail("The column already has the not-null constraint "
                            + Errors.quote(Objects.requireNonNull(column.notNullName())) + ".");
        }
    }

    /** A new index is left empty. */
    void addConstraint(ConstraintDefinition constraint) {
        ConstraintDefinition.Attributes attributes = constraint.attributes();
        Errors.refuseIf(attributes.deferrable() || attributes.initiallyDeferred(), "a deferrable constraint");
        Errors.refuseIf(attributes.notValid(), "NOT VALID");
        Errors.refuseIf(attributes.notEnforced(), "NOT ENFORCED");
        switch (constraint.rule()) {
            case ConstraintDefinition.NotNull(String column) -> setNotNull(position(column), constraint.name());
            case ConstraintDefinition.Check(SourceExpression condition) -> addCheck(constraint.name(), condition);
            case ConstraintDefinition.Unique unique -> addKey(constraint, unique);
            case ConstraintDefinition.ForeignKey key -> throw DatabaseException.unsupported("a foreign key");
            case ConstraintDefinition.Identity identity -> throw DatabaseException.unsupported("an identity column");
            case ConstraintDefinition.Generated generated -> throw DatabaseException.unsupported("a generated column");
            case ConstraintDefinition.AllowNull rule -> throw new AssertionError("only a column has " + rule);
            case ConstraintDefinition.DefaultValue rule -> throw new AssertionError("only a column has " + rule);
        }
    }

    private void addCheck(@Nullable String name, SourceExpression condition) {
        StoredExpression stored = expressions.store(Analyzer.check(context, condition.expression(), table), table);
        List<String> columns = stored.columns().size() == 1
                ? List.of(column(stored.columns().getFirst()).name())
                : List.of();
        table = table.withCheck(new Table.Check(
                new Names(context).newOid(), constraintName(name, columns, "check"), stored, true, true, false));
    }

    private void addKey(ConstraintDefinition constraint, ConstraintDefinition.Unique unique) {
        Errors.refuseIf(unique.existingIndex() != null, "USING INDEX");
        Errors.refuseIf(!unique.include().isEmpty(), "INCLUDE");
        Errors.refuseIf(unique.nullsNotDistinct(), "NULLS NOT DISTINCT");
        if (unique.primary() && table.primaryKey() != null) {
            throw new DatabaseException(
                            SqlState.INVALID_TABLE_DEFINITION,
                            "multiple primary keys for table " + Errors.quote(table.name()) + " are not allowed")
                    .at(constraint.position());
        }
        List<Index.Key> keys = keys(unique, constraint.position());
        Indexes indexes = new Indexes(context);
        String name = constraint.name();
        if (name == null) {
            name = unique.primary()
                    ? indexes.chooseName(table, List.of(), "pkey")
                    : indexes.chooseName(table, keys, "key");
        } else if (!indexes.tryClaimName(table, name)) {
            throw Errors.duplicate(SqlState.DUPLICATE_TABLE, "relation", name);
        }
        requireFreeConstraintName(name);
        Index.Purpose purpose = unique.primary() ? Index.Purpose.PRIMARY_KEY : Index.Purpose.UNIQUE_CONSTRAINT;
        table = table.withIndex(indexes.define(table, name, keys, true, purpose, unique.parameters()));
        if (unique.primary()) {
            keys.forEach(key -> setNotNull(key.column(), null));
        }
    }

    private List<Index.Key> keys(ConstraintDefinition.Unique unique, int errorPosition) {
        List<Index.Key> keys = new ArrayList<>();
        for (Identifier column : unique.columns()) {
            Errors.refuseIf(isSystemColumn(column.name()), "index creation on system columns");
            Index.Key key = new Index.Key(table.columnPosition(column.name()), false, false);
            String named = "column " + Errors.quote(column.name());
            if (key.column() < 0) {
                throw new DatabaseException(SqlState.UNDEFINED_COLUMN, named + " named in key does not exist")
                        .at(errorPosition);
            }
            if (keys.contains(key)) {
                String kind = unique.primary() ? "primary key" : "unique";
                throw new DatabaseException(
                                SqlState.DUPLICATE_COLUMN, named + " appears twice in " + kind + " constraint")
                        .at(errorPosition);
            }
            keys.add(key);
        }
        return keys;
    }

    private String constraintName(@Nullable String given, List<String> columns, String label) {
        if (given == null) {
            return Names.choose(
                    table.name(), columns, label, name -> !hasConstraint(name) && !reservedNames.contains(name));
        }
        requireFreeConstraintName(given);
        return given;
    }

    void requireFreeConstraintName(String name) {
        if (hasConstraint(name)) {
            throw Errors.duplicate(
                    SqlState.DUPLICATE_OBJECT, "constraint " + Errors.quote(name) + " for relation", table.name());
        }
    }

    private boolean hasConstraint(String name) {
        return checkNamed(name) != null || keyNamed(name) != null || notNullNamed(name) >= 0;
    }

    Table.@Nullable Check checkNamed(String name) {
        for (Table.Check check : table.checks()) {
            if (check.name().equals(name)) {
                return check;
            }
        }
        return null;
    }

    @Nullable
    Index keyNamed(String name) {
        for (Index index : table.indexes()) {
            if (index.purpose() != Index.Purpose.INDEX && index.name().equals(name)) {
                return index;
            }
        }
        return null;
    }

    /** The position of the column whose NOT NULL constraint has the name, or -1. */
    int notNullNamed(String name) {
        for (int position = 0; position < table.columns().size(); position++) {
            if (name.equals(column(position).notNullName())) {
                return position;
            }
        }
        return -1;
    }
}
