package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.query.Expr;
import gajah.sql.query.SystemColumn;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Indirection;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The columns that a statement assigns to: finds them, converts values for them, and supplies their defaults. */
final class TargetColumns {
    /** A column, or with indexes one element of it. */
    record Part(int column, List<Expr> indexes, Type type) {}

    private final Scope scope;
    private final Analysis analysis;
    private final Table table;

    TargetColumns(Scope scope, Table table) {
        this.scope = scope;
        this.table = table;
        analysis = scope.analysis;
    }

    /** The targets of an INSERT: all columns if it lists none. */
    List<Part> inserted(List<Modification.Target> targets) {
        List<Part> parts = new ArrayList<>();
        for (int i = 0; targets.isEmpty() && i < table.columns().size(); i++) {
            if (!table.columns().get(i).dropped()) {
                parts.add(new Part(i, List.of(), table.columns().get(i).type()));
            }
        }
        BitSet named = new BitSet();
        BitSet whole = new BitSet();
        for (Modification.Target target : targets) {
            Part part = part(target, false);
            if ((part.indexes().isEmpty() ? named : whole).get(part.column())) {
                throw new DatabaseException(
                                SqlState.DUPLICATE_COLUMN,
                                "column \"" + target.column() + "\" specified more than once")
                        .at(target.position());
            }
            named.set(part.column());
            whole.set(part.column(), part.indexes().isEmpty());
            parts.add(part);
        }
        return parts;
    }

    Part part(Modification.Target target, boolean updating) {
        int position = table.columnPosition(target.column());
        if (position < 0) {
            throw missing(target, updating).at(target.position());
        }
        Type type = table.columns().get(position).type();
        if (target.path().isEmpty()) {
            return new Part(position, List.of(), type);
        }
        List<Indirection.Index> indexes = new ArrayList<>();
        for (Indirection step : target.path()) {
            switch (step) {
                case Indirection.Index index -> indexes.add(index);
                case Indirection.Field field ->
                    throw new DatabaseException(
                                    SqlState.DATATYPE_MISMATCH,
                                    "cannot assign to field \"" + field.name() + "\" of column \"" + target.column()
                                            + "\" because its type " + type + " is not a composite type")
                            .at(target.position());
            }
        }
        Type element = ArrayExpressions.elementType(type, target.position());
        if (ArrayExpressions.isSlice(indexes)) {
            throw DatabaseException.unsupported("assigning to a slice of an array")
                    .at(target.position());
        }
        scope.clause = updating ? Clause.UPDATE : Clause.VALUES;
        return new Part(position, ArrayExpressions.indexes(scope, indexes), element);
    }

    private DatabaseException missing(Modification.Target target, boolean updating) {
        for (SystemColumn system : SystemColumn.values()) {
            if (updating && system.label().equals(target.column())) {
                return new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED, "cannot assign to system column \"" + target.column() + "\"");
            }
        }
        return new DatabaseException(
                SqlState.UNDEFINED_COLUMN,
                "column \"" + target.column() + "\" of relation \"" + table.name() + "\" does not exist");
    }

    /** An expression, or the word DEFAULT, as a value for the part. */
    Expr value(Part part, Expression expression, Clause clause, boolean shareLiterals) {
        return convert(part, unconverted(part, expression, clause, shareLiterals));
    }

    Expr unconverted(Part part, Expression expression, Clause clause, boolean shareLiterals) {
        if (!(expression instanceof Expression.Default)) {
            return scope.expression(expression, clause, shareLiterals);
        }
        if (!part.indexes().isEmpty()) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "cannot set an array element to DEFAULT")
                    .at(expression.position());
        }
        return defaultOf(part.column());
    }

    Expr convert(Part part, Expr value) {
        Column column = table.columns().get(part.column());
        if (!part.indexes().isEmpty() && !analysis.coercion.allows(value.type(), part.type(), Conversion.ASSIGNMENT)) {
            throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH,
                            "subscripted assignment to \"" + column.name() + "\" requires type " + part.type()
                                    + " but expression is of type " + value.type())
                    .at(analysis.position(value));
        }
        return analysis.coercion.assign(value, column.name(), part.type(), column.typmod(), "expression");
    }

    /** The column's value once the part has been given a converted one. */
    Expr store(Expr before, Part part, Expr value) {
        if (part.indexes().isEmpty()) {
            return value;
        }
        List<Expr> arguments = new ArrayList<>(List.of(before, value));
        arguments.addAll(part.indexes());
        return Calls.builtin(
                analysis, "array_assign", arguments, before.type(), before.typmod(), Expr.Call.Form.FUNCTION);
    }

    Expr nullOf(int position) {
        Column column = table.columns().get(position);
        return new Expr.Constant(column.type(), column.typmod(), null);
    }

    Expr defaultOf(int position) {
        Column column = table.columns().get(position);
        String sql = column.defaultSql();
        return sql == null
                ? nullOf(position)
                : analysis.coercion.assign(
                        analysis.stored(sql, null),
                        column.name(),
                        column.type(),
                        column.typmod(),
                        "default expression");
    }
}
