package gajah.sql.catalog.store;

import gajah.sql.type.Type;
import gajah.sql.type.Values;
import java.util.List;

/**
 * What ANALYZE found in a sample of one column.
 *
 * @param distinct the number of different values; if negative, minus their share of the rows, as it grows with them
 * @param commonValues one slot for each of the most frequent values, the most frequent first
 * @param commonFractions the share of all rows that has each of those
 * @param histogram ascending bounds that split the other values into equal parts; no slots, or at least two
 * @param correlation between the order of the values and that of the rows, from -1 to 1
 */
public record ColumnStatistics(
        Type type,
        double nullFraction,
        double distinct,
        int averageWidthBytes,
        Values commonValues,
        List<Double> commonFractions,
        Values histogram,
        double correlation) {
    /** The number of different values in a table of that many rows; at least 1. */
    public double distinctValues(double rows) {
        return Math.max(1, distinct < 0 ? -distinct * rows : distinct);
    }
}
