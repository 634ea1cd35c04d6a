package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.List;

/** Turns paging by {@code row_number()} into a LIMIT. */
final class RowNumbers {
    private RowNumbers() {}

    /**
     * The subquery, stopping after the last row that the conditions on its source may pass; they must still be tested.
     */
    static QueryTree.Select limited(QueryTree.Select query, int source, List<Expr> conditions) {
        for (Expr condition : conditions) {
            Compared compared = Compared.of(condition);
            if (compared != null && !(compared.left() instanceof Expr.ColumnRef)) {
                compared = compared.commuted();
            }
            if (compared != null
                    && !compared.comparison().holds(1)
                    && compared.left() instanceof Expr.ColumnRef column
                    && column.source() == source
                    && countsRows(query, query.targets().get(column.column()))
                    && isCount(compared.right())) {
                Expr zero = new Expr.Constant(Types.INT8, Type.NO_TYPMOD, 0L);
                return query.withOrder(List.of(), new Expr.Extreme(true, List.of(compared.right(), zero), Types.INT8));
            }
        }
        return query;
    }

    /** Integers of every width are held alike, so any serves as a LIMIT. */
    private static boolean isCount(Expr value) {
        return (value.type() == Types.INT8 || value.type() == Types.INT4)
                && Expressions.isMovable(value)
                && Exprs.outerReferences(value).isEmpty();
    }

    /** Whether the target is the place of each row in the query's result. */
    private static boolean countsRows(QueryTree.Select query, Expr target) {
        return target instanceof Expr.WindowCall call
                && call.routine() instanceof BuiltinRoutine
                && call.routine().name().equals("row_number")
                && call.window().partitionBy().isEmpty()
                && Windows.calls(query).stream()
                        .allMatch(other -> other.window().partitionBy().isEmpty()
                                && other.window().orderBy().equals(call.window().orderBy()))
                && query.orderBy().isEmpty()
                && query.distinctOn().isEmpty()
                && query.limit() == null
                && query.offset() == null
                && !Expressions.anyReturnsSet(query.targets());
    }
}
