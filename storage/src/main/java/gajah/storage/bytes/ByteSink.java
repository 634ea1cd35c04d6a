package gajah.storage.bytes;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing, reusable byte buffer for one thread. Little-endian unless the name ends in BigEndian. */
public final class ByteSink {
    /** PostgreSQL's limit on one value or message. */
    public static final int MAX_LENGTH = (1 << 30) - 1;

    private static final int SHORT_TEXT = 16;
    private static final int MAX_LONG_DIGITS = 19;
    private static final long EIGHT_DIGITS = 100_000_000;

    private byte[] bytes;
    private int length;

    public ByteSink() {
        this(64);
    }

    public ByteSink(int capacity) {
        bytes = HeapRoom.newBytes(capacity);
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
        // The margin keeps the few bytes that follow one huge value from doubling the array.
        bytes = HeapRoom.copyOf(bytes, (int) Math.min(MAX_LENGTH, Math.max(needed + needed / 64, 2L * bytes.length)));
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

    public ByteSink putRepeated(int value, int count) {
        int start = reserve(count);
        Arrays.fill(bytes, start, length, (byte) value);
        return this;
    }

    public ByteSink putUtf8(String text) {
        int count = text.length();
        if (count <= SHORT_TEXT && count <= bytes.length - length) {
            int seen = 0;
            for (int i = 0; i < count; i++) {
                seen |= text.charAt(i);
                bytes[length + i] = (byte) text.charAt(i);
            }
            if (seen < 0x80) {
                length += count;
                return this;
            }
        }
        return put(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Appends the number as decimal text. */
    public ByteSink putDecimal(long value) {
        if (value >= 0) {
            return putDigits(value, 1);
        }
        // The smallest long has no positive counterpart, so the last digit is split off first.
        put('-');
        return (value > -10 ? this : putDigits(-(value / 10), 1)).put('0' - (int) (value % 10));
    }

    /** Appends a number that is not negative, with zeros in front if it has fewer digits than asked for. */
    public ByteSink putDigits(long value, int minDigits) {
        if (minDigits > MAX_LONG_DIGITS) {
            return putRepeated('0', minDigits - MAX_LONG_DIGITS).putDigits(value, MAX_LONG_DIGITS);
        }
        if (value >= EIGHT_DIGITS || minDigits > Long.BYTES) {
            return putDigits(value / EIGHT_DIGITS, Math.max(1, minDigits - Long.BYTES))
                    .putDigits(value % EIGHT_DIGITS, Long.BYTES);
        }
        // Halves the number three times, all parts at once, until each byte holds a digit.
        long high = (value * 109_951_163) >>> 40;
        long parts = high | (value - high * 10_000) << 32;
        high = ((parts * 10_486) >>> 20) & 0x7F_0000_007FL;
        parts = high | (parts - high * 100) << 16;
        high = ((parts * 103) >>> 10) & 0x000F_000F_000F_000FL;
        parts = high | (parts - high * 10) << 8;
        int unwanted = Math.min(Long.numberOfTrailingZeros(parts) >>> 3, Long.BYTES - minDigits);
        putLong((parts | 0x3030_3030_3030_3030L) >>> (unwanted << 3));
        length -= unwanted;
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
        return HeapRoom.copyOf(bytes, length);
    }

    /** The content, read as UTF-8. */
    @Override
    public String toString() {
        return new String(bytes, 0, length, StandardCharsets.UTF_8);
    }
}
