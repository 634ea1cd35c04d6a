package gajah.sql.type.json;

import gajah.sql.type.codec.Ascii;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;

/** The tokens of a path, one at a time. */
final class JsonPathLexer {
    private static final String SPECIAL = "?%$.[]{}()|&!=<>@#,*:-+/\"";
    private static final List<String> PAIRS = List.of("&&", "||", "**", "<=", ">=", "==", "<>", "!=");

    enum Kind {
        SYMBOL,
        WORD,
        STRING,
        VARIABLE,
        NUMBER,
        END
    }

    private final String text;
    private int at;
    private int start;
    Kind kind = Kind.END;
    String value = "";

    JsonPathLexer(String text) {
        this.text = text;
        advance();
    }

    DatabaseException error(String problem) {
        String place = start >= text.length()
                ? "end"
                : "or near \"" + text.substring(start, Math.min(at, text.length())) + "\"";
        return new DatabaseException(SqlState.SYNTAX_ERROR, problem + " at " + place + " of jsonpath input");
    }

    private int peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : -1;
    }

    private static boolean isWordPart(int c) {
        return c >= 0 && !Ascii.isSpace(c) && SPECIAL.indexOf(c) < 0;
    }

    /** Moves on, and returns the value of the token that it leaves. */
    String advance() {
        String left = value;
        skipBlanks();
        start = at;
        if (at == text.length()) {
            kind = Kind.END;
        } else if (Ascii.isDigit(peek(0)) || (peek(0) == '.' && Ascii.isDigit(peek(1)))) {
            kind = Kind.NUMBER;
            value = number();
        } else if (peek(0) == '$' && (peek(1) == '"' || isWordPart(peek(1)))) {
            at++;
            kind = Kind.VARIABLE;
            value = name();
        } else if (peek(0) == '"' || isWordPart(peek(0))) {
            kind = peek(0) == '"' ? Kind.STRING : Kind.WORD;
            value = name();
        } else {
            at += at + 2 <= text.length() && PAIRS.contains(text.substring(at, at + 2)) ? 2 : 1;
            kind = Kind.SYMBOL;
            value = text.substring(start, at);
        }
        return left;
    }

    private void skipBlanks() {
        while (Ascii.isSpace(peek(0)) || text.startsWith("/*", at)) {
            int end = peek(0) == '/' ? text.indexOf("*/", at + 2) + 2 : at + 1;
            if (end <= at + (peek(0) == '/' ? 1 : 0)) {
                throw error("unexpected end of comment");
            }
            at = end;
        }
    }

    private String number() {
        int radix = peek(0) != '0'
                ? 10
                : switch (Ascii.toLower(peek(1))) {
                    case 'x' -> 16;
                    case 'o' -> 8;
                    case 'b' -> 2;
                    default -> 10;
                };
        if (radix != 10) {
            at += 2;
            requireDigits(radix);
        } else {
            if (peek(0) == '0') {
                at++;
            } else {
                digits(10);
            }
            if (peek(0) == '.') {
                at++;
                digits(10);
            }
            if (Ascii.toLower(peek(0)) == 'e') {
                at += peek(1) == '-' || peek(1) == '+' ? 2 : 1;
                requireDigits(10);
            }
        }
        if (isWordPart(peek(0))) {
            at++;
            throw error("trailing junk after numeric literal");
        }
        return text.substring(start, at);
    }

    private void requireDigits(int radix) {
        if (Ascii.digit(peek(0), radix) < 0) {
            throw error("invalid numeric literal");
        }
        digits(radix);
    }

    private void digits(int radix) {
        while (Ascii.digit(peek(0), radix) >= 0) {
            at += peek(1) == '_' && Ascii.digit(peek(2), radix) >= 0 ? 2 : 1;
        }
    }

    /** A quoted or bare name, with its escapes undone. */
    private String name() {
        boolean quoted = peek(0) == '"';
        at += quoted ? 1 : 0;
        StringBuilder out = new StringBuilder();
        while (quoted ? peek(0) != '"' : isWordPart(peek(0))) {
            int c = next();
            out.appendCodePoint(c == '\\' ? escape() : c);
        }
        at += quoted ? 1 : 0;
        if (out.indexOf("\0") >= 0) {
            throw JsonParser.zeroEscape();
        }
        if (out.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            throw new DatabaseException(SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type jsonpath")
                    .detail("A high and a low surrogate must come together.");
        }
        return out.toString();
    }

    private int next() {
        if (at >= text.length()) {
            throw error("unterminated quoted string");
        }
        return text.charAt(at++);
    }

    private int escape() {
        int letter = next();
        if (letter == 'u' && peek(0) == '{') {
            int digits = text.indexOf('}', ++at) - at;
            int codePoint = hexadecimal(Math.clamp(digits, 1, 6));
            if (next() != '}' || codePoint > Character.MAX_CODE_POINT) {
                throw error("invalid Unicode escape sequence");
            }
            return codePoint;
        }
        int named = JsonParser.ESCAPE_LETTERS.indexOf(letter);
        return switch (letter) {
            case 'u' -> hexadecimal(4);
            case 'x' -> hexadecimal(2);
            case 'v' -> 11;
            default -> named < 0 ? letter : JsonParser.ESCAPED.charAt(named);
        };
    }

    private int hexadecimal(int digits) {
        int number = 0;
        for (int i = 0; i < digits; i++) {
            int digit = Ascii.digit(next(), 16);
            if (digit < 0) {
                throw error("invalid escape sequence");
            }
            number = number << 4 | digit;
        }
        return number;
    }
}
