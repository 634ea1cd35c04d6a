package gajah.sql.syntax;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Decodes the escapes of one E or U&amp; token. Escapes can spell any bytes, so the result is checked as UTF-8. */
final class Escapes {
    private final String body;
    private final int position;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private int index;
    private char highSurrogate;

    private Escapes(String body, int position) {
        this.body = body;
        this.position = position;
    }

    /** A bare quote in the body only marks where two parts of the string were joined. */
    static String decodeBackslashes(String body, int position) {
        Escapes escapes = new Escapes(body, position);
        while (escapes.index < body.length()) {
            int c = escapes.next();
            if (c == '\\') {
                escapes.backslash(escapes.next());
            } else if (c != '\'') {
                escapes.plain(c);
            }
        }
        return escapes.finish();
    }

    static String decodeUnicode(String body, char escape, int position) {
        Escapes escapes = new Escapes(body, position);
        while (escapes.index < body.length()) {
            int c = escapes.next();
            if (c != escape || escapes.accept(escape)) {
                escapes.plain(c);
            } else {
                escapes.unicode(
                        escapes.accept('+') ? 6 : 4,
                        SqlState.SYNTAX_ERROR,
                        "Unicode escapes must be \\XXXX or \\+XXXXXX.");
            }
        }
        return escapes.finish();
    }

    /** The value of an ASCII digit, or -1. */
    static int digit(char c, int radix) {
        int letter = c | 0x20;
        int value = c >= '0' && c <= '9' ? c - '0' : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : radix;
        return value < radix ? value : -1;
    }

    private void backslash(int c) {
        switch (c) {
            case 'b' -> plain('\b');
            case 'f' -> plain('\f');
            case 'n' -> plain('\n');
            case 'r' -> plain('\r');
            case 't' -> plain('\t');
            case 'v' -> plain(0x0b);
            case 'u', 'U' ->
                unicode(
                        c == 'u' ? 4 : 8,
                        SqlState.INVALID_ESCAPE_SEQUENCE,
                        "Unicode escapes must be \\uXXXX or \\UXXXXXXXX.");
            case 'x' -> {
                if (index < body.length() && digit(body.charAt(index), 16) >= 0) {
                    rawByte(16, 2);
                } else {
                    plain(c);
                }
            }
            case '0', '1', '2', '3', '4', '5', '6', '7' -> {
                index--;
                rawByte(8, 3);
            }
            default -> plain(c);
        }
    }

    private void rawByte(int radix, int maxDigits) {
        refuseOpenPair();
        bytes.write((int) number(radix, maxDigits));
    }

    private void unicode(int digits, SqlState malformed, String hint) {
        int from = index;
        long code = number(16, digits);
        if (index - from != digits) {
            throw new DatabaseException(malformed, "invalid Unicode escape")
                    .hint(hint)
                    .at(position);
        }
        if (code == 0 || code > Character.MAX_CODE_POINT) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "invalid Unicode escape value").at(position);
        }
        if (code >= Character.MIN_LOW_SURROGATE && code <= Character.MAX_LOW_SURROGATE) {
            if (highSurrogate == 0) {
                throw brokenPair();
            }
            int whole = Character.toCodePoint(highSurrogate, (char) code);
            highSurrogate = 0;
            plain(whole);
        } else if (code >= Character.MIN_HIGH_SURROGATE && code <= Character.MAX_HIGH_SURROGATE) {
            refuseOpenPair();
            highSurrogate = (char) code;
        } else {
            plain((int) code);
        }
    }

    private long number(int radix, int maxDigits) {
        int stop = Math.min(body.length(), index + maxDigits);
        long value = 0;
        while (index < stop && digit(body.charAt(index), radix) >= 0) {
            value = value * radix + digit(body.charAt(index++), radix);
        }
        return value;
    }

    private void plain(int codePoint) {
        refuseOpenPair();
        if (codePoint < 0x80) {
            bytes.write(codePoint);
        } else {
            bytes.writeBytes(Character.toString(codePoint).getBytes(StandardCharsets.UTF_8));
        }
    }

    private String finish() {
        refuseOpenPair();
        byte[] utf8 = bytes.toByteArray();
        ByteBuffer input = ByteBuffer.wrap(utf8);
        CharBuffer output = CharBuffer.allocate(utf8.length);
        if (StandardCharsets.UTF_8.newDecoder().decode(input, output, true).isError()) {
            int from = input.position();
            int announced = Integer.numberOfLeadingZeros(~(utf8[from] << 24));
            int to = Math.min(utf8.length, from + (announced > 4 ? 1 : announced));
            throw invalidBytes(HexFormat.ofDelimiter(" ").withPrefix("0x").formatHex(utf8, from, to));
        }
        String decoded = output.flip().toString();
        if (decoded.indexOf(0) >= 0) {
            throw invalidBytes("0x00");
        }
        return decoded;
    }

    private int next() {
        int c = body.codePointAt(index);
        index += Character.charCount(c);
        return c;
    }

    private boolean accept(char c) {
        boolean found = index < body.length() && body.charAt(index) == c;
        index += found ? 1 : 0;
        return found;
    }

    private void refuseOpenPair() {
        if (highSurrogate != 0) {
            throw brokenPair();
        }
    }

    private DatabaseException brokenPair() {
        return new DatabaseException(SqlState.SYNTAX_ERROR, "invalid Unicode surrogate pair").at(position);
    }

    private static DatabaseException invalidBytes(String shown) {
        return new DatabaseException(
                SqlState.CHARACTER_NOT_IN_REPERTOIRE, "invalid byte sequence for encoding \"UTF8\": " + shown);
    }
}
