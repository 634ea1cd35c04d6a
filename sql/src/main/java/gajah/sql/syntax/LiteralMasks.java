package gajah.sql.syntax;

import gajah.storage.error.DatabaseException;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A statement's text without its values, for logs and statistics. */
public final class LiteralMasks {
    private LiteralMasks() {}

    /** Each literal becomes a parameter, numbered after those that the text has. */
    public static String asParameters(String text) {
        int[] highest = {0};
        replace(text, lexer -> null, highest);
        return replace(text, lexer -> "$" + ++highest[0], new int[1]);
    }

    /**
     * Whether the text may hold a password. That goes by the word alone, since the statement may be malformed or
     * inside a routine's body.
     */
    public static boolean mayHoldPassword(String text) {
        return text.toLowerCase(Locale.ROOT).contains("password");
    }

    /** For where other statements are shown with their values, even if they name a column "password". */
    public static String withoutRolePassword(String text) {
        boolean setsOne = mayHoldPassword(text) && hasWord(text, "create|alter") && hasWord(text, "role|user|group");
        return setsOne ? withoutPassword(text) : text;
    }

    private static boolean hasWord(String text, String alternatives) {
        return Pattern.compile("(?i)\\b(?:" + alternatives + ")\\b")
                .matcher(text)
                .find();
    }

    /** What cannot be read as tokens is left out. A null replacement keeps the literal. */
    private static String replace(String text, Function<Lexer, @Nullable String> replacement, int[] highestParameter) {
        Lexer lexer = new Lexer();
        lexer.reset(text);
        StringBuilder result = new StringBuilder();
        int copied = 0;
        try {
            for (Token.Kind kind = lexer.advance(); kind != Token.Kind.END; kind = lexer.advance()) {
                String other = switch (kind) {
                    case STRING, UNICODE_STRING, NATIONAL_STRING, BIT_STRING, INTEGER, BIGINT, NUMERIC ->
                        replacement.apply(lexer);
                    default -> null;
                };
                if (kind == Token.Kind.PARAMETER) {
                    highestParameter[0] = Math.max(highestParameter[0], Integer.parseInt(lexer.value()));
                }
                result.append(text, copied, other == null ? lexer.end() : lexer.start())
                        .append(other == null ? "" : other);
                copied = lexer.end();
            }
        } catch (DatabaseException malformed) {
            result.append(" ...");
        }
        return result.toString().strip();
    }

    /** Up to the word "password" it is as {@link #asParameters} has it; what follows that might be one, mistyped. */
    public static String withoutPassword(String text) {
        String masked = asParameters(text);
        Matcher word = Pattern.compile("password", Pattern.CASE_INSENSITIVE).matcher(masked);
        return word.find() ? masked.substring(0, word.end()) + " ..." : masked;
    }
}
