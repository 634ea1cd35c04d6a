package gajah.sql.table;

import gajah.sql.catalog.Table;
import gajah.sql.type.Abbreviation;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.Storage;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.HeapScan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes some columns of a table's rows, fetching large values. For one thread. */
public final class RowReader {
    /** A batch ends once its large values add up to this. */
    private static final long BATCH_BYTES = 1 << 20;

    /** In the place of a deferred value's span: its object is in the vector. */
    private static final long LOADED = -1;

    private final int[] columns;
    private final Type[] types;
    private final RowFields fields;
    private final LargeValues largeValues;
    private final ColumnSweep sweep;
    private final Values[] vectors;
    private int capacity = -1;

    /** Address, xmin and xmax of each row on the page. */
    private long[] versions = new long[0];

    private byte[] pageCopy = Bytes.EMPTY;
    private int[] rowOffsets = new int[0];
    private long[] abbreviations = new long[0];
    private int pageRows;
    private int batchStart;
    private int batchEnd;
    private long expandedBytes;

    /** The scan whose page has rows past the last batch. */
    private @Nullable HeapScan unfinished;

    private RowReader(Storage storage, Table table, int[] columns) {
        this.columns = columns;
        this.types = RowFormat.types(table);
        this.fields = new RowFields(table, columns.length == 0 ? 0 : columns[columns.length - 1] + 1);
        this.largeValues = new LargeValues(storage, table);
        this.sweep = new ColumnSweep(types, columns);
        this.vectors = new Values[columns.length];
    }

    /** Columns are ascending positions in the table. */
    public static RowReader of(Storage storage, Table table, int[] columns) {
        return new RowReader(storage, table, columns);
    }

    /** From now on, batches only find the columns that are objects, and {@link #loadDeferred} makes them. */
    public void deferObjects() {
        sweep.defersObjects = true;
    }

    /** The n-th chosen column of a row of the last batch. The caller passes its type, which for it is a constant. */
    public void loadDeferred(int n, Type type, int row, Values out, int slot) {
        Values vector = vectors[n];
        long span = vector.longs[row];
        if (vector.nulls[row] || span == LOADED) {
            out.copy(slot, vector, row);
        } else {
            type.load(pageCopy, (int) (span >>> Integer.SIZE), (int) span, out, slot);
        }
    }

    /** By row, for the n-th chosen column of these rows of the last batch. Valid until the next call. */
    public long[] abbreviations(int n, Abbreviation abbreviation, int[] rows, int count) {
        Values vector = vectors[n];
        if (abbreviation == Abbreviation.INTEGER) {
            return vector.longs;
        }
        if (abbreviations.length < capacity) {
            abbreviations = new long[capacity];
        }
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            long span = vector.longs[row];
            if (!vector.nulls[row]) {
                abbreviations[row] = span == LOADED
                        ? abbreviation.of(vector, row)
                        : abbreviation.ofStored(pageCopy, (int) (span >>> Integer.SIZE), (int) span);
            }
        }
        return abbreviations;
    }

    /** Decodes a private copy of a row; the n-th chosen column goes to {@code slots[n]}. */
    public void read(byte[] payload, int offset, Values out, int[] slots) {
        fields.parse(payload, offset);
        for (int n = 0; n < columns.length; n++) {
            load(columns[n], out, slots[n]);
        }
    }

    /**
     * Moves the scan on and decodes its next rows into {@link #column} vectors; returns their number, or 0 at the
     * end. A batch is a page, or part of one that has large values. With {@code withVersions} it also fills
     * {@link #address}, {@link #xmin} and {@link #xmax}.
     */
    public int nextBatch(HeapScan scan, boolean withVersions) {
        if (unfinished == scan) {
            return decodeByRow(scan, BATCH_BYTES);
        }
        while (scan.nextPage()) {
            int count = decodePage(scan, withVersions, BATCH_BYTES);
            if (count > 0) {
                return count;
            }
        }
        return 0;
    }

    /** As {@link #nextBatch}, for all of the scan's current page, however large its values are. May return 0. */
    public int readPage(HeapScan scan, boolean withVersions) {
        return decodePage(scan, withVersions, Long.MAX_VALUE);
    }

    /** The n-th chosen column of the last batch, one slot for each row. Ask again after each batch. */
    public Values column(int n) {
        return vectors[n];
    }

    public long address(int row) {
        return versions[3 * (batchStart + row)];
    }

    public long xmin(int row) {
        return versions[3 * (batchStart + row) + 1];
    }

    public long xmax(int row) {
        return versions[3 * (batchStart + row) + 2];
    }

    private int decodePage(HeapScan scan, boolean withVersions, long limitBytes) {
        unfinished = null;
        batchStart = 0;
        batchEnd = 0;
        boolean decoded;
        while (true) {
            try {
                decoded = readOptimistically(scan, withVersions);
                if (scan.validate()) {
                    break;
                }
            } catch (IndexOutOfBoundsException e) {
                if (scan.validate()) {
                    throw new DatabaseException(
                            SqlState.DATA_CORRUPTED, "malformed row on page " + scan.pageNumber(), e);
                }
            }
            scan.stabilize();
        }
        return decoded || sweep.decode(pageCopy, rowOffsets, pageRows, vectors)
                ? pageRows
                : decodeByRow(scan, limitBytes);
    }

    /** Decodes the page and returns true; or, where torn bytes could do harm, only copies it. */
    private boolean readOptimistically(HeapScan scan, boolean withVersions) {
        int count = scan.count();
        pageRows = count;
        if (count > capacity) {
            grow(count + count / 4);
        }
        for (int row = 0; withVersions && row < count; row++) {
            versions[3 * row] = scan.address(row);
            versions[3 * row + 1] = scan.xmin(row);
            versions[3 * row + 2] = scan.xmax(row);
        }
        byte[] page = scan.page();
        if (sweep.toleratesGarbage() && sweep.decode(page, scan.payloadOffsets(), count, vectors)) {
            return true;
        }
        if (pageCopy.length != page.length) {
            pageCopy = new byte[page.length];
        }
        System.arraycopy(page, 0, pageCopy, 0, page.length);
        System.arraycopy(scan.payloadOffsets(), 0, rowOffsets, 0, count);
        return false;
    }

    private int decodeByRow(HeapScan scan, long limitBytes) {
        if (expandedBytes > 0) {
            for (Values vector : vectors) {
                Arrays.fill(vector.objects, null);
            }
            expandedBytes = 0;
        }
        batchStart = batchEnd;
        for (; batchEnd < pageRows && expandedBytes < limitBytes; batchEnd++) {
            fields.parse(pageCopy, rowOffsets[batchEnd]);
            for (int n = 0; n < columns.length; n++) {
                loadOrDefer(columns[n], vectors[n], batchEnd - batchStart);
            }
        }
        unfinished = batchEnd < pageRows ? scan : null;
        return batchEnd - batchStart;
    }

    private void loadOrDefer(int column, Values vector, int row) {
        if (!sweep.defers(types[column])) {
            load(column, vector, row);
        } else if (fields.isPlain(column) && fields.bytes(column) == pageCopy) {
            vector.setLong(row, ColumnSweep.span(fields.offset(column), fields.length(column)));
        } else {
            load(column, vector, row);
            vector.longs[row] = LOADED;
        }
    }

    private void load(int column, Values out, int slot) {
        if (fields.isPlain(column)) {
            types[column].load(fields.bytes(column), fields.offset(column), fields.length(column), out, slot);
        } else if (fields.isNull(column)) {
            out.setNull(slot);
        } else {
            byte[] value = largeValues.expand(fields, column);
            expandedBytes += value.length;
            types[column].loadOwned(value, out, slot);
        }
    }

    private void grow(int rows) {
        capacity = rows;
        versions = new long[3 * rows];
        rowOffsets = new int[rows];
        for (int n = 0; n < vectors.length; n++) {
            vectors[n] = new Values(rows);
        }
    }
}
