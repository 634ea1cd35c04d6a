package gajah.sql.function.text;

import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.HeapRoom;

/** Searches bytes, eight at a time. */
final class ByteSearch {
    private ByteSearch() {}

    /**
     * The first offset with one byte that has another at a distance after it, or -1. Two bytes together are far rarer
     * than one, and each false start costs a mispredicted branch.
     */
    static int pair(byte[] bytes, int from, int to, byte first, byte second, int distance) {
        int end = to - distance;
        if (end < Long.BYTES) {
            for (int at = from; at < end; at++) {
                if (bytes[at] == first && bytes[at + distance] == second) {
                    return at;
                }
            }
            return -1;
        }
        long firsts = everywhere(first);
        long seconds = everywhere(second);
        for (int at = from; at < end; at += Long.BYTES) {
            int start = Math.min(at, end - Long.BYTES);
            long found = pairsAt(bytes, start, firsts, seconds, distance) >>> ((at - start) * Byte.SIZE);
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
        return -1;
    }

    /** The top bit of each of eight bytes at which a pair starts. Its two bytes are given {@link #everywhere}. */
    static long pairsAt(byte[] bytes, int at, long firsts, long seconds, int distance) {
        return zeroBytes((Bytes.getLong(bytes, at) ^ firsts) | (Bytes.getLong(bytes, at + distance) ^ seconds));
    }

    /**
     * Knuth, Morris and Pratt's search, for a long part with many false starts: its time is linear. Gives the offset,
     * or -1.
     */
    static int withoutBacktracking(byte[] bytes, int from, byte[] part) {
        HeapRoom.require((long) Integer.BYTES * part.length);
        int[] borders = new int[part.length];
        for (int at = 1; at < part.length; at++) {
            borders[at] = extend(part, borders, borders[at - 1], part[at]);
        }
        int matched = 0;
        for (int at = from; at < bytes.length; at++) {
            matched = extend(part, borders, matched, bytes[at]);
            if (matched == part.length) {
                return at + 1 - matched;
            }
        }
        return -1;
    }

    private static int extend(byte[] part, int[] borders, int matched, byte next) {
        int kept = matched;
        while (kept > 0 && part[kept] != next) {
            kept = borders[kept - 1];
        }
        return part[kept] == next ? kept + 1 : 0;
    }

    static boolean contains(byte[] bytes, byte wanted) {
        return pair(bytes, 0, bytes.length, wanted, wanted, 0) >= 0;
    }

    static long everywhere(byte value) {
        return (value & 0xFFL) * 0x0101010101010101L;
    }

    /** The top bit of each byte that is zero. */
    private static long zeroBytes(long word) {
        long low = 0x7F7F7F7F7F7F7F7FL;
        return ~(((word & low) + low) | word | low);
    }
}
