package gajah.sql.type.codec;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.Hashing;

/** The pieces that keys and hashes are made of. */
public final class Keys {

    private Keys() {}

    /** The size of the signed key that starts with this byte. */
    public static int signedBytes(byte first) {
        return 1 + (first < 0 ? first & 0x7F : 0x7F - first);
    }

    public static long readSigned(byte[] key, int at) {
        long value = key[at] < 0 ? 0 : -1;
        for (int i = 1, end = signedBytes(key[at]); i < end; i++) {
            value = value << Byte.SIZE | (key[at + i] & 0xFF);
        }
        return value;
    }

    /** A byte for the sign and length, then only the significant bytes: short, and the same for every integer type. */
    public static void appendSigned(long value, ByteSink out) {
        int length = (Long.SIZE + 7 - Long.numberOfLeadingZeros(value < 0 ? ~value : value)) >>> 3;
        int at = out.reserve(1 + Long.BYTES);
        byte[] key = out.array();
        key[at] = (byte) (value < 0 ? 0x7F - length : 0x80 + length);
        Bytes.putLongBigEndian(key, at + 1, value << (Long.SIZE - length * Byte.SIZE));
        out.truncate(at + 1 + length);
    }

    public static int hash(long value) {
        long mixed = (value ^ value >>> 32) * Hashing.GOLDEN_RATIO;
        return (int) (mixed ^ mixed >>> 32);
    }

    public static int hash(long first, long second) {
        return hash(Long.rotateLeft(first * Hashing.GOLDEN_RATIO, 29) ^ second);
    }

    public static int hash(byte[] bytes, int length) {
        long state = length;
        int at = 0;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            state = Long.rotateLeft((state ^ Bytes.getLong(bytes, at)) * Hashing.GOLDEN_RATIO, 29);
        }
        long tail = 0;
        for (; at < length; at++) {
            tail = tail << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return hash(state, tail);
    }
}
