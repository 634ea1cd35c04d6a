package gajah.sql.command.maintenance;

import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.Statistics;
import gajah.sql.table.RowReader;
import gajah.sql.type.Type;
import gajah.sql.type.ValueVector;
import gajah.sql.type.Values;
import gajah.storage.Storage;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapScan;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** ANALYZE of one table: draws a sample of its rows, and keeps statistics on each column. */
final class TableSample {
    /** Enough for each part of the histogram to be right within a few percent. */
    private static final int ROWS_PER_TARGET = 100;

    /** The sample is spread over this many pages for each unit of the target, so that clustering shows. */
    private static final int PAGES_PER_TARGET = 10;

    /** Values of more bytes only count as present and different, so that the sample stays small. */
    private static final int MAX_WIDTH_BYTES = 1024;

    private final Storage storage;
    private final Transaction transaction;
    private final Table table;
    private final int[] columns;
    private final int defaultTarget;

    /** The largest of the columns' targets. */
    private final int target;

    private final Values[] samples;
    private final int[][] widths;

    /** Where in the scan each sampled row was. */
    private final long[] ranks;

    private long rowsSeen;

    TableSample(Storage storage, Transaction transaction, Table table, List<Integer> columns, int defaultTarget) {
        this.storage = storage;
        this.transaction = transaction;
        this.defaultTarget = defaultTarget;
        this.table = table;
        this.columns = columns.stream()
                .mapToInt(Integer::intValue)
                .filter(column -> targetOf(column) > 0)
                .sorted()
                .toArray();
        target = Arrays.stream(this.columns).map(this::targetOf).max().orElse(0);
        long mostRows = (long) heap().pageCount() * (Heap.MAX_PAYLOAD_BYTES / Long.BYTES);
        int capacity = (int) Math.min(mostRows, (long) target * ROWS_PER_TARGET);
        ranks = new long[capacity];
        samples = new Values[this.columns.length];
        Arrays.setAll(samples, n -> new Values(capacity));
        widths = new int[samples.length][capacity];
    }

    private int targetOf(int column) {
        int own = table.columns().get(column).statisticsTarget();
        return own < 0 ? defaultTarget : own;
    }

    private Heap heap() {
        return storage.heap(table.fileId());
    }

    void analyze(Statistics statistics) {
        statistics.setAnalyzedRows(table.fileId(), heap().estimatedRows());
        double totalRows = draw();
        int count = (int) Math.min(rowsSeen, ranks.length);
        ColumnSample.Spread spread = new ColumnSample.Spread(totalRows / heap().pageCount(), (double) count / rowsSeen);
        for (int n = 0; n < columns.length && count > 0; n++) {
            transaction.waiter().checkInterrupt();
            ColumnSample sample =
                    new ColumnSample(typeOf(n), samples[n], widths[n], ranks, count, transaction.waiter());
            statistics.put(table.fileId(), columns[n], sample.summarize(totalRows, spread, targetOf(columns[n])));
        }
    }

    /** Reads one page from each of many equal stretches into a reservoir. Returns the estimated number of rows. */
    private double draw() {
        Heap heap = heap();
        int pages = heap.pageCount();
        int stretches = Math.min(pages, target * PAGES_PER_TARGET);
        // A fixed seed gives the same plans for the same rows.
        SplittableRandom random = new SplittableRandom(0);
        RowReader reader = RowReader.of(storage, table, columns);
        try (ReadView view = transaction.openLatestView()) {
            for (long stretch = 0; stretch < stretches; stretch++) {
                transaction.waiter().checkInterrupt();
                int page = (int) random.nextLong(stretch * pages / stretches, (stretch + 1) * pages / stretches);
                HeapScan scan = heap.scan(view, page, page + 1);
                for (int rows = reader.nextBatch(scan, false); rows > 0; rows = reader.nextBatch(scan, false)) {
                    offer(reader, rows, random);
                }
            }
        }
        return stretches == 0 ? 0 : (double) rowsSeen * pages / stretches;
    }

    private void offer(RowReader reader, int rows, SplittableRandom random) {
        for (int row = 0; row < rows; row++, rowsSeen++) {
            long slot = rowsSeen < ranks.length ? rowsSeen : random.nextLong(rowsSeen + 1);
            if (slot < ranks.length) {
                keep(reader, row, (int) slot);
            }
        }
    }

    private void keep(RowReader reader, int row, int slot) {
        ranks[slot] = rowsSeen;
        for (int n = 0; n < columns.length; n++) {
            ValueVector column = reader.columns()[n];
            int width = typeOf(n).byValue() ? typeOf(n).storedLength() : ValueVector.length(column.longs[row]);
            widths[n][slot] = column.nulls[row] ? -1 : width;
            if (widths[n][slot] > MAX_WIDTH_BYTES) {
                samples[n].setObject(slot, null);
            } else {
                reader.load(n, row, samples[n], slot);
            }
        }
    }

    private Type typeOf(int n) {
        return table.columns().get(columns[n]).type();
    }
}
