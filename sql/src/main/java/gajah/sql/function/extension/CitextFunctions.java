package gajah.sql.function.extension;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;
import static gajah.sql.routine.Volatility.IMMUTABLE;

import gajah.sql.function.HashFunctions;
import gajah.sql.function.InetFunctions;
import gajah.sql.function.aggregate.ExtremeAggregates;
import gajah.sql.function.regex.RegexFunctions;
import gajah.sql.function.text.CharacterFunctions;
import gajah.sql.function.text.LikeFunctions;
import gajah.sql.function.text.TextFunctions;
import gajah.sql.function.text.TextOperators;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.BinaryCasts;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Comparisons;
import gajah.sql.routine.InExtension;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Volatility;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.Inet;
import gajah.sql.type.codec.Utf8;
import org.jspecify.annotations.Nullable;

/** The operators and string functions that ignore the case of citext. All others take it as text. */
@InExtension("citext")
@BinaryCasts(
        implicit = {"citext -> text", "citext -> varchar"},
        assignment = {"citext -> bpchar", "text -> citext", "varchar -> citext"})
public final class CitextFunctions {
    private CitextFunctions() {}

    @Comparisons("citext_(citext, citext)")
    public static int compare(byte[] left, byte[] right) {
        return TextOperators.compare(CharacterFunctions.lower(left), CharacterFunctions.lower(right));
    }

    @Builtin("citext_cmp(citext, citext)")
    public static int order(byte[] left, byte[] right) {
        return Integer.signum(compare(left, right));
    }

    @Builtin("citext_hash(citext)")
    public static int hash(byte[] text) {
        return (int) hash(text, 0);
    }

    @Builtin("citext_hash_extended(citext, int8)")
    public static long hash(byte[] text, long seed) {
        return HashFunctions.ofBytes(CharacterFunctions.lower(text), seed);
    }

    @Builtin("citext_larger(citext, citext) -> citext")
    public static byte[] larger(byte[] left, byte[] right) {
        return compare(left, right) > 0 ? left : right;
    }

    @Builtin("citext_smaller(citext, citext) -> citext")
    public static byte[] smaller(byte[] left, byte[] right) {
        return compare(left, right) < 0 ? left : right;
    }

    @Builtin(value = "citext_pattern_lt(citext, citext)", operator = "~<~")
    public static boolean isBefore(byte[] left, byte[] right) {
        return compare(left, right) < 0;
    }

    @Builtin(value = "citext_pattern_le(citext, citext)", operator = "~<=~")
    public static boolean isNotAfter(byte[] left, byte[] right) {
        return compare(left, right) <= 0;
    }

    @Builtin(value = "citext_pattern_gt(citext, citext)", operator = "~>~")
    public static boolean isAfter(byte[] left, byte[] right) {
        return compare(left, right) > 0;
    }

    @Builtin(value = "citext_pattern_ge(citext, citext)", operator = "~>=~")
    public static boolean isNotBefore(byte[] left, byte[] right) {
        return compare(left, right) >= 0;
    }

    @Builtin(value = "citext(inet) -> citext", cast = ASSIGNMENT)
    public static String fromAddress(Inet address) {
        return InetFunctions.toText(address);
    }

    @Builtin("min(citext) -> citext")
    public static Accumulator min(CallTypes types) {
        return ExtremeAggregates.min(types);
    }

    @Builtin("max(citext) -> citext")
    public static Accumulator max(CallTypes types) {
        return ExtremeAggregates.max(types);
    }

    @Builtin(
            value = {"citext(bpchar) -> citext", "citext(bool) -> citext"},
            cast = ASSIGNMENT,
            volatility = IMMUTABLE)
    public static byte[] fromValue(Environment environment, CallTypes types, Object value) {
        return TextOperators.castToText(value, types.argument(0), environment);
    }

    @Builtin(
            value = {"citextlike(citext, citext)", "citextlike(citext, text)"},
            operator = "~~",
            volatility = Volatility.IMMUTABLE)
    @Builtin(
            value = {"citexticlike(citext, citext)", "citexticlike(citext, text)"},
            operator = "~~*",
            volatility = Volatility.IMMUTABLE)
    public static boolean like(Environment environment, byte[] text, byte[] pattern) {
        return LikeFunctions.likeAnyCase(environment, text, pattern);
    }

    @Builtin(
            value = {"citextnlike(citext, citext)", "citextnlike(citext, text)"},
            operator = "!~~",
            volatility = Volatility.IMMUTABLE)
    @Builtin(
            value = {"citexticnlike(citext, citext)", "citexticnlike(citext, text)"},
            operator = "!~~*",
            volatility = Volatility.IMMUTABLE)
    public static boolean notLike(Environment environment, byte[] text, byte[] pattern) {
        return !like(environment, text, pattern);
    }

    /** A later "c" among the flags brings case back. */
    private static byte[] anyCase(String flags) {
        return Utf8.encode("i" + flags);
    }

    @Builtin(
            value = {"citextregexeq(citext, citext)", "citextregexeq(citext, text)"},
            operator = "~",
            volatility = IMMUTABLE)
    @Builtin(
            value = {"citexticregexeq(citext, citext)", "citexticregexeq(citext, text)"},
            operator = "~*",
            volatility = IMMUTABLE)
    public static boolean matches(Environment environment, byte[] text, byte[] pattern) {
        return RegexFunctions.like(environment, text, pattern, anyCase(""));
    }

    @Builtin(
            value = {"citextregexne(citext, citext)", "citextregexne(citext, text)"},
            operator = "!~",
            volatility = IMMUTABLE)
    @Builtin(
            value = {"citexticregexne(citext, citext)", "citexticregexne(citext, text)"},
            operator = "!~*",
            volatility = IMMUTABLE)
    public static boolean fails(Environment environment, byte[] text, byte[] pattern) {
        return !matches(environment, text, pattern);
    }

    @Builtin(value = "regexp_match(string citext, pattern citext, flags text = '') -> text[]", volatility = IMMUTABLE)
    public static @Nullable ArrayValue match(Environment environment, byte[] text, byte[] pattern, String flags) {
        return RegexFunctions.match(environment, text, pattern, anyCase(flags));
    }

    @Builtin(
            value = "regexp_matches(string citext, pattern citext, flags text = '') -> setof text[]",
            volatility = IMMUTABLE)
    public static RowSource allMatches(Environment environment, byte[] text, byte[] pattern, String flags) {
        return RegexFunctions.matches(environment, text, pattern, anyCase(flags));
    }

    @Builtin(
            value = "regexp_replace(string citext, pattern citext, replacement text, flags text = '')",
            volatility = IMMUTABLE)
    public static byte[] replaceMatches(
            Environment environment, byte[] text, byte[] pattern, byte[] replacement, String flags) {
        return RegexFunctions.replace(environment, text, pattern, replacement, anyCase(flags));
    }

    @Builtin(
            value = "regexp_split_to_array(string citext, pattern citext, flags text = '') -> text[]",
            volatility = IMMUTABLE)
    public static ArrayValue split(Environment environment, byte[] text, byte[] pattern, String flags) {
        return RegexFunctions.splitToArray(environment, text, pattern, anyCase(flags));
    }

    @Builtin(
            value = "regexp_split_to_table(string citext, pattern citext, flags text = '') -> setof text",
            volatility = IMMUTABLE)
    public static RowSource splitToRows(Environment environment, byte[] text, byte[] pattern, String flags) {
        return RegexFunctions.splitToTable(environment, text, pattern, anyCase(flags));
    }

    @Builtin("strpos(citext, citext)")
    public static int position(byte[] text, byte[] part) {
        return TextFunctions.position(CharacterFunctions.lower(text), CharacterFunctions.lower(part));
    }

    @Builtin(value = "replace(citext, citext, citext)", volatility = IMMUTABLE)
    public static byte[] replace(Environment environment, byte[] text, byte[] from, byte[] to) {
        return replaceMatches(environment, text, from, to, "gq");
    }

    @Builtin(value = "split_part(citext, citext, int4)", volatility = IMMUTABLE)
    public static byte @Nullable [] splitPart(Environment environment, byte[] text, byte[] separator, int number) {
        ArrayValue parts = split(environment, text, separator, "q");
        return number >= 1 && number <= parts.size() ? (byte[]) parts.boxed(number - 1) : null;
    }

    @Builtin("translate(citext, citext, text)")
    public static byte[] translate(byte[] text, byte[] from, byte[] to) {
        byte[] lowerDone = TextFunctions.translate(text, CharacterFunctions.lower(from), to);
        return TextFunctions.translate(lowerDone, CharacterFunctions.upper(from), to);
    }
}
