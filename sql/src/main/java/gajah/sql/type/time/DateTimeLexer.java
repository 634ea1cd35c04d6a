package gajah.sql.type.time;

import gajah.sql.type.codec.Ascii;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts date, time and interval input into lower-case fields, whose shape hints at their meaning. */
final class DateTimeLexer {
    private static final int MAX_FIELDS = 25;
    private static final int MAX_CHARACTERS = 256;

    enum Shape {
        /** Digits, perhaps with one point. */
        NUMBER,
        /** Digits with colons. */
        TIME,
        /** Parts joined by punctuation: a date, or the name of a zone. */
        JOINED,
        /** A sign and then digits: a zone's offset, or an amount. */
        SIGNED,
        /** Letters, perhaps after a sign. */
        WORD
    }

    record Field(Shape shape, String text) {}

    private final String text;
    private int at;

    private DateTimeLexer(String text) {
        this.text = text;
    }

    /** Empty if the text cannot be cut into fields. */
    static List<Field> fields(String text) {
        DateTimeLexer lexer = new DateTimeLexer(Ascii.toLower(text));
        List<Field> fields = new ArrayList<>();
        int characters = 0;
        while (lexer.skipSeparators()) {
            Field field = lexer.field();
            if (field == null
                    || fields.size() == MAX_FIELDS
                    || characters + field.text().length() > MAX_CHARACTERS) {
                return List.of();
            }
            characters += field.text().length();
            fields.add(field);
        }
        return fields;
    }

    private boolean skipSeparators() {
        while (Ascii.isSpace(peek()) || (peek() > ' ' && peek() <= '~' && !isAlphanumeric(peek()) && !isAt("+-."))) {
            at++;
        }
        return at < text.length();
    }

    private @Nullable Field field() {
        int start = at;
        if (isAt("+-")) {
            return signed(text.charAt(at++));
        }
        Shape shape;
        if (Ascii.isDigit(peek())) {
            shape = numeric();
        } else if (Ascii.isLetter(peek())) {
            shape = word();
        } else if (peek() == '.') {
            at++;
            skipDigits("");
            shape = Shape.NUMBER;
        } else {
            return null;
        }
        return new Field(shape, text.substring(start, at));
    }

    private @Nullable Field signed(char sign) {
        while (Ascii.isSpace(peek())) {
            at++;
        }
        int start = at;
        boolean numeric = Ascii.isDigit(peek());
        if (numeric) {
            skipDigits(":.-");
        } else {
            skipLetters();
        }
        return at == start ? null : new Field(numeric ? Shape.SIGNED : Shape.WORD, sign + text.substring(start, at));
    }

    private Shape numeric() {
        skipDigits("");
        if (peek() == ':') {
            skipDigits(":.");
            return Shape.TIME;
        }
        if (!isAt("-/.")) {
            return Shape.NUMBER;
        }
        String separator = text.substring(at, ++at);
        if (!Ascii.isDigit(peek())) {
            skipAlphanumerics(separator);
            return Shape.JOINED;
        }
        skipDigits("");
        if (isAt(separator)) {
            skipDigits(separator);
            return Shape.JOINED;
        }
        return separator.equals(".") ? Shape.NUMBER : Shape.JOINED;
    }

    private Shape word() {
        int start = at;
        skipLetters();
        if (isAt("-/.")
                || ((peek() == '+' || Ascii.isDigit(peek())) && !DateTimeWords.isKeyword(text.substring(start, at)))) {
            skipAlphanumerics("+-/_.:");
            return Shape.JOINED;
        }
        return Shape.WORD;
    }

    private void skipDigits(String orThese) {
        while (Ascii.isDigit(peek()) || isAt(orThese)) {
            at++;
        }
    }

    private void skipLetters() {
        while (Ascii.isLetter(peek())) {
            at++;
        }
    }

    private void skipAlphanumerics(String orThese) {
        while (isAlphanumeric(peek()) || isAt(orThese)) {
            at++;
        }
    }

    private static boolean isAlphanumeric(int c) {
        return Ascii.isDigit(c) || Ascii.isLetter(c);
    }

    private boolean isAt(String anyOf) {
        return anyOf.indexOf(peek()) >= 0;
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : 0;
    }
}
