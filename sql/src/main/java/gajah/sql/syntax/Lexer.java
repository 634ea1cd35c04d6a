package gajah.sql.syntax;

import gajah.sql.syntax.Token.Kind;
import gajah.sql.type.codec.Ascii;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.math.BigInteger;

/** Finds the bounds and kind of one token after another. It allocates nothing until a token's value is asked for. */
final class Lexer {
    private static final int MAX_NUMERIC_BITS = 435_412;

    private String text = "";
    private int length;
    private Kind kind = Kind.END;
    private int start;
    private int end;
    private long integer;
    private int radix;

    private boolean hasSurrogatePairs;
    private boolean plainStringsEscape;
    private int countedChars;
    private int countedCharacters;

    void reset(String newText) {
        text = newText;
        length = newText.length();
        end = 0;
        hasSurrogatePairs = newText.codePointCount(0, length) != length;
        countedChars = 0;
        countedCharacters = 0;
    }

    /** Starts in the middle of a text, for a caller that needs no positions. */
    void resume(String newText, int from) {
        text = newText;
        length = newText.length();
        end = from;
        hasSurrogatePairs = false;
    }

    /** Only the bounds of tokens follow this, not their values. */
    void escapeInPlainStrings() {
        plainStringsEscape = true;
    }
    /** Whether the current token is this word or symbol. */
    boolean is(String symbol) {
        return end - start == symbol.length() && text.regionMatches(true, start, symbol, 0, end - start);
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    /** The value of an INTEGER, a BIGINT or a PARAMETER. */
    long integer() {
        return integer;
    }

    /** The position of the current token, in characters from 1. */
    int position() {
        if (!hasSurrogatePairs) {
            return start + 1;
        }
        countedCharacters += text.codePointCount(countedChars, start);
        countedChars = start;
        return countedCharacters + 1;
    }

    Kind advance() {
        start = skipBlanks(end);
        end = start;
        kind = start == length ? Kind.END : scan(text.charAt(start));
        return kind;
    }

    /** Goes back or ahead to a token found earlier in the same text, and returns its value. */
    String valueAt(int tokenStart) {
        end = tokenStart;
        countedChars = 0;
        countedCharacters = 0;
        advance();
        return value();
    }

    /** The current token's value. Names are not yet truncated, nor are Unicode escapes decoded. */
    String value() {
        return switch (kind) {
            case WORD -> foldedWord();
            case QUOTED_NAME -> quotedName(start);
            case UNICODE_NAME -> quotedName(start + 2);
            case STRING ->
                switch (text.charAt(start)) {
                    case '\'' -> stringBody(start, false);
                    case '$' -> dollarBody();
                    default -> Escapes.decodeBackslashes(stringBody(start + 1, true), position());
                };
            case UNICODE_STRING -> stringBody(start + 2, false);
            case NATIONAL_STRING -> stringBody(start + 1, false);
            case BIT_STRING -> lower(text.charAt(start)) + stringBody(start + 1, false);
            case INTEGER, BIGINT, PARAMETER -> Long.toString(integer);
            case NUMERIC -> decimalText();
            case OPERATOR -> end - start == 2 && text.startsWith("!=", start) ? "<>" : text.substring(start, end);
            case PUNCTUATION, END -> text.substring(start, end);
        };
    }

    private Kind scan(char first) {
        if (isWordStart(first)) {
            char second = at(start + 1);
            Kind prefixed = second == '\'' || second == '&' ? scanPrefixed(lower(first), second) : Kind.WORD;
            if (prefixed == Kind.WORD) {
                end = skipWord(start + 1);
            }
            return prefixed;
        }
        if (Ascii.isDigit(first) || (first == '.' && Ascii.isDigit(at(start + 1)))) {
            return scanNumber();
        }
        switch (first) {
            case '\'' -> {
                end = skipString(start, plainStringsEscape, "quoted string");
                return Kind.STRING;
            }
            case '"' -> {
                skipQuotedName(start);
                return Kind.QUOTED_NAME;
            }
            case '$' -> {
                return scanDollar();
            }
            case ':' -> end = start + (at(start + 1) == ':' || at(start + 1) == '=' ? 2 : 1);
            case '.' -> end = start + (at(start + 1) == '.' ? 2 : 1);
            default -> {
                if (isOperatorChar(first)) {
                    return scanOperator();
                }
                end = start + 1;
            }
        }
        return Kind.PUNCTUATION;
    }

    private Kind scanPrefixed(char prefix, char second) {
        if (second == '&') {
            if (prefix == 'u' && at(start + 2) == '\'') {
                end = skipString(start + 2, false, "quoted string");
                return Kind.UNICODE_STRING;
            }
            if (prefix == 'u' && at(start + 2) == '"') {
                skipQuotedName(start + 2);
                return Kind.UNICODE_NAME;
            }
        } else if (prefix == 'e' || prefix == 'n') {
            end = skipString(start + 1, prefix == 'e', "quoted string");
            return prefix == 'e' ? Kind.STRING : Kind.NATIONAL_STRING;
        } else if (prefix == 'b' || prefix == 'x') {
            end = skipString(start + 1, false, prefix == 'b' ? "bit string literal" : "hexadecimal string literal");
            return Kind.BIT_STRING;
        }
        return Kind.WORD;
    }

    private int skipBlanks(int from) {
        int i = from;
        while (i < length) {
            char c = text.charAt(i);
            if (Ascii.isSpace(c)) {
                i++;
            } else if (c == '-' && at(i + 1) == '-') {
                i = skipLine(i);
            } else if (c == '/' && at(i + 1) == '*') {
                i = skipComment(i);
            } else {
                break;
            }
        }
        return i;
    }

    private int skipLine(int from) {
        int i = from;
        while (i < length && text.charAt(i) != '\n' && text.charAt(i) != '\r') {
            i++;
        }
        return i;
    }

    private int skipComment(int from) {
        int depth = 1;
        int i = from + 2;
        while (depth > 0) {
            if (i >= length) {
                start = from;
                throw error("unterminated /* comment", length);
            }
            int step = text.startsWith("/*", i) ? 1 : text.startsWith("*/", i) ? -1 : 0;
            depth += step;
            i += step == 0 ? 1 : 2;
        }
        return i;
    }

    private int skipWord(int from) {
        int i = from;
        while (i < length) {
            char c = text.charAt(i);
            if (!isWordStart(c) && !Ascii.isDigit(c) && c != '$') {
                break;
            }
            i++;
        }
        return i;
    }

    private String foldedWord() {
        char[] word = new char[end - start];
        for (int i = 0; i < word.length; i++) {
            word[i] = lower(text.charAt(start + i));
        }
        return new String(word);
    }

    private void skipQuotedName(int quote) {
        end = quote;
        do {
            end = text.indexOf('"', end + 1) + 1;
            if (end == 0) {
                throw error("unterminated quoted identifier", length);
            }
        } while (at(end) == '"');
        if (end == quote + 2) {
            throw error("zero-length delimited identifier", end);
        }
    }

    private String quotedName(int quote) {
        return text.substring(quote + 1, end - 1).replace("\"\"", "\"");
    }

    private int skipString(int quote, boolean backslashes, String what) {
        int open = quote;
        while (true) {
            int close = closingQuote(open, backslashes);
            if (close < 0) {
                throw error("unterminated " + what, length);
            }
            open = continuation(close + 1);
            if (open < 0) {
                return close + 1;
            }
        }
    }

    private int closingQuote(int open, boolean backslashes) {
        if (!backslashes) {
            return text.indexOf('\'', open + 1);
        }
        int i = open + 1;
        while (i < length && text.charAt(i) != '\'') {
            i += text.charAt(i) == '\\' ? 2 : 1;
        }
        return i < length ? i : -1;
    }

    /** The quote at which a string goes on, straight away or on a later line; -1 when it has ended. */
    private int continuation(int from) {
        boolean newLine = false;
        int i = from;
        while (Ascii.isSpace(at(i)) || text.startsWith("--", i)) {
            newLine |= at(i) == '\n' || at(i) == '\r';
            i = at(i) == '-' ? skipLine(i) : i + 1;
        }
        return at(i) == '\'' && (newLine || i == from) ? i : -1;
    }

    /** Joins a string's parts. Where backslashes escape, a bare quote marks each joint, so no escape spans two. */
    private String stringBody(int quote, boolean backslashes) {
        int close = closingQuote(quote, backslashes);
        if (close == end - 1) {
            return text.substring(quote + 1, close);
        }
        StringBuilder body = new StringBuilder().append(text, quote + 1, close);
        while (close < end - 1) {
            int open = continuation(close + 1);
            if (open == close + 1) {
                body.append(backslashes ? "\\'" : "'");
            } else if (backslashes) {
                body.append('\'');
            }
            close = closingQuote(open, backslashes);
            body.append(text, open + 1, close);
        }
        return body.toString();
    }

    private Kind scanDollar() {
        int i = start + 1;
        if (Ascii.isDigit(at(i))) {
            integer = 0;
            while (Ascii.isDigit(at(i))) {
                integer = Math.min(integer * 10 + at(i++) - '0', Integer.MAX_VALUE + 1L);
            }
            end = i;
            refuseJunk("parameter");
            if (integer > Integer.MAX_VALUE) {
                throw error("parameter number too large", end);
            }
            return Kind.PARAMETER;
        }
        while (isWordStart(at(i)) || Ascii.isDigit(at(i))) {
            i++;
        }
        if (at(i) != '$') {
            end = start + 1;
            return Kind.PUNCTUATION;
        }
        String tag = text.substring(start, i + 1);
        int close = text.indexOf(tag, i + 1);
        if (close < 0) {
            throw error("unterminated dollar-quoted string", length);
        }
        end = close + tag.length();
        return Kind.STRING;
    }

    private String dollarBody() {
        int tagLength = text.indexOf('$', start + 1) + 1 - start;
        return text.substring(start + tagLength, end - tagLength);
    }

    private Kind scanNumber() {
        char marker = at(start) == '0' ? lower(at(start + 1)) : ' ';
        radix = marker == 'x' ? 16 : marker == 'o' ? 8 : marker == 'b' ? 2 : 10;
        integer = 0;
        end = radix == 10 ? start : start + 2;
        scanDigits(radix != 10);
        if (radix != 10 && end == start + 2) {
            int stop = skipWord(end);
            String name = radix == 16 ? "hexadecimal" : radix == 8 ? "octal" : "binary";
            boolean bare = stop == end || (stop == end + 1 && at(end) == '_');
            throw error(bare ? "invalid " + name + " integer" : "trailing junk after numeric literal", stop);
        }
        Kind found = integer < 0 ? Kind.NUMERIC : integer > Integer.MAX_VALUE ? Kind.BIGINT : Kind.INTEGER;
        if (radix == 10 && at(end) == '.' && at(end + 1) != '.') {
            found = Kind.NUMERIC;
            end++;
            scanDigits(false);
        }
        if (radix == 10 && lower(at(end)) == 'e') {
            boolean signed = at(end + 1) == '+' || at(end + 1) == '-';
            int digits = end + (signed ? 2 : 1);
            if (Ascii.isDigit(at(digits))) {
                found = Kind.NUMERIC;
                end = digits;
                scanDigits(false);
            } else if (signed) {
                throw error("trailing junk after numeric literal", digits);
            }
        }
        refuseJunk("numeric literal");
        return found;
    }

    /** Takes digits with single underscores between them. The integer becomes -1 once it outgrows a long. */
    private void scanDigits(boolean leadingUnderscore) {
        boolean underscore = leadingUnderscore;
        while (true) {
            int i = underscore && at(end) == '_' ? end + 1 : end;
            int digit = Escapes.digit(at(i), radix);
            if (digit < 0) {
                return;
            }
            boolean fits = integer >= 0 && (integer < 1L << 58 || integer <= (Long.MAX_VALUE - digit) / radix);
            integer = fits ? integer * radix + digit : -1;
            end = i + 1;
            underscore = true;
        }
    }

    private String decimalText() {
        String digits = text.substring(radix == 10 ? start : start + 2, end).replace("_", "");
        if (radix == 10) {
            return digits;
        }
        if ((digits.length() - 1L) * Integer.numberOfTrailingZeros(radix) > MAX_NUMERIC_BITS) {
            throw new DatabaseException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value overflows numeric format")
                    .at(position());
        }
        return new BigInteger(digits, radix).toString();
    }

    private void refuseJunk(String what) {
        if (isWordStart(at(end))) {
            throw error("trailing junk after " + what, skipWord(end));
        }
    }

    private Kind scanOperator() {
        boolean standard = true;
        do {
            standard &= "~!@#^&|`?%".indexOf(at(end)) < 0;
            end++;
        } while (isOperatorChar(at(end)) && !text.startsWith("--", end) && !text.startsWith("/*", end));
        if (end - start > TokenStream.MAX_NAME_BYTES) {
            throw error("operator too long", end);
        }
        // So that a=-1 is a comparison, an operator of standard characters alone never ends in a sign.
        while (standard && end - start > 1 && (at(end - 1) == '+' || at(end - 1) == '-')) {
            end--;
        }
        return end - start == 2 && text.startsWith("=>", start) ? Kind.PUNCTUATION : Kind.OPERATOR;
    }

    /** Also steps past the bad token, for a caller that carries on. */
    private DatabaseException error(String problem, int stop) {
        end = stop;
        return new DatabaseException(
                        SqlState.SYNTAX_ERROR, problem + " at or near \"" + text.substring(start, stop) + '"')
                .at(position());
    }

    private char at(int index) {
        return index < length ? text.charAt(index) : 0;
    }

    private static char lower(char c) {
        return c >= 'A' && c <= 'Z' ? (char) (c + 32) : c;
    }

    private static boolean isWordStart(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80;
    }

    private static boolean isOperatorChar(char c) {
        return switch (c) {
            case '+', '-', '*', '/', '<', '>', '=', '~', '!', '@', '#', '^', '&', '|', '`', '?', '%' -> true;
            default -> false;
        };
    }
}
