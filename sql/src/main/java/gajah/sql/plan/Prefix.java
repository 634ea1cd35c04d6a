package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.CollatedRoutine;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A kind of pattern, which knows the text that every match starts with. */
public enum Prefix {
    LIKE,
    REGEX,
    WHOLE;

    /** A condition that matches text, whose order is that of its bytes, with a pattern. */
    record Match(Prefix kind, Expr text, Expr pattern) {
        int likelyLength(Planning planning) {
            return planning.likelyValue(pattern) instanceof byte[] value ? kind.of(value).length : 0;
        }
    }

    /** A plan made for a pattern with a prefix is slow for one without, and the reverse. */
    record Presence(Prefix kind, int parameter, boolean expected) implements Predicate<Values> {
        @Override
        public boolean test(Values parameters) {
            return parameters.nulls[parameter]
                    || (kind.of((byte[]) parameters.object(parameter)).length > 0) == expected;
        }
    }

    /** Null for any other condition. */
    static @Nullable Match match(Expr condition) {
        if (!(condition instanceof Expr.Call call)
                || !(call.routine() instanceof BuiltinRoutine builtin)
                || builtin instanceof CollatedRoutine) {
            return null;
        }
        Prefix kind = switch (builtin.name()) {
            case "textlike", "namelike" -> LIKE;
            case "textregexeq", "nameregexeq" -> REGEX;
            case "starts_with" -> WHOLE;
            default -> null;
        };
        return kind == null
                ? null
                : new Match(kind, call.arguments().get(0), call.arguments().get(1));
    }

    /** The caller may change the result. */
    byte[] of(byte[] pattern) {
        return switch (this) {
            case LIKE -> ofLike(pattern);
            case REGEX -> ofRegex(pattern);
            case WHOLE -> pattern.clone();
        };
    }

    private static byte[] ofLike(byte[] pattern) {
        ByteSink prefix = new ByteSink();
        for (int at = 0; at < pattern.length && pattern[at] != '%' && pattern[at] != '_'; at++) {
            if (pattern[at] == '\\' && ++at == pattern.length) {
                break;
            }
            prefix.put(pattern[at]);
        }
        return prefix.toByteArray();
    }

    /** The plain characters after a leading ^, which may be inside one group around all the rest, as psql writes it. */
    private static byte[] ofRegex(byte[] pattern) {
        int length = pattern.length;
        if (length < 2 || pattern[0] != '^' || find(pattern, 0, "|") < length) {
            return Bytes.EMPTY;
        }
        boolean isGrouped = pattern[1] == '(' && find(pattern, 2, "()") == length - 2 && pattern[length - 1] == '$';
        int start = isGrouped ? 2 : 1;
        int end = find(pattern, start, "^$.[()\\*+?{");
        // A quantifier, perhaps after a comment, can take the last character away.
        if (end > start && end < length && "*?{(".indexOf(pattern[end]) >= 0) {
            do {
                end--;
            } while ((pattern[end] & 0xC0) == 0x80);
        }
        return Arrays.copyOfRange(pattern, start, end);
    }

    /** Where the first of these characters is, or else the length. */
    private static int find(byte[] pattern, int from, String characters) {
        int at = from;
        while (at < pattern.length && characters.indexOf(pattern[at]) < 0) {
            at++;
        }
        return at;
    }
}
