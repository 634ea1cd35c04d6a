package gajah.sql.function.text;

import static gajah.sql.routine.Cast.Context.EXPLICIT;

import gajah.sql.function.number.IntegerFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.BinaryText;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.math.BigInteger;
import java.util.Base64;
import java.util.BitSet;

/** Binary strings, and their encodings as text. */
public final class ByteaFunctions {
    private static final int BASE64_LINE_LENGTH = 76;

    private ByteaFunctions() {}

    @Builtin({"substring(bytea, int4) -> bytea", "substr(bytea, int4) -> bytea", "substring(bit, int4) -> bit"})
    public static byte[] substring(byte[] bytes, int position) {
        return TextFunctions.slice(bytes, Math.clamp(position - 1L, 0, bytes.length), bytes.length);
    }

    @Builtin({
        "substring(bytea, int4, int4) -> bytea",
        "substr(bytea, int4, int4) -> bytea",
        "substring(bit, int4, int4) -> bit"
    })
    public static byte[] substring(byte[] bytes, int position, int count) {
        int start = Math.clamp(position - 1L, 0, bytes.length);
        return TextFunctions.slice(
                bytes, start, (int) Math.min(bytes.length, start + TextFunctions.countFromFirst(position, count)));
    }

    @Builtin({"overlay(bytea, bytea, int4) -> bytea", "overlay(bit, bit, int4) -> bit"})
    public static byte[] overlay(byte[] bytes, byte[] replacement, int position) {
        return overlay(bytes, replacement, position, replacement.length);
    }

    @Builtin({"overlay(bytea, bytea, int4, int4) -> bytea", "overlay(bit, bit, int4, int4) -> bit"})
    public static byte[] overlay(byte[] bytes, byte[] replacement, int position, int count) {
        byte[] head = substring(bytes, 1, Math.max(position, 0) - 1);
        return TextOperators.join(
                TextOperators.join(head, replacement), substring(bytes, IntegerFunctions.add(position, count)));
    }

    @Builtin("position(bytea, bytea)")
    public static int position(byte[] bytes, byte[] part) {
        return TextFunctions.indexOf(bytes, part, 0) + 1;
    }

    @Builtin("ltrim(bytea, bytea) -> bytea")
    public static byte[] trimLeft(byte[] bytes, byte[] unwanted) {
        int start = 0;
        while (start < bytes.length && ByteSearch.contains(unwanted, bytes[start])) {
            start++;
        }
        return TextFunctions.slice(bytes, start, bytes.length);
    }

    @Builtin("rtrim(bytea, bytea) -> bytea")
    public static byte[] trimRight(byte[] bytes, byte[] unwanted) {
        return reverse(trimLeft(reverse(bytes), unwanted));
    }

    @Builtin("btrim(bytea, bytea) -> bytea")
    public static byte[] trim(byte[] bytes, byte[] unwanted) {
        return trimRight(trimLeft(bytes, unwanted), unwanted);
    }

    @Builtin("reverse(bytea) -> bytea")
    public static byte[] reverse(byte[] bytes) {
        byte[] reversed = HeapRoom.newBytes(bytes.length);
        for (int i = 0; i < bytes.length; i++) {
            reversed[i] = bytes[bytes.length - 1 - i];
        }
        return reversed;
    }

    @Builtin("bit_count(bytea)")
    public static long bitCount(byte[] bytes) {
        return BitSet.valueOf(bytes).cardinality();
    }

    @Builtin("get_byte(bytea, int4)")
    public static int getByte(byte[] bytes, int index) {
        checkIndex(index, bytes.length);
        return bytes[index] & 0xFF;
    }

    @Builtin("set_byte(bytea, int4, int4) -> bytea")
    public static byte[] setByte(byte[] bytes, int index, int value) {
        checkIndex(index, bytes.length);
        byte[] changed = bytes.clone();
        changed[index] = (byte) value;
        return changed;
    }

    @Builtin("get_bit(bytea, int8)")
    public static int getBit(byte[] bytes, long index) {
        checkIndex(index, (long) bytes.length * Byte.SIZE);
        return bytes[(int) (index / Byte.SIZE)] >> (int) (index % Byte.SIZE) & 1;
    }

    @Builtin("set_bit(bytea, int8, int4) -> bytea")
    public static byte[] setBit(byte[] bytes, long index, int value) {
        int flip = getBit(bytes, index) ^ value;
        if (value != 0 && value != 1) {
            throw DataErrors.invalidParameter("new bit must be 0 or 1");
        }
        int at = (int) (index / Byte.SIZE);
        return setByte(bytes, at, bytes[at] ^ flip << (int) (index % Byte.SIZE));
    }

    private static void checkIndex(long index, long count) {
        if (index < 0 || index >= count) {
            throw DataErrors.subscriptError("index " + index + " out of valid range, 0.." + (count - 1));
        }
    }

    @Builtin(
            value = {"int2(bytea) -> int2", "int4(bytea) -> int4", "int8(bytea)"},
            cast = EXPLICIT)
    public static long toInteger(CallTypes types, byte[] bytes) {
        byte[] padded = new byte[types.result().storedLength()];
        if (bytes.length > padded.length) {
            throw IntegerFunctions.outOfRange(types.result());
        }
        System.arraycopy(bytes, 0, padded, padded.length - bytes.length, bytes.length);
        return new BigInteger(padded).longValue();
    }

    @Builtin("encode(bytea, text)")
    public static byte[] encode(byte[] bytes, String format) {
        ByteSink out = new ByteSink();
        switch (Ascii.toLower(format)) {
            case "hex" -> BinaryText.appendHex(bytes, 0, bytes.length, out);
            case "escape" -> BinaryText.appendEscaped(bytes, 0, bytes.length, false, out);
            case "base64" -> {
                int bytesPerLine = BASE64_LINE_LENGTH / 4 * 3;
                for (int at = 0; at < bytes.length; at += bytesPerLine) {
                    out.put(Base64.getEncoder().encode(substring(bytes, at + 1, bytesPerLine)));
                    if (bytes.length - at >= bytesPerLine) {
                        out.put('\n');
                    }
                }
            }
            default -> throw unknownFormat(format);
        }
        return out.toByteArray();
    }

    @Builtin("decode -> bytea")
    public static byte[] decode(byte[] text, String format) {
        return switch (Ascii.toLower(format)) {
            case "hex" -> BinaryText.fromHex(text, 0, text.length);
            case "escape" -> BinaryText.unescape(text, 0, text.length);
            case "base64" -> fromBase64(withoutBlanks(text));
            default -> throw unknownFormat(format);
        };
    }

    private static byte[] withoutBlanks(byte[] text) {
        ByteSink kept = new ByteSink(text.length);
        int copied = 0;
        for (int at = 0; at < text.length; at++) {
            if (text[at] == ' ' || text[at] == '\t' || text[at] == '\r' || text[at] == '\n') {
                kept.put(text, copied, at - copied);
                copied = at + 1;
            }
        }
        return copied == 0 ? text : kept.put(text, copied, text.length - copied).toByteArray();
    }

    private static byte[] fromBase64(byte[] symbols) {
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(symbols);
        } catch (IllegalArgumentException e) {
            throw new DatabaseException(SqlState.INVALID_PARAMETER_VALUE, "invalid base64 sequence", e);
        }
        if (symbols.length % 4 != 0) {
            throw DataErrors.invalidParameter("invalid base64 end sequence");
        }
        return bytes;
    }

    private static DatabaseException unknownFormat(String format) {
        return DataErrors.invalidParameter("unrecognized encoding: \"" + format + "\"");
    }
}
