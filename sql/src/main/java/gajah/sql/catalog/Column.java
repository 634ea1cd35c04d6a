package gajah.sql.catalog;

import gajah.sql.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * A table's column. A dropped one keeps its place and type, because stored rows still have it.
 *
 * @param notNullName the name of its NOT NULL constraint, if it has one
 * @param missingValue in stored form: the value in rows written before the column was added
 */
@SuppressWarnings("ArrayRecordComponent") // never written, and columns are not compared
public record Column(
        String name,
        Type type,
        int typmod,
        @Nullable String notNullName,
        @Nullable StoredExpression defaultValue,
        byte @Nullable [] missingValue,
        Storage storage,
        boolean dropped) {
    /** What may be done to a large value. */
    public enum Storage {
        PLAIN,
        MAIN,
        EXTERNAL,
        EXTENDED;

        public static Storage defaultFor(Type type) {
            if (type.storedLength() > 0) {
                return PLAIN;
            }
            return type.category() == 'N' ? MAIN : EXTENDED;
        }
    }

    /** A column with no constraint and no default. */
    public static Column of(String name, Type type, int typmod) {
        return new Column(name, type, typmod, null, null, null, Storage.defaultFor(type), false);
    }

    public boolean notNull() {
        return notNullName != null;
    }

    /** The default as SQL with qualified names. */
    public @Nullable String defaultSql() {
        return defaultValue == null ? null : defaultValue.sql();
    }

    public Column withName(String newName) {
        return new Column(newName, type, typmod, notNullName, defaultValue, missingValue, storage, dropped);
    }

    public Column withNotNull(@Nullable String constraintName) {
        return new Column(name, type, typmod, constraintName, defaultValue, missingValue, storage, dropped);
    }

    public Column withDefault(@Nullable StoredExpression value) {
        return new Column(name, type, typmod, notNullName, value, missingValue, storage, dropped);
    }

    public Column withMissingValue(byte @Nullable [] value) {
        return new Column(name, type, typmod, notNullName, defaultValue, value, storage, dropped);
    }

    public Column withStorage(Storage newStorage) {
        return new Column(name, type, typmod, notNullName, defaultValue, missingValue, newStorage, dropped);
    }

    /** The remains of this column once it is dropped from the position, counted from 0. */
    public Column asDropped(int position) {
        String placeholder = "........pg.dropped." + (position + 1) + "........";
        return new Column(placeholder, type, typmod, null, null, null, storage, true);
    }
}
