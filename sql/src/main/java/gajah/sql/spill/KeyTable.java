package gajah.sql.spill;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;

/** Numbers distinct byte keys from 0 in the order of adding, and keeps a payload with each. */
public final class KeyTable {
    public static final int ABSENT = -1;

    private static final int FIRST_CAPACITY = 16;
    private static final int NEAR_MASK = 7;
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final RecordArena arena = new RecordArena();
    private final RecordView candidate = new RecordView();
    /** Open addressing, at most half full: the hash above, the number plus one below; 0 is free. */
    private long[] buckets = new long[2 * FIRST_CAPACITY];

    private int[] pointers = new int[FIRST_CAPACITY];

    public static int hash(ByteSink key) {
        return hash(key.array(), 0, key.length(), 0);
    }

    public static int hash(RecordView record) {
        return hash(record.bytes(), record.keyOffset(), record.keyLength(), 0);
    }

    /** Different seeds give unrelated hashes. */
    static int hash(byte[] bytes, int offset, int length, int seed) {
        long hash = (seed + 1) * MULTIPLIER + length;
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
            return (int) ((mix(hash ^ word ^ near << lastByte) * MULTIPLIER) >>> Integer.SIZE) + (int) near;
        }
        return (int) ((hash * MULTIPLIER) >>> Integer.SIZE);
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
        return bits * MULTIPLIER ^ Math.unsignedMultiplyHigh(bits, MULTIPLIER);
    }

    /** Returns the key's number, and then {@link #found} shows its record; or else {@link #ABSENT}. */
    public int find(ByteSink key, int hash) {
        int mask = buckets.length - 1;
        for (int at = hash & mask; buckets[at] != 0; at = (at + 1) & mask) {
            if ((int) (buckets[at] >>> Integer.SIZE) == hash) {
                int number = (int) buckets[at] - 1;
                arena.read(pointers[number], candidate);
                if (candidate.hasKey(key)) {
                    return number;
                }
            }
        }
        return ABSENT;
    }

    /** The same view each time. */
    public RecordView found() {
        return candidate;
    }

    /** The key must be absent. */
    public int add(ByteSink key, int hash, ByteSink payload) {
        int number = arena.count();
        if (number == pointers.length) {
            grow();
        }
        pointers[number] = arena.add(key, payload);
        place((long) hash << Integer.SIZE | (number + 1));
        return number;
    }

    private void place(long entry) {
        int mask = buckets.length - 1;
        int at = (int) (entry >>> Integer.SIZE) & mask;
        while (buckets[at] != 0) {
            at = (at + 1) & mask;
        }
        buckets[at] = entry;
    }

    private void grow() {
        pointers = Arrays.copyOf(pointers, 2 * pointers.length);
        long[] old = buckets;
        buckets = new long[2 * old.length];
        for (long entry : old) {
            if (entry != 0) {
                place(entry);
            }
        }
    }

    public RecordView read(int number) {
        arena.read(pointers[number], candidate);
        return candidate;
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
