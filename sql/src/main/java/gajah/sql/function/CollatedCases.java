package gajah.sql.function;

import gajah.sql.function.text.CharacterFunctions;
import gajah.sql.function.text.LikeFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.CollatedRoutine;
import gajah.sql.routine.InExtension;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Collation;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Locale;
import java.util.Objects;

/** Case mapping under a collation other than the default. */
@InExtension(CollatedRoutine.VARIANTS)
public final class CollatedCases {
    private CollatedCases() {}

    static Collation collation(CallTypes types, String purpose) {
        Collation collation = Objects.requireNonNullElse(types.argument(0).collation(), Collation.DEFAULT);
        if (collation.isIndeterminate()) {
            throw Collation.indeterminate(purpose);
        }
        return collation;
    }

    @Builtin("lower")
    public static byte[] lower(CallTypes types, byte[] text) {
        Collation collation = collation(types, "lower() function");
        return switch (collation.cases()) {
            case ASCII -> Utf8.changeAsciiCase(text, false);
            case SIMPLE -> CharacterFunctions.lower(text);
            case FULL -> Utf8.encode(Utf8.decode(text).toLowerCase(Locale.ROOT));
            case LINGUISTIC -> Utf8.encode(collation.icu().lower(Utf8.decode(text)));
        };
    }

    @Builtin("upper")
    public static byte[] upper(CallTypes types, byte[] text) {
        Collation collation = collation(types, "upper() function");
        return switch (collation.cases()) {
            case ASCII -> Utf8.changeAsciiCase(text, true);
            case SIMPLE -> CharacterFunctions.upper(text);
            case FULL -> Utf8.encode(Utf8.decode(text).toUpperCase(Locale.ROOT));
            case LINGUISTIC -> Utf8.encode(collation.icu().upper(Utf8.decode(text)));
        };
    }

    @Builtin("casefold")
    public static byte[] fold(CallTypes types, byte[] text) {
        Collation collation = collation(types, "casefold() function");
        return switch (collation.cases()) {
            case ASCII -> lower(types, text);
            case SIMPLE -> CharacterFunctions.fold(text);
            case FULL -> CharacterFunctions.fold(Utf8.encode(expand(Utf8.decode(lower(types, text)))));
            case LINGUISTIC -> Utf8.encode(collation.icu().fold(Utf8.decode(text)));
        };
    }

    /** Spells out the letters whose capitals are several letters. */
    private static String expand(String text) {
        StringBuilder result = new StringBuilder();
        text.codePoints().forEach(character -> {
            String upper = Character.toString(character).toUpperCase(Locale.ROOT);
            result.append(upper.codePointCount(0, upper.length()) > 1 ? upper : Character.toString(character));
        });
        return result.toString();
    }

    @Builtin("initcap")
    public static byte[] capitalize(CallTypes types, byte[] text) {
        Collation collation = collation(types, "initcap() function");
        return switch (collation.cases()) {
            case ASCII -> capitalizeAscii(text);
            case SIMPLE -> CharacterFunctions.capitalize(text);
            case FULL -> Utf8.encode(capitalizeFully(Utf8.decode(text)));
            case LINGUISTIC -> Utf8.encode(collation.icu().title(Utf8.decode(text)));
        };
    }

    private static byte[] capitalizeAscii(byte[] text) {
        byte[] result = Utf8.changeAsciiCase(text, false);
        boolean inWord = false;
        for (int i = 0; i < result.length; i++) {
            boolean letter = result[i] >= 'a' && result[i] <= 'z';
            result[i] = (byte) (letter && !inWord ? result[i] ^ 0x20 : result[i]);
            inWord = letter || Ascii.isDigit(result[i]);
        }
        return result;
    }

    private static String capitalizeFully(String text) {
        StringBuilder result = new StringBuilder();
        int start = 0;
        while (start < text.length()) {
            int first = text.codePointAt(start);
            int end = start;
            while (end < text.length() && isInWord(text.codePointAt(end)) == isInWord(first)) {
                end = text.offsetByCodePoints(end, 1);
            }
            // The word is lowered as a whole, because a sigma's form depends on what comes before it.
            String lowered = text.substring(start, end).toLowerCase(Locale.ROOT);
            result.append(title(first))
                    .append(
                            lowered,
                            Character.toString(first).toLowerCase(Locale.ROOT).length(),
                            lowered.length());
            start = end;
        }
        return result.toString();
    }

    private static boolean isInWord(int character) {
        return Character.isAlphabetic(character) || Character.isDigit(character);
    }

    /** A ligature becomes its letters, of which only the first is a capital. */
    private static String title(int character) {
        String upper = Character.toString(character).toUpperCase(Locale.ROOT);
        int second = upper.offsetByCodePoints(0, 1);
        return second == upper.length() || Character.toTitleCase(character) != character
                ? Character.toString(Character.toTitleCase(character))
                : upper.substring(0, second) + upper.substring(second).toLowerCase(Locale.ROOT);
    }

    @Builtin(
            value = {"texticlike", "bpchariclike(bpchar, text)", "nameiclike(name, text)"},
            volatility = Volatility.IMMUTABLE)
    public static boolean likeAnyCase(Environment environment, CallTypes types, byte[] text, byte[] pattern) {
        if (!collation(types, "ILIKE").isDeterministic()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "nondeterministic collations are not supported for ILIKE");
        }
        return LikeFunctions.like(environment, lower(types, text), lower(types, pattern));
    }

    @Builtin(
            value = {"texticnlike", "bpcharicnlike(bpchar, text)", "nameicnlike(name, text)"},
            volatility = Volatility.IMMUTABLE)
    public static boolean notLikeAnyCase(Environment environment, CallTypes types, byte[] text, byte[] pattern) {
        return !likeAnyCase(environment, types, text, pattern);
    }
}
