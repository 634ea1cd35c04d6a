package gajah.storage.bytes;

import java.util.Arrays;

/**
 * LZ4's block format. The usual library would be a tenth of an application's jars, nearly all of it native code.
 *
 * <pre>
 * sequence: u8 literal count &lt;&lt; 4 | match length - 4, [more count], literals, u16 distance back, [more length]
 * </pre>
 *
 * A half byte of 15 is continued by bytes that add to it, up to one below 255. The last sequence ends after its
 * literals.
 */
public final class Lz4 {
    public static final int NO_ROOM = -1;

    private static final int MIN_MATCH = 4;
    private static final int MAX_DISTANCE = 0xFFFF;
    private static final int CONTINUED = 15;

    /** The format wants the last 5 bytes to be literals, and no match to begin in the last 12. */
    private static final int LAST_LITERALS = 5;

    private static final int MATCHLESS_END = 12;
    private static final int HASH_BITS = 12;

    /** After each 64 misses in a row the search takes longer steps, so that random bytes pass quickly. */
    private static final int STRIDE_SHIFT = 6;

    private Lz4() {}

    /** Returns where the block ends in the target, or {@link #NO_ROOM}. */
    public static int compress(byte[] source, int offset, int length, byte[] target, int targetOffset) {
        int end = offset + length;
        int[] lastSeen = new int[1 << HASH_BITS];
        int out = targetOffset;
        int anchor = offset;
        int misses = 0;
        for (int at = offset + 1; at <= end - MATCHLESS_END; ) {
            int word = Bytes.getInt(source, at);
            int bucket = word * 0x9E3779B1 >>> Integer.SIZE - HASH_BITS;
            int earlier = offset + lastSeen[bucket];
            lastSeen[bucket] = at - offset;
            if (at - earlier > MAX_DISTANCE || Bytes.getInt(source, earlier) != word) {
                at += 1 + (misses++ >>> STRIDE_SHIFT);
                continue;
            }
            int matchEnd = endOfMatch(source, at + MIN_MATCH, at - earlier, end - LAST_LITERALS);
            while (at > anchor && earlier > offset && source[at - 1] == source[earlier - 1]) {
                at--;
                earlier--;
            }
            int extra = matchEnd - at - MIN_MATCH;
            out = putLiterals(source, anchor, at - anchor, extra, target, out);
            if (out == NO_ROOM) {
                return NO_ROOM;
            }
            Bytes.putShort(target, out, at - earlier);
            out = putRest(extra, target, out + Short.BYTES);
            at = matchEnd;
            anchor = matchEnd;
            misses = 0;
        }
        return putLiterals(source, anchor, end - anchor, 0, target, out);
    }

    private static int endOfMatch(byte[] source, int from, int distance, int limit) {
        int mismatch = Arrays.mismatch(source, from, limit, source, from - distance, limit - distance);
        return mismatch < 0 ? limit : from + mismatch;
    }

    /** Begins a sequence, if there is room for all of it. */
    private static int putLiterals(byte[] source, int from, int count, int matchExtra, byte[] target, int at) {
        if (count + count / 255 + matchExtra / 255 + 5 > target.length - at) {
            return NO_ROOM;
        }
        target[at] = (byte) (Math.min(count, CONTINUED) << 4 | Math.min(matchExtra, CONTINUED));
        int literals = putRest(count, target, at + 1);
        System.arraycopy(source, from, target, literals, count);
        return literals + count;
    }

    private static int putRest(int number, byte[] target, int at) {
        int out = at;
        for (int rest = number - CONTINUED; rest >= 0; rest -= 255) {
            target[out++] = (byte) Math.min(rest, 255);
        }
        return out;
    }

    /** Returns false unless the block is well formed, and fills the target exactly. */
    public static boolean decompress(byte[] source, int offset, int length, byte[] target) {
        int end = offset + length;
        int out = 0;
        for (int in = offset; in < end; ) {
            int token = source[in++] & 0xFF;
            long count = (long) token >>> 4;
            for (boolean more = count == CONTINUED; more && in < end; more = source[in++] == -1) {
                count += source[in] & 0xFF;
            }
            if (count > end - in || count > target.length - out) {
                return false;
            }
            System.arraycopy(source, in, target, out, (int) count);
            in += (int) count;
            out += (int) count;
            if (end - in < Short.BYTES) {
                return in == end && out == target.length;
            }
            int distance = Bytes.getUnsignedShort(source, in);
            in += Short.BYTES;
            long extra = token & CONTINUED;
            for (boolean more = extra == CONTINUED; more && in < end; more = source[in++] == -1) {
                extra += source[in] & 0xFF;
            }
            if (distance == 0 || distance > out || extra + MIN_MATCH > target.length - out) {
                return false;
            }
            out = repeat(target, out - distance, out, out + (int) extra + MIN_MATCH);
        }
        return false;
    }

    /** A match may overlap itself. What has been copied can then be copied again, twice as much each time. */
    private static int repeat(byte[] bytes, int from, int to, int end) {
        for (int out = to; out < end; ) {
            int count = Math.min(out - from, end - out);
            System.arraycopy(bytes, from, bytes, out, count);
            out += count;
        }
        return end;
    }
}
