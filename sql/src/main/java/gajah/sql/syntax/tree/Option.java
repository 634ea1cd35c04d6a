package gajah.sql.syntax.tree;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A named option of a utility statement or a storage parameter, whose meaning the command decides. Older keyword forms
 * arrive under the names of the parenthesised form. A namespace is part of the name, as in {@code toast.x}.
 *
 * @param value a word, string, number or {@code *}; null when there is none or it is a list
 * @param list the members of a parenthesised value
 */
public record Option(String name, @Nullable String value, List<String> list, int position) {
    public Option(String name, @Nullable String value, int position) {
        this(name, value, List.of(), position);
    }

    /** Reads the value as a switch, which is on when only its name is given. */
    public boolean asBoolean() {
        if (value == null && list.isEmpty()) {
            return true;
        }
        return switch (value == null ? "" : value.toLowerCase(Locale.ROOT)) {
            case "true", "on", "1" -> true;
            case "false", "off", "0" -> false;
            default -> throw new DatabaseException(SqlState.SYNTAX_ERROR, name + " requires a Boolean value");
        };
    }

    public String asString() {
        if (value == null) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, name + " requires a parameter");
        }
        return value;
    }
}
