package gajah.sql.type.codec;

import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** Reads the literal of a row, range or other value that has punctuation between its parts. */
public final class TextReader {
    public static final int END = -1;

    private final byte[] text;
    private final int start;
    private final int end;
    private final String kind;
    private int at;

    /** The kind is the word for the literal in errors. */
    public TextReader(byte[] text, int offset, int length, String kind) {
        this.text = text;
        this.start = offset;
        this.end = offset + length;
        this.kind = kind;
        at = offset;
    }

    public int peek() {
        return at < end ? text[at] & 0xFF : END;
    }

    public boolean accept(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    /** Ignores case. */
    public boolean acceptWord(String word) {
        boolean found = word.length() <= end - at
                && Ascii.toLower(Utf8.decode(text, at, word.length())).equals(word);
        at += found ? word.length() : 0;
        return found;
    }

    public TextReader skipSpace() {
        while (Ascii.isSpace(peek())) {
            at++;
        }
        return this;
    }

    public void expect(char wanted, String detail) {
        if (!accept(wanted)) {
            throw malformed(detail);
        }
    }

    public void expectEnd(String detail) {
        if (skipSpace().peek() != END) {
            throw malformed(detail);
        }
    }

    /**
     * The text up to one of the delimiters, with its quotes and backslashes resolved; null if there is nothing at all.
     */
    public byte @Nullable [] item(String delimiters) {
        if (delimiters.indexOf(peek()) >= 0) {
            return null;
        }
        ByteSink item = new ByteSink();
        boolean quoted = false;
        while (quoted || delimiters.indexOf(peek()) < 0) {
            int c = next();
            if (c == '\\') {
                item.put(next());
            } else if (c != '"' || (quoted && accept('"'))) {
                item.put(c);
            } else {
                quoted = !quoted;
            }
        }
        return item.toByteArray();
    }

    public int next() {
        if (at == end) {
            throw malformed("Unexpected end of input.");
        }
        return text[at++];
    }

    private DatabaseException malformed(String detail) {
        return new DatabaseException(
                        SqlState.INVALID_TEXT_REPRESENTATION,
                        "malformed " + kind + " literal: \"" + Utf8.decode(text, start, end - start) + "\"")
                .detail(detail);
    }
}
