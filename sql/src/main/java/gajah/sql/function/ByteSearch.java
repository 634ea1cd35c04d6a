package gajah.sql.function;

import gajah.storage.bytes.Bytes;

/** Searches bytes, eight at a time. */
final class ByteSearch {
    private ByteSearch() {}

    /**
     * The first offset with one byte that has another at a distance after it, or -1. Two bytes together are far rarer
     * than one, and each false start costs a mispredicted branch.
     */
    static int pair(byte[] bytes, int from, byte first, byte second, int distance) {
        int end = bytes.length - distance;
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
            long differences =
                    (Bytes.getLong(bytes, start) ^ firsts) | (Bytes.getLong(bytes, start + distance) ^ seconds);
            long found = zeroBytes(differences) >>> ((at - start) * Byte.SIZE);
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
        return -1;
    }

    static boolean contains(byte[] bytes, byte wanted) {
        return pair(bytes, 0, wanted, wanted, 0) >= 0;
    }

    private static long everywhere(byte value) {
        return (value & 0xFFL) * 0x0101010101010101L;
    }

    /** The top bit of each byte that is zero. */
    private static long zeroBytes(long word) {
        long low = 0x7F7F7F7F7F7F7F7FL;
        return ~(((word & low) + low) | word | low);
    }
}
