package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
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
 * @param rowType that of its name as a value; null for a function with one plain result, which its name denotes
 * @param witness set if the row may be absent by itself, as OLD is: a value that is NULL exactly then
 */
record Range(
        Scope scope,
        @Nullable String name,
        int source,
        List<Field> fields,
        @Nullable Table table,
        int schemaOid,
        @Nullable Type rowType,
        @Nullable Expr witness) {
    static final int NO_SOURCE = -1;

    /** A column, with what a client would be told of it. */
    record Field(ResultColumn column, Expr value, boolean inStar) {
        Field(ResultColumn column, Expr value) {
            this(column, value, true);
        }

        Field(String name, Expr value) {
            this(new ResultColumn(name, value.type(), value.typmod(), 0, 0), value);
        }

        String name() {
            return column.name();
        }

        Field renamed(String name) {
            return new Field(column.withName(name), value, inStar);
        }
    }

    /** Other ranges' columns under a new name, as for a join. */
    static Range over(Scope scope, @Nullable String name, List<Field> fields) {
        return new Range(scope, name, NO_SOURCE, fields, null, 0, Types.RECORD, null);
    }

    static Range of(Scope scope, @Nullable String name, int source, List<ResultColumn> columns) {
        List<Field> fields = new ArrayList<>();
        for (ResultColumn column : columns) {
            fields.add(new Field(column, new Expr.ColumnRef(source, fields.size(), column.type(), column.typmod())));
        }
        return new Range(scope, name, source, fields, null, 0, Types.RECORD, null);
    }

    static Range of(Scope scope, Tabular relation, int source) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < relation.columns().size(); i++) {
            Column column = relation.columns().get(i);
            if (!column.dropped()) {
                fields.add(new Field(
                        new ResultColumn(column.name(), column.type(), column.typmod(), relation.oid(), i + 1),
                        new Expr.ColumnRef(source, i, column.type(), column.typmod())));
            }
        }
        return new Range(
                scope,
                relation.name(),
                source,
                fields,
                relation instanceof Table table ? table : null,
                relation.schemaOid(),
                relation.rowType(),
                null);
    }

    Range inSchema(int oid) {
        return new Range(scope, name, source, fields, table, oid, rowType, witness);
    }

    /** The columns past so many are found by name only. */
    Range starring(int count) {
        List<Field> changed = new ArrayList<>();
        for (Field field : fields) {
            changed.add(new Field(field.column(), field.value(), changed.size() < count));
        }
        return new Range(scope, name, source, changed, table, schemaOid, rowType, witness);
    }

    List<Field> starFields() {
        return fields.stream().filter(Field::inStar).toList();
    }

    Range withFields(List<Field> changed) {
        return new Range(scope, name, source, changed, table, schemaOid, rowType, witness);
    }

    Range withoutSystemColumns() {
        return new Range(scope, name, source, fields, null, schemaOid, rowType, witness);
    }

    Range withRowType(@Nullable Type type) {
        return new Range(scope, name, source, fields, table, schemaOid, type, witness);
    }

    Range renamed(String newName) {
        return new Range(scope, newName, source, fields, table, 0, rowType, witness);
    }

    /** With each column's value computed from others'. */
    Range computed(List<Expr> values) {
        List<Field> changed = new ArrayList<>();
        for (Field field : fields) {
            changed.add(new Field(field.column(), values.get(changed.size())));
        }
        return new Range(scope, name, NO_SOURCE, changed, null, schemaOid, rowType, witness);
    }

    /** A row that is absent whenever the table row of that source is. */
    Range absentWith(int tableSource) {
        Expr present = new Expr.Test(SystemColumn.address(tableSource), Expr.Test.Outcome.NULL, true, Types.BOOL);
        List<Field> guarded = new ArrayList<>();
        for (Field field : fields) {
            Expr value = field.value();
            guarded.add(
                    value instanceof Expr.ColumnRef
                            ? field
                            : new Field(
                                    field.column(),
                                    new Expr.Case(
                                            List.of(new Expr.Case.When(present, value)),
                                            new Expr.Constant(value.type(), value.typmod(), null),
                                            value.type(),
                                            value.typmod())));
        }
        return new Range(scope, name, source, guarded, table, schemaOid, rowType, SystemColumn.address(tableSource));
    }

    /** The old row of an INSERT, or the new row of a DELETE. */
    Range absent() {
        List<Field> nulls = new ArrayList<>();
        for (Field field : fields) {
            nulls.add(new Field(
                    field.column(),
                    new Expr.Constant(field.column().type(), field.column().typmod(), null)));
        }
        return new Range(scope, name, NO_SOURCE, nulls, table, schemaOid, rowType, Literals.nullOf(Types.TID));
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
        return new Range(scope, alias.name(), source, renamed, table, 0, rowType, witness);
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
        int catalogOid = scope.analysis.origins.catalogTableOid(source);
        return found == null && catalogOid != 0 && columnName.equals(SystemColumn.TABLEOID.label())
                ? catalogTableOid(catalogOid)
                : found;
    }

    /** A catalog table's first column is NULL only where an outer join found no row. */
    private Field catalogTableOid(int oid) {
        Expr present = new Expr.Test(fields.getFirst().value(), Expr.Test.Outcome.NULL, true, Types.BOOL);
        Expr.Case.When branch = new Expr.Case.When(present, new Expr.Constant(Types.OID, Type.NO_TYPMOD, (long) oid));
        return new Field(
                SystemColumn.TABLEOID.label(),
                new Expr.Case(List.of(branch), Literals.nullOf(Types.OID), Types.OID, Type.NO_TYPMOD));
    }

    /** The column behind a reference to this range's source. */
    Field field(Expr.ColumnRef reference) {
        if (reference.column() < 0) {
            return systemField(Objects.requireNonNull(table), SystemColumn.of(reference.column()));
        }
        if (table != null && reference.column() >= table.columns().size()) {
            return systemField(
                    table,
                    SystemColumn.values()[reference.column() - table.columns().size()]);
        }
        // Only dropped columns, which have no field, put a field before its column's number.
        for (int i = Math.min(reference.column(), fields.size() - 1); ; i--) {
            if (((Expr.ColumnRef) fields.get(i).value()).column() == reference.column()) {
                return fields.get(i);
            }
        }
    }

    private Field systemField(Table owner, SystemColumn system) {
        Type type = system.type();
        return new Field(
                new ResultColumn(system.label(), type, Type.NO_TYPMOD, owner.oid(), system.number()),
                source == NO_SOURCE
                        ? Literals.nullOf(type)
                        : new Expr.ColumnRef(
                                source,
                                scope.analysis.origins.isFamily(source)
                                        ? owner.columns().size() + system.ordinal()
                                        : system.number(),
                                type,
                                Type.NO_TYPMOD));
    }

    String shownName() {
        return name != null ? name : source == NO_SOURCE ? "unnamed_join" : "unnamed_subquery";
    }
}
