package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.type.Values;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An estimate that rests on hinted parameters: the share of a large table that passes one comparison of an indexed
 * column, or two that bound it. A plan made for a few rows must not be used for most of them, nor the reverse.
 */
record Assumption(Distribution distribution, List<Compared> comparisons, double share) implements Predicate<Values> {
    /** All shares below this lead to the same plan. */
    private static final double NEGLIGIBLE_SHARE = 0.002;

    private static final double TOLERATED_FACTOR = 10;

    /** Null unless each value is a parameter, which can be read without computing anything. */
    static @Nullable Assumption of(Distribution distribution, List<Compared> comparisons, double share) {
        for (Compared compared : comparisons) {
            if (!(compared.right() instanceof Expr.Parameter)) {
                return null;
            }
        }
        return new Assumption(distribution, comparisons, share);
    }

    @Override
    public boolean test(Values parameters) {
        double actual = 0;
        for (int i = 0; i < comparisons.size(); i++) {
            Compared compared = comparisons.get(i);
            int slot = ((Expr.Parameter) compared.right()).index();
            double one = parameters.nulls[slot] ? 0 : distribution.share(compared.comparison(), parameters, slot);
            actual = i == 0 ? one : distribution.overlap(actual, one);
        }
        double ratio = Math.max(actual, NEGLIGIBLE_SHARE) / Math.max(share, NEGLIGIBLE_SHARE);
        return ratio < TOLERATED_FACTOR && ratio > 1 / TOLERATED_FACTOR;
    }
}
