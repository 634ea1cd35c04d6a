package gajah.storage.heap;

import gajah.storage.bytes.ByteSink;
import java.util.Arrays;

/** Rows waiting to be inserted together, end to end in one buffer. */
public final class RowBatch {
    private final ByteSink payloads = new ByteSink(256);
    private int[] ends = new int[4];
    private long[] addresses = new long[4];
    private int count;

    /** Where to append the next row, before calling {@link #endRow}. */
    public ByteSink payloads() {
        return payloads;
    }

    public void endRow() {
        if (count == ends.length) {
            ends = Arrays.copyOf(ends, 2 * count);
            addresses = Arrays.copyOf(addresses, 2 * count);
        }
        ends[count++] = payloads.length();
    }

    public int count() {
        return count;
    }

    public int start(int row) {
        return row == 0 ? 0 : ends[row - 1];
    }

    public int length(int row) {
        return ends[row] - start(row);
    }

    /** Where the heap put the row. */
    public long address(int row) {
        return addresses[row];
    }

    void setAddress(int row, long address) {
        addresses[row] = address;
    }

    public void clear() {
        count = 0;
        payloads.clear();
    }
}
