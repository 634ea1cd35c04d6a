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
    /** Two pointers, a hash, a link and up to four buckets. */
    private static final int BYTES_PER_ROW = 8 * Integer.BYTES;

    private final RecordArena arena = new RecordArena();
    private final RecordView record = new RecordView();
    private int[] pointers = new int[FIRST_CAPACITY];
    /** For each row its hash, the next row in its chain and its pointer, side by side so that one cache line has all. */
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
        links = new int[3 * count()];
        buckets = new int[4 * Integer.highestOneBit(count() | 1)];
        Arrays.fill(buckets, END);
        for (int row = count() - 1; row >= 0; row--) {
            if (read(row).keyLength() > 0) {
                int hash = KeyTable.hash(record);
                int bucket = hash & (buckets.length - 1);
                links[3 * row] = hash;
                links[3 * row + 1] = buckets[bucket];
                links[3 * row + 2] = pointers[row];
                buckets[bucket] = row;
            }
        }
    }

    /** Where the search for a key with this hash starts. */
    int first(int hash) {
        return buckets[hash & (buckets.length - 1)];
    }

    int after(int row) {
        return links[3 * row + 1];
    }

    /** The first row with the key, from this one on in its chain, which the view then shows; or END. For any thread. */
    int find(int from, ByteSink key, int hash, RecordView found) {
        for (int row = from; row != END; row = after(row)) {
            if (links[3 * row] == hash) {
                arena.read(links[3 * row + 2], found);
                if (found.hasKey(key)) {
                    return row;
                }
            }
        }
        return END;
    }

    /** For any thread. */
    void read(int row, RecordView into) {
        arena.read(pointers[row], into);
    }

    /** Brings these rows into the processor's cache, replacing their numbers. The result means nothing. */
    int warm(int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            rows[i] = pointers[rows[i]];
        }
        return arena.touch(rows, 0, count, 2 * Long.BYTES);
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
