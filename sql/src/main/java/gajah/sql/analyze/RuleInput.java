package gajah.sql.analyze;

import gajah.sql.query.CommonTable;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a rule's action is run for: those of the statement that set it off.
 *
 * @param table the changed relation, which is joined only if something reads it; null for an INSERT
 * @param condition the statement's and the rule's
 */
record RuleInput(
        List<CommonTable> with,
        Source.@Nullable Leaf table,
        @Nullable Source from,
        @Nullable Expr condition) {
    /** The action, run once for all these rows. */
    QueryTree joinTo(Analysis analysis, QueryTree action) {
        List<CommonTable> tables =
                Stream.concat(with.stream(), action.with().stream()).toList();
        Source rows = filtered(analysis, join(isTableRead(action) ? table : null, from), condition);
        return switch (action) {
            case QueryTree.Select select -> {
                Source.Derived each = new Source.Derived(analysis.newId(), select);
                yield new QueryTree.Select(
                        analysis.newId(),
                        with,
                        join(rows, each),
                        null,
                        false,
                        List.of(),
                        null,
                        Subqueries.columnsOf(each),
                        select.columns(),
                        List.of(),
                        List.of(),
                        null,
                        null,
                        false,
                        List.of());
            }
            case QueryTree.Write write ->
                copy(write, tables, join(rows, from(write)), write.targets(), write.columns());
        };
    }

    private boolean isTableRead(QueryTree action) {
        List<Expr> all = new ArrayList<>(condition == null ? List.of() : List.of(condition));
        Exprs.forEachExpression(action, all::add);
        return table != null && all.stream().anyMatch(expr -> AnalyzedRule.reads(expr, table.id()));
    }

    private static @Nullable Source join(@Nullable Source left, @Nullable Source right) {
        return left == null ? right : right == null ? left : new Source.Join(Source.Join.Kind.INNER, left, right, null);
    }

    static @Nullable Source filtered(Analysis analysis, @Nullable Source rows, @Nullable Expr condition) {
        return condition == null
                ? rows
                : new Source.Join(
                        Source.Join.Kind.INNER, rows == null ? oneRow(analysis) : rows, oneRow(analysis), condition);
    }

    private static Source oneRow(Analysis analysis) {
        return new Source.Derived(analysis.newId(), Subqueries.selectOne(analysis, null, Literals.bool(true)));
    }

    static @Nullable Source from(QueryTree.Write write) {
        return switch (write) {
            case QueryTree.Insert insert -> insert.from();
            case QueryTree.Update update -> update.from();
            case QueryTree.Delete delete -> delete.from();
            case QueryTree.Merge merge -> merge.from();
        };
    }

    static QueryTree.Write copy(
            QueryTree.Write write,
            List<CommonTable> with,
            @Nullable Source from,
            List<Expr> targets,
            List<ResultColumn> columns) {
        return switch (write) {
            case QueryTree.Insert q ->
                new QueryTree.Insert(
                        with,
                        q.table(),
                        from,
                        q.row(),
                        q.onConflict(),
                        q.generated(),
                        q.checks(),
                        q.viewChecks(),
                        targets,
                        columns);
            case QueryTree.Update q ->
                new QueryTree.Update(
                        with,
                        q.table(),
                        q.newRow(),
                        from,
                        q.where(),
                        q.assignments(),
                        q.generated(),
                        q.checks(),
                        q.viewChecks(),
                        targets,
                        columns);
            case QueryTree.Delete q -> new QueryTree.Delete(with, q.table(), from, q.where(), targets, columns);
            case QueryTree.Merge q -> throw new AssertionError("MERGE has no rules");
        };
    }
}
