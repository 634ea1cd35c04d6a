package gajah.sql.spill;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.Hashing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers distinct byte keys from 0 in the order of adding, and keeps a payload with each. */
public final class KeyTable {
    public static final int ABSENT = -1;

    private static final int FIRST_CAPACITY = 16;
    private static final int NEAR_MASK = 7;

    private final RecordArena arena = new RecordArena();
    private final RecordView candidate = new RecordView();
    /** Open addressing, at most half full: the hash above, the number plus one below; 0 is free. */
    private long[] buckets = new long[2 * FIRST_CAPACITY];

    private int[] pointers = new int[FIRST_CAPACITY];

    public static int hash(ByteSink key) {
        return hash(key.array(), 0, key.length(), 0);
    }

    /** Different seeds give unrelated hashes. */
    static int hash(byte[] bytes, int offset, int length, int seed) {
        long hash = (seed + 1) * Hashing.GOLDEN_RATIO + length;
        int end = offset + length;
        if (length >= Long.BYTES) {
            for (int at = offset; at < end - Long.BYTES; at += Long.BYTES) {
                hash = mix(hash ^ Bytes.getLong(bytes, at));
            }
            hash = mix(hash ^ Bytes.getLong(bytes, end - Long.BYTES));
        } else {
            // Neighbouring integers differ in their last bits, and get neighbouring buckets: rows often come in order.
            long word = shortWord(bytes, offset, length);
            int lastByte = (length - 1) * Byte.SIZE;
            long near = word >>> lastByte & NEAR_MASK;
            return (int) ((mix(hash ^ word ^ near << lastByte) * Hashing.GOLDEN_RATIO) >>> Integer.SIZE) + (int) near;
        }
        return (int) ((hash * Hashing.GOLDEN_RATIO) >>> Integer.SIZE);
    }

    /** Fewer than eight bytes as a little-endian number. */
    static long shortWord(byte[] bytes, int offset, int length) {
        if (bytes.length - offset >= Long.BYTES) {
            return Bytes.getLong(bytes, offset) & ~(-1L << (length * Byte.SIZE));
        }
        long bits = 0;
        for (int at = offset + length - 1; at >= offset; at--) {
            bits = bits << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return bits;
    }

    private static long mix(long bits) {
        return bits * Hashing.GOLDEN_RATIO ^ Math.unsignedMultiplyHigh(bits, Hashing.GOLDEN_RATIO);
    }

    /** The key's number, or {@link #ABSENT}. While nothing is added, any thread may call it. */
    public int find(ByteSink key, int hash) {
        return number(buckets[search(key.array(), 0, key.length(), hash)]);
    }

    /** As {@link #find}, for each key. Returns whether all are there. */
    public boolean findAll(KeyBatch keys, int[] numbers) {
        byte[] bytes = keys.bytes.array();
        int[] starts = keys.starts;
        int[] hashes = keys.hashes;
        hashAll(bytes, starts, hashes, keys.count);
        guessAll(hashes, numbers, keys.count);
        int signs = 0;
        for (int row = 0; row < keys.count; row++) {
            int length = starts[row + 1] - starts[row];
            if (numbers[row] != ABSENT && !arena.hasKey(pointers[numbers[row]], bytes, starts[row], length)) {
                numbers[row] = number(buckets[search(bytes, starts[row], length, hashes[row])]);
            }
            signs |= numbers[row];
        }
        return signs >= 0;
    }

    private static void hashAll(byte[] bytes, int[] starts, int[] hashes, int count) {
        for (int row = 0; row < count; row++) {
            hashes[row] = hash(bytes, starts[row], starts[row + 1] - starts[row], 0);
        }
    }

    /** Takes the first entry with the hash for the right one. */
    private void guessAll(int[] hashes, int[] numbers, int count) {
        for (int row = 0; row < count; row++) {
            numbers[row] = number(buckets[skipOtherHashes(hashes[row], hashes[row])]);
        }
    }

    /** The first bucket, from this one on, that is free or has the hash. */
    private int skipOtherHashes(int from, int hash) {
        int mask = buckets.length - 1;
        int at = from & mask;
        while ((int) (buckets[at] >>> Integer.SIZE) != hash && buckets[at] != 0) {
            at = (at + 1) & mask;
        }
        return at;
    }

    /** The key's bucket, or else a free one. */
    private int search(byte[] key, int offset, int length, int hash) {
        int at = skipOtherHashes(hash, hash);
        while (buckets[at] != 0 && !arena.hasKey(pointers[number(buckets[at])], key, offset, length)) {
            at = skipOtherHashes(at + 1, hash);
        }
        return at;
    }

    private static int number(long entry) {
        return (int) entry - 1;
    }

    private static long entry(int hash, int number) {
        return (long) hash << Integer.SIZE | (number + 1);
    }

    /** The key must be absent. */
    public int add(ByteSink key, int hash, ByteSink payload) {
        int number = arena.count();
        if (2 * number == buckets.length) {
            growBuckets();
        }
        append(key, payload);
        place(entry(hash, number));
        return number;
    }

    /** In the place of {@link #add}, for keys that may repeat. It is found only after {@link #linkAppended}. */
    public void append(ByteSink key, ByteSink payload) {
        note(arena.add(key, payload));
    }

    public void append(RecordView record) {
        note(arena.add(record));
    }

    private void note(int pointer) {
        if (arena.count() > pointers.length) {
            pointers = Arrays.copyOf(pointers, 2 * pointers.length);
        }
        pointers[arena.count() - 1] = pointer;
    }

    /**
     * Lets the first record with each key be found, unless the key is empty. Returns for each record one more than the
     * number of the next with its key, or null if all keys differ.
     */
    public int @Nullable [] linkAppended() {
        buckets = new long[Math.max(2 * FIRST_CAPACITY, 2 * Integer.highestOneBit(3 * count() / 2))];
        int[] links = null;
        for (int number = count() - 1; number >= 0; number--) {
            if (read(number).keyLength() > 0) {
                int hash = hash(candidate.bytes(), candidate.keyOffset(), candidate.keyLength(), 0);
                int at = search(candidate.bytes(), candidate.keyOffset(), candidate.keyLength(), hash);
                if (buckets[at] != 0) {
                    links = links == null ? new int[count()] : links;
                    links[number] = (int) buckets[at];
                }
                buckets[at] = entry(hash, number);
            }
        }
        return links;
    }

    private void place(long entry) {
        int mask = buckets.length - 1;
        int at = (int) (entry >>> Integer.SIZE) & mask;
        while (buckets[at] != 0) {
            at = (at + 1) & mask;
        }
        buckets[at] = entry;
    }

    private void growBuckets() {
        long[] old = buckets;
        buckets = new long[2 * old.length];
        for (long entry : old) {
            if (entry != 0) {
                place(entry);
            }
        }
    }

    /** The same view each time. */
    public RecordView read(int number) {
        read(number, candidate);
        return candidate;
    }

    public void read(int number, RecordView into) {
        arena.read(pointers[number], into);
    }

    public RecordArena records() {
        return arena;
    }

    /** Replaces numbers by their pointers into {@link #records}, and leaves {@link #ABSENT} as it is. */
    public void toPointers(int[] numbers, int count) {
        for (int i = 0; i < count; i++) {
            numbers[i] = pointers[Math.max(0, numbers[i])] | numbers[i] >> 31;
        }
    }

    public int count() {
        return arena.count();
    }

    public long sizeBytes() {
        return arena.sizeBytes() + (long) buckets.length * Long.BYTES + (long) pointers.length * Integer.BYTES;
    }

    public void clear() {
        if (pointers.length > FIRST_CAPACITY) {
            buckets = new long[2 * FIRST_CAPACITY];
            pointers = new int[FIRST_CAPACITY];
        } else if (arena.count() > 0) {
            Arrays.fill(buckets, 0);
        }
        arena.clear();
        candidate.forget();
    }
}
