package gajah.sql.catalog;

import gajah.sql.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * A table's column. A dropped one keeps its place and type, because stored rows still have it.
 *
 * @param defaultSql the default as SQL with qualified names
 * @param missingValue in stored form: the value in rows written before the column was added
 */
public record Column(
        String name,
        Type type,
        int typmod,
        boolean notNull,
        @Nullable String defaultSql,
        byte @Nullable [] missingValue,
        Storage storage,
        boolean dropped) {
    /** What may be done to a large value. */
    public enum Storage {
        PLAIN,
        MAIN,
        EXTERNAL,
        EXTENDED
    }
}
