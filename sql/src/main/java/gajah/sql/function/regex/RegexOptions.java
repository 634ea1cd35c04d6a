package gajah.sql.function.regex;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;

/** The options of a pattern, as bits, and the letters that set them. */
public final class RegexOptions {
    public static final int IGNORE_CASE = 1;
    /** A dot or a negated bracket does not match a newline. */
    public static final int NEWLINE_STOPS = 2;
    /** ^ and $ match at each line. */
    public static final int NEWLINE_ANCHORS = 4;

    public static final int EXPANDED = 8;
    public static final int LITERAL = 16;
    static final int BASIC = 32;
    static final int EXTENDED = 64;
    /** Asks a function for every match; no part of the pattern. */
    static final int GLOBAL = 128;

    private static final int NEWLINE = NEWLINE_STOPS | NEWLINE_ANCHORS;
    private static final int FLAVOUR = LITERAL | BASIC | EXTENDED;

    private RegexOptions() {}

    /** The options after one more letter, or -1 if it is none. */
    static int with(int options, int letter) {
        return switch (letter) {
            case 'b' -> (options & ~FLAVOUR) | BASIC;
            case 'c' -> options & ~IGNORE_CASE;
            case 'e' -> (options & ~FLAVOUR) | EXTENDED;
            case 'i' -> options | IGNORE_CASE;
            case 'm', 'n' -> options | NEWLINE;
            case 'p' -> (options & ~NEWLINE) | NEWLINE_STOPS;
            case 'q' -> (options & ~FLAVOUR) | LITERAL;
            case 's' -> options & ~NEWLINE;
            case 't' -> options & ~EXPANDED;
            case 'w' -> (options & ~NEWLINE) | NEWLINE_ANCHORS;
            case 'x' -> options | EXPANDED;
            default -> -1;
        };
    }

    static int parse(byte[] flags) {
        int options = 0;
        for (int at = 0; at < flags.length; at++) {
            options = flags[at] == 'g' ? options | GLOBAL : with(options, flags[at]);
            if (options < 0) {
                throw DataErrors.invalidParameter("invalid regular expression option: \""
                        + Character.toString(Utf8.codePointAt(flags, at)) + "\"");
            }
        }
        return options;
    }

    static int parseWithoutGlobal(byte[] flags, String function) {
        int options = parse(flags);
        if ((options & GLOBAL) != 0) {
            throw DataErrors.invalidParameter(function + "() does not support the \"global\" option");
        }
        return options;
    }
}
