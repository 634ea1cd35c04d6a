package gajah.sql.table;

import gajah.sql.catalog.Table;
import gajah.sql.type.Abbreviation;
import gajah.sql.type.Type;
import gajah.sql.type.ValueVector;
import gajah.sql.type.Values;
import gajah.storage.Storage;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.HeapScan;
import org.jspecify.annotations.Nullable;

/** Decodes some columns of a table's rows, fetching large values. For one thread. */
public final class RowReader {
    /** A batch ends once its large values add up to this. */
    private static final long BATCH_BYTES = 1 << 20;

    private final int[] columns;
    private final Type[] types;
    private final RowFields fields;
    private final LargeValues largeValues;
    private final ColumnSweep sweep;
    private final ValueVector[] vectors;
    private final PageRows wanted;
    private PageRows.@Nullable Screen screen;
    private long rowsSeen;
    private int capacity = -1;

    /** Address, xmin and xmax of each row on the page. */
    private long[] versions = new long[0];

    private byte[] pageCopy = Bytes.EMPTY;
    private int[] rowOffsets = new int[0];
    private long[] abbreviations = new long[0];
    private int pageRows;
    private int batchStart;
    private int batchEnd;

    /** The scan whose page has rows past the last batch. */
    private @Nullable HeapScan unfinished;

    private RowReader(Storage storage, Table table, int[] columns) {
        this.columns = columns;
        this.types = RowFormat.types(table);
        this.fields = new RowFields(table, columns.length == 0 ? 0 : columns[columns.length - 1] + 1);
        this.largeValues = new LargeValues(storage, table);
        this.sweep = new ColumnSweep(types, columns);
        this.vectors = new ValueVector[columns.length];
        this.wanted = new PageRows(types, columns);
    }

    /** Columns are ascending positions in the table. */
    public static RowReader of(Storage storage, Table table, int[] columns) {
        return new RowReader(storage, table, columns);
    }

    /** Batches will lack the rows that this drops. */
    public void screenBy(PageRows.Screen newScreen) {
        screen = newScreen;
    }

    /** How many rows the scans have passed since the last call, whether screened out or not. */
    public long takeRowsSeen() {
        long seen = rowsSeen;
        rowsSeen = 0;
        return seen;
    }

    /** Of the n-th chosen column of a row of the last batch. */
    public void load(int n, int row, Values out, int slot) {
        vectors[n].load(types[columns[n]], row, out, slot);
    }

    /** By row, for the n-th chosen column of these rows of the last batch. Valid until the next call. */
    public long[] abbreviations(int n, Abbreviation abbreviation, int[] rows, int count) {
        ValueVector vector = vectors[n];
        if (abbreviation == Abbreviation.INTEGER) {
            return vector.longs;
        }
        if (abbreviations.length < capacity) {
            abbreviations = new long[capacity];
        }
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (!vector.nulls[row]) {
                abbreviations[row] = abbreviation.ofStored(vector, row);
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
     * Moves the scan on and decodes its next rows into {@link #columns}; returns their number, or 0 at the
     * end. A batch is a page, or part of one that has large values. With {@code withVersions} it also fills
     * {@link #address}, {@link #xmin} and {@link #xmax}.
     */
    public int nextBatch(HeapScan scan, boolean withVersions) {
        if (unfinished == scan) {
            return decodeByRow(scan);
        }
        while (scan.nextPage()) {
            int count = decodePage(scan, withVersions);
            rowsSeen += scan.count();
            if (count > 0) {
                return count;
            }
        }
        return 0;
    }

    /**
     * Decodes rows that were copied into one array, as a batch that is valid while the array is unchanged. Only the last
     * of them may have large values.
     */
    public void decodeCopies(byte[] rows, int[] offsets, int count) {
        if (count > capacity) {
            grow(offsets.length);
        }
        if (!sweep.decode(rows, offsets, count, vectors)) {
            batchEnd = 0;
            decodeByRow(rows, offsets, count);
        }
    }

    /** The chosen columns of the last batch. Always the same array, whose vectors a batch may replace. */
    public ValueVector[] columns() {
        return vectors;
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

    private int decodePage(HeapScan scan, boolean withVersions) {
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
        return decoded || sweep.decode(pageCopy, rowOffsets, pageRows, vectors) ? pageRows : decodeByRow(scan);
    }

    /** Decodes the page and returns true; or, where torn bytes could do harm, only copies it. */
    private boolean readOptimistically(HeapScan scan, boolean withVersions) {
        wanted.start(scan);
        if (screen != null) {
            screen.narrow(wanted);
        }
        int count = wanted.count();
        pageRows = count;
        if (count == 0) {
            return true;
        }
        if (count > capacity) {
            grow(scan.count() + scan.count() / 4);
        }
        for (int row = 0; withVersions && row < count; row++) {
            versions[3 * row] = scan.address(wanted.number(row));
            versions[3 * row + 1] = scan.xmin(wanted.number(row));
            versions[3 * row + 2] = scan.xmax(wanted.number(row));
        }
        byte[] page = scan.page();
        if (sweep.toleratesGarbage() && sweep.decode(page, wanted.offsets(), count, vectors)) {
            return true;
        }
        if (pageCopy.length != page.length) {
            pageCopy = new byte[page.length];
        }
        wanted.copyTo(pageCopy, scan);
        System.arraycopy(wanted.offsets(), 0, rowOffsets, 0, count);
        return false;
    }

    private int decodeByRow(HeapScan scan) {
        decodeByRow(pageCopy, rowOffsets, pageRows);
        unfinished = batchEnd < pageRows ? scan : null;
        return batchEnd - batchStart;
    }

    private void decodeByRow(byte[] rows, int[] offsets, int count) {
        for (ValueVector vector : vectors) {
            vector.expect(true);
            vector.referTo(rows);
        }
        batchStart = batchEnd;
        for (long expandedBytes = 0; batchEnd < count && expandedBytes < BATCH_BYTES; batchEnd++) {
            fields.parse(rows, offsets[batchEnd]);
            for (int n = 0; n < columns.length; n++) {
                expandedBytes += locate(rows, columns[n], vectors[n], batchEnd - batchStart);
            }
        }
    }

    /** Returns the size of the value, if it is a large one. */
    private int locate(byte[] rows, int column, ValueVector vector, int row) {
        if (types[column].byValue() || fields.isNull(column)) {
            load(column, vector, row);
        } else if (!fields.isPlain(column)) {
            byte[] value = largeValues.expand(fields, column);
            vector.adopt(row, value);
            return value.length;
        } else if (fields.bytes(column) == rows) {
            vector.setLong(row, ValueVector.span(0, fields.offset(column), fields.length(column)));
        } else {
            vector.adopt(row, fields.bytes(column));
        }
        return 0;
    }

    private void load(int column, Values out, int slot) {
        if (fields.isPlain(column)) {
            types[column].load(fields.bytes(column), fields.offset(column), fields.length(column), out, slot);
        } else if (fields.isNull(column)) {
            out.setNull(slot);
        } else {
            types[column].loadOwned(largeValues.expand(fields, column), out, slot);
        }
    }

    private void grow(int rows) {
        capacity = rows;
        versions = new long[3 * rows];
        rowOffsets = new int[rows];
        for (int n = 0; n < vectors.length; n++) {
            vectors[n] = new ValueVector(rows);
        }
    }
}
