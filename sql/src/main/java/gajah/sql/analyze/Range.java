package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.query.Expr;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.SystemColumn;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A FROM item as names see it.
 *
 * @param name null for a join or subquery with no alias
 * @param source the id of its source; -1 if it only stands for the columns of others
 * @param table set if it is a table, and so has system columns
 * @param schemaOid that of a relation with no alias, which may be qualified by it; otherwise 0
 * @param scalar whether it is a function with one plain result, which its name also denotes
 */
record Range(
        Scope scope,
        @Nullable String name,
        int source,
        List<Field> fields,
        @Nullable Table table,
        int schemaOid,
        boolean scalar) {
    static final int NO_SOURCE = -1;

    /** A column, with what a client would be told of it. */
    record Field(ResultColumn column, Expr value) {
        String name() {
            return column.name();
        }

        Field renamed(String name) {
            return new Field(column.withName(name), value);
        }
    }

    /** Other ranges' columns under a new name, as for a join. */
    static Range over(Scope scope, @Nullable String name, List<Field> fields) {
        return new Range(scope, name, NO_SOURCE, fields, null, 0, false);
    }

    static Range of(Scope scope, @Nullable String name, int source, List<ResultColumn> columns) {
        List<Field> fields = new ArrayList<>();
        for (ResultColumn column : columns) {
            fields.add(new Field(column, new Expr.ColumnRef(source, fields.size(), column.type(), column.typmod())));
        }
        return new Range(scope, name, source, fields, null, 0, false);
    }

    static Range of(Scope scope, Table table, int source) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < table.columns().size(); i++) {
            Column column = table.columns().get(i);
            if (!column.dropped()) {
                fields.add(new Field(
                        new ResultColumn(column.name(), column.type(), column.typmod(), table.oid(), i + 1),
                        new Expr.ColumnRef(source, i, column.type(), column.typmod())));
            }
        }
        return new Range(scope, table.name(), source, fields, table, table.schemaOid(), false);
    }

    Range inSchema(int oid) {
        return new Range(scope, name, source, fields, table, oid, scalar);
    }

    Range asScalar() {
        return new Range(scope, name, source, fields, table, schemaOid, true);
    }

    Range renamed(String newName) {
        return new Range(scope, newName, source, fields, table, 0, scalar);
    }

    Range aliased(FromItem.@Nullable Alias alias) {
        if (alias == null) {
            return this;
        }
        List<String> names = alias.columns();
        if (names.size() > fields.size()) {
            throw new DatabaseException(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    (source == NO_SOURCE ? "join expression \"" : "table \"") + alias.name() + "\" has " + fields.size()
                            + " columns available but " + names.size() + " columns specified");
        }
        List<Field> renamed = new ArrayList<>(fields);
        for (int i = 0; i < names.size(); i++) {
            renamed.set(i, fields.get(i).renamed(names.get(i)));
        }
        return new Range(scope, alias.name(), source, renamed, table, 0, scalar);
    }

    /** The column of that name, which may be a system column. Fails if there are several. */
    @Nullable
    Field find(String columnName, int position) {
        Field found = null;
        for (Field field : fields) {
            if (field.name().equals(columnName)) {
                if (found != null) {
                    throw ColumnReferences.ambiguous(columnName, position);
                }
                found = field;
            }
        }
        if (found == null && table != null) {
            for (SystemColumn system : SystemColumn.values()) {
                if (system.label().equals(columnName)) {
                    return systemField(table, system);
                }
            }
        }
        return found;
    }

    /** The column behind a reference to this range's source. */
    Field field(Expr.ColumnRef reference) {
        if (reference.column() < 0) {
            return systemField(Objects.requireNonNull(table), SystemColumn.of(reference.column()));
        }
        // Only dropped columns, which have no field, put a field before its column's number.
        for (int i = Math.min(reference.column(), fields.size() - 1); ; i--) {
            if (((Expr.ColumnRef) fields.get(i).value()).column() == reference.column()) {
                return fields.get(i);
            }
        }
    }

    private Field systemField(Table owner, SystemColumn system) {
        Type type = switch (system) {
            case CTID -> Types.TID;
            case XMIN, XMAX -> Types.XID;
            case TABLEOID -> Types.OID;
        };
        return new Field(
                new ResultColumn(system.label(), type, Type.NO_TYPMOD, owner.oid(), system.number()),
                new Expr.ColumnRef(source, system.number(), type, Type.NO_TYPMOD));
    }

    String shownName() {
        return name != null ? name : source == NO_SOURCE ? "unnamed_join" : "unnamed_subquery";
    }
}
