package gajah.sql.spill;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;

/** A view of one record, valid until its owner moves on or changes. */
public final class RecordView {
    static final int HEADER_BYTES = 8;

    private byte[] bytes = Bytes.EMPTY;
    private int keyOffset;
    private int keyLength;
    private int payloadLength;

    void point(byte[] source, int offset) {
        // Storing a reference costs a GC barrier.
        if (bytes != source) {
            bytes = source;
        }
        keyLength = Bytes.getInt(source, offset);
        payloadLength = Bytes.getInt(source, offset + Integer.BYTES);
        keyOffset = offset + HEADER_BYTES;
    }

    void forget() {
        bytes = Bytes.EMPTY;
    }

    static int size(ByteSink key, ByteSink payload) {
        return HEADER_BYTES + key.length() + payload.length();
    }

    static void write(ByteSink key, ByteSink payload, byte[] target, int offset) {
        Bytes.putInt(target, offset, key.length());
        Bytes.putInt(target, offset + Integer.BYTES, payload.length());
        System.arraycopy(key.array(), 0, target, offset + HEADER_BYTES, key.length());
        System.arraycopy(payload.array(), 0, target, offset + HEADER_BYTES + key.length(), payload.length());
    }

    void copyTo(byte[] target, int offset) {
        System.arraycopy(bytes, keyOffset - HEADER_BYTES, target, offset, size());
    }

    int size() {
        return HEADER_BYTES + keyLength + payloadLength;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int keyOffset() {
        return keyOffset;
    }

    public int keyLength() {
        return keyLength;
    }

    public int payloadOffset() {
        return keyOffset + keyLength;
    }

    public int payloadLength() {
        return payloadLength;
    }

    /** Replaces the sink's content with the key. */
    public void copyKey(ByteSink out) {
        out.clear();
        out.put(bytes, keyOffset, keyLength);
    }

    /** Of the record that starts there, counted from there. */
    static int payloadStart(byte[] source, int offset) {
        return HEADER_BYTES + Bytes.getInt(source, offset);
    }

    public boolean hasKey(ByteSink key) {
        return hasKey(bytes, keyOffset - HEADER_BYTES, key.array(), 0, key.length());
    }

    /** Of the record that starts there. */
    static boolean hasKey(byte[] source, int offset, byte[] key, int from, int length) {
        if (length != Bytes.getInt(source, offset)) {
            return false;
        }
        int start = offset + HEADER_BYTES;
        if (length > 2 * Long.BYTES) {
            return Arrays.equals(source, start, start + length, key, from, from + length);
        }
        if (length < Long.BYTES) {
            return KeyTable.shortWord(source, start, length) == KeyTable.shortWord(key, from, length);
        }
        int last = length - Long.BYTES;
        return Bytes.getLong(source, start) == Bytes.getLong(key, from)
                && Bytes.getLong(source, start + last) == Bytes.getLong(key, from + last);
    }

    int compareKey(RecordView other, int from) {
        return Arrays.compareUnsigned(
                bytes,
                keyOffset + Math.min(from, keyLength),
                keyOffset + keyLength,
                other.bytes,
                other.keyOffset + Math.min(from, other.keyLength),
                other.keyOffset + other.keyLength);
    }

    /** Eight bytes of the key, padded with zeros, as a number whose signed order is their unsigned order. */
    long prefix(int from) {
        int left = keyLength - from;
        long bits = 0;
        if (left >= Long.BYTES) {
            bits = Bytes.getLongBigEndian(bytes, keyOffset + from);
        } else {
            for (int i = 0; i < left; i++) {
                bits |= (bytes[keyOffset + from + i] & 0xFFL) << (56 - 8 * i);
            }
        }
        return bits ^ Long.MIN_VALUE;
    }
}
