package gajah.sql.type.codec;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Text as UTF-8 bytes. Apart from {@link #validate}, everything here expects valid text. */
public final class Utf8 {
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long LOW_BITS = 0x0101010101010101L;

    private Utf8() {}

    public static byte[] encode(String text) {
        HeapRoom.require(text.length());
        return text.getBytes(StandardCharsets.UTF_8);
    }

    public static String decode(byte[] text) {
        return decode(text, 0, text.length);
    }

    public static String decode(byte[] text, int offset, int length) {
        HeapRoom.require(length);
        return new String(text, offset, length, StandardCharsets.UTF_8);
    }

    /** Fails with 22021 on a zero byte, an overlong form, a surrogate or anything else that is not UTF-8. */
    public static void validate(byte[] bytes, int offset, int length) {
        int end = offset + length;
        int at = offset;
        while (at < end) {
            if (at <= end - Long.BYTES) {
                long word = Bytes.getLong(bytes, at);
                if (((word | (word - LOW_BITS)) & HIGH_BITS) == 0) {
                    at += Long.BYTES;
                    continue;
                }
            }
            at += bytes[at] > 0 ? 1 : validateSequence(bytes, at, end);
        }
    }

    private static int validateSequence(byte[] bytes, int at, int end) {
        int lead = bytes[at] & 0xFF;
        int length = lead < 0xC0 || lead >= 0xF8 ? 1 : sequenceLength(bytes[at]);
        boolean valid = lead >= 0xC2 && lead <= 0xF4 && length <= end - at;
        for (int i = 1; valid && i < length; i++) {
            valid = isContinuation(bytes[at + i]);
        }
        if (valid) {
            int second = bytes[at + 1] & 0xFF;
            valid = switch (lead) {
                case 0xE0 -> second >= 0xA0;
                case 0xED -> second <= 0x9F;
                case 0xF0 -> second >= 0x90;
                case 0xF4 -> second <= 0x8F;
                default -> true;
            };
        }
        if (!valid) {
            String shown = HexFormat.ofDelimiter(" ").withPrefix("0x").formatHex(bytes, at, Math.min(end, at + length));
            throw new DatabaseException(
                    SqlState.CHARACTER_NOT_IN_REPERTOIRE, "invalid byte sequence for encoding \"UTF8\": " + shown);
        }
        return length;
    }

    public static boolean isContinuation(byte value) {
        return value < -64;
    }

    /** How many bytes the character with this first byte has. */
    public static int sequenceLength(byte lead) {
        return lead >= 0 ? 1 : Integer.numberOfLeadingZeros(~lead << 24);
    }

    public static boolean isAscii(byte[] text) {
        return asciiEnd(text, 0) == text.length;
    }

    public static int characters(byte[] text, int offset, int length) {
        int end = offset + length;
        int continuations = 0;
        int at = offset;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            long word = Bytes.getLong(text, at);
            continuations += Long.bitCount(word & ~(word << 1) & HIGH_BITS);
        }
        for (; at < end; at++) {
            continuations += isContinuation(text[at]) ? 1 : 0;
        }
        return length - continuations;
    }

    /** The offset that lies {@code count} characters after {@code from}, or {@code end} if the text is shorter. */
    public static int advance(byte[] text, int from, int end, long count) {
        if (count >= end - from) {
            return end;
        }
        int at = from;
        long left = count;
        while (left >= Long.BYTES && at <= end - Long.BYTES && (Bytes.getLong(text, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
            left -= Long.BYTES;
        }
        for (; left > 0 && at < end; left--) {
            at += sequenceLength(text[at]);
        }
        return at;
    }

    /** The longest length up to {@code maxBytes} that cuts no character in two. */
    public static int clip(byte[] text, int offset, int length, int maxBytes) {
        if (length <= maxBytes) {
            return length;
        }
        int clipped = maxBytes;
        while (clipped > 0 && isContinuation(text[offset + clipped])) {
            clipped--;
        }
        return clipped;
    }

    /** Maps one character to one, by Unicode's simple rules. */
    public static byte[] changeCase(byte[] text, boolean upper) {
        byte[] changed = changeAsciiCase(text, upper);
        int at = asciiEnd(text, 0);
        if (at == text.length) {
            return changed;
        }
        ByteSink out = new ByteSink(text.length);
        int copied = 0;
        for (; at < text.length; at = asciiEnd(text, copied)) {
            int character = codePointAt(text, at);
            out.put(changed, copied, at - copied);
            append(upper ? Character.toUpperCase(character) : Character.toLowerCase(character), out);
            copied = at + sequenceLength(text[at]);
        }
        return out.put(changed, copied, text.length - copied).toByteArray();
    }

    /** The offset of the first byte from this one on that is not ASCII, or else the length. */
    private static int asciiEnd(byte[] text, int from) {
        int at = from;
        while (at <= text.length - Long.BYTES && (Bytes.getLong(text, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < text.length && text[at] >= 0) {
            at++;
        }
        return at;
    }

    public static byte[] changeAsciiCase(byte[] text, boolean upper) {
        byte[] result = HeapRoom.newBytes(text.length);
        int first = upper ? 'a' : 'A';
        int at = 0;
        for (; at <= text.length - Long.BYTES; at += Long.BYTES) {
            long word = Bytes.getLong(text, at);
            long low = word & ~HIGH_BITS;
            // A byte's top bit is set by the first sum from the first letter on, and by the second past the last.
            long letters = (low + (0x80 - first) * LOW_BITS) & ~(low + (0x80 - first - 26) * LOW_BITS);
            Bytes.putLong(result, at, word ^ (letters & ~word & HIGH_BITS) >>> 2);
        }
        for (; at < text.length; at++) {
            result[at] = (byte) (text[at] >= first && text[at] < first + 26 ? text[at] ^ 0x20 : text[at]);
        }
        return result;
    }

    public static void append(int codePoint, ByteSink out) {
        if (codePoint < 0x80) {
            out.put(codePoint);
            return;
        }
        int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        out.put(0xFF80 >> following | codePoint >> 6 * following);
        while (--following >= 0) {
            out.put(0x80 | (codePoint >> 6 * following & 0x3F));
        }
    }

    public static int codePointAt(byte[] text, int at) {
        if (text[at] >= 0) {
            return text[at];
        }
        int length = sequenceLength(text[at]);
        int codePoint = text[at] & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            codePoint = codePoint << 6 | (text[at + i] & 0x3F);
        }
        return codePoint;
    }
}
