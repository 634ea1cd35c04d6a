package gajah.sql.execute;

import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a {@link JoinTable} whose key is one integer, with no key to encode and none to compare. Keys that lie
 * close together are their own buckets. Any thread may read it.
 */
final class IntegerIndex {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int MOST_BUCKETS_PER_ROW = 8;

    /** By row; null where each bucket holds one key only. */
    private final long @Nullable [] keys;

    private final long least;
    private final int shift;
    /** A row's number plus one; 0 ends a chain. */
    private final int[] buckets;
    /** Null if no chain is longer than one row. */
    private int @Nullable [] next;

    IntegerIndex(long[] rowKeys, int count) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < count; row++) {
            min = Math.min(min, rowKeys[row]);
            max = Math.max(max, rowKeys[row]);
        }
        boolean dense = Long.compareUnsigned(max - min, (long) MOST_BUCKETS_PER_ROW * count) < 0;
        least = min;
        keys = dense ? null : rowKeys;
        buckets = new int[dense ? (int) (max - min) + 1 : 4 * Integer.highestOneBit(count | 1)];
        shift = Long.SIZE - Integer.numberOfTrailingZeros(buckets.length);
        for (int row = count - 1; row >= 0; row--) {
            int bucket = (int) bucket(rowKeys[row]);
            if (buckets[bucket] != 0) {
                next = next == null ? new int[count] : next;
                next[row] = buckets[bucket];
            }
            buckets[bucket] = row + 1;
        }
    }

    private long bucket(long key) {
        return keys == null ? key - least : (key * MULTIPLIER) >>> shift;
    }

    /** The first row with the key, or {@link JoinTable#END}. */
    int first(long key) {
        long bucket = bucket(key);
        return bucket < 0 || bucket >= buckets.length ? JoinTable.END : find(buckets[(int) bucket] - 1, key);
    }

    /** The next row with the same key. */
    int after(int row, long key) {
        return next == null ? JoinTable.END : find(next[row] - 1, key);
    }

    private int find(int from, long key) {
        int row = from;
        while (keys != null && row != JoinTable.END && keys[row] != key) {
            row = next == null ? JoinTable.END : next[row] - 1;
        }
        return row;
    }
}
