package gajah.sql.syntax;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.function.Consumer;

/**
 * With standard_conforming_strings off, a backslash escapes in plain strings too. They are made escape strings before
 * anything is parsed.
 */
public final class LegacyStrings {
    private LegacyStrings() {}

    /** Gives a warning for each string that it changes. What is malformed is left for the parser to report. */
    public static String rewrite(String text, Consumer<DatabaseException> warnings) {
        StringBuilder result = new StringBuilder();
        Lexer lexer = new Lexer();
        lexer.reset(text);
        lexer.escapeInPlainStrings();
        int copied = 0;
        for (Token.Kind kind = next(lexer); kind != Token.Kind.END; kind = next(lexer)) {
            if (kind == Token.Kind.UNICODE_STRING) {
                throw new DatabaseException(
                                SqlState.FEATURE_NOT_SUPPORTED, "unsafe use of string constant with Unicode escapes")
                        .at(lexer.position());
            }
            int backslash = kind == Token.Kind.STRING && text.charAt(lexer.start()) == '\''
                    ? text.substring(lexer.start(), lexer.end()).indexOf('\\')
                    : -1;
            if (backslash >= 0) {
                char escaped = text.charAt(lexer.start() + backslash + 1);
                warnings.accept(new DatabaseException(
                                SqlState.NONSTANDARD_USE_OF_ESCAPE_CHARACTER,
                                "nonstandard use of " + (escaped == '\\' || escaped == '\'' ? "\\" + escaped : "escape")
                                        + " in a string literal")
                        .at(lexer.position()));
                result.append(text, copied, lexer.start()).append(" E");
                copied = lexer.start();
            }
        }
        return result.append(text, copied, text.length()).toString();
    }

    private static Token.Kind next(Lexer lexer) {
        try {
            return lexer.advance();
        } catch (DatabaseException malformed) {
            return Token.Kind.END;
        }
    }
}
