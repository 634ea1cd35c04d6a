package gajah.sql.function.regex;

import static gajah.sql.routine.Volatility.IMMUTABLE;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The regexp_ functions. */
public final class RegexFunctions {
    private RegexFunctions() {}

    private static Regex compile(Environment environment, byte[] pattern, byte[] flags, String function) {
        return Regex.cached(environment, pattern, RegexOptions.parseWithoutGlobal(flags, function));
    }

    private static void check(boolean valid, String parameter, int value) {
        if (!valid) {
            throw DataErrors.invalidParameter("invalid value for parameter \"" + parameter + "\": " + value);
        }
    }

    /** The n-th match from a character position, both counted from 1. */
    private static @Nullable Match nth(Environment environment, Regex regex, byte[] text, int start, int n) {
        check(start > 0, "start", start);
        check(n > 0, "n", n);
        if (start > 1 && start - 1 > Utf8.characters(text, 0, text.length)) {
            return null;
        }
        Match match = regex.find(text, Utf8.advance(text, 0, text.length, start - 1L), environment);
        for (int i = 1; i < n && match != null; i++) {
            match = after(match, regex, text, environment);
        }
        return match;
    }

    private static @Nullable Match after(Match match, Regex regex, byte[] text, Environment environment) {
        environment.checkInterrupt();
        return regex.find(text, match.resumption(), environment);
    }

    @Builtin(value = "regexp_like(string text, pattern text, flags text = '')", volatility = IMMUTABLE)
    public static boolean like(Environment environment, byte[] text, byte[] pattern, byte[] flags) {
        return compile(environment, pattern, flags, "regexp_like").occursIn(text, environment);
    }

    @Builtin(value = "regexp_match(string text, pattern text, flags text = '') -> text[]", volatility = IMMUTABLE)
    public static @Nullable ArrayValue match(Environment environment, byte[] text, byte[] pattern, byte[] flags) {
        Match match = compile(environment, pattern, flags, "regexp_match").find(text, 0, environment);
        return match == null ? null : match.toArray();
    }

    @Builtin(
            value = "regexp_matches(string text, pattern text, flags text = '') -> setof text[]",
            volatility = IMMUTABLE)
    public static RowSource matches(Environment environment, byte[] text, byte[] pattern, byte[] flags) {
        int options = RegexOptions.parse(flags);
        Regex regex = Regex.cached(environment, pattern, options);
        return new RowSource() {
            private int from;

            @Override
            public boolean next(Values out, int slot) {
                Match match = regex.find(text, from, environment);
                if (match == null) {
                    return false;
                }
                from = (options & RegexOptions.GLOBAL) != 0 ? match.resumption() : Integer.MAX_VALUE;
                out.setObject(slot, match.toArray());
                return true;
            }
        };
    }

    @Builtin(value = "regexp_count(string text, pattern text, start int4 = 1, flags text = '')", volatility = IMMUTABLE)
    public static int count(Environment environment, byte[] text, byte[] pattern, int start, byte[] flags) {
        Regex regex = compile(environment, pattern, flags, "regexp_count");
        int count = 0;
        Match match = nth(environment, regex, text, start, 1);
        for (; match != null; match = after(match, regex, text, environment)) {
            count++;
        }
        return count;
    }

    @Builtin(
            value =
                    "regexp_instr(string text, pattern text, start int4 = 1, N int4 = 1, endoption int4 = 0, flags text = '', subexpr int4 = 0)",
            volatility = IMMUTABLE)
    public static int position(
            Environment environment, byte[] text, byte[] pattern, int start, int n, int end, byte[] flags, int group) {
        check(end == 0 || end == 1, "endoption", end);
        check(group >= 0, "subexpr", group);
        Match match = nth(environment, compile(environment, pattern, flags, "regexp_instr"), text, start, n);
        return match == null ? 0 : match.position(chosenGroup(match, group), end == 1);
    }

    @Builtin(
            value =
                    "regexp_substr(string text, pattern text, start int4 = 1, N int4 = 1, flags text = '', subexpr int4 = 0)",
            volatility = IMMUTABLE)
    public static byte @Nullable [] substring(
            Environment environment, byte[] text, byte[] pattern, int start, int n, byte[] flags, int group) {
        check(group >= 0, "subexpr", group);
        Match match = nth(environment, compile(environment, pattern, flags, "regexp_substr"), text, start, n);
        return match == null ? null : match.group(chosenGroup(match, group));
    }

    /** In a pattern without groups, the whole match counts as the first. */
    private static int chosenGroup(Match match, int group) {
        return group == 1 && match.groups() == 0 ? 0 : group;
    }

    @Builtin(
            value = "regexp_replace(string text, pattern text, replacement text, flags text = '')",
            volatility = IMMUTABLE)
    public static byte[] replace(
            Environment environment, byte[] text, byte[] pattern, byte[] replacement, byte[] flags) {
        int n = (RegexOptions.parse(flags) & RegexOptions.GLOBAL) != 0 ? 0 : 1;
        return replace(environment, text, pattern, replacement, 1, n, flags);
    }

    /** Replaces the n-th match, or with 0 all of them. */
    @Builtin(
            value =
                    "regexp_replace(string text, pattern text, replacement text, start int4, N int4 = 1, flags text = '')",
            volatility = IMMUTABLE)
    public static byte[] replace(
            Environment environment, byte[] text, byte[] pattern, byte[] replacement, int start, int n, byte[] flags) {
        Regex regex = Regex.cached(environment, pattern, RegexOptions.parse(flags));
        Match match = nth(environment, regex, text, start, n == 0 ? 1 : n);
        if (match == null) {
            return text;
        }
        ByteSink out = new ByteSink(text.length + replacement.length);
        int copied = 0;
        for (; match != null; match = n == 0 ? after(match, regex, text, environment) : null) {
            match.appendReplacement(replacement, out.put(text, copied, match.start() - copied));
            copied = match.end();
        }
        return out.put(text, copied, text.length - copied).toByteArray();
    }

    @Builtin(
            value = "regexp_split_to_array(string text, pattern text, flags text = '') -> text[]",
            volatility = IMMUTABLE)
    public static ArrayValue splitToArray(Environment environment, byte[] text, byte[] pattern, byte[] flags) {
        Regex regex = compile(environment, pattern, flags, "regexp_split_to_array");
        return ArrayValue.of(Types.TEXT, split(environment, text, regex));
    }

    @Builtin(
            value = "regexp_split_to_table(string text, pattern text, flags text = '') -> setof text",
            volatility = IMMUTABLE)
    public static RowSource splitToTable(Environment environment, byte[] text, byte[] pattern, byte[] flags) {
        Iterator<byte[]> pieces = split(
                        environment, text, compile(environment, pattern, flags, "regexp_split_to_table"))
                .iterator();
        return (out, slot) -> {
            boolean more = pieces.hasNext();
            if (more) {
                out.setObject(slot, pieces.next());
            }
            return more;
        };
    }

    /** An empty match at either end, or just after another match, splits nothing. */
    private static List<byte[]> split(Environment environment, byte[] text, Regex regex) {
        List<byte[]> pieces = new ArrayList<>();
        int from = 0;
        Match match = regex.find(text, 0, environment);
        for (; match != null; match = after(match, regex, text, environment)) {
            if (match.start() < text.length && match.end() > from) {
                environment.checkInterrupt();
                HeapRoom.requireForItem(pieces.size());
                pieces.add(HeapRoom.copyOfRange(text, from, match.start()));
                from = match.end();
            }
        }
        pieces.add(HeapRoom.copyOfRange(text, from, text.length));
        return pieces;
    }
}
