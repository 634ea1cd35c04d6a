package gajah.sql.function.text;

import gajah.sql.function.number.IntegerFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.type.CharacterType;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Measuring, cutting, padding and searching text. Positions count characters from 1; offsets count bytes from 0. */
public final class TextFunctions {
    private static final byte[] SPACE = {' '};

    private TextFunctions() {}

    public static byte[] slice(byte[] bytes, int start, int end) {
        return start == 0 && end == bytes.length ? bytes : HeapRoom.copyOfRange(bytes, start, end);
    }

    /** The offset of the first occurrence at or after {@code from}, or -1. In UTF-8 it is always a whole character. */
    static int indexOf(byte[] bytes, byte[] part, int from) {
        if (part.length == 0) {
            return from;
        }
        int last = part.length - 1;
        int at = from - 1;
        int starts = 0;
        do {
            if (last > Long.SIZE && ++starts > Long.SIZE) {
                return ByteSearch.withoutBacktracking(bytes, at + 1, part);
            }
            at = ByteSearch.pair(bytes, at + 1, bytes.length, part[0], part[last], last);
        } while (at >= 0 && last > 1 && !Arrays.equals(bytes, at, at + last, part, 0, last));
        return at;
    }

    @Builtin({"length", "char_length", "character_length", "textlen"})
    public static int length(byte[] text) {
        return Utf8.characters(text, 0, text.length);
    }

    @Builtin({"length(bpchar)", "char_length(bpchar)", "character_length(bpchar)"})
    public static int paddedLength(byte[] text) {
        return Utf8.characters(text, 0, CharacterType.unpaddedLength(text));
    }

    @Builtin({
        "octet_length",
        "octet_length(bpchar)",
        "octet_length(bytea)",
        "length(bytea)",
        "length(bit)",
        "bit_length(bit)"
    })
    public static int octetLength(byte[] bytes) {
        return bytes.length;
    }

    @Builtin({"bit_length", "bit_length(bytea)"})
    public static int bitLength(byte[] bytes) {
        return IntegerFunctions.multiply(bytes.length, Byte.SIZE);
    }

    @Builtin({"substring", "substr"})
    public static byte[] substring(byte[] text, int position) {
        return slice(text, Utf8.advance(text, 0, text.length, position - 1L), text.length);
    }

    @Builtin({"substring", "substr"})
    public static byte[] substring(byte[] text, int position, int count) {
        int start = Utf8.advance(text, 0, text.length, position - 1L);
        return slice(text, start, Utf8.advance(text, start, text.length, countFromFirst(position, count)));
    }

    /** How much of a substring is left when the positions before the first are taken off. */
    static long countFromFirst(int position, int count) {
        if (count < 0) {
            throw negativeLength();
        }
        return Math.max(0, count + Math.min(0, position - 1L));
    }

    private static DatabaseException negativeLength() {
        return new DatabaseException(SqlState.SUBSTRING_ERROR, "negative substring length not allowed");
    }

    @Builtin("left")
    public static byte[] left(byte[] text, int count) {
        return slice(text, 0, Utf8.advance(text, 0, text.length, count < 0 ? (long) length(text) + count : count));
    }

    @Builtin("right")
    public static byte[] right(byte[] text, int count) {
        return slice(
                text,
                Utf8.advance(text, 0, text.length, count < 0 ? -(long) count : (long) length(text) - count),
                text.length);
    }

    @Builtin("overlay")
    public static byte[] overlay(byte[] text, byte[] replacement, int position) {
        return overlay(text, replacement, position, length(replacement));
    }

    @Builtin("overlay")
    public static byte[] overlay(byte[] text, byte[] replacement, int position, int count) {
        if (position <= 0) {
            throw negativeLength();
        }
        byte[] rest = substring(text, IntegerFunctions.add(position, count));
        return TextOperators.join(TextOperators.join(left(text, position - 1), replacement), rest);
    }

    @Builtin({"position", "strpos"})
    public static int position(byte[] text, byte[] part) {
        int at = indexOf(text, part, 0);
        return at < 0 ? 0 : Utf8.characters(text, 0, at) + 1;
    }

    @Builtin(value = "starts_with", operator = "^@")
    public static boolean startsWith(byte[] text, byte[] prefix) {
        return text.length >= prefix.length && Arrays.equals(text, 0, prefix.length, prefix, 0, prefix.length);
    }

    @Builtin("repeat")
    public static byte[] repeat(byte[] text, int count) {
        if (count <= 0) {
            return Bytes.EMPTY;
        }
        byte[] result = HeapRoom.copyOf(text, DataErrors.checkLength((long) text.length * count));
        for (int filled = text.length; filled < result.length; filled *= 2) {
            System.arraycopy(result, 0, result, filled, Math.min(filled, result.length - filled));
        }
        return result;
    }

    @Builtin("reverse")
    public static byte[] reverse(byte[] text) {
        byte[] result = HeapRoom.newBytes(text.length);
        int at = 0;
        while (at < text.length) {
            int size = Utf8.sequenceLength(text[at]);
            for (int i = 0; i < size; i++) {
                result[text.length - at - size + i] = text[at + i];
            }
            at += size;
        }
        return result;
    }

    @Builtin("replace")
    public static byte[] replace(byte[] text, byte[] from, byte[] to) {
        int match = from.length == 0 ? -1 : indexOf(text, from, 0);
        if (match < 0) {
            return text;
        }
        ByteSink out = new ByteSink(text.length);
        int start = 0;
        for (; match >= 0; match = indexOf(text, from, start)) {
            out.put(text, start, match - start).put(to);
            start = match + from.length;
        }
        return out.put(text, start, text.length - start).toByteArray();
    }

    @Builtin("translate")
    public static byte[] translate(byte[] text, byte[] from, byte[] to) {
        // For each character, the offset of its replacement plus one; past the end, it has none.
        int[] asciiPlaces = new int[0x80];
        Map<Integer, Integer> otherPlaces = new HashMap<>();
        for (int at = 0, place = 0; at < from.length; at += Utf8.sequenceLength(from[at])) {
            if (from[at] < 0) {
                otherPlaces.putIfAbsent(Utf8.codePointAt(from, at), place + 1);
            } else if (asciiPlaces[from[at]] == 0) {
                asciiPlaces[from[at]] = place + 1;
            }
            place += place < to.length ? Utf8.sequenceLength(to[place]) : 0;
        }
        ByteSink out = new ByteSink(text.length);
        for (int at = 0; at < text.length; at += Utf8.sequenceLength(text[at])) {
            int place = text[at] >= 0 ? asciiPlaces[text[at]] : otherPlaces.getOrDefault(Utf8.codePointAt(text, at), 0);
            if (place <= to.length) {
                Utf8.append(place == 0 ? Utf8.codePointAt(text, at) : Utf8.codePointAt(to, place - 1), out);
            }
        }
        return out.toByteArray();
    }

    /** An empty separator separates nothing. */
    public static List<byte[]> split(byte[] text, byte[] separator) {
        List<byte[]> parts = new ArrayList<>();
        int start = 0;
        for (int end = separator.length == 0 ? -1 : indexOf(text, separator, 0);
                end >= 0;
                end = indexOf(text, separator, start)) {
            HeapRoom.requireForItem(parts.size());
            parts.add(slice(text, start, end));
            start = end + separator.length;
        }
        parts.add(slice(text, start, text.length));
        return parts;
    }

    @Builtin("split_part")
    public static byte[] splitPart(byte[] text, byte[] separator, int number) {
        if (number <= 0 || separator.length == 0) {
            return part(split(text, separator), number);
        }
        int start = 0;
        int end = indexOf(text, separator, 0);
        for (int skipped = 1; skipped < number; skipped++) {
            if (end < 0) {
                return Bytes.EMPTY;
            }
            start = end + separator.length;
            end = indexOf(text, separator, start);
        }
        return slice(text, start, end < 0 ? text.length : end);
    }

    public static byte[] part(List<byte[]> parts, int number) {
        if (number == 0) {
            throw DataErrors.invalidParameter("field position must not be zero");
        }

        int index = number > 0 ? number - 1 : parts.size() + number;
        return index >= 0 && index < parts.size() ? parts.get(index) : Bytes.EMPTY;
    }

    @Builtin("lpad")
    public static byte[] padLeft(byte[] text, int width) {
        return padLeft(text, width, SPACE);
    }

    @Builtin("lpad")
    public static byte[] padLeft(byte[] text, int width, byte[] fill) {
        return TextOperators.join(padding(text, width, fill), left(text, Math.max(0, width)));
    }

    @Builtin("rpad")
    public static byte[] padRight(byte[] text, int width) {
        return padRight(text, width, SPACE);
    }

    @Builtin("rpad")
    public static byte[] padRight(byte[] text, int width, byte[] fill) {
        return TextOperators.join(left(text, Math.max(0, width)), padding(text, width, fill));
    }

    private static byte[] padding(byte[] text, int width, byte[] fill) {
        int missing = Math.max(0, width) - length(text);
        if (missing <= 0 || fill.length == 0) {
            return Bytes.EMPTY;
        }
        DataErrors.checkLength(4L * width);
        if (fill.length == 1) {
            byte[] padding = HeapRoom.newBytes(missing);
            Arrays.fill(padding, fill[0]);
            return padding;
        }
        return left(repeat(fill, Math.ceilDiv(missing, length(fill))), missing);
    }

    @Builtin("ltrim")
    public static byte[] trimLeft(byte[] text) {
        return trimLeft(text, SPACE);
    }

    @Builtin("ltrim")
    public static byte[] trimLeft(byte[] text, byte[] characters) {
        IntPredicate trimmed = among(characters);
        int start = 0;
        while (start < text.length && trimmed.test(Utf8.codePointAt(text, start))) {
            start += Utf8.sequenceLength(text[start]);
        }
        return slice(text, start, text.length);
    }

    @Builtin("rtrim")
    public static byte[] trimRight(byte[] text) {
        return trimRight(text, SPACE);
    }

    @Builtin("rtrim")
    public static byte[] trimRight(byte[] text, byte[] characters) {
        IntPredicate trimmed = among(characters);
        int end = text.length;
        for (int at = end - 1; at >= 0; at--) {
            if (!Utf8.isContinuation(text[at])) {
                if (!trimmed.test(Utf8.codePointAt(text, at))) {
                    break;
                }
                end = at;
            }
        }
        return slice(text, 0, end);
    }

    @Builtin("btrim")
    public static byte[] trim(byte[] text) {
        return trim(text, SPACE);
    }

    @Builtin("btrim")
    public static byte[] trim(byte[] text, byte[] characters) {
        return trimLeft(trimRight(text, characters), characters);
    }

    /** A long list becomes a set, so that the time does not grow with the product of the two lengths. */
    private static IntPredicate among(byte[] characters) {
        if (characters.length <= Long.SIZE) {
            return wanted -> isAmong(wanted, characters);
        }
        BitSet set = new BitSet();
        Utf8.decode(characters).codePoints().forEach(set::set);
        return set::get;
    }

    private static boolean isAmong(int wanted, byte[] characters) {
        for (int at = 0; at < characters.length; at += Utf8.sequenceLength(characters[at])) {
            if (Utf8.codePointAt(characters, at) == wanted) {
                return true;
            }
        }
        return false;
    }
}
