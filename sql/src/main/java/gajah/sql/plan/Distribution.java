package gajah.sql.plan;

import gajah.sql.catalog.store.ColumnStatistics;
import gajah.sql.routine.Comparison;
import gajah.sql.type.Values;
import java.util.List;

/** Reads from a column's statistics what share of its rows compares so to a value. */
record Distribution(ColumnStatistics statistics, double distinct) {
    private static final double HALF = 0.5;

    /** The comparison is not NOT_EQUAL, and the value is not NULL. */
    double share(Comparison comparison, Values values, int slot) {
        List<Double> fractions = statistics.commonFractions();
        double passing = 0;
        double rest = 1 - statistics.nullFraction();
        for (int i = 0; i < fractions.size(); i++) {
            rest -= fractions.get(i);
            if (comparison.holds(statistics.type().compare(statistics.commonValues(), i, values, slot))) {
                passing += fractions.get(i);
            }
        }
        rest = Math.max(0, rest);
        return switch (comparison) {
            case EQUAL, NOT_EQUAL -> passing > 0 ? passing : rest / Math.max(1, distinct - fractions.size());
            case LESS, LESS_OR_EQUAL -> passing + rest * shareBelow(values, slot);
            case GREATER, GREATER_OR_EQUAL -> passing + rest * (1 - shareBelow(values, slot));
        };
    }

    /** For a lower and an upper bound together, given the share of each. */
    double overlap(double one, double other) {
        return Math.max(1 / distinct, one + other - 1 + statistics.nullFraction());
    }

    private double shareBelow(Values values, int slot) {
        Values bounds = statistics.histogram();
        if (bounds.size() < 2) {
            return HALF;
        }
        int above = 0;
        for (int end = bounds.size(); above < end; ) {
            int middle = (above + end) >>> 1;
            if (statistics.type().compare(bounds, middle, values, slot) <= 0) {
                above = middle + 1;
            } else {
                end = middle;
            }
        }
        if (above == 0 || above == bounds.size()) {
            return above == 0 ? 0 : 1;
        }
        double within = HALF;
        if (statistics.type().byValue()) {
            // Within one bucket a float's bits are near enough in proportion to it.
            double low = (double) bounds.longs[above - 1];
            double span = (double) bounds.longs[above] - low;
            within = span == 0 ? HALF : Math.clamp(((double) values.longs[slot] - low) / span, 0, 1);
        }
        return (above - 1 + within) / (bounds.size() - 1);
    }
}
