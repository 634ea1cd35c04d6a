package gajah.sql.command.relation;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Lineage;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.command.common.ColumnRules;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Part;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Option;
import gajah.sql.type.Type;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The table that CREATE or ALTER TABLE is working on, and the changes that both can make. It changes the definition
 * only: the caller sees to it that the rows agree, and puts the result in the catalog.
 */
final class TableEditor {

    private final Context context;
    private final StoredExpressions expressions;
    private final ColumnDeclarations columns;
    private final ConstraintDeclarations constraints;
    private final boolean isNew;

    /** Generation expressions wait until all columns are there. By position. */
    private final Map<Integer, Expression> pendingExpressions = new TreeMap<>();

    private int declaredColumns;
    private Table table;

    TableEditor(Context context, Table table) {
        this.context = context;
        this.table = table;
        isNew = context.catalog().table(table.oid()) == null;
        expressions = new StoredExpressions(context);
        columns = new ColumnDeclarations(context, this);
        constraints = new ConstraintDeclarations(context, this);
    }

    Table table() {
        return table;
    }

    ColumnDeclarations columns() {
        return columns;
    }

    ConstraintDeclarations constraints() {
        return constraints;
    }

    /** Whether the statement creates the table. */
    boolean isNew() {
        return isNew;
    }

    void replace(Table changed) {
        table = changed;
    }

    @SuppressWarnings("ReferenceEquality")
    void save() {
        if (context.catalog().table(table.oid()) != table) {
            context.sessionCatalog().put(table);
            table = context.table(table.oid());
        }
    }

    /** Runs a change that works on the catalog, and not on this copy. */
    void inCatalog(Runnable change) {
        save();
        change.run();
        table = context.table(table.oid());
    }

    void dropPart(Part.Kind kind, int id, boolean cascade) {
        inCatalog(() -> Removal.dropParts(context, List.of(new Part(table.oid(), kind, id)), cascade));
    }

    void setLineage(Lineage lineage) {
        table = table.withLineage(lineage);
    }

    int position(String column) {
        int position = table.columnPosition(column);
        if (position >= 0) {
            return position;
        }
        Errors.refuseIf(ColumnRules.isSystemColumn(column), "altering the system column " + Errors.quote(column));
        throw Errors.missingColumn(table, column);
    }

    Column column(int position) {
        return table.columns().get(position);
    }

    void setColumn(int position, Column column) {
        table = table.withColumn(position, column);
    }

    /** Appends the column, or takes over an inherited one, and returns its position. */
    int addColumn(String name, Type type, int typmod) {
        int existing = table.columnPosition(name);
        int place = declaredColumns++;
        if (table.lineage().borrowedColumns().contains(existing)) {
            context.notice(
                    Context.Severity.NOTICE,
                    Errors.notice((existing == place ? "" : "moving and ") + "merging column " + Errors.quote(name)
                            + " with inherited definition"));
            Parentage.requireSameType(column(existing), type, typmod, "column ");
            setLineage(table.lineage().withBorrowedColumn(existing, false));
            return existing;
        }
        if (existing >= 0) {
            throw Errors.repeatedColumn(name);
        }
        return appendColumn(name, type, typmod);
    }

    /** Appends a parent's column, without its default and constraints. */
    int borrowColumn(Column column) {
        int position = appendColumn(column.name(), column.type(), column.typmod());
        setColumn(position, column(position).withStorage(column.storage()));
        setCompression(position, column.compression());
        setLineage(table.lineage().withBorrowedColumn(position, true));
        return position;
    }

    private int appendColumn(String name, Type type, int typmod) {
        ColumnRules.requireUserColumnName(name);
        int position = table.columns().size();
        ColumnRules.requireRoomForColumn(position);
        setColumn(position, Column.of(name, ColumnRules.memberType(context, table.rowType(), name, type), typmod));
        return position;
    }

    void makeIdentity(int position, ConstraintDefinition.Identity identity) {
        if (identity.type() != null) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "conflicting or redundant options");
        }
        makeIdentity(position, ColumnRules.identity(identity.always()), identity.options());
    }

    void makeIdentity(int position, Column.Generation kind, List<Option> options) {
        ColumnRules.requireIdentityType(column(position).type());
        setColumn(position, column(position).withGeneration(kind, null));
        useSequence(position, options);
    }

    /** {@link #finishColumns} must follow. */
    void generateLater(int position, Column.Generation kind, Expression value) {
        setColumn(position, column(position).withGeneration(kind, null));
        setDefaultLater(position, value);
    }

    /** {@link #finishColumns} must follow, unless another default is set first. */
    void setDefaultLater(int position, Expression value) {
        pendingExpressions.put(position, value);
    }

    boolean hasPendingExpressions() {
        return !pendingExpressions.isEmpty();
    }

    void finishColumns() {
        new TreeMap<>(pendingExpressions).forEach(this::setDefault);
    }

    void useSequence(int position, List<Option> options) {
        Sequence sequence = new Sequences(context).createFor(table, position, options);
        String name = Keywords.quoteIdentifier(context.catalog().schemaName(sequence.schemaOid())) + "."
                + Keywords.quoteIdentifier(sequence.name());
        String call = "nextval('" + name.replace("'", "''") + "'::regclass)";
        pendingExpressions.remove(position);
        setColumn(
                position, column(position).withDefault(new StoredExpression(call, List.of(), List.of(sequence.oid()))));
    }

    /** For a column that is being defined, perhaps by several parents. */
    void setCompression(int position, String method) {
        Column column = column(position);
        if (method.isEmpty() || method.equals("default")) {
            return;
        }
        if (!column.compression().isEmpty() && !column.compression().equals(method)) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH,
                    "column " + Errors.quote(column.name()) + " has a compression method conflict");
        }
        setColumn(position, column.with(draft -> draft.compression = method));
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
            default -> throw DataErrors.invalidParameter("invalid storage type " + Errors.quote(word));
        };
        if (usual == Column.Storage.PLAIN && storage != usual) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "column data type " + column.type() + " can only have storage PLAIN");
        }
        setColumn(position, column.withStorage(storage));
    }

    void setDefault(int position, @Nullable Expression value) {
        pendingExpressions.remove(position);
        StoredExpression stored = value == null ? null : expressions.storeValue(value, table, position);
        if (value != null && column(position).generation() == Column.Generation.VIRTUAL) {
            VirtualColumns.check(
                    column(position),
                    expressions.analyzeValue(value, table, position).expr());
        }
        setColumn(position, column(position).withDefault(stored));
    }
}
