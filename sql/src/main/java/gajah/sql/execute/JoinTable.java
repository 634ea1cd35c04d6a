package gajah.sql.execute;

import gajah.sql.spill.KeyTable;
import gajah.sql.spill.RecordArena;
import gajah.sql.spill.RecordView;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;

/** The rows of a hash join's build side that are in memory, chained by hash in the order of adding. */
final class JoinTable {
    static final int END = -1;

    private static final int FIRST_CAPACITY = 16;
    /** A pointer, a hash, a link and up to four buckets. */
    private static final int BYTES_PER_ROW = 7 * Integer.BYTES;

    private final RecordArena arena = new RecordArena();
    private final RecordView record = new RecordView();
    private int[] pointers = new int[FIRST_CAPACITY];
    /** For each row its hash and then the next row in its chain, side by side so that one cache line has both. */
    private int[] links = new int[0];

    private int[] buckets = {END};

    void add(ByteSink key, ByteSink payload) {
        append(arena.add(key, payload));
    }

    void add(RecordView row) {
        append(arena.add(row));
    }

    private void append(int pointer) {
        if (arena.count() > pointers.length) {
            pointers = Arrays.copyOf(pointers, 2 * pointers.length);
        }
        pointers[arena.count() - 1] = pointer;
    }

    /** Ends the adding. A row with an empty key goes in no chain. */
    void link() {
        links = new int[2 * count()];
        buckets = new int[4 * Integer.highestOneBit(count() | 1)];
        Arrays.fill(buckets, END);
        for (int row = count() - 1; row >= 0; row--) {
            if (read(row).keyLength() > 0) {
                int hash = KeyTable.hash(record);
                int bucket = hash & (buckets.length - 1);
                links[2 * row] = hash;
                links[2 * row + 1] = buckets[bucket];
                buckets[bucket] = row;
            }
        }
    }

    /** Where the search for a key with this hash starts. */
    int first(int hash) {
        return buckets[hash & (buckets.length - 1)];
    }

    int after(int row) {
        return links[2 * row + 1];
    }

    /** The first row with the key, from this one on in its chain, which {@link #found} then shows; or END. */
    int find(int from, ByteSink key, int hash) {
        int row = from;
        while (row != END && (links[2 * row] != hash || !read(row).hasKey(key))) {
            row = after(row);
        }
        return row;
    }

    RecordView found() {
        return record;
    }

    RecordView read(int row) {
        arena.read(pointers[row], record);
        return record;
    }

    int count() {
        return arena.count();
    }

    long sizeBytes() {
        return arena.sizeBytes() + (long) count() * BYTES_PER_ROW;
    }

    void clear() {
        if (count() > 0) {
            arena.clear();
            pointers = new int[FIRST_CAPACITY];
            link();
        }
    }
}
