package gajah.sql.setting;

import gajah.storage.error.DatabaseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of character encodings. Text is always UTF-8 here, so only those that need no conversion work. */
public final class Encodings {
    private static final List<String> OTHER_FAMILIES = List.of(
            "LATIN",
            "ISO8859",
            "WIN",
            "EUC",
            "KOI8",
            "SJIS",
            "SHIFTJIS",
            "BIG5",
            "GBK",
            "GB18030",
            "UHC",
            "JOHAB",
            "MULE");

    private Encodings() {}

    /** "UTF8" or "SQL_ASCII"; null if there is no such encoding. Fails with 0A000 for PostgreSQL's others. */
    public static @Nullable String canonicalName(String name) {
        StringBuilder letters = new StringBuilder();
        for (int at = 0; at < name.length(); at++) {
            if (Character.isLetterOrDigit(name.charAt(at))) {
                letters.append(Character.toUpperCase(name.charAt(at)));
            }
        }
        String key = letters.toString();
        if (key.equals("UTF8") || key.equals("UNICODE")) {
            return "UTF8";
        }
        if (key.equals("SQLASCII")) {
            return "SQL_ASCII";
        }
        for (String family : OTHER_FAMILIES) {
            if (key.startsWith(family)) {
                throw DatabaseException.unsupported("conversion between " + name + " and UTF8");
            }
        }
        return null;
    }
}
