package gajah.sql.plpgsql;

import gajah.sql.syntax.TokenStream;
import org.jspecify.annotations.Nullable;

/** Numbers the places in a body that an error's context can name. */
final class Places {
    private final String source;
    private final TokenStream in;
    private final BodyBuilder builder;
    private int line = 1;
    private int linesCountedTo;

    Places(String source, TokenStream in, BodyBuilder builder) {
        this.source = source;
        this.in = in;
        this.builder = builder;
    }

    /** The line of the current token. */
    int line() {
        for (; linesCountedTo < in.peek().start(); linesCountedTo++) {
            line += source.charAt(linesCountedTo) == '\n' ? 1 : 0;
        }
        return line;
    }

    int at(String what) {
        return at(line(), what, null);
    }

    int at(int atLine, String what, @Nullable String statement) {
        return builder.place("line " + atLine + " at " + what, statement);
    }
}
