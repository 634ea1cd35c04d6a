package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.spill.RecordView;
import gajah.sql.spill.Sorter;
import gajah.sql.spill.Workspace;
import gajah.sql.type.Values;
import gajah.sql.usage.Counter;
import gajah.sql.usage.Counts;
import gajah.storage.Storage;
import gajah.storage.btree.BTree;
import gajah.storage.buffer.PageCounts;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapScan;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.Sightings;
import gajah.storage.heap.Warmer;
import gajah.storage.serializable.KeySpan;
import gajah.storage.serializable.Participant;
import gajah.storage.transaction.ReadView;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the rows that a view sees in a range of an index, in the index's order. Reusable, for one thread. */
public final class IndexReader implements AutoCloseable {
    private static final long[] NONE_COMING = {};

    /** At serializable, a scan that gets further than this counts as reading its whole range. */
    private static final int MOST_ROWS_MARKED_SINGLY = 1024;
    /** Shorter scans, and tables that fit the processor's cache, gain nothing from looking ahead. */
    private static final int ROWS_BEFORE_WARMING = 2;

    private static final int FEWEST_WARMED_PAGES = 256;

    /** A shorter scan is not worth preparing to leave rows unread. */
    private static final int ROWS_BEFORE_SIGHTING = 8;

    private final Context context;
    private final Table table;
    private final Index index;
    private final Heap heap;
    private final BTree tree;
    private final BTree.Cursor cursor;
    private final Counts counts;
    private final Counts tableCounts;
    private final PageCounts indexPages = new PageCounts();
    private final PageCounts heapPages = new PageCounts();

    /** The rows found since the last {@link #close}. */
    private long uncountedRows;

    private @Nullable ReadView view;

    /** At serializable, the range that is being read, until all of it is marked as read. */
    private @Nullable KeySpan unmarked;

    private boolean isBackward;
    private @Nullable Sightings sightings;
    private @Nullable KeyFilter entryTest;
    private long wantedRows = Long.MAX_VALUE;
    private boolean isRowRead;
    private @Nullable Warmer warmer;
    private long[] coming = NONE_COMING;
    private int rowsUntilWarming;

    /** Stands in for the index while the view is too old for it. */
    private @Nullable Sorter sortedAddresses;

    public IndexReader(Context context, Table table, Index index) {
        Storage storage = context.instance().storage();
        this.context = context;
        this.table = table;
        this.index = index;
        this.heap = storage.heap(table.fileId());
        this.tree = storage.btree(index.fileId());
        this.cursor = tree.cursor(indexPages);
        this.tableCounts = context.tally().of(table.oid());
        this.counts = context.tally().of(index.oid());
    }

    /** The bounds are those of {@link BTree.Cursor#seek}. */
    public void seek(
            ReadView scanView,
            ByteSink lower,
            boolean lowerInclusive,
            ByteSink upper,
            boolean upperInclusive,
            boolean backward) {
        close();
        view = scanView;
        counts.addFromAnyThread(Counter.INDEX_SCANS, 1);
        rowsUntilWarming = wantedRows < Warmer.MOST_ROWS / 2 ? Warmer.MOST_ROWS : ROWS_BEFORE_WARMING;
        if (serves(scanView)) {
            cursor.seek(lower, lowerInclusive, upper, upperInclusive, backward);
            cursor.setEpoch(scanView.snapshot().sequence());
            if (scanView.participant() != null) {
                byte[] low = lower.toByteArray();
                byte[] high = upper.toByteArray();
                unmarked = KeySpan.between(index.oid(), low, lowerInclusive, high, upperInclusive);
                isBackward = backward;
                if (low.length > 0 && Arrays.equals(low, high)) {
                    markRead(true);
                }
            }
        } else {
            PredicateLocks.readTable(scanView, table, heap);
            sortFromHeap(scanView, new Bound(lower, lowerInclusive), new Bound(upper, upperInclusive), backward);
        }
    }

    /** Lets it pass over the entries that fail, without reading their rows. */
    public void testEntries(KeyFilter test) {
        entryTest = test;
    }

    /** Says how few rows of the coming ranges are likely to be read. */
    public void expect(long rows) {
        wantedRows = rows;
    }

    /** False for a view that is older than the index. */
    public boolean serves(ReadView scanView) {
        return index.isValid() && scanView.lsn() >= tree.builtAtLsn();
    }

    /**
     * For a view that it {@link #serves}: where the next entry leads, visible or not; {@link Postings#END} at the end.
     */
    long nextAddress() {
        context.checkInterrupt();
        markRead(true);
        if (!cursor.next()) {
            countRows();
            return Postings.END;
        }
        uncountedRows++;
        return cursor.address();
    }

    /** Before {@link #nextAddress}: passes over the entries below these bytes. */
    void skipTo(ByteSink lower) {
        cursor.skipTo(lower);
    }

    /** A scan that stops early, as under a LIMIT, has read the keys up to its last row only. */
    private void markRead(boolean all) {
        if (unmarked != null) {
            Participant reader =
                    Objects.requireNonNull(Objects.requireNonNull(view).participant());
            PredicateLocks.readKeys(reader, table, all ? unmarked : unmarked.upTo(cursor.key(), isBackward));
            unmarked = all ? null : unmarked;
        }
    }

    /** Copies out the next row; false at the end. */
    public boolean next(RowBuffer row) {
        return next(row, null);
    }

    /** Moves to the next row, and copies it out only if that is needed to tell that it is visible. */
    public boolean nextKey(RowBuffer row) {
        if (sightings == null
                && uncountedRows >= ROWS_BEFORE_SIGHTING
                && Objects.requireNonNull(view).participant() == null) {
            sightings = heap.newSightings(view);
        }
        return next(row, sightings);
    }

    /** After {@link #nextKey}: false if the row was copied out, and is to be read from there. */
    public boolean readKey(KeyReader reader, Values out, int[] slots) {
        if (!isRowRead) {
            reader.read(cursor.entry(), out, slots);
        }
        return !isRowRead;
    }

    private boolean next(RowBuffer row, @Nullable Sightings known) {
        isRowRead = true;
        if (sortedAddresses != null) {
            return sortedAddresses.next() && heap.read(address(sortedAddresses.record()), row);
        }
        ReadView scanView = Objects.requireNonNull(view);
        if (known == null && --rowsUntilWarming == 0 && heap.pageCount() >= FEWEST_WARMED_PAGES) {
            warmComingRows();
        }
        while (nextEntry()) {
            if (entryTest != null && !entryTest.passes(cursor.entry().array(), 0)) {
                scanView.transaction().waiter().checkInterrupt();
                continue;
            }
            if (known != null && known.sees(cursor.address())) {
                uncountedRows++;
                isRowRead = false;
                return true;
            }
            Heap.Lookup lookup = heap.lookUp(scanView, cursor.address(), row, heapPages);
            if (lookup == Heap.Lookup.FOUND) {
                uncountedRows++;
                if (scanView.participant() != null) {
                    PredicateLocks.readRow(scanView, table, row);
                    markRead(uncountedRows > MOST_ROWS_MARKED_SINGLY);
                }
                return true;
            }
            if (lookup == Heap.Lookup.GONE) {
                cursor.markGone();
            } else if (lookup == Heap.Lookup.SUPERSEDED) {
                cursor.markSuperseded();
            }
            scanView.transaction().waiter().checkInterrupt();
        }
        markRead(true);
        return false;
    }

    private boolean nextEntry() {
        if (entryTest != null) {
            cursor.passOver(entryTest);
        }
        return cursor.next();
    }

    private void warmComingRows() {
        if (warmer == null) {
            warmer = heap.newWarmer();
            coming = new long[Warmer.MOST_ROWS];
        }
        int count = cursor.peek(coming);
        boolean scattered = count > 1 && RowAddress.page(coming[0]) != RowAddress.page(coming[count / 2]);
        if (scattered) {
            warmer.warm(coming, count);
        }
        rowsUntilWarming = scattered || count <= 1 ? Math.max(1, count) : 8 * count;
    }

    /** Ends a scan; another may follow. */
    @Override
    public void close() {
        countRows();
        unmarked = null;
        sightings = null;
        if (sortedAddresses != null) {
            sortedAddresses.close();
            sortedAddresses = null;
        }
    }

    private void countRows() {
        if (indexPages.hits + indexPages.reads + heapPages.hits + heapPages.reads > 0) {
            counts.take(indexPages);
            tableCounts.take(heapPages);
        }
        if (uncountedRows > 0) {
            counts.addFromAnyThread(Counter.INDEX_ROWS, uncountedRows);
            uncountedRows = 0;
        }
    }

    private record Bound(ByteSink prefix, boolean inclusive) {
        /** {@code side} is 1 for a lower bound and -1 for an upper one. */
        boolean admits(ByteSink key, int side) {
            int length = Math.min(key.length(), prefix.length());
            int order = Arrays.compareUnsigned(key.array(), 0, length, prefix.array(), 0, prefix.length());
            return order == 0 ? inclusive : Integer.signum(order) == side;
        }
    }

    /** An index has only the key that each row had when it was built, and an older snapshot may see another. */
    private void sortFromHeap(ReadView scanView, Bound lower, Bound upper, boolean backward) {
        Sorter sorter = new Sorter(Workspace.of(context));
        sortedAddresses = sorter;
        RowKeys keys = new RowKeys(context, table, index);
        ByteSink key = new ByteSink();
        ByteSink address = new ByteSink();
        for (HeapScan scan = heap.scan(scanView, 0, heap.pageCount()); scan.nextPage(); ) {
            context.checkInterrupt();
            scan.stabilize();
            for (int row = 0; row < scan.count(); row++) {
                key.clear();
                RowKeys.Entry entry = keys.appendOfStored(scan.page(), scan.payloadOffsets()[row], key);
                if (entry != RowKeys.Entry.NONE && lower.admits(key, 1) && upper.admits(key, -1)) {
                    if (backward) {
                        IndexKeys.invert(key, 0);
                    }
                    address.clear();
                    sorter.add(key, address.putLong(scan.address(row)));
                }
            }
        }
        sorter.sort();
    }

    private static long address(RecordView record) {
        return Bytes.getLong(record.bytes(), record.payloadOffset());
    }
}
