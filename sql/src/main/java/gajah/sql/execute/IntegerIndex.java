package gajah.sql.execute;

import gajah.storage.bytes.Hashing;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a {@link JoinTable} whose key is one integer, with no key to encode. Keys that lie close together
 * are their own buckets. Any thread may read it.
 */
final class IntegerIndex {
    private static final int MOST_BUCKETS_PER_ROW = 8;

    /** By row; null where keys are their own buckets. */
    private final long @Nullable [] keys;

    private final long least;
    private final int shift;

    /** One more than the number of the first row with a key; 0 is free. */
    private final int[] buckets;

    private int @Nullable [] links;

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
            int bucket = dense ? (int) (rowKeys[row] - min) : search(rowKeys, rowKeys[row]);
            if (buckets[bucket] != 0) {
                links = links == null ? new int[count] : links;
                links[row] = buckets[bucket];
            }
            buckets[bucket] = row + 1;
        }
    }

    /** The key's bucket, or else a free one. */
    private int search(long[] rowKeys, long key) {
        int bucket = (int) ((key * Hashing.GOLDEN_RATIO) >>> shift);
        while (buckets[bucket] != 0 && rowKeys[buckets[bucket] - 1] != key) {
            bucket = (bucket + 1) & (buckets.length - 1);
        }
        return bucket;
    }

    /** The first row with the key, or {@link JoinTable#END}. */
    int find(long key) {
        if (keys != null) {
            return buckets[search(keys, key)] - 1;
        }
        long bucket = key - least;
        return Long.compareUnsigned(bucket, buckets.length) < 0 ? buckets[(int) bucket] - 1 : JoinTable.END;
    }

    /** As {@link JoinTable} keeps them. */
    int @Nullable [] links() {
        return links;
    }
}
