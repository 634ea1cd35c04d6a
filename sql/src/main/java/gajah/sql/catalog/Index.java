package gajah.sql.catalog;

import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A B+tree over some of a table's columns, or over expressions of them.
 *
 * @param included the positions of the INCLUDE columns, which the tree does not hold
 * @param predicate which rows a partial index has
 *
 * @param statisticsTargets of its first columns, each -1 for the default
 * @param options the storage parameters, each as {@code name=value}
 */
public record Index(
        int oid,
        String name,
        long fileId,
        List<Key> keys,
        boolean unique,
        Purpose purpose,
        List<Integer> included,
        @Nullable StoredExpression predicate,
        boolean nullsNotDistinct,
        Deferral deferral,
        Method method,
        List<String> options,
        @Nullable Exclusion exclusion,
        State state,
        List<Integer> statisticsTargets) {
    /**
     * One key of the index.
     *
     * @param column a position in {@link Table#columns}, from 0; -1 for an expression
     * @param operatorClass as written, unless it is the type's default; all that are accepted order alike
     */
    public record Key(
            int column,
            boolean descending,
            boolean nullsFirst,
            @Nullable StoredExpression expression,
            @Nullable Type expressionType,
            @Nullable String operatorClass,
            int classOid) {
        /** With a built-in operator class, which has no OID here. */
        public Key(
                int column,
                boolean descending,
                boolean nullsFirst,
                @Nullable StoredExpression expression,
                @Nullable Type expressionType,
                @Nullable String operatorClass) {
            this(column, descending, nullsFirst, expression, expressionType, operatorClass, 0);
        }

        public Key(int column, boolean descending, boolean nullsFirst) {
            this(column, descending, nullsFirst, null, null, null);
        }

        public Type type(Table table) {
            // A column has a type here only to show a COLLATE clause that does not change its order.
            return expression == null || expressionType == null
                    ? table.columns().get(column).type()
                    : expressionType;
        }

        public Key withExpression(StoredExpression value, Type type) {
            return new Key(-1, descending, nullsFirst, value, type, operatorClass, classOid);
        }
    }

    /** The access method as it was declared. */
    public enum Method {
        BTREE,
        HASH,
        GIN,
        GIST,
        SPGIST,
        BRIN;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Only the commands with CONCURRENTLY, under way or failed, leave an index less than valid. */
    public enum State {
        /** It gets no entries, but updates of its columns already count as changes of a key. */
        UNUSED,
        /** Writers add their entries and check uniqueness, but it may lack older rows. */
        KEPT_UP,
        VALID
    }

    public enum Purpose {
        INDEX,
        UNIQUE_CONSTRAINT,
        PRIMARY_KEY,
        EXCLUSION
    }

    /**
     * What an exclusion constraint compares. The index has the keys that use equality first.
     *
     * @param method the access method as written
     * @param operators one for each of the index's keys
     * @param writtenOrder the places of the keys, in the order of the definition
     */
    public record Exclusion(String method, List<String> operators, List<Integer> writtenOrder) {}

    /**
     * An index takes three OIDs in a row: its own, its constraint's, and one for {@code pg_trigger} if that is
     * deferrable.
     */
    public static final int OIDS = 3;

    public Index {
        keys = List.copyOf(keys);
    }

    public Index(int oid, String name, long fileId, List<Key> keys, boolean unique, Purpose purpose) {
        this(
                oid,
                name,
                fileId,
                keys,
                unique,
                purpose,
                List.of(),
                null,
                false,
                Deferral.NOT_DEFERRABLE,
                Method.BTREE,
                List.of(),
                null,
                State.VALID,
                List.of());
    }

    public boolean isValid() {
        return state == State.VALID;
    }

    public Index withState(State newState) {
        return with(draft -> draft.state = newState);
    }

    /** Its entry in {@code pg_constraint}, unless its purpose is {@link Purpose#INDEX}. */
    public int constraintOid() {
        return oid + 1;
    }

    /**
     * Whether its tree holds terms that are derived from the keys, any number for a row, and so has no useful order.
     */
    public boolean isInverted() {
        return method != Method.BTREE && exclusion == null;
    }

    /** Whether it is a key WITHOUT OVERLAPS, which works as an exclusion constraint whose last column is the period. */
    public boolean isTemporal() {
        return exclusion != null && purpose != Purpose.EXCLUSION;
    }

    /** Whether it has an entry for every row, made of columns alone. */
    public boolean isPlain() {
        for (Key key : keys) {
            if (key.expression() != null) {
                return false;
            }
        }
        return predicate == null;
    }

    /** The places of the keys, in the order that they were written in. */
    public List<Integer> writtenOrder() {
        return exclusion != null
                ? exclusion.writtenOrder()
                : IntStream.range(0, keys.size()).boxed().toList();
    }

    /** Those of the keys, and the predicate. */
    public List<StoredExpression> expressions() {
        List<StoredExpression> expressions = new ArrayList<>();
        for (Key key : keys) {
            if (key.expression() != null) {
                expressions.add(key.expression());
            }
        }
        if (predicate != null) {
            expressions.add(predicate);
        }
        return expressions;
    }

    /** Whether a row's entry depends on the column, through a key or the predicate. */
    public boolean covers(int column) {
        for (Key key : keys) {
            if (key.column() == column
                    || (key.expression() != null && key.expression().columns().contains(column))) {
                return true;
            }
        }
        return predicate != null && predicate.columns().contains(column);
    }

    public Index withName(String newName) {
        return with(draft -> draft.name = newName);
    }

    public Index withOptions(List<String> newOptions) {
        return with(draft -> draft.options = newOptions);
    }

    public Index withFile(long newFileId) {
        return with(draft -> draft.fileId = newFileId);
    }

    public Index withKeys(List<Key> newKeys) {
        return with(draft -> draft.keys = newKeys);
    }

    public Index withPredicate(StoredExpression condition) {
        return with(draft -> draft.predicate = condition);
    }

    public Index withPurpose(Purpose newPurpose, Deferral newDeferral) {
        return with(draft -> {
            draft.purpose = newPurpose;
            draft.deferral = newDeferral;
        });
    }

    /** A copy with the changes. */
    public Index with(Consumer<Draft> changes) {
        Draft draft = new Draft(this);
        changes.accept(draft);
        return draft.build();
    }

    /** The components of a copy, while they change. */
    public static final class Draft {
        public int oid;
        public String name;
        public long fileId;
        public List<Key> keys;
        public boolean unique;
        public Purpose purpose;
        public List<Integer> included;
        public @Nullable StoredExpression predicate;
        public boolean nullsNotDistinct;
        public Deferral deferral;
        public Method method;
        public List<String> options;
        public @Nullable Exclusion exclusion;
        public State state;
        public List<Integer> statisticsTargets;

        private Draft(Index original) {
            oid = original.oid;
            name = original.name;
            fileId = original.fileId;
            keys = original.keys;
            unique = original.unique;
            purpose = original.purpose;
            included = original.included;
            predicate = original.predicate;
            nullsNotDistinct = original.nullsNotDistinct;
            deferral = original.deferral;
            method = original.method;
            options = original.options;
            exclusion = original.exclusion;
            state = original.state;
            statisticsTargets = original.statisticsTargets;
        }

        private Index build() {
            return new Index(
                    oid,
                    name,
                    fileId,
                    keys,
                    unique,
                    purpose,
                    included,
                    predicate,
                    nullsNotDistinct,
                    deferral,
                    method,
                    options,
                    exclusion,
                    state,
                    statisticsTargets);
        }
    }
}
