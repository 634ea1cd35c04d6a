package gajah.storage.bytes;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing, reusable byte buffer for one thread. Little-endian unless the name ends in BigEndian. */
public final class ByteSink {
    /** PostgreSQL's limit on one value or message. */
    public static final int MAX_LENGTH = (1 << 30) - 1;

    private byte[] bytes;
    private int length;

    public ByteSink() {
        this(64);
    }

    public ByteSink(int capacity) {
        bytes = new byte[capacity];
    }

    /** The backing array, valid until the next write. */
    public byte[] array() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public void clear() {
        length = 0;
    }

    /** Empties the buffer, and lets go of an array that one large value has grown past the given size. */
    public void clearAndTrim(int capacity) {
        length = 0;
        if (bytes.length > capacity) {
            bytes = new byte[capacity];
        }
    }

    public void truncate(int newLength) {
        assert newLength <= length;
        length = newLength;
    }

    /** Appends {@code count} bytes of unknown content and returns their offset. Call {@link #array} afterwards. */
    public int reserve(int count) {
        int offset = length;
        if (count > bytes.length - offset) {
            grow(count);
        }
        length = offset + count;
        return offset;
    }

    private void grow(int count) {
        long needed = (long) length + count;
        if (needed > MAX_LENGTH) {
            throw new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "value exceeds the maximum size of 1 GB");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_LENGTH, Math.max(needed, 2L * bytes.length)));
    }

    public ByteSink put(int value) {
        int offset = reserve(1);
        bytes[offset] = (byte) value;
        return this;
    }

    public ByteSink put(byte[] source) {
        return put(source, 0, source.length);
    }

    public ByteSink put(byte[] source, int sourceOffset, int count) {
        int offset = reserve(count);
        System.arraycopy(source, sourceOffset, bytes, offset, count);
        return this;
    }

    public ByteSink putUtf8(String text) {
        return put(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Appends the number as decimal text. */
    public ByteSink putDecimal(long value) {
        // Digits come from the negated value, because the smallest long has no positive counterpart.
        long rest = value < 0 ? value : -value;
        if (value < 0) {
            put('-');
        }
        int digits = 1;
        for (long bound = -10; digits < 19 && rest <= bound; bound *= 10) {
            digits++;
        }
        int start = reserve(digits);
        byte[] target = bytes;
        for (int at = start + digits - 1; at >= start; at--) {
            long next = rest / 10;
            target[at] = (byte) ('0' + next * 10 - rest);
            rest = next;
        }
        return this;
    }

    public ByteSink putShort(int value) {
        int offset = reserve(Short.BYTES);
        Bytes.putShort(bytes, offset, value);
        return this;
    }

    public ByteSink putInt(int value) {
        int offset = reserve(Integer.BYTES);
        Bytes.putInt(bytes, offset, value);
        return this;
    }

    public ByteSink putLong(long value) {
        int offset = reserve(Long.BYTES);
        Bytes.putLong(bytes, offset, value);
        return this;
    }

    public ByteSink putShortBigEndian(int value) {
        return putShort(Short.reverseBytes((short) value));
    }

    public ByteSink putIntBigEndian(int value) {
        return putInt(Integer.reverseBytes(value));
    }

    public ByteSink putLongBigEndian(long value) {
        return putLong(Long.reverseBytes(value));
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, length);
    }

    /** The content, read as UTF-8. */
    @Override
    public String toString() {
        return new String(bytes, 0, length, StandardCharsets.UTF_8);
    }
}
