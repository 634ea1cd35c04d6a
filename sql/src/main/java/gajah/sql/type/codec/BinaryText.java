package gajah.sql.type.codec;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** The hex and escape forms of binary data. */
public final class BinaryText {
    private static final String HEX_DIGITS = "0123456789abcdef";

    private BinaryText() {}

    public static void appendHex(byte[] bytes, int offset, int length, ByteSink out) {
        int at = out.reserve(2 * length);
        putHex(bytes, offset, length, out.array(), at);
    }

    public static byte[] toHex(byte[] bytes) {
        byte[] text = HeapRoom.newBytes(DataErrors.checkLength(2L * bytes.length));
        putHex(bytes, 0, bytes.length, text, 0);
        return text;
    }

    private static void putHex(byte[] bytes, int offset, int length, byte[] target, int at) {
        for (int i = 0; i < length; i++) {
            target[at + 2 * i] = (byte) HEX_DIGITS.charAt(bytes[offset + i] >> 4 & 0xF);
            target[at + 2 * i + 1] = (byte) HEX_DIGITS.charAt(bytes[offset + i] & 0xF);
        }
    }

    /** Space is allowed between pairs of digits. */
    public static byte[] fromHex(byte[] text, int start, int end) {
        ByteSink out = new ByteSink((end - start) / 2);
        int at = start;
        while (at < end) {
            if (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r') {
                at++;
                continue;
            }
            int high = hexDigit(text, at);
            if (at + 1 == end) {
                throw DataErrors.invalidParameter("invalid hexadecimal data: odd number of digits");
            }
            out.put(high << 4 | hexDigit(text, at + 1));
            at += 2;
        }
        return out.toByteArray();
    }

    private static int hexDigit(byte[] text, int at) {
        int digit = Ascii.digit(text[at], 16);
        if (digit < 0) {
            throw DataErrors.invalidParameter(
                    "invalid hexadecimal digit: \"" + Character.toString(Utf8.codePointAt(text, at)) + "\"");
        }
        return digit;
    }

    /** Writes zero bytes and those with the high bit in octal, and control characters too if asked. */
    public static void appendEscaped(byte[] bytes, int offset, int length, boolean controls, ByteSink out) {
        for (int at = offset; at < offset + length; at++) {
            int value = bytes[at];
            if (value <= 0 || (controls && (value < ' ' || value > '~'))) {
                out.put('\\')
                        .put('0' + (value >> 6 & 3))
                        .put('0' + (value >> 3 & 7))
                        .put('0' + (value & 7));
            } else if (value == '\\') {
                out.put(value).put(value);
            } else {
                out.put(value);
            }
        }
    }

    public static byte[] unescape(byte[] text, int start, int end) {
        ByteSink out = new ByteSink(end - start);
        int at = start;
        while (at < end) {
            if (text[at] != '\\') {
                out.put(text[at++]);
            } else if (at + 1 < end && text[at + 1] == '\\') {
                out.put('\\');
                at += 2;
            } else {
                int value = at + 3 < end
                        ? Ascii.digit(text[at + 1], 4) << 6
                                | Ascii.digit(text[at + 2], 8) << 3
                                | Ascii.digit(text[at + 3], 8)
                        : -1;
                if (value < 0) {
                    throw new DatabaseException(
                            SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type bytea");
                }
                out.put(value);
                at += 4;
            }
        }
        return out.toByteArray();
    }
}
