package gajah.sql.query;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The one place that knows where each node keeps its expressions. */
class ChildMapper {
    private final UnaryOperator<Expr> mapper;
    private boolean changed;

    ChildMapper(UnaryOperator<Expr> mapper) {
        this.mapper = mapper;
    }

    Expr map(Expr expr) {
        Expr mapped = mapper.apply(expr);
        changed |= mapped != expr;
        return mapped;
    }

    final Expr children(Expr expr) {
        Expr rebuilt = switch (expr) {
            case Expr.Constant e -> e;
            case Expr.Parameter e -> e;
            case Expr.ColumnRef e -> e;
            case Expr.Bound e -> e;
            case Expr.Call e -> new Expr.Call(e.routine(), all(e.arguments()), e.type(), e.typmod(), e.form());
            case Expr.Relabel e -> new Expr.Relabel(map(e.operand()), e.type(), e.typmod());
            case Expr.TextCast e -> new Expr.TextCast(map(e.operand()), e.type());
            case Expr.And e -> new Expr.And(all(e.operands()), e.type());
            case Expr.Or e -> new Expr.Or(all(e.operands()), e.type());
            case Expr.Not e -> new Expr.Not(map(e.operand()), e.type());
            case Expr.Test e -> new Expr.Test(map(e.operand()), e.outcome(), e.negated(), e.type());
            case Expr.Case e ->
                new Expr.Case(
                        each(e.branches(), when -> new Expr.Case.When(map(when.condition()), map(when.result()))),
                        map(e.otherwise()),
                        e.type(),
                        e.typmod());
            case Expr.Coalesce e -> new Expr.Coalesce(all(e.operands()), e.type(), e.typmod());
            case Expr.Extreme e -> new Expr.Extreme(e.greatest(), all(e.operands()), e.type());
            case Expr.Let e -> new Expr.Let(e.id(), map(e.value()), map(e.body()), e.origin());
            case Expr.ArrayOf e -> new Expr.ArrayOf(all(e.elements()), e.type());
            case Expr.ArrayMap e ->
                new Expr.ArrayMap(e.id(), map(e.array()), map(e.conversion()), e.type(), e.typmod());
            case Expr.ArrayTest e -> new Expr.ArrayTest(e.id(), map(e.array()), map(e.test()), e.all(), e.type());
            case Expr.Aggregate e ->
                new Expr.Aggregate(
                        e.owner(),
                        e.routine(),
                        all(e.arguments()),
                        e.distinct(),
                        keys(e.orderBy()),
                        optional(e.filter()),
                        e.type());
            case Expr.WindowCall e ->
                new Expr.WindowCall(
                        e.routine(), all(e.arguments()), optional(e.filter()), window(e.window()), e.type());
            case Expr.Grouping e -> new Expr.Grouping(e.owner(), all(e.arguments()), e.type());
            case Expr.Subquery e -> new Expr.Subquery(e.kind(), select(e.query()), e.type(), e.typmod());
            case Expr.Quantified e ->
                new Expr.Quantified((Source.Derived) source(e.rows()), map(e.test()), e.all(), e.type());
        };
        return changed ? rebuilt : expr;
    }

    final QueryTree query(QueryTree query) {
        return switch (query) {
            case QueryTree.Select q -> select(q);
            case QueryTree.Insert q ->
                new QueryTree.Insert(
                        with(q),
                        target(q.table()),
                        from(q.from()),
                        all(q.row()),
                        onConflict(q.onConflict()),
                        assignments(q.generated()),
                        checks(q.checks()),
                        checks(q.viewChecks()),
                        all(q.targets()),
                        q.columns());
            case QueryTree.Update q ->
                new QueryTree.Update(
                        with(q),
                        target(q.table()),
                        q.newRow(),
                        from(q.from()),
                        optional(q.where()),
                        assignments(q.assignments()),
                        assignments(q.generated()),
                        checks(q.checks()),
                        checks(q.viewChecks()),
                        all(q.targets()),
                        q.columns());
            case QueryTree.Merge q ->
                new QueryTree.Merge(
                        with(q),
                        target(q.table()),
                        q.newRow(),
                        q.action(),
                        source(q.from()),
                        map(q.on()),
                        optional(q.visible()),
                        each(
                                q.whens(),
                                when -> new QueryTree.Merge.When(
                                        when.match(),
                                        optional(when.condition()),
                                        when.action(),
                                        assignments(when.assignments()))),
                        assignments(q.generated()),
                        checks(q.checks()),
                        checks(q.viewChecks()),
                        all(q.targets()),
                        q.columns());
            case QueryTree.Delete q ->
                new QueryTree.Delete(
                        with(q), target(q.table()), from(q.from()), optional(q.where()), all(q.targets()), q.columns());
        };
    }

    final QueryTree.Select select(QueryTree.Select q) {
        return new QueryTree.Select(
                q.id(),
                with(q),
                from(q.from()),
                optional(q.where()),
                q.grouped(),
                all(q.groupBy()),
                q.groupingSets(),
                optional(q.having()),
                all(q.targets()),
                q.columns(),
                all(q.distinctOn()),
                keys(q.orderBy()),
                optional(q.offset()),
                optional(q.limit()),
                q.withTies(),
                q.locks());
    }

    Source source(Source source) {
        return switch (source) {
            case Source.Stored s -> s;
            case Source.SuppliedRows s -> s;
            case Source.CommonScan s -> s;
            case Source.WorkTable s -> s;
            case Source.Derived s -> new Source.Derived(s.id(), select(s.query()));
            case Source.FunctionRows s -> new Source.FunctionRows(s.id(), map(s.call()), s.types(), s.ordinality());
            case Source.ValueRows s -> new Source.ValueRows(s.id(), each(s.rows(), this::all), s.types());
            case Source.Combined s ->
                new Source.Combined(s.id(), s.kind(), s.all(), select(s.left()), select(s.right()));
            case Source.Join s ->
                new Source.Join(s.kind(), source(s.left()), source(s.right()), optional(s.condition()));
        };
    }

    private Source.Stored target(Source.Stored table) {
        Source.Instead instead = table.instead();
        return instead == null
                ? table
                : new Source.Stored(
                        table.id(),
                        table.table(),
                        table.alias(),
                        new Source.Instead(instead.view(), select(instead.rows())));
    }

    private List<CommonTable> with(QueryTree query) {
        return each(query.with(), table -> {
            QueryTree.Select term = table.recursiveTerm();
            return new CommonTable(
                    table.id(),
                    table.name(),
                    query(table.query()),
                    term == null ? null : select(term),
                    table.unionAll(),
                    table.inline());
        });
    }

    private Window window(Window window) {
        return new Window(
                all(window.partitionBy()),
                keys(window.orderBy()),
                window.unit(),
                bound(window.start()),
                bound(window.end()),
                window.exclusion());
    }

    private Window.Bound bound(Window.Bound bound) {
        return new Window.Bound(bound.side(), optional(bound.offset()));
    }

    private QueryTree.@Nullable OnConflict onConflict(QueryTree.@Nullable OnConflict clause) {
        return clause == null
                ? null
                : new QueryTree.OnConflict(
                        clause.arbiters(),
                        clause.any(),
                        optional(clause.given()),
                        clause.existing(),
                        clause.excluded(),
                        assignments(clause.assignments()),
                        optional(clause.where()));
    }

    private List<QueryTree.Assignment> assignments(List<QueryTree.Assignment> assignments) {
        return each(assignments, set -> new QueryTree.Assignment(set.column(), map(set.value())));
    }

    private List<QueryTree.Check> checks(List<QueryTree.Check> checks) {
        return each(checks, check -> new QueryTree.Check(check.name(), map(check.condition())));
    }

    private List<SortKey> keys(List<SortKey> keys) {
        return each(keys, key -> new SortKey(map(key.expr()), key.descending(), key.nullsFirst()));
    }

    private @Nullable Source from(@Nullable Source source) {
        return source == null ? null : source(source);
    }

    private @Nullable Expr optional(@Nullable Expr expr) {
        return expr == null ? null : map(expr);
    }

    private List<Expr> all(List<Expr> exprs) {
        if (exprs.isEmpty()) {
            return exprs;
        }
        Expr[] mapped = new Expr[exprs.size()];
        for (int i = 0; i < mapped.length; i++) {
            mapped[i] = map(exprs.get(i));
        }
        return List.of(mapped);
    }

    private static <T> List<T> each(List<T> items, UnaryOperator<T> change) {
        List<T> mapped = new ArrayList<>(items.size());
        for (T item : items) {
            mapped.add(change.apply(item));
        }
        return List.copyOf(mapped);
    }
}
