package gajah.sql.type.json;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode.Kind;
import gajah.sql.type.number.NumericForms;
import gajah.sql.type.number.NumericText;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Checks JSON text, and on request writes it as jsonb. Only then must its escapes stand for valid text. */
public final class JsonParser {
    static final String ESCAPE_LETTERS = "\"\\bfnrt/";
    static final String ESCAPED = "\"\\\b\f\n\r\t/";
    private static final int SHOWN_BYTES = 50;

    private final byte[] text;

    private final int end;
    private final @Nullable JsonbWriter writer;
    private int at;

    private JsonParser(byte[] text, int start, int end, @Nullable JsonbWriter writer) {
        this.text = text;

        this.end = end;
        this.writer = writer;
        at = start;
    }

    public static void validate(byte[] text, int offset, int length) {
        new JsonParser(text, offset, offset + length, null).document(0);
    }

    /** Fails unless each escape in the json value stands for valid text. */
    public static void checkEscapes(byte[] text) {
        JsonParser parser = new JsonParser(text, 0, text.length, null);
        while (parser.at < text.length) {
            if (text[parser.at++] == '\\') {
                parser.escape(new ByteSink(0));
            }
        }
    }

    public static byte[] toJsonb(byte[] text) {
        return toJsonb(text, 0, text.length);
    }

    public static byte[] toJsonb(byte[] text, int offset, int length) {
        JsonbWriter writer = new JsonbWriter(length);
        append(text, offset, length, 0, writer);
        return writer.toByteArray();
    }

    /** Writes the text as an item inside so many containers. */
    public static void append(byte[] text, int offset, int length, int depth, JsonbWriter writer) {
        new JsonParser(text, offset, offset + length, writer).document(depth);
    }

    static byte[] unquote(byte[] text, int start, int end) {
        if (JsonText.plainEnd(text, start + 1, end) == end - 1) {
            return HeapRoom.copyOfRange(text, start + 1, end - 1);
        }
        ByteSink out = new ByteSink(end - start);
        new JsonParser(text, start, end, null).string(out);
        return out.toByteArray();
    }

    private void document(int depth) {
        value(depth);
        if (skipSpace() >= 0) {
            throw expected("end of input");
        }
    }

    private int peek() {
        return at < end ? text[at] & 0xFF : -1;
    }

    private int skipSpace() {
        int c = peek();
        for (; c == ' ' || c == '\n' || c == '\r' || c == '\t'; c = peek()) {
            at++;
        }
        return c;
    }

    private boolean accept(int c) {
        boolean seen = peek() == c;
        at += seen ? 1 : 0;
        return seen;
    }

    private boolean acceptToken(int c) {
        return skipSpace() == c && accept(c);
    }

    private void value(int depth) {
        switch (skipSpace()) {
            case '{' -> container(Kind.OBJECT, '}', depth + 1);
            case '[' -> container(Kind.ARRAY, ']', depth + 1);
            case '"' -> string(writer == null ? null : writer.scalar(Kind.STRING));
            case 't' -> word("true", Jsonb.of(true));
            case 'f' -> word("false", Jsonb.of(false));
            case 'n' -> word("null", Jsonb.NULL);
            case ']', '}', ',', ':' -> throw expected("JSON value");
            default -> number();
        }
    }

    private void container(Kind kind, char closing, int depth) {
        JsonNode.checkDepth(depth);
        at++;
        int container = writer == null ? 0 : writer.begin(kind);
        if (!acceptToken(closing)) {
            int first = at;
            do {
                if (kind == Kind.OBJECT) {
                    if (skipSpace() != '"') {
                        throw expected(at == first ? "string or \"}\"" : "string");
                    }
                    value(depth);
                    if (!acceptToken(':')) {
                        throw expected("\":\"");
                    }
                }
                value(depth);
            } while (acceptToken(','));
            if (!acceptToken(closing)) {
                throw expected("\",\" or \"" + closing + "\"");
            }
        }
        if (writer != null) {
            writer.end(container);
        }
    }

    private void word(String word, Jsonb value) {
        int first = at;
        for (int i = 0; i < word.length(); i++) {
            if (!accept(word.charAt(i))) {
                throw invalidToken(first);
            }
        }
        if (isInWord(peek())) {
            throw invalidToken(first);
        }
        if (writer != null) {
            writer.add(value);
        }
    }

    private void number() {
        int first = at;
        accept('-');
        if (!accept('0')) {
            digits(first);
        }
        if (accept('.')) {
            digits(first);
        }
        if (accept('e') || accept('E')) {
            at += peek() == '+' || peek() == '-' ? 1 : 0;
            digits(first);
        }
        if (isInWord(peek())) {
            throw invalidToken(first);
        }
        if (writer != null) {
            NumericForms.store(NumericText.parse(text, first, at - first), writer.scalar(Kind.NUMBER));
        }
    }

    private void digits(int first) {
        if (!Ascii.isDigit(peek())) {
            throw invalidToken(first);
        }
        while (Ascii.isDigit(peek())) {
            at++;
        }
    }

    private void string(@Nullable ByteSink out) {
        int first = at++;
        while (true) {
            int from = at;
            at = JsonText.plainEnd(text, at, end);
            if (out != null) {
                out.put(text, from, at - from);
            }
            if (accept('"')) {
                return;
            }
            if (!accept('\\')) {
                throw at < end
                        ? invalid(
                                "Character with value 0x" + HexFormat.of().toHexDigits(text[at]) + " must be escaped.")
                        : invalidToken(first);
            }
            escape(out);
        }
    }

    private void escape(@Nullable ByteSink out) {
        if (accept('u')) {
            char unit = codeUnit();
            if (out != null) {
                out.putUtf8(character(unit));
            }
            return;
        }
        int named = ESCAPE_LETTERS.indexOf(peek());
        if (named < 0) {
            throw invalid("Escape sequence \"\\" + Utf8.decode(text, at, at < end ? Utf8.sequenceLength(text[at]) : 0)
                    + "\" is invalid.");
        }
        at++;
        if (out != null) {
            out.put(ESCAPED.charAt(named));
        }
    }

    private char codeUnit() {
        int unit = 0;
        for (int i = 0; i < 4; i++, at++) {
            if (Ascii.digit(peek(), 16) < 0) {
                throw invalid("\"\\u\" must be followed by four hexadecimal digits.");
            }
            unit = unit << 4 | Ascii.digit(peek(), 16);
        }
        return (char) unit;
    }

    private String character(char unit) {
        if (unit == 0) {
            throw zeroEscape();
        }
        if (!Character.isSurrogate(unit)) {
            return String.valueOf(unit);
        }
        char low = accept('\\') && accept('u') ? codeUnit() : 0;
        if (!Character.isSurrogatePair(unit, low)) {
            throw invalid("Unicode low surrogate must follow a high surrogate.");
        }
        return Character.toString(Character.toCodePoint(unit, low));
    }

    static DatabaseException zeroEscape() {
        return new DatabaseException(SqlState.UNTRANSLATABLE_CHARACTER, "unsupported Unicode escape sequence")
                .detail("\\u0000 cannot be converted to text.");
    }

    /** For a token that is well formed, but not in its place. Any other is reported as invalid. */
    private DatabaseException expected(String what) {
        if (skipSpace() < 0) {
            return invalid("The input string ended unexpectedly.");
        }
        int first = at;
        if ("{}[],:".indexOf(peek()) >= 0) {
            at++;
        } else {
            JsonParser scalar = new JsonParser(text, at, end, null);
            scalar.value(0);
            at = scalar.at;
        }
        return invalid("Expected " + what + ", but found \"" + shown(first) + "\".");
    }

    private static boolean isInWord(int c) {
        return c >= 0x80 || c == '_' || Ascii.isDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    }

    private String shown(int first) {
        return Utf8.decode(text, first, Utf8.clip(text, first, at - first, SHOWN_BYTES));
    }

    /** The token runs on to the end of the word that the parser is in. */
    private DatabaseException invalidToken(int first) {
        if (at == first && at < end && !isInWord(peek())) {
            at++;
        } else {
            while (isInWord(peek())) {
                at++;
            }
        }
        return invalid(
                at == first ? "The input string ended unexpectedly." : "Token \"" + shown(first) + "\" is invalid.");
    }

    private static DatabaseException invalid(String detail) {
        return new DatabaseException(SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type json")
                .detail(detail);
    }
}
