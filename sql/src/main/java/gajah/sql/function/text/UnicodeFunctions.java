package gajah.sql.function.text;

import gajah.sql.routine.Builtin;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;

/** Normal forms, Unicode escapes, and qualified names. */
public final class UnicodeFunctions {
    private UnicodeFunctions() {}

    @Builtin("normalize(text, text = 'NFC')")
    public static String normalize(String text, String form) {
        return Normalizer.normalize(text, form(form));
    }

    @Builtin("is_normalized(text, text = 'NFC')")
    public static boolean isNormalized(String text, String form) {
        return Normalizer.isNormalized(text, form(form));
    }

    private static Normalizer.Form form(String name) {
        for (Normalizer.Form form : Normalizer.Form.values()) {
            if (form.name().equalsIgnoreCase(name)) {
                return form;
            }
        }
        throw DataErrors.invalidParameter("invalid normalization form: " + name);
    }

    @Builtin("unicode_assigned")
    public static boolean isAssigned(String text) {
        return text.codePoints().allMatch(Character::isDefined);
    }

    @Builtin("unistr")
    public static String unescape(String text) {
        StringBuilder out = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            if (text.charAt(at) != '\\' || text.startsWith("\\\\", at)) {
                out.append(text.charAt(at));
                at += text.charAt(at) == '\\' ? 2 : 1;
                continue;
            }
            int marker = at + 1 < text.length() ? "u+U".indexOf(text.charAt(at + 1)) : -1;
            at += marker < 0 ? 1 : 2;
            long codePoint = 0;
            for (int end = at + 4 + 2 * Math.max(marker, 0); at < end; at++) {
                if (at >= text.length() || Ascii.digit(text.charAt(at), 16) < 0) {
                    throw new DatabaseException(SqlState.SYNTAX_ERROR, "invalid Unicode escape");
                }
                codePoint = codePoint * 16 + Ascii.digit(text.charAt(at), 16);
            }
            if (codePoint == 0 || codePoint > Character.MAX_CODE_POINT) {
                throw DataErrors.invalidParameter("invalid Unicode code point: %04X".formatted(codePoint));
            }
            out.appendCodePoint((int) codePoint);
        }
        if (out.codePoints().anyMatch(character -> Character.getType(character) == Character.SURROGATE)) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "invalid Unicode surrogate pair");
        }
        return out.toString();
    }

    @Builtin("parse_ident(str text, strict bool = true) -> text[]")
    public static ArrayValue splitName(String text, boolean strict) {
        List<String> names = new ArrayList<>();
        int at = -1;
        do {
            int start = skipSpaces(text, at + 1);
            boolean quoted = text.startsWith("\"", start);
            at = quoted ? endOfQuoted(text, start) : endOfWord(text, start);
            if (at <= start + (quoted ? 2 : 0)) {
                throw invalidName(text);
            }
            names.add(
                    quoted
                            ? text.substring(start + 1, at - 1).replace("\"\"", "\"")
                            : Ascii.toLower(text.substring(start, at)));
            at = skipSpaces(text, at);
        } while (text.startsWith(".", at));
        if (strict && at < text.length()) {
            throw invalidName(text);
        }
        return ArrayValue.of(Types.TEXT, names);
    }

    private static DatabaseException invalidName(String text) {
        return DataErrors.invalidParameter("string is not a valid identifier: \"" + text + "\"");
    }

    private static int skipSpaces(String text, int from) {
        int at = from;
        while (at < text.length() && Ascii.isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** 0 if the quote is not closed. */
    private static int endOfQuoted(String text, int start) {
        int end = start;
        do {
            end = text.indexOf('"', end + 1) + 1;
        } while (end > 0 && text.startsWith("\"", end));
        return end;
    }

    private static int endOfWord(String text, int start) {
        int at = start;
        for (; at < text.length(); at++) {
            char c = text.charAt(at);
            if (!Ascii.isLetter(c) && c != '_' && c < 0x80 && (at == start || !(Ascii.isDigit(c) || c == '$'))) {
                break;
            }
        }
        return at;
    }

    /** That of the JDK's character tables. */
    @Builtin("unicode_version")
    public static String version() {
        int release = Runtime.version().feature();
        return release >= 26 ? "17.0" : release >= 24 ? "16.0" : release >= 22 ? "15.1" : "15.0";
    }
}
