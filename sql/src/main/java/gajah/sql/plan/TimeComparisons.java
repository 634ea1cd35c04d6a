package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Comparison;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * Restates a comparison between a date, a timestamp and a timestamptz within one type, which indexes and hashes need.
 */
final class TimeComparisons {
    /** Each can be cast to those after it. */
    private static final List<Type> WIDENING = List.of(Types.DATE, Types.TIMESTAMP, Types.TIMESTAMPTZ);

    private final Planning planning;
    private final BuiltinCalls calls;

    private TimeComparisons(Planning planning) {
        this.planning = planning;
        calls = new BuiltinCalls(planning);
    }

    /** Conditions that together mean the same. */
    static List<Expr> restate(Planning planning, Expr condition) {
        if (!(condition instanceof Expr.Call call)
                || call.routine().sharesOrdering()
                || !(call.routine().comparison() instanceof Comparison comparison)) {
            return List.of(condition);
        }
        Compared written = new Compared(
                call.arguments().getFirst(), comparison, call.arguments().getLast());
        int left = WIDENING.indexOf(written.left().type());
        int right = WIDENING.indexOf(written.right().type());
        if (left < 0
                || right < 0
                || left == right
                || comparison == Comparison.NOT_EQUAL
                || Expressions.isVolatile(call)) {
            return List.of(condition);
        }
        return Expressions.map(
                new TimeComparisons(planning).restate(left < right ? written : written.commuted(), condition),
                planning.folder::foldQuietly);
    }

    /** The coarser side is on the left. */
    private List<Expr> restate(Compared compared, Expr condition) {
        Expr coarse = compared.left();
        Expr fine = compared.right();
        Comparison comparison = compared.comparison();
        if (planning.sources(coarse).isEmpty() || !planning.sources(fine).isEmpty()) {
            return List.of(calls.compare(calls.call(fine.type().name(), coarse), comparison, fine));
        }
        List<Expr> parts = new ArrayList<>();
        if (fine.type() == Types.TIMESTAMP) {
            for (Comparison each : comparison == Comparison.EQUAL
                    ? List.of(Comparison.GREATER_OR_EQUAL, Comparison.LESS_OR_EQUAL)
                    : List.of(comparison)) {
                boolean up = each == Comparison.LESS || each == Comparison.GREATER_OR_EQUAL;
                parts.add(calls.compare(coarse, each, calls.call(up ? "pg_date_ceiling" : "pg_date_floor", fine)));
            }
            return parts;
        }
        if (Exprs.outerReferences(coarse).stream().anyMatch(this::isKey)) {
            if (!compared.isUpperBound()) {
                parts.add(calls.compare(
                        coarse, Comparison.GREATER_OR_EQUAL, local("pg_local_floor", fine, coarse.type())));
            }
            if (!compared.isLowerBound()) {
                parts.add(calls.compare(
                        coarse, Comparison.LESS_OR_EQUAL, local("pg_local_ceiling", fine, coarse.type())));
            }
        }
        parts.add(condition);
        return parts;
    }

    private boolean isKey(Expr.ColumnRef column) {
        TableFacts table = planning.table(column.source());
        return table != null && table.isKey(column.column());
    }

    private Expr local(String bound, Expr instant, Type type) {
        return type == Types.DATE
                ? calls.call("pg_date_floor", calls.call(bound, instant))
                : calls.call(bound, instant);
    }
}
