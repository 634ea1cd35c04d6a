package gajah.sql.function.format;

import gajah.sql.type.codec.Ascii;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the templates of dates and of numbers have in common. */
final class TemplateText {
    private static final List<String> ROMAN_DIGITS =
            List.of("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I");
    private static final List<Integer> ROMAN_VALUES = List.of(1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1);

    private TemplateText() {}

    /** The spelling that the template has at an offset, in lower case or as it is listed. */
    static @Nullable String spellingAt(String template, int at, String spellings) {
        for (String spelling : spellings.split(" ", -1)) {
            if (template.startsWith(spelling, at) || template.startsWith(Ascii.toLower(spelling), at)) {
                return template.substring(at, at + spelling.length());
            }
        }
        return null;
    }

    /** Reads a quoted text, or else one character. Returns the offset after it. */
    static int readLiteral(String template, int start, StringBuilder out) {
        if (template.charAt(start) != '"') {
            int at = template.startsWith("\\\"", start) ? start + 1 : start;
            out.appendCodePoint(template.codePointAt(at));
            return template.offsetByCodePoints(at, 1);
        }
        int at = start + 1;
        for (; at < template.length() && template.charAt(at) != '"'; at++) {
            at += template.charAt(at) == '\\' && at + 1 < template.length() ? 1 : 0;
            out.append(template.charAt(at));
        }
        return at + 1;
    }

    /** The word in the case of a pattern: all upper, all lower or capitalized. */
    static String inCaseOf(String pattern, String word) {
        if (Character.isLowerCase(pattern.charAt(0))) {
            return Ascii.toLower(word);
        }
        String upper = word.toUpperCase(Locale.ROOT);
        return Character.isLowerCase(pattern.charAt(1)) ? upper.charAt(0) + Ascii.toLower(word.substring(1)) : upper;
    }

    static String ordinalSuffix(String digits) {
        int last = digits.length() - 1;
        if (!Ascii.isDigit(digits.charAt(last))) {
            throw new DatabaseException(SqlState.INVALID_TEXT_REPRESENTATION, "\"" + digits + "\" is not a number");
        }
        return switch (last > 0 && digits.charAt(last - 1) == '1' ? '0' : digits.charAt(last)) {
            case '1' -> "ST";
            case '2' -> "ND";
            case '3' -> "RD";
            default -> "TH";
        };
    }

    static String roman(int number) {
        StringBuilder out = new StringBuilder();
        int rest = number;
        for (int i = 0; i < ROMAN_VALUES.size(); i++) {
            out.repeat(ROMAN_DIGITS.get(i), rest / ROMAN_VALUES.get(i));
            rest %= ROMAN_VALUES.get(i);
        }
        return out.toString();
    }

    /** 0 unless the numeral is in upper case and the standard form. */
    static int fromRoman(String numeral) {
        int number = 0;
        for (int i = 0, at = 0; i < ROMAN_VALUES.size(); i++) {
            for (;
                    numeral.startsWith(ROMAN_DIGITS.get(i), at);
                    at += ROMAN_DIGITS.get(i).length()) {
                number += ROMAN_VALUES.get(i);
            }
        }
        return roman(number).equals(numeral) ? number : 0;
    }
}
