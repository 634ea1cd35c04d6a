package gajah.sql.command.copy;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Names the likely cause when COPY refuses a line, where that is how a spreadsheet or an editor saved the file. */
final class CopyHints {
    private static final int MAX_EXAMINED_BYTES = 4096;

    private CopyHints() {}

    /** The line begins at {@code start}, and the data ends at {@code end}. */
    static DatabaseException explain(
            DatabaseException error, byte[] data, int start, int end, byte delimiter, boolean severalColumns) {
        String text = new String(data, start, Math.min(end - start, MAX_EXAMINED_BYTES), StandardCharsets.ISO_8859_1);
        String hint = hint(error, text.lines().findFirst().orElse(""), (char) delimiter, severalColumns);
        return hint == null || error.field(DatabaseException.Field.HINT) != null ? error : error.hint(hint);
    }

    /** The line has a character for each byte. */
    private static @Nullable String hint(DatabaseException error, String line, char delimiter, boolean severalColumns) {
        if (line.startsWith("\u00FF\u00FE") || line.startsWith("\u00FE\u00FF")) {
            return "The data is in UTF-16. Save it as UTF-8.";
        }
        if (line.startsWith("\u00EF\u00BB\u00BF")) {
            return "The data begins with a byte order mark. Save it as UTF-8 without one.";
        }
        if (error.is(SqlState.CHARACTER_NOT_IN_REPERTOIRE)) {
            return line.indexOf(0) >= 0
                    ? null
                    : "Name the data's encoding, as in ENCODING 'WIN1252', or save it as UTF-8.";
        }
        String message = String.valueOf(error.getMessage());
        if (message.endsWith(" found in data")) {
            return "Every line must end as the first does. A line break within a value must be quoted or escaped.";
        }
        if (line.isBlank() && line.indexOf(delimiter) < 0) {
            return "The line is blank, and COPY takes every line for a row.";
        }
        if (message.startsWith("extra data") && line.charAt(line.length() - 1) == delimiter) {
            return "The line ends in a delimiter, which begins another column.";
        }
        for (char other : ";\t,|".toCharArray()) {
            if (severalColumns && line.indexOf(other) >= 0 && line.indexOf(delimiter) < 0) {
                return "If the columns are separated by "
                        + (other == '\t'
                                ? "tabs, add DELIMITER E'\\t'."
                                : "\"" + other + "\", add DELIMITER '" + other + "'.");
            }
        }
        return null;
    }
}
