package gajah.sql.query;

import gajah.sql.catalog.Index;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An analyzed statement. */
public sealed interface QueryTree {
    int MAX_DEPTH = 1000;

    /** Takes how many queries lie within one another. */
    static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new DatabaseException(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded")
                    .detail("Queries may be nested " + MAX_DEPTH + " levels deep.");
        }
    }

    List<CommonTable> with();

    /** The select list or RETURNING. */
    List<Expr> targets();

    /** One for each target. */
    List<ResultColumn> columns();

    /**
     * Every query. VALUES and set operations are selects over a source of that kind.
     *
     * <p>When it is grouped, the targets, having, distinctOn and orderBy use this level's columns only inside
     * aggregates or inside expressions equal to one of groupBy. Columns that depend on a grouped primary key are in
     * groupBy too. Calls that return sets occur only in targets, groupBy, distinctOn and orderBy.
     *
     * @param from null for one row with no columns
     * @param grouped whether it has GROUP BY, HAVING or aggregates
     * @param groupingSets empty for plain grouping; or else each set, as positions in groupBy
     * @param distinctOn empty for no DISTINCT; the targets for a plain one. The leading keys of orderBy are among them
     *     until all of them are used up.
     * @param limit a bigint, as the offset is; a NULL value means none
     */
    record Select(
            int id,
            List<CommonTable> with,
            @Nullable Source from,
            @Nullable Expr where,
            boolean grouped,
            List<Expr> groupBy,
            List<List<Integer>> groupingSets,
            @Nullable Expr having,
            List<Expr> targets,
            List<ResultColumn> columns,
            List<Expr> distinctOn,
            List<SortKey> orderBy,
            @Nullable Expr offset,
            @Nullable Expr limit,
            boolean withTies,
            List<Source.RowLock> locks)
            implements QueryTree {
        /** A select with no grouping sets. */
        public Select(
                int id,
                List<CommonTable> with,
                @Nullable Source from,
                @Nullable Expr where,
                boolean grouped,
                List<Expr> groupBy,
                @Nullable Expr having,
                List<Expr> targets,
                List<ResultColumn> columns,
                List<Expr> distinctOn,
                List<SortKey> orderBy,
                @Nullable Expr offset,
                @Nullable Expr limit,
                boolean withTies,
                List<Source.RowLock> locks) {
            this(
                    id,
                    with,
                    from,
                    where,
                    grouped,
                    groupBy,
                    List.of(),
                    having,
                    targets,
                    columns,
                    distinctOn,
                    orderBy,
                    offset,
                    limit,
                    withTies,
                    locks);
        }

        /** A select with no clause but FROM. */
        public static Select of(int id, @Nullable Source from, List<Expr> targets, List<ResultColumn> columns) {
            return new Select(
                    id, List.of(), from, null, false, List.of(), null, targets, columns, List.of(), List.of(), null,
                    null, false, List.of());
        }

        public Select withTargets(List<Expr> newTargets, List<ResultColumn> newColumns) {
            Draft draft = new Draft(this);
            draft.targets = newTargets;
            draft.columns = newColumns;
            return draft.build();
        }

        public Select withFrom(@Nullable Source source) {
            Draft draft = new Draft(this);
            draft.from = source;
            return draft.build();
        }

        public Select withWhere(@Nullable Expr condition) {
            Draft draft = new Draft(this);
            draft.where = condition;
            return draft.build();
        }

        public Select withOrder(List<SortKey> keys) {
            return withOrder(keys, limit);
        }

        public Select withOrder(List<SortKey> keys, @Nullable Expr newLimit) {
            Draft draft = new Draft(this);
            draft.orderBy = keys;
            draft.limit = newLimit;
            return draft.build();
        }

        /** The components of a copy, while they change. */
        private static final class Draft {
            private final Select original;
            private @Nullable Source from;
            private @Nullable Expr where;
            private List<Expr> targets;
            private List<ResultColumn> columns;
            private List<SortKey> orderBy;
            private @Nullable Expr limit;

            Draft(Select original) {
                this.original = original;
                from = original.from;
                where = original.where;
                targets = original.targets;
                columns = original.columns;
                orderBy = original.orderBy;
                limit = original.limit;
            }

            Select build() {
                return new Select(
                        original.id,
                        original.with,
                        from,
                        where,
                        original.grouped,
                        original.groupBy,
                        original.groupingSets,
                        original.having,
                        targets,
                        columns,
                        original.distinctOn,
                        orderBy,
                        original.offset,
                        limit,
                        original.withTies,
                        original.locks);
            }
        }
    }

    /**
     * A change to a table. It returns rows if it has targets.
     *
     * <p>A new row passes through, in order: BEFORE triggers, {@code generated} (the generated columns, computed from
     * the new row), NOT NULL, {@code checks}, the write, and {@code viewChecks}. Those are the conditions of views WITH
     * CHECK OPTION, each named as its view; a row fails one unless it is true.
     */
    sealed interface Write extends QueryTree {
        Source.Stored table();
    }

    /**
     * The checks and targets read the new row as the columns of {@code table}.
     *
     * @param from null for a single row
     * @param row a value for every column of the table, dropped ones too, computed for each row of {@code from}
     */
    record Insert(
            List<CommonTable> with,
            Source.Stored table,
            @Nullable Source from,
            List<Expr> row,
            @Nullable OnConflict onConflict,
            List<Assignment> generated,
            List<Check> checks,
            List<Check> viewChecks,
            List<Expr> targets,
            List<ResultColumn> columns)
            implements Write {}

    /**
     * The columns of {@code table} are the old row, and those of the source id {@code newRow} the new one. Only checks
     * and targets read the new row.
     *
     * @param from the other sources, to be joined to the table
     */
    record Update(
            List<CommonTable> with,
            Source.Stored table,
            int newRow,
            @Nullable Source from,
            @Nullable Expr where,
            List<Assignment> assignments,
            List<Assignment> generated,
            List<Check> checks,
            List<Check> viewChecks,
            List<Expr> targets,
            List<ResultColumn> columns)
            implements Write {}

    record Delete(
            List<CommonTable> with,
            Source.Stored table,
            @Nullable Source from,
            @Nullable Expr where,
            List<Expr> targets,
            List<ResultColumn> columns)
            implements Write {}

    /**
     * DO NOTHING if there are no assignments. They and the condition read the row that is in the table as the source
     * {@code existing} and the proposed one as {@code excluded}. RETURNING reads {@code existing} too, as NULLs where
     * the row was inserted. The row that results is the insert's {@code table} in both cases.
     *
     * @param arbiters the unique indexes whose conflicts count; may be empty for DO NOTHING
     * @param any whether the clause names none, so that those count too that only a partition has
     * @param given set if they were inferred from keys: a condition on {@code existing}. Only those whose predicate it
     *     implies count, and one must.
     */
    record OnConflict(
            List<Index> arbiters,
            boolean any,
            @Nullable Expr given,
            int existing,
            int excluded,
            List<Assignment> assignments,
            @Nullable Expr where) {}

    /**
     * The columns of {@code table} are the old row and those of {@code newRow} the new one; RETURNING reads NULLs for
     * the one that an action lacks.
     *
     * @param action a source id whose one text column is INSERT, UPDATE or DELETE, for RETURNING
     * @param on joins {@code from} to the table
     * @param visible a condition on the table's rows, if it is changed through a view; the others take no part at all
     */
    record Merge(
            List<CommonTable> with,
            Source.Stored table,
            int newRow,
            int action,
            Source from,
            Expr on,
            @Nullable Expr visible,
            List<When> whens,
            List<Assignment> generated,
            List<Check> checks,
            List<Check> viewChecks,
            List<Expr> targets,
            List<ResultColumn> columns)
            implements Write {
        /** The assignments of an INSERT cover every column of the table, in order. */
        public record When(Match match, @Nullable Expr condition, Action action, List<Assignment> assignments) {}

        public enum Match {
            MATCHED,
            NOT_MATCHED_BY_TARGET,
            NOT_MATCHED_BY_SOURCE
        }

        public enum Action {
            INSERT,
            UPDATE,
            DELETE,
            NOTHING
        }
    }

    /** The value already has the column's type and length. */
    record Assignment(int column, Expr value) {}

    /** A CHECK constraint, which a row fails when the condition is false. NOT NULL is tested before any of them. */
    record Check(String name, Expr condition) {
        /** No name that a user gives can hold a NUL. */
        private static final String POLICY = "\0";

        /**
         * Names a test of row security for the rows that a statement inserts, or for those that it updates. Such a one
         * is listed among the view checks, but runs before the table's own checks and raises its own error.
         */
        public static String policyName(String change) {
            return POLICY + change;
        }

        public boolean isPolicy() {
            return name.startsWith(POLICY);
        }
    }
}
