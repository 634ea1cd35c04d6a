package gajah.storage.serializable;

import gajah.storage.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The keys of one index from {@code low} up to, not including, {@code high}; null is past all keys. */
public final class KeySpan {
    final int index;
    private final byte[] low;
    private final byte @Nullable [] high;

    private KeySpan(int index, byte[] low, byte @Nullable [] high) {
        this.index = index;
        this.low = low;
        this.high = high;
    }

    public static KeySpan ofKey(int index, byte[] key, int offset, int length) {
        byte[] copy = Arrays.copyOfRange(key, offset, offset + length);
        return new KeySpan(index, copy, after(copy));
    }

    /** A bound is compared with as many leading bytes of a key as it has. The arrays are kept. */
    public static KeySpan between(
            int index, byte[] lower, boolean lowerInclusive, byte[] upper, boolean upperInclusive) {
        byte[] low = lowerInclusive ? lower : after(lower);
        return low == null
                ? new KeySpan(index, Bytes.EMPTY, Bytes.EMPTY)
                : new KeySpan(index, low, upperInclusive ? after(upper) : upper);
    }

    /** The part that a scan has covered on reaching the key. The array is kept. */
    public KeySpan upTo(byte[] key, boolean backward) {
        return backward ? new KeySpan(index, key, high) : new KeySpan(index, low, after(key));
    }

    /** The least string that is greater than all that begin with the prefix. */
    private static byte @Nullable [] after(byte[] prefix) {
        for (int length = prefix.length; length > 0; length--) {
            if (prefix[length - 1] != (byte) 0xFF) {
                byte[] next = Arrays.copyOf(prefix, length);
                next[length - 1]++;
                return next;
            }
        }
        return null;
    }

    boolean isEmpty() {
        return !isBelow(low, high);
    }

    boolean overlaps(KeySpan other) {
        return index == other.index && isBelow(low, other.high) && isBelow(other.low, high);
    }

    boolean contains(KeySpan other) {
        return index == other.index && Arrays.compareUnsigned(low, other.low) <= 0 && !endsBefore(other);
    }

    /** The least span that has both, which are of one index. */
    KeySpan hull(KeySpan other) {
        return new KeySpan(index, isBelow(low, other.low) ? low : other.low, endsBefore(other) ? other.high : high);
    }

    int sizeBytes() {
        return 64 + low.length + (high == null ? 0 : high.length);
    }

    private boolean endsBefore(KeySpan other) {
        return high != null && isBelow(high, other.high);
    }

    private static boolean isBelow(byte[] key, byte @Nullable [] bound) {
        return bound == null || Arrays.compareUnsigned(key, bound) < 0;
    }
}
