package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.routine.Comparison;
import org.jspecify.annotations.Nullable;

/** A comparison whose sides have the same keys, so that indexes, hashes and statistics agree with it. */
public record Compared(Expr left, Comparison comparison, Expr right) {
    public static @Nullable Compared of(Expr condition) {
        if (!(condition instanceof Expr.Call call) || !call.routine().sharesOrdering()) {
            return null;
        }
        Comparison comparison = call.routine().comparison();
        if (comparison == null) {
            return null;
        }
        return new Compared(
                Expressions.withoutRelabel(call.arguments().get(0)),
                comparison,
                Expressions.withoutRelabel(call.arguments().get(1)));
    }

    Compared commuted() {
        return new Compared(/* left= */ right, comparison.commuted(), /* right= */ left);
    }

    boolean isLowerBound() {
        return comparison == Comparison.GREATER || comparison == Comparison.GREATER_OR_EQUAL;
    }

    boolean isUpperBound() {
        return comparison == Comparison.LESS || comparison == Comparison.LESS_OR_EQUAL;
    }
}
