package gajah.sql.command.common;

import gajah.sql.type.NameType;
import gajah.sql.type.codec.Utf8;
import java.util.List;
import java.util.function.Predicate;

/** Makes up the names of indexes, constraints and sequences that a statement does not name. */
public final class DefaultNames {
    private DefaultNames() {}

    /** PostgreSQL's default name, {@code table_columns_label}: cut to fit, and numbered until one is accepted. */
    public static String choose(String table, List<String> columns, String label, Predicate<String> accepted) {
        byte[] first = Utf8.encode(table);
        byte[] second = Utf8.encode(String.join("_", columns));
        for (int attempt = 0; ; attempt++) {
            String ending = "_" + label + (attempt == 0 ? "" : Integer.toString(attempt));
            int room = NameType.MAX_BYTES - ending.length() - (columns.isEmpty() ? 0 : 1);
            int secondLength = Math.min(second.length, Math.max(room / 2, room - first.length));
            String name = clip(first, room - secondLength)
                    + (columns.isEmpty() ? "" : "_" + clip(second, secondLength))
                    + ending;
            if (accepted.test(name)) {
                return name;
            }
        }
    }

    /** {@code stem_number}, cut to fit. */
    public static String numbered(String stem, int number) {
        String ending = "_" + number;
        return clip(Utf8.encode(stem), NameType.MAX_BYTES - ending.length()) + ending;
    }

    private static String clip(byte[] text, int maxBytes) {
        return Utf8.decode(text, 0, Utf8.clip(text, 0, text.length, maxBytes));
    }
}
