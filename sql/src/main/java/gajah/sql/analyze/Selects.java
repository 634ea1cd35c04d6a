package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.SelectItem;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.syntax.tree.WindowDefinition;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Analyzes one level of a query: a SELECT, a VALUES or a set operation, with the clauses on its whole result. */
final class Selects {
    private final Scope scope;
    private final Analysis analysis;
    private final Query query;
    private final TargetList targets;
    private final RowLocks locks;
    private final List<SortKey> orderBy = new ArrayList<>();
    private final GroupBy groupBy;
    private final List<Expr> distinctOn = new ArrayList<>();
    private @Nullable Source from;
    private @Nullable Expr where;
    private @Nullable Expr having;
    private boolean grouped;

    private Selects(Scope scope, Query query, List<Query.Locking> inherited) {
        this.scope = scope;
        this.query = query;
        analysis = scope.analysis;
        targets = new TargetList(scope);
        groupBy = new GroupBy(scope, targets);
        locks = new RowLocks(scope, query.locking(), inherited);
    }

    /**
     * @param scope a new one, for this level
     * @param inherited the locking clauses of an outer query that apply to this one
     */
    static QueryTree.Select analyze(Scope scope, Query query, List<Query.Locking> inherited) {
        return new Selects(scope, query, inherited).analyze(true);
    }

    /** Leaves literals and parameters in the select list untyped, for the caller to convert. */
    static QueryTree.Select analyzeUntyped(Scope scope, Query query) {
        return new Selects(scope, query, List.of()).analyze(false);
    }

    private QueryTree.Select analyze(boolean resolveUnknowns) {
        analysis.enter();
        // Planning takes time in the square of this depth, but a chain of unions is planned as one node.
        int levels =
                query.body() instanceof Query.SetOperation set && set.kind() == Query.SetOperation.Kind.UNION ? 0 : 1;
        analysis.queryDepth += levels;
        QueryTree.checkDepth(analysis.queryDepth);
        CommonTables.declare(scope, query.with());
        switch (query.body()) {
            case Query.Select select -> select(select);
            case Query.ValuesList values -> values(values);
            case Query.SetOperation operation -> setOperation(operation);
        }
        Expr offset = count(query.offset(), Clause.OFFSET);
        Expr limit = count(query.limit(), Clause.LIMIT);
        if (query.withTies()
                && query.limit() instanceof Expression.Literal literal
                && literal.kind() == Expression.Literal.Kind.NULL) {
            throw new DatabaseException(
                    SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE,
                    "row count cannot be null in FETCH FIRST ... WITH TIES clause");
        }
        if (resolveUnknowns) {
            targets.resolveUnknowns();
        }
        List<Expr> values = targets.values();
        if (grouped || scope.hasAggregates) {
            checkGrouping(values);
        }
        analysis.queryDepth -= levels;
        analysis.leave();
        return new QueryTree.Select(
                scope.id(),
                CommonTables.of(scope),
                scope.withWitnesses(from),
                where,
                grouped,
                groupBy.keys(),
                groupBy.sets(),
                having,
                values,
                targets.columns(),
                List.copyOf(distinctOn),
                List.copyOf(orderBy),
                offset,
                limit,
                query.withTies(),
                locks.finish());
    }

    private void select(Query.Select select) {

        from = new FromClause(scope, locks).analyze(select.from(), List.of());
        for (WindowDefinition window : select.windows()) {
            scope.windows().declare(window);
        }
        scope.subqueries = select.distinct() || !select.groupBy().isEmpty() ? new HashMap<>(0) : null;
        boolean unmatched = !select.distinct()
                && select.groupBy().isEmpty()
                && query.orderBy().isEmpty();
        for (SelectItem item : select.items()) {
            // What is computed for many rows compiles better with its constants in sight.
            boolean share = unmatched && (from == null || item.expression() instanceof Expression.FunctionCall);
            targets.add(item, Clause.SELECT_LIST, share);
        }
        where = scope.where(select.where());
        having = select.having() == null ? null : scope.condition(select.having(), Clause.HAVING, "HAVING");
        for (Expression item : select.groupBy()) {
            targets.separatesKeys |= item instanceof Expression.GroupingSet;
        }
        groupBy.analyze(select.groupBy(), select.groupDistinct());
        sort();
        grouped = !select.groupBy().isEmpty() || having != null;
        if (!select.distinctOn().isEmpty()) {
            distinctOn(select.distinctOn());
        } else if (select.distinct()) {
            distinct();
        }
        locks.refuseIf(select.distinct(), "DISTINCT clause");
        locks.refuseIf(!select.groupBy().isEmpty(), "GROUP BY clause");
        locks.refuseIf(having != null, "HAVING clause");
        locks.refuseIf(scope.hasAggregates, "aggregate functions");
        locks.refuseIf(scope.windows().areCalled(), "window functions");
        for (Expr target : analysis.sawSetCall ? targets.values() : List.<Expr>of()) {
            locks.refuseIf(Exprs.returnsSet(target), "set-returning functions in the target list");
        }
    }

    private void values(Query.ValuesList values) {
        RowLocks.refuseOnValues(query.locking());
        List<List<Expr>> rows = new ArrayList<>();
        for (List<Expression> row : values.rows()) {
            List<Expr> cells = new ArrayList<>();
            for (Expression cell : row) {
                cells.addAll(scope.expanded(cell, Clause.VALUES, false));
            }
            rows.add(cells);
            checkWidth(cells.size(), rows.getFirst().size(), row);
        }
        int width = rows.getFirst().size();
        List<ResultColumn> columns = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            List<Expr> cells = new ArrayList<>();
            for (List<Expr> row : rows) {
                cells.add(row.get(i));
            }
            cells = analysis.coercion.unify(cells, "VALUES");
            for (int row = 0; row < rows.size(); row++) {
                rows.get(row).set(i, cells.get(row));
            }
            columns.add(
                    new ResultColumn("column" + (i + 1), cells.getFirst().type(), Coercion.commonTypmod(cells), 0, 0));
        }
        rows.replaceAll(List::copyOf);
        selectAll(new Source.ValueRows(analysis.newId(), List.copyOf(rows), typesOf(columns)), "*VALUES*", columns);
    }

    static void checkWidth(int width, int wanted, List<Expression> row) {
        if (width != wanted) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "VALUES lists must all be the same length")
                    .at(Written.start(row.getFirst()));
        }
    }

    static List<Type> typesOf(List<ResultColumn> columns) {
        List<Type> types = new ArrayList<>();
        for (ResultColumn column : columns) {
            types.add(column.type());
        }
        return List.copyOf(types);
    }

    private void setOperation(Query.SetOperation operation) {
        locks.refuseIf(true, "UNION/INTERSECT/EXCEPT");
        Source.Combined combined = SetOperations.analyze(scope, operation);
        selectAll(combined, null, SetOperations.columns(combined));
        for (int i = 0; i < orderBy.size(); i++) {
            if (!targets.values().contains(orderBy.get(i).expr())) {
                throw new DatabaseException(
                                SqlState.FEATURE_NOT_SUPPORTED, "invalid UNION/INTERSECT/EXCEPT ORDER BY clause")
                        .detail("Only result column names can be used, not expressions or functions.")
                        .at(analysis.position(orderBy.get(i).expr()));
            }
        }
    }

    private void selectAll(Source.Leaf source, @Nullable String name, List<ResultColumn> columns) {
        from = source;
        Range range = scope.add(Range.of(scope, name, source.id(), columns));
        scope.visible = List.of(new Scope.Visible(range));
        for (Range.Field field : range.fields()) {
            targets.add(field.name(), field.value());
        }
        sort();
    }

    private void sort() {
        Set<Expr> seen = new HashSet<>();
        for (SortItem item : query.orderBy()) {
            SortKey key = Orderings.key(analysis, targets.item(item.expression(), Clause.ORDER_BY), item);
            if (query.orderBy().size() == 1 || seen.add(key.expr())) {
                orderBy.add(key);
            }
        }
    }

    private void addOnce(List<Expr> keys, Expr value) {
        Expr key = Orderings.groupable(analysis, value);
        if (!keys.contains(key)) {
            keys.add(key);
        }
    }

    private void distinct() {
        targets.resolveUnknowns();
        for (Expr value : targets.values()) {
            distinctOn.add(Orderings.groupable(analysis, value));
        }
        for (SortKey key : orderBy) {
            if (!distinctOn.contains(key.expr())) {
                throw new DatabaseException(
                                SqlState.INVALID_COLUMN_REFERENCE,
                                "for SELECT DISTINCT, ORDER BY expressions must appear in select list")
                        .at(analysis.position(key.expr()));
            }
        }
    }

    private void distinctOn(List<Expression> items) {
        for (Expression item : items) {
            addOnce(distinctOn, targets.item(item, Clause.DISTINCT_ON));
        }
        List<Expr> unsorted = new ArrayList<>(distinctOn);
        for (SortKey key : orderBy) {
            if (!unsorted.remove(key.expr()) && !unsorted.isEmpty()) {
                throw new DatabaseException(
                                SqlState.INVALID_COLUMN_REFERENCE,
                                "SELECT DISTINCT ON expressions must match initial ORDER BY expressions")
                        .at(analysis.position(unsorted.getFirst()));
            }
        }
    }

    private @Nullable Expr count(@Nullable Expression expression, Clause clause) {
        if (expression == null) {
            return null;
        }
        Expr count = analysis.coercion.require(scope.expression(expression, clause), Types.INT8, clause.label());
        scope.refuseColumns(count, clause.label());
        return count;
    }

    private void checkGrouping(List<Expr> values) {
        grouped = true;
        GroupingCheck check = new GroupingCheck(scope, groupBy);
        values.forEach(check::verify);
        for (SortKey key : orderBy) {
            check.verify(key.expr());
        }
        distinctOn.forEach(check::verify);
        scope.directArguments.forEach(check::verify);
        if (having != null) {
            check.verify(having);
        }
    }
}
