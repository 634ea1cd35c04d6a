package gajah.sql.table;

import gajah.sql.catalog.Table;
import gajah.sql.usage.Counter;
import gajah.sql.usage.Counts;
import gajah.storage.Storage;
import gajah.storage.buffer.PageCounts;
import gajah.storage.bytes.Bytes;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapScan;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.ReadView;

/** Yields a table's visible rows as the stored forms of their values, for output that needs no decoded value. */
public final class StoredRowScan {
    private final HeapScan scan;
    private final Waiter waiter;
    private final RowFields fields;
    private final LargeValues largeValues;
    private final PageCounts pages = new PageCounts();
    private long uncountedRows;
    private int nextRow;
    private int pageRows;
    private byte[] bytes = Bytes.EMPTY;
    private int offset;
    private int length;

    public StoredRowScan(Storage storage, Table table, ReadView view) {
        Heap heap = storage.heap(table.fileId());
        PredicateLocks.readTable(view, table, heap);
        this.scan = heap.scan(view, 0, heap.pageCount()).countingIn(pages);
        this.waiter = view.transaction().waiter();
        this.fields = new RowFields(table);
        this.largeValues = new LargeValues(storage, table);
    }

    public boolean nextRow() {
        while (nextRow == pageRows) {
            waiter.checkInterrupt();
            if (!scan.nextPage()) {
                return false;
            }
            scan.stabilize();
            pageRows = scan.count();
            uncountedRows += pageRows;
            nextRow = 0;
        }
        fields.parse(scan.page(), scan.payloadOffsets()[nextRow++]);
        return true;
    }

    /** Adds what it has read since the last call. */
    public void reportTo(Counts counts) {
        counts.add(Counter.TABLE_ROWS, uncountedRows);
        counts.take(pages);
        uncountedRows = 0;
    }

    /** Points {@link #bytes}, {@link #offset} and {@link #length} at the column's value; false if it is NULL. */
    public boolean select(int column) {
        if (fields.isPlain(column)) {
            point(fields.bytes(column), fields.offset(column), fields.length(column));
        } else if (fields.isNull(column)) {
            return false;
        } else {
            byte[] value = largeValues.expand(fields, column);
            point(value, 0, value.length);
        }
        return true;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int offset() {
        return offset;
    }

    public int length() {
        return length;
    }

    private void point(byte[] source, int start, int count) {
        // Storing a reference costs a GC barrier, and the array seldom changes.
        if (bytes != source) {
            bytes = source;
        }
        offset = start;
        length = count;
    }
}
