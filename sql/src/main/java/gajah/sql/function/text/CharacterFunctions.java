package gajah.sql.function.text;

import gajah.sql.routine.Builtin;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** Case and code points. Case maps one character to one, by Unicode's simple rules. */
public final class CharacterFunctions {
    private CharacterFunctions() {}

    /** Letters that differ only in case become the same one. Turkish's dotted and dotless i stay. */
    @Builtin("casefold")
    public static byte[] fold(byte[] text) {
        HeapRoom.require(4L * text.length);
        StringBuilder result = new StringBuilder(text.length);
        Utf8.decode(text)
                .codePoints()
                .forEach(each -> result.appendCodePoint(
                        each == 'İ' || each == 'ı' ? each : Character.toLowerCase(Character.toUpperCase(each))));
        return Utf8.encode(result.toString());
    }

    @Builtin("lower")
    public static byte[] lower(byte[] text) {
        return Utf8.changeCase(text, false);
    }

    @Builtin("upper")
    public static byte[] upper(byte[] text) {
        return Utf8.changeCase(text, true);
    }

    @Builtin("initcap")
    public static byte[] capitalize(byte[] text) {
        ByteSink out = new ByteSink(text.length);
        boolean inWord = false;
        for (int at = 0; at < text.length; at += Utf8.sequenceLength(text[at])) {
            int character = Utf8.codePointAt(text, at);
            Utf8.append(inWord ? Character.toLowerCase(character) : Character.toUpperCase(character), out);
            inWord = character < 0x80
                    ? Ascii.isLetter(character) || Ascii.isDigit(character)
                    : Character.isAlphabetic(character);
        }
        return out.toByteArray();
    }

    @Builtin("ascii")
    public static int firstCodePoint(byte[] text) {
        return text.length == 0 ? 0 : Utf8.codePointAt(text, 0);
    }

    @Builtin("chr")
    public static String character(int codePoint) {
        if (codePoint < 0) {
            throw DataErrors.invalidParameter("character number must be positive");
        }
        if (codePoint == 0) {
            throw new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "null character not permitted");
        }
        boolean tooLarge = codePoint > Character.MAX_CODE_POINT;
        if (tooLarge || Character.getType(codePoint) == Character.SURROGATE) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "requested character " + (tooLarge ? "too large" : "not valid") + " for encoding: " + codePoint);
        }
        return Character.toString(codePoint);
    }
}
