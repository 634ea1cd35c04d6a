package gajah.sql.function.regex;

import static gajah.sql.routine.Volatility.IMMUTABLE;

import gajah.sql.routine.Builtin;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** The match operators, SIMILAR TO, and substring by pattern. */
public final class RegexOperators {
    private static final byte[] BACKSLASH = {'\\'};

    private RegexOperators() {}

    @Builtin(
            value = {"textregexeq #1254", "nameregexeq(name, text)", "bpcharregexeq(bpchar, text)"},
            operator = "~",
            volatility = IMMUTABLE)
    public static boolean matches(Environment environment, byte[] text, byte[] pattern) {
        return Regex.cached(environment, pattern, 0).occursIn(text, environment);
    }

    @Builtin(
            value = {"textregexne", "nameregexne(name, text)", "bpcharregexne(bpchar, text)"},
            operator = "!~",
            volatility = IMMUTABLE)
    public static boolean differs(Environment environment, byte[] text, byte[] pattern) {
        return !matches(environment, text, pattern);
    }

    @Builtin(
            value = {"texticregexeq", "nameicregexeq(name, text)", "bpcharicregexeq(bpchar, text)"},
            operator = "~*",
            volatility = IMMUTABLE)
    public static boolean matchesAnyCase(Environment environment, byte[] text, byte[] pattern) {
        return Regex.cached(environment, pattern, RegexOptions.IGNORE_CASE).occursIn(text, environment);
    }

    @Builtin(
            value = {"texticregexne", "nameicregexne(name, text)", "bpcharicregexne(bpchar, text)"},
            operator = "!~*",
            volatility = IMMUTABLE)
    public static boolean differsAnyCase(Environment environment, byte[] text, byte[] pattern) {
        return !matchesAnyCase(environment, text, pattern);
    }

    @Builtin(value = "substring", volatility = IMMUTABLE)
    public static byte @Nullable [] substring(Environment environment, byte[] text, byte[] pattern) {
        Match match = Regex.cached(environment, pattern, 0).find(text, 0, environment);
        return match == null ? null : match.group(Math.min(1, match.groups()));
    }

    @Builtin(value = "substring", volatility = IMMUTABLE)
    public static byte @Nullable [] substring(Environment environment, byte[] text, byte[] pattern, byte[] escape) {
        return substring(environment, text, fromSimilar(pattern, escape));
    }

    @Builtin("similar_to_escape")
    public static byte[] fromSimilar(byte[] pattern) {
        return fromSimilar(pattern, BACKSLASH);
    }

    @Builtin("similar_escape")
    public static byte[] fromSimilarOrDefault(byte[] pattern, byte @Nullable [] escape) {
        return fromSimilar(pattern, escape == null ? BACKSLASH : escape);
    }

    /** The regular expression that a SIMILAR TO pattern stands for. The part between escaped quotes is its group. */
    @Builtin("similar_to_escape")
    public static byte[] fromSimilar(byte[] pattern, byte[] escapeText) {
        if (Utf8.characters(escapeText, 0, escapeText.length) > 1) {
            throw new DatabaseException(SqlState.INVALID_ESCAPE_SEQUENCE, "invalid escape string")
                    .hint("The escape string must be empty or one character.");
        }
        int escape = escapeText.length == 0 ? -1 : Utf8.codePointAt(escapeText, 0);
        StringBuilder out = new StringBuilder("^(?:");
        boolean escaped = false;
        int quotes = 0;
        int brackets = 0;
        // Where a closing bracket would still be the first member of its set.
        int firstMember = -1;
        for (int at = 0; at < pattern.length; at += Utf8.sequenceLength(pattern[at])) {
            int character = Utf8.codePointAt(pattern, at);
            if (escaped && character == '"' && brackets == 0) {
                out.append(separator(quotes++));
            } else if (escaped) {
                out.append('\\').appendCodePoint(character);
            } else if (character != escape && brackets > 0) {
                out.append(character == '\\' ? "\\" : "").appendCodePoint(character);
                firstMember += character == '^' && at == firstMember && pattern[at - 1] == '[' ? 1 : 0;
                brackets += character == '[' ? 1 : character == ']' && at != firstMember ? -1 : 0;
            } else if (character != escape) {
                brackets = character == '[' ? 1 : 0;
                firstMember = at + 1;
                switch (character) {
                    case '%' -> out.append(".*");
                    case '_' -> out.append('.');
                    case '(' -> out.append("(?:");
                    case '\\', '.', '^', '$' -> out.append('\\').appendCodePoint(character);
                    default -> out.appendCodePoint(character);
                }
            }
            escaped = !escaped && character == escape;
        }
        return Utf8.encode(out.append(")$").toString());
    }

    private static String separator(int earlier) {
        if (earlier > 1) {
            throw new DatabaseException(
                    SqlState.INVALID_USE_OF_ESCAPE_CHARACTER,
                    "SQL regular expression may not contain more than two escape-double-quote separators");
        }
        return earlier == 0 ? "){1,1}?(" : "){1,1}(?:";
    }
}
