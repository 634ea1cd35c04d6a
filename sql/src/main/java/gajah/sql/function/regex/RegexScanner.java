package gajah.sql.function.regex;

import gajah.sql.type.codec.Ascii;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the characters, escapes and bracket expressions of a pattern, and writes them in joni's syntax. */
final class RegexScanner {
    static final String WORD = "[[:alpha:]0-9_]";
    private static final int END = -1;
    private static final int LAST_CASED_CHARACTER = 0x1FFFF;
    private static final String CONTROL_NAMES =
            "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE DC1 DC2 DC3"
                    + " DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US";

    private final int[] pattern;
    int at;
    int options;

    RegexScanner(String pattern, int options) {
        this.pattern = pattern.codePoints().toArray();
        this.options = options;
    }

    static DatabaseException invalid(String reason) {
        return new DatabaseException(SqlState.INVALID_REGULAR_EXPRESSION, "invalid regular expression: " + reason);
    }

    static DatabaseException tooComplex() {
        return invalid("regular expression is too complex");
    }

    static DatabaseException invalidEscape() {
        return invalid("invalid escape \\ sequence");
    }

    boolean has(int option) {
        return (options & option) != 0;
    }

    boolean isAdvanced() {
        return !has(RegexOptions.BASIC | RegexOptions.EXTENDED | RegexOptions.LITERAL);
    }

    boolean atEnd() {
        return at >= pattern.length;
    }

    int peek(int ahead) {
        return at + ahead < pattern.length ? pattern[at + ahead] : END;
    }

    int next() {
        int character = peek(0);
        at++;
        return character;
    }

    boolean sees(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (peek(i) != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    boolean accept(String text) {
        boolean seen = sees(text);
        at += seen ? text.length() : 0;
        return seen;
    }

    /** Passes comments, and white space in the expanded syntax. */
    void skipIgnored() {
        while (true) {
            if (isAdvanced() && accept("(?#")) {
                skipPast(')');
            } else if (has(RegexOptions.EXPANDED) && accept("#")) {
                skipPast('\n');
            } else if (has(RegexOptions.EXPANDED) && Character.isWhitespace(peek(0))) {
                at++;
            } else {
                return;
            }
        }
    }

    private void skipPast(int last) {
        while (!atEnd() && peek(0) != last) {
            at++;
        }
        at++;
    }

    /** The value of up to {@code max} digits, capped to stay an int; -1 if there are fewer than {@code min}. */
    int digits(int radix, int min, int max) {
        long value = 0;
        int count = 0;
        for (; count < max && Ascii.digit(peek(0), radix) >= 0; count++) {
            value = Math.min(value * radix + Ascii.digit(next(), radix), Integer.MAX_VALUE);
        }
        return count < min ? -1 : (int) value;
    }

    /** What \d and its kin stand for, given the letter. */
    static @Nullable String classEscape(int letter) {
        return switch (letter) {
            case 'd' -> "[0-9]";
            case 'D' -> "[^0-9]";
            case 's' -> "[[:space:]]";
            case 'S' -> "[^[:space:]]";
            case 'w' -> WORD;
            case 'W' -> "[^[:alpha:]0-9_]";
            default -> null;
        };
    }

    /** Reads what follows a backslash as one character. */
    int characterEscape() {
        if (Ascii.isDigit(peek(0))) {
            int value = digits(8, 1, 3);
            if (value < 0) {
                throw invalidEscape();
            }
            at -= value > 0xFF ? 1 : 0;
            return value > 0xFF ? value >> 3 : value;
        }
        int letter = next();
        int value = switch (letter) {
            case 'a' -> 7;
            case 'b' -> '\b';
            case 'B' -> '\\';
            case 'c' -> atEnd() ? -1 : next() & 0x1F;
            case 'e' -> 27;
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'v' -> 11;
            case 'u' -> digits(16, 4, 4);
            case 'U' -> digits(16, 8, 8);
            case 'x' -> digits(16, 1, 255);
            default -> Ascii.isLetter(letter) ? -1 : letter;
        };
        if (value < 0 || value == Integer.MAX_VALUE) {
            throw invalidEscape();
        }
        return value;
    }

    /** Cases are spelled out, because joni's own folding would let one character match several. */
    String literal(int character) {
        if (character > Character.MAX_CODE_POINT || Character.getType(character) == Character.SURROGATE) {
            return "(?!)";
        }
        String cases = otherCases(character);
        return cases.isEmpty() ? quote(character) : "[" + quote(character) + cases + "]";
    }

    private String otherCases(int character) {
        if (!has(RegexOptions.IGNORE_CASE)) {
            return "";
        }
        int lower = Character.toLowerCase(character);
        int upper = Character.toUpperCase(character);
        return (lower == character ? "" : quote(lower)) + (upper == character ? "" : quote(upper));
    }

    private static String quote(int character) {
        return Ascii.isLetter(character)
                ? Character.toString(character)
                : "\\x{" + Integer.toHexString(Math.min(character, Character.MAX_CODE_POINT)) + "}";
    }

    /** Reads a bracket expression, after its opening bracket. */
    String bracket() {
        boolean negated = accept("^");
        StringBuilder out = new StringBuilder(negated ? "[^" : "[");
        int first = at;
        while (at == first || !accept("]")) {
            if (at > first && seesRange()) {
                throw invalid("invalid character range");
            }
            String set = namedSet();
            if (set != null) {
                out.append(set);
                continue;
            }
            int low = bracketCharacter();
            int high = low;
            if (seesRange()) {
                at++;
                high = namedSet() == null ? bracketCharacter() : -1;
            }
            if (high < low) {
                throw invalid("invalid character range");
            }
            out.append(quote(low)).append(high > low ? "-" + quote(high) : "");
            for (int c = low; has(RegexOptions.IGNORE_CASE) && c <= Math.min(high, LAST_CASED_CHARACTER); c++) {
                out.append(otherCases(c));
            }
        }
        return out.append(negated && has(RegexOptions.NEWLINE_STOPS) ? "\\n]" : "]")
                .toString();
    }

    private boolean seesRange() {
        return peek(0) == '-' && peek(1) != ']' && peek(1) != END;
    }

    private @Nullable String namedSet() {
        String escaped = isAdvanced() && peek(0) == '\\' ? classEscape(peek(1)) : null;
        if (escaped != null) {
            at += 2;
            return escaped;
        }
        if (accept("[=")) {
            return literal(collatingElement(nameUpTo("=]")));
        }
        if (!accept("[:")) {
            return null;
        }
        String name = nameUpTo(":]");
        return switch (name) {
            case "alpha", "ascii", "blank", "cntrl", "graph", "print", "space", "xdigit" -> "[[:" + name + ":]]";
            case "lower", "upper" -> has(RegexOptions.IGNORE_CASE) ? "[[:alpha:]]" : "[[:" + name + ":]]";
            case "alnum" -> "[[:alpha:]0-9]";
            case "digit" -> "[0-9]";
            case "punct" -> "[\\p{P}\\p{S}&&[^[:alpha:]]]";
            case "word" -> WORD;
            default -> throw invalid("invalid character class");
        };
    }

    private int bracketCharacter() {
        if (atEnd()) {
            throw invalid("brackets [] not balanced");
        }
        if (accept("[.")) {
            return collatingElement(nameUpTo(".]"));
        }
        return isAdvanced() && accept("\\") ? characterEscape() : next();
    }

    private String nameUpTo(String terminator) {
        StringBuilder name = new StringBuilder();
        while (!accept(terminator)) {
            if (atEnd()) {
                throw invalid("brackets [] not balanced");
            }
            name.appendCodePoint(next());
        }
        return name.toString();
    }

    /** POSIX's names of ASCII characters are mostly Unicode's. */
    private static int collatingElement(String name) {
        if (name.codePointCount(0, name.length()) == 1) {
            return name.codePointAt(0);
        }
        int control = List.of(CONTROL_NAMES.split(" ", -1)).indexOf(name);
        int digit = List.of("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
                .indexOf(name);
        if (control >= 0 || digit >= 0) {
            return control >= 0 ? control : '0' + digit;
        }
        return switch (name) {
            case "tab" -> '\t';
            case "newline" -> '\n';
            case "carriage-return" -> '\r';
            case "hyphen" -> '-';
            case "period" -> '.';
            case "slash" -> '/';
            case "backslash" -> '\\';
            case "circumflex" -> '^';
            case "underscore" -> '_';
            case "left-brace" -> '{';
            case "right-brace" -> '}';
            default -> printableNamed(name.replace('-', ' '));
        };
    }

    private static int printableNamed(String name) {
        for (int character = ' '; character <= '~'; character++) {
            if (Ascii.toLower(Character.getName(character).replace('-', ' ')).equals(name)) {
                return character;
            }
        }
        throw invalid("invalid collating element");
    }
}
