package gajah.sql.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An analyzed statement. */
public sealed interface QueryTree {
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
        /** A select with no clause but FROM. */
        public static Select of(int id, @Nullable Source from, List<Expr> targets, List<ResultColumn> columns) {
            return new Select(
                    id, List.of(), from, null, false, List.of(), null, targets, columns, List.of(), List.of(), null,
                    null, false, List.of());
        }

        public Select withTargets(List<Expr> newTargets, List<ResultColumn> newColumns) {
            return new Select(
                    id,
                    with,
                    from,
                    where,
                    grouped,
                    groupBy,
                    having,
                    newTargets,
                    newColumns,
                    distinctOn,
                    orderBy,
                    offset,
                    limit,
                    withTies,
                    locks);
        }

        public Select withOrder(List<SortKey> keys) {
            return new Select(
                    id,
                    with,
                    from,
                    where,
                    grouped,
                    groupBy,
                    having,
                    targets,
                    columns,
                    distinctOn,
                    keys,
                    offset,
                    limit,
                    withTies,
                    locks);
        }
    }

    /** INSERT, UPDATE or DELETE. It returns rows if it has targets. */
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
            List<Check> checks,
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
            List<Check> checks,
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

    /** The value already has the column's type and length. */
    record Assignment(int column, Expr value) {}

    /** A CHECK constraint, which a row fails when the condition is false. NOT NULL is tested before any of them. */
    record Check(String name, Expr condition) {}
}
