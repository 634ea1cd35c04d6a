package gajah.sql.search;

import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;

/** The options of {@code ts_headline}. */
final class HeadlineOptions {
    /** A name, and a value that is bare or in either kind of quotes. */
    private static final Pattern OPTION = Pattern.compile(
            "[\\s,]*+\"?([^\\s=\"]++)\"?\\s*+=\\s*+(?:\"((?:[^\"]|\"\")*+)\"|'((?:[^']|'')*+)'|([^\\s,\"'][^\\s,]*+))[\\s,]*+");

    String start = "<b>";
    String stop = "</b>";
    String delimiter = " ... ";
    int maxWords = 35;
    int minWords = 15;
    int shortWord = 3;
    int maxFragments;
    boolean whole;

    HeadlineOptions(String text, Environment environment) {
        java.util.regex.Matcher option = OPTION.matcher(text);
        for (int at = 0; at < text.length() && !text.isBlank(); at = option.end()) {
            if (!option.region(at, text.length()).lookingAt()) {
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "invalid parameter list format: \"" + text + "\"");
            }
            set(
                    option.group(1),
                    option.group(2) != null
                            ? option.group(2).replace("\"\"", "\"")
                            : option.group(3) != null ? option.group(3).replace("''", "'") : option.group(4),
                    environment);
        }
        require(minWords < maxWords, "MinWords must be less than MaxWords");
        require(minWords > 0, "MinWords must be positive");
        require(shortWord >= 0, "ShortWord must be >= 0");
        require(maxFragments >= 0, "MaxFragments must be >= 0");
    }

    private void set(String name, String value, Environment environment) {
        IntSupplier number = () -> (int) (long) (Long) Types.INT4.parseBoxed(value, Type.NO_TYPMOD, environment);
        switch (Ascii.toLower(name)) {
            case "maxwords" -> maxWords = number.getAsInt();
            case "minwords" -> minWords = number.getAsInt();
            case "shortword" -> shortWord = number.getAsInt();
            case "maxfragments" -> maxFragments = number.getAsInt();
            case "startsel" -> start = value;
            case "stopsel" -> stop = value;
            case "fragmentdelimiter" -> delimiter = value;
            case "highlightall" ->
                whole = List.of("1", "on", "true", "t", "y", "yes").contains(Ascii.toLower(value));
            default -> throw DataErrors.invalidParameter("unrecognized headline parameter: \"" + name + "\"");
        }
    }

    private void require(boolean holds, String complaint) {
        if (!holds && !whole) {
            throw DataErrors.invalidParameter(complaint);
        }
    }
}
