package gajah.sql.type;

import gajah.sql.type.JsonNode.Kind;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** Checks JSON text, and on request writes it as jsonb. Only then must its escapes stand for valid text. */
public final class JsonParser {
    static final String ESCAPE_LETTERS = "\"\\bfnrt/";
    static final String ESCAPED = "\"\\\b\f\n\r\t/";
    private static final int SHOWN_BYTES = 50;

    private final byte[] text;
    private final int start;
    private final int end;
    private final @Nullable JsonbWriter writer;
    private int at;

    private JsonParser(byte[] text, int start, int end, @Nullable JsonbWriter writer) {
        this.text = text;
        this.start = start;
        this.end = end;
        this.writer = writer;
        at = start;
    }

    public static void validate(byte[] text, int offset, int length) {
        new JsonParser(text, offset, offset + length, null).document();
    }

    public static byte[] toJsonb(byte[] text) {
        return toJsonb(text, 0, text.length);
    }

    static byte[] toJsonb(byte[] text, int offset, int length) {
        JsonbWriter writer = new JsonbWriter();
        new JsonParser(text, offset, offset + length, writer).document();
        return writer.toByteArray();
    }

    static byte[] unquote(byte[] text, int start, int end) {
        ByteSink out = new ByteSink(end - start);
        new JsonParser(text, start, end, null).string(out);
        return out.toByteArray();
    }

    private void document() {
        value(0);
        if (skipSpace() >= 0) {
            throw expected("the end of the input");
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
            default -> number();
        }
    }

    private void container(Kind kind, char closing, int depth) {
        JsonNode.checkDepth(depth);
        at++;
        int container = writer == null ? 0 : writer.begin(kind);
        if (!acceptToken(closing)) {
            do {
                if (kind == Kind.OBJECT) {
                    if (skipSpace() != '"') {
                        throw expected("a string as the key");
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
        for (int i = 0; i < word.length(); i++) {
            if (!accept(word.charAt(i))) {
                at -= i;
                throw expected("a JSON value");
            }
        }
        if (writer != null) {
            writer.add(value);
        }
    }

    private void number() {
        int first = at;
        accept('-');
        if (!accept('0')) {
            digits(at == first ? "a JSON value" : "a digit");
        }
        if (accept('.')) {
            digits("a digit");
        }
        if (accept('e') || accept('E')) {
            at += peek() == '+' || peek() == '-' ? 1 : 0;
            digits("a digit");
        }
        if (writer != null) {
            NumericType.store(NumericText.parse(text, first, at - first, Type.NO_TYPMOD), writer.scalar(Kind.NUMBER));
        }
    }

    private void digits(String what) {
        if (!Ascii.isDigit(peek())) {
            throw expected(what);
        }
        while (Ascii.isDigit(peek())) {
            at++;
        }
    }

    private void string(@Nullable ByteSink out) {
        at++;
        while (true) {
            int from = at;
            while (at < end && (text[at] & 0xFF) >= ' ' && text[at] != '"' && text[at] != '\\') {
                at++;
            }
            if (out != null) {
                out.put(text, from, at - from);
            }
            if (accept('"')) {
                return;
            }
            if (!accept('\\')) {
                throw expected(at < end ? "an escape for the control character" : "a closing quote");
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
            throw expected("an escape sequence");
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
                throw expected("four hexadecimal digits");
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
            throw expected("a high and a low surrogate together");
        }
        return Character.toString(Character.toCodePoint(unit, low));
    }

    static DatabaseException zeroEscape() {
        return new DatabaseException(SqlState.UNTRANSLATABLE_CHARACTER, "unsupported Unicode escape sequence")
                .detail("Text cannot hold the character \\u0000.");
    }

    private DatabaseException expected(String what) {
        String rest = Utf8.decode(text, at, Utf8.clip(text, at, end - at, SHOWN_BYTES));
        int line = 1;
        for (int i = start; i < at; i++) {
            line += text[i] == '\n' ? 1 : 0;
        }
        return new DatabaseException(SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type json")
                .detail("Expected " + what + " in line " + line + ", but "
                        + (at < end ? "found: " + rest : "the input ended."));
    }
}
