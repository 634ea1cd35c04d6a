package gajah.sql.spill;

import gajah.storage.bytes.ByteSink;

/**
 * The keys of a batch of rows, end to end, which a {@link KeyTable} looks up together so that their cache misses
 * overlap.
 */
public final class KeyBatch {
    /** Where to append the next key, before calling {@link #endKey}. */
    public final ByteSink bytes = new ByteSink(1024);

    final int[] starts;
    final int[] hashes;
    int count;

    public KeyBatch(int capacity) {
        starts = new int[capacity + 1];
        hashes = new int[capacity];
    }

    public void clear() {
        bytes.clear();
        count = 0;
    }

    public void endKey() {
        starts[++count] = bytes.length();
    }

    /** Ends it with nothing in it, whatever has been appended. */
    public void endEmptyKey() {
        bytes.truncate(starts[count]);
        endKey();
    }

    /** Known once a table has looked the keys up. */
    public int hash(int row) {
        return hashes[row];
    }

    /** Replaces the sink's content with the key. */
    public ByteSink copy(int row, ByteSink out) {
        out.clear();
        return out.put(bytes.array(), starts[row], starts[row + 1] - starts[row]);
    }
}
