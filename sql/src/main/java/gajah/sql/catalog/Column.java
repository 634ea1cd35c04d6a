package gajah.sql.catalog;

import gajah.sql.type.EnumType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or view. A dropped one keeps its place and width, because stored rows still have it.
 *
 * @param defaultValue for an identity column the call of its sequence, and for a generated one its expression
 * @param missingValue in stored form: the value in rows written before the column was added
 * @param compression the method that was asked for, or ""; large values are compressed the same way whatever it is
 * @param options each as {@code name=value}
 * @param dimensions the pairs of brackets in its type as written, where there are several; only code generators read it
 * @param statisticsTarget -1 for the default
 */
@SuppressWarnings("ArrayRecordComponent") // never written, and columns are not compared
public record Column(
        String name,
        Type type,
        int typmod,
        @Nullable NotNull notNullConstraint,
        @Nullable StoredExpression defaultValue,
        Generation generation,
        byte @Nullable [] missingValue,
        Storage storage,
        String compression,
        List<String> options,
        int dimensions,
        int statisticsTarget,
        boolean dropped) {
    /** If it is not validated, older rows may break it. */
    public record NotNull(int oid, String name, boolean validated) {
        public NotNull(int oid, String name) {
            this(oid, name, true);
        }

        public NotNull withName(String newName) {
            return new NotNull(oid, newName, validated);
        }
    }

    /** Where the values come from, if not from the statement. */
    public enum Generation {
        NONE,
        IDENTITY_ALWAYS,
        IDENTITY_BY_DEFAULT,
        STORED,
        /** Computed when it is read. What a row holds in its place means nothing. */
        VIRTUAL
    }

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
            return type.category() == TypeCategory.NUMERIC ? MAIN : EXTENDED;
        }
    }

    /** A column with no constraint and no default. */
    public static Column of(String name, Type type, int typmod) {
        return new Column(
                name,
                type,
                typmod,
                null,
                null,
                Generation.NONE,
                null,
                Storage.defaultFor(type),
                "",
                List.of(),
                0,
                -1,
                false);
    }

    /** A built-in type whose values take the same room, so that what was dropped keeps no user's type alive. */
    public static Type remainsOf(Type type) {
        Type base = type.baseType();
        if (UserType.userOid(base) == 0) {
            return base;
        }
        return base instanceof EnumType ? Types.INT8 : Types.BYTEA;
    }

    public static String droppedName(int position) {
        return "........pg.dropped." + (position + 1) + "........";
    }

    /** Whether no row has a NULL here. */
    public boolean hasNoNulls() {
        return notNullConstraint != null && notNullConstraint.validated();
    }

    /** Whether a new row must not have a NULL here. */
    public boolean notNull() {
        return notNullConstraint != null;
    }

    public @Nullable String notNullName() {
        return notNullConstraint == null ? null : notNullConstraint.name();
    }

    public boolean isIdentity() {
        return generation == Generation.IDENTITY_ALWAYS || generation == Generation.IDENTITY_BY_DEFAULT;
    }

    /** Whether {@link #defaultValue} computes it from the row's other columns. */
    public boolean isGenerated() {
        return generation == Generation.STORED || generation == Generation.VIRTUAL;
    }

    public boolean isVirtual() {
        return generation == Generation.VIRTUAL;
    }

    /** Whether a write computes it: a virtual column only to see that it is not NULL. */
    public boolean isComputedOnWrite() {
        return generation == Generation.STORED || (isVirtual() && notNull());
    }

    /** The default as SQL with qualified names. */
    public @Nullable String defaultSql() {
        return defaultValue == null ? null : defaultValue.sql();
    }

    public Column withName(String newName) {
        return with(draft -> draft.name = newName);
    }

    public Column withType(Type newType, int newTypmod) {
        return with(draft -> {
            draft.type = newType;
            draft.typmod = newTypmod;
        });
    }

    public Column withNotNull(@Nullable NotNull constraint) {
        return with(draft -> draft.notNullConstraint = constraint);
    }

    public Column withDefault(@Nullable StoredExpression value) {
        return withGeneration(generation, value);
    }

    public Column withGeneration(Generation kind, @Nullable StoredExpression value) {
        return with(draft -> {
            draft.defaultValue = value;
            draft.generation = kind;
        });
    }

    public Column withMissingValue(byte @Nullable [] value) {
        return with(draft -> draft.missingValue = value);
    }

    public Column withStorage(Storage newStorage) {
        return with(draft -> draft.storage = newStorage);
    }

    public Column withStatisticsTarget(int target) {
        return with(draft -> draft.statisticsTarget = target);
    }

    /** The remains of this column once it is dropped from the position, counted from 0. */
    public Column asDropped(int position) {
        return of(droppedName(position), remainsOf(type), typmod).with(draft -> {
            draft.storage = storage;
            draft.dropped = true;
        });
    }

    /** A copy with the changes. */
    public Column with(Consumer<Draft> changes) {
        Draft draft = new Draft(this);
        changes.accept(draft);
        return draft.build();
    }

    /** The components of a copy, while they change. */
    public static final class Draft {
        public String name;
        public Type type;
        public int typmod;
        public @Nullable NotNull notNullConstraint;
        public @Nullable StoredExpression defaultValue;
        public Generation generation;
        public byte @Nullable [] missingValue;
        public Storage storage;
        public String compression;
        public List<String> options;
        public int dimensions;
        public int statisticsTarget;
        public boolean dropped;

        private Draft(Column original) {
            name = original.name;
            type = original.type;
            typmod = original.typmod;
            notNullConstraint = original.notNullConstraint;
            defaultValue = original.defaultValue;
            generation = original.generation;
            missingValue = original.missingValue;
            storage = original.storage;
            compression = original.compression;
            options = original.options;
            dimensions = original.dimensions;
            statisticsTarget = original.statisticsTarget;
            dropped = original.dropped;
        }

        private Column build() {
            return new Column(
                    name,
                    type,
                    typmod,
                    notNullConstraint,
                    defaultValue,
                    generation,
                    missingValue,
                    storage,
                    compression,
                    options,
                    dimensions,
                    statisticsTarget,
                    dropped);
        }
    }
}
