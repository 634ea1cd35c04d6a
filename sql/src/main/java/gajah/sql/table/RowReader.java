package gajah.sql.table;

import gajah.sql.catalog.Table;
import gajah.sql.type.Values;
import gajah.storage.Storage;
import gajah.storage.heap.HeapScan;

/** Decodes some columns of a table's rows, fetching large values. For one thread. */
public interface RowReader {
    /** Columns are ascending positions in the table. */
    static RowReader of(Storage storage, Table table, int[] columns) {
        throw new UnsupportedOperationException();
    }

    /** Decodes a private copy of a row; the n-th chosen column goes to {@code slots[n]}. */
    void read(byte[] payload, int offset, Values out, int[] slots);

    /**
     * Decodes the scan's current page into {@link #column} vectors, validated, and returns the number of rows. With
     * {@code withVersions} it also fills {@link #address}, {@link #xmin} and {@link #xmax}.
     */
    int readPage(HeapScan scan, boolean withVersions);

    /** The n-th chosen column of the last page, one slot for each row. Ask again after each page. */
    Values column(int n);

    long address(int row);

    long xmin(int row);

    long xmax(int row);
}
