package gajah.sql.function.text;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;

/** LIKE and ILIKE. The backslash escapes; {@code like_escape} rewrites a pattern that has some other escape. */
public final class LikeFunctions {
    /** While every failed attempt is shorter, the time is linear in the text. */
    private static final int LONG_ATTEMPT_BYTES = 8;

    private static final int LONGEST_INFIX = 32;

    private LikeFunctions() {}

    @Builtin(
            value = {"textlike", "bpcharlike(bpchar, text)", "namelike(name, text)"},
            operator = "~~",
            volatility = Volatility.IMMUTABLE)
    @Builtin(
            value = {"like", "like(name, text)"},
            volatility = Volatility.IMMUTABLE)
    public static boolean like(Environment environment, byte[] text, byte[] pattern) {
        return matches(environment, text, pattern, true);
    }

    @Builtin(
            value = {"textnlike", "bpcharnlike(bpchar, text)", "namenlike(name, text)"},
            operator = "!~~",
            volatility = Volatility.IMMUTABLE)
    @Builtin(
            value = {"notlike", "notlike(name, text)"},
            volatility = Volatility.IMMUTABLE)
    public static boolean notLike(Environment environment, byte[] text, byte[] pattern) {
        return !like(environment, text, pattern);
    }

    @Builtin(
            value = {"texticlike", "bpchariclike(bpchar, text)", "nameiclike(name, text)"},
            operator = "~~*",
            volatility = Volatility.IMMUTABLE)
    public static boolean likeAnyCase(Environment environment, byte[] text, byte[] pattern) {
        return like(environment, CharacterFunctions.lower(text), CharacterFunctions.lower(pattern));
    }

    @Builtin(
            value = {"texticnlike", "bpcharicnlike(bpchar, text)", "nameicnlike(name, text)"},
            operator = "!~~*",
            volatility = Volatility.IMMUTABLE)
    public static boolean notLikeAnyCase(Environment environment, byte[] text, byte[] pattern) {
        return !likeAnyCase(environment, text, pattern);
    }

    @Builtin(value = "bytealike(bytea, bytea)", operator = "~~", volatility = Volatility.IMMUTABLE)
    @Builtin(value = "like(bytea, bytea)", volatility = Volatility.IMMUTABLE)
    public static boolean bytesLike(Environment environment, byte[] bytes, byte[] pattern) {
        return matches(environment, bytes, pattern, false);
    }

    @Builtin(value = "byteanlike(bytea, bytea)", operator = "!~~", volatility = Volatility.IMMUTABLE)
    @Builtin(value = "notlike(bytea, bytea)", volatility = Volatility.IMMUTABLE)
    public static boolean bytesNotLike(Environment environment, byte[] bytes, byte[] pattern) {
        return !bytesLike(environment, bytes, pattern);
    }

    private static boolean matches(Environment environment, byte[] text, byte[] pattern, boolean utf8) {
        return matches(environment, text, 0, text.length, pattern, utf8);
    }

    /** After a mismatch only the latest % needs to take more, so there is no recursion and no exponential case. */
    public static boolean matches(
            Environment environment, byte[] text, int from, int end, byte[] pattern, boolean utf8) {
        int at = from;
        int next = 0;
        int afterPercent = -1;
        int percentEnd = 0;
        while (at < end) {
            if (next < pattern.length) {
                byte symbol = pattern[next++];
                if (symbol == '%') {
                    if (next == pattern.length) {
                        return true;
                    }
                    afterPercent = next;
                    percentEnd = candidate(text, at, end, pattern, next);
                    at = percentEnd;
                    continue;
                }
                if (symbol == '_') {
                    at += utf8 ? Utf8.sequenceLength(text[at]) : 1;
                    continue;
                }
                if (text[at++] == (symbol == '\\' ? escaped(pattern, next++) : symbol)) {
                    continue;
                }
            }
            if (afterPercent < 0) {
                return false;
            }
            if (at - percentEnd > LONG_ATTEMPT_BYTES) {
                environment.checkInterrupt();
            }
            next = afterPercent;
            percentEnd = candidate(
                    text, percentEnd + (utf8 ? Utf8.sequenceLength(text[percentEnd]) : 1), end, pattern, next);
            at = percentEnd;
        }
        while (next < pattern.length && pattern[next] == '%') {
            next++;
        }
        return next == pattern.length;
    }

    /** Whether the pattern is a few plain characters between two %, for {@link Infix}. */
    static boolean isShortInfix(byte[] pattern) {
        int last = pattern.length - 1;
        boolean suits = last > 1 && last <= LONGEST_INFIX && pattern[0] == '%' && pattern[last] == '%';
        for (int at = 1; suits && at < last; at++) {
            suits = isLiteral(pattern, at);
        }
        return suits;
    }

    /** The first offset at which the pattern after a % could match, or the end. */
    private static int candidate(byte[] text, int from, int end, byte[] pattern, int next) {
        if (!isLiteral(pattern, next)) {
            return from;
        }
        int distance = isLiteral(pattern, next + 1) ? 1 : 0;
        int found = ByteSearch.pair(text, from, end, pattern[next], pattern[next + distance], distance);
        return found < 0 ? end : found;
    }

    private static boolean isLiteral(byte[] pattern, int at) {
        return at < pattern.length && pattern[at] != '%' && pattern[at] != '_' && pattern[at] != '\\';
    }

    public static byte escaped(byte[] pattern, int at) {
        if (at == pattern.length) {
            throw new DatabaseException(
                    SqlState.INVALID_ESCAPE_SEQUENCE, "LIKE pattern must not end with escape character");
        }
        return pattern[at];
    }

    @Builtin("like_escape")
    public static byte[] withEscape(byte[] pattern, byte[] escape) {
        return rewrite(pattern, escape, TextFunctions.length(escape));
    }

    @Builtin("like_escape(bytea, bytea) -> bytea")
    public static byte[] bytesWithEscape(byte[] pattern, byte[] escape) {
        return rewrite(pattern, escape, escape.length);
    }

    private static byte[] rewrite(byte[] pattern, byte[] escape, int escapeCharacters) {
        if (escapeCharacters > 1) {
            throw new DatabaseException(SqlState.INVALID_ESCAPE_SEQUENCE, "invalid escape string")
                    .hint("Escape string must be empty or one character.");
        }
        ByteSink out = new ByteSink();
        boolean escaped = false;
        int at = 0;
        while (at < pattern.length) {
            int end = Math.min(pattern.length, at + escape.length);
            boolean isEscape = !escaped && end > at && Arrays.equals(pattern, at, end, escape, 0, escape.length);
            if (isEscape || (pattern[at] == '\\' && !escaped)) {
                out.put('\\');
            }
            if (!isEscape) {
                out.put(pattern[at]);
            }
            at = isEscape ? end : at + 1;
            escaped = isEscape;
        }
        return out.toByteArray();
    }
}
