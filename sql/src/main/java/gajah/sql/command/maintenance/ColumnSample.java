package gajah.sql.command.maintenance;

import gajah.sql.catalog.store.ColumnStatistics;
import gajah.sql.spill.RecordArena;
import gajah.sql.spill.RecordView;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.lock.Waiter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Turns one column of a sample into statistics. */
final class ColumnSample {
    /** Equal values, adjacent in the sorted sample. */
    private record Run(int start, int length) {}

    /** How many rows the pages that were read have, and what share of them the sample kept. */
    record Spread(double rowsPerPage, double keptShare) {}

    private final Type type;
    private final Values values;
    private final int count;

    /** The slots of the values that can be compared, in order of value and then of place in the table. */
    private final int[] sorted;

    private final long[] ranks;
    private int nulls;
    private long totalWidth;

    /** A width of -1 marks a NULL. Any other slot that is NULL held a value too wide to keep. */
    ColumnSample(Type type, Values values, int[] widths, long[] ranks, int count, Waiter waiter) {
        this.type = type;
        this.values = values;
        this.ranks = ranks;
        this.count = count;
        RecordArena keys = new RecordArena();
        ByteSink key = new ByteSink();
        ByteSink payload = new ByteSink();
        for (int slot = 0; slot < count; slot++) {
            nulls += widths[slot] < 0 ? 1 : 0;
            totalWidth += Math.max(0, widths[slot]);
            if (!values.nulls[slot] && type.isOrdered()) {
                key.clear();
                payload.clear();
                type.appendKey(values, slot, key);
                keys.add(key.putLongBigEndian(ranks[slot]), payload.putInt(slot));
            }
        }
        sorted = keys.sorted(waiter);
        RecordView record = new RecordView();
        for (int i = 0; i < sorted.length; i++) {
            keys.read(sorted[i], record);
            sorted[i] = Bytes.getInt(record.bytes(), record.payloadOffset());
        }
    }

    ColumnStatistics summarize(double totalRows, Spread spread, int target) {
        List<Run> runs = runs();
        int present = count - nulls;
        double nullFraction = (double) nulls / count;
        double distinct = estimateDistinct(runs, totalRows * (1 - nullFraction), spread);
        List<Run> common = commonRuns(runs, distinct, target);
        Values commonValues = new Values(common.size());
        List<Double> fractions = new ArrayList<>();
        for (Run run : common) {
            commonValues.copy(fractions.size(), values, sorted[run.start()]);
            fractions.add((double) run.length() / count);
        }
        return new ColumnStatistics(
                type,
                nullFraction,
                distinct > totalRows / 10 ? -distinct / totalRows : distinct,
                present == 0 ? 0 : (int) (totalWidth / present),
                commonValues,
                List.copyOf(fractions),
                histogram(common, Math.min(target + 1, runs.size() - common.size())),
                correlation());
    }

    private List<Run> runs() {
        List<Run> runs = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= sorted.length; end++) {
            if (end == sorted.length || type.compare(values, sorted[start], values, sorted[end]) != 0) {
                runs.add(new Run(start, end - start));
                start = end;
            }
        }
        return runs;
    }

    /**
     * Haas and Stokes' estimator: the more values the sample has only once, the more it has missed. A value that repeats only
     * in neighbouring rows was met once, as whole pages are read; such repeats tell how many rows each missed value has.
     */
    private double estimateDistinct(List<Run> runs, double presentRows, Spread spread) {
        double present = count - nulls;
        if (present == 0) {
            return 0;
        }
        double uncompared = present - sorted.length;
        double once = uncompared;
        double repeats = 0;
        double pairs = 0;
        for (Run run : runs) {
            long distance = ranks[sorted[run.start() + run.length() - 1]] - ranks[sorted[run.start()]];
            if (2 * distance < spread.rowsPerPage()) {
                once += run.length();
                repeats += run.length() - 1;
                pairs += run.length() * (run.length() - 1.0);
            }
        }
        double seen = uncompared + runs.size();
        double missed = (seen + repeats) * (present / (present - once + once * present / presentRows) - 1);
        double rowsPerValue = once == 0 ? 1 : 1 + pairs / once / spread.keptShare();
        return Math.rint(seen + missed / rowsPerValue);
    }

    /** All values if the sample seems to hold them all; otherwise those clearly more frequent than chance explains. */
    private List<Run> commonRuns(List<Run> runs, double distinct, int target) {
        double expected = sorted.length / Math.max(1, distinct);
        boolean complete = runs.size() <= target && runs.size() >= distinct;
        double threshold = complete ? 1 : 2 + expected + 3 * Math.sqrt(expected);
        return runs.stream()
                .filter(run -> run.length() > threshold)
                .sorted(Comparator.comparingInt(Run::length).reversed())
                .limit(target)
                .toList();
    }

    private Values histogram(List<Run> common, int bounds) {
        if (bounds < 2) {
            return new Values(0);
        }
        BitSet rest = new BitSet();
        rest.set(0, sorted.length);
        common.forEach(run -> rest.clear(run.start(), run.start() + run.length()));
        int[] places = rest.stream().toArray();
        Values histogram = new Values(bounds);
        for (int bound = 0; bound < bounds; bound++) {
            histogram.copy(bound, values, sorted[places[(int) ((long) bound * (places.length - 1) / (bounds - 1))]]);
        }
        return histogram;
    }

    /** Pearson's coefficient between a value's place in the order and its row's place in the table. */
    private double correlation() {
        double meanOrder = (sorted.length - 1) / 2.0;
        double meanRank = 0;
        for (int slot : sorted) {
            meanRank += (double) ranks[slot] / sorted.length;
        }
        double covariance = 0;
        double orderSquares = 0;
        double rankSquares = 0;
        for (int order = 0; order < sorted.length; order++) {
            double orderOffset = order - meanOrder;
            double rankOffset = (double) ranks[sorted[order]] - meanRank;
            covariance += orderOffset * rankOffset;
            orderSquares += orderOffset * orderOffset;
            rankSquares += rankOffset * rankOffset;
        }
        return sorted.length < 2 ? 0 : Math.clamp(covariance / Math.sqrt(orderSquares * rankSquares), -1.0, 1.0);
    }
}
