package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Comparison;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives {@code column <@ range} the two bounds that B+trees, partitions and statistics can use. */
final class RangeBounds {
    /** The least and the greatest value of a type, which stand in for a range's open ends. */
    private record Ends(String least, String greatest) {}

    private record Containment(Expr.ColumnRef column, Expr range, Type polymorphic) {}

    private static final Ends INFINITIES = new Ends("-infinity", "infinity");
    private static final Map<Type, Ends> ENDS = Map.of(
            Types.INT4,
            new Ends(Integer.toString(Integer.MIN_VALUE), Integer.toString(Integer.MAX_VALUE)),
            Types.INT8,
            new Ends(Long.toString(Long.MIN_VALUE), Long.toString(Long.MAX_VALUE)),
            Types.NUMERIC,
            new Ends("-Infinity", "NaN"),
            Types.DATE,
            INFINITIES,
            Types.TIMESTAMP,
            INFINITIES,
            Types.TIMESTAMPTZ,
            INFINITIES);

    private RangeBounds() {}

    /** Conditions that together pass the same rows. */
    static List<Expr> restate(Planning planning, Expr condition) {
        Containment found = containment(planning, condition);
        if (found == null) {
            return List.of(condition);
        }
        Ends ends = Objects.requireNonNull(ENDS.get(found.column().type()));
        return List.of(
                bound(planning, found, Comparison.GREATER_OR_EQUAL, "lower", ends.least()),
                bound(planning, found, Comparison.LESS_OR_EQUAL, "upper", ends.greatest()),
                condition);
    }

    /** Whether the condition has been given bounds, and so rules out hardly any more rows. */
    static boolean areGiven(Planning planning, Expr condition) {
        return containment(planning, condition) != null;
    }

    private static @Nullable Containment containment(Planning planning, Expr condition) {
        if (!(condition instanceof Expr.Call call) || !(call.routine() instanceof BuiltinRoutine builtin)) {
            return null;
        }
        int side = switch (builtin.name()) {
            case "elem_contained_by_range", "elem_contained_by_multirange" -> 0;
            case "range_contains_elem", "multirange_contains_elem" -> 1;
            default -> -1;
        };
        if (side < 0
                || !(call.arguments().get(side) instanceof Expr.ColumnRef column)
                || !ENDS.containsKey(column.type())
                || !(planning.table(column.source()) instanceof TableFacts table)
                || !table.isKey(column.column())) {
            return null;
        }
        // The range is computed several times, which is cheap only if it is at hand or the same for all rows.
        Expr range = call.arguments().get(1 - side);
        boolean isCheap = range instanceof Expr.ColumnRef other
                ? other.source() != column.source()
                : planning.sources(range).isEmpty() && Expressions.isMovable(range);
        return isCheap ? new Containment(column, range, builtin.parameterTypes().get(1 - side)) : null;
    }

    /** An empty range gives NULL, which no row passes. */
    private static Expr bound(Planning planning, Containment found, Comparison comparison, String end, String open) {
        BuiltinCalls calls = new BuiltinCalls(planning);
        Type type = found.column().type();
        Expr isOpen = calls.call(end + "_inf", found.polymorphic(), found.range(), Types.BOOL);
        Expr value = new Expr.Case(
                List.of(new Expr.Case.When(isOpen, constant(planning, type, open))),
                calls.call(end, found.polymorphic(), found.range(), type),
                type,
                Type.NO_TYPMOD);
        return planning.folder.foldQuietly(calls.compare(found.column(), comparison, value));
    }

    private static Expr constant(Planning planning, Type type, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Values value = new Values(1);
        type.parse(bytes, 0, bytes.length, Type.NO_TYPMOD, planning.context, value, 0);
        return new Expr.Constant(type, Type.NO_TYPMOD, value.boxed(0, type));
    }
}
