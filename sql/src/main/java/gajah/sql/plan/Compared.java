package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.routine.Comparison;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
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

    /** The comparison that is true exactly when the condition is, which may be negated or a boolean column. */
    static @Nullable Compared ofFilter(Expr condition) {
        return switch (condition) {
            case Expr.ColumnRef column ->
                column.type() == Types.BOOL ? new Compared(column, Comparison.EQUAL, Expressions.TRUE) : null;
            case Expr.Not(Expr.ColumnRef column, Type type) ->
                column.type() == Types.BOOL ? new Compared(column, Comparison.EQUAL, Expressions.FALSE) : null;
            case Expr.Not not ->
                of(not.operand()) instanceof Compared plain
                        ? new Compared(plain.left, plain.comparison.negated(), plain.right)
                        : null;
            case Expr.Test test
            when !test.negated() && test.outcome() != Expr.Test.Outcome.NULL ->
                ofFilter(
                        test.outcome() == Expr.Test.Outcome.TRUE
                                ? test.operand()
                                : new Expr.Not(test.operand(), Types.BOOL));
            default -> of(condition);
        };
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
