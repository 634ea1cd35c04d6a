package gajah.sql.plan;

import gajah.sql.query.Barrier;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.RowAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans a source with the conditions on it alone, which go inside a subquery where that keeps its meaning. */
final class SourcePlanner {
    private static final double DEFAULT_SET_ROWS = 1000;

    private SourcePlanner() {}

    static Node plan(Planning planning, Source.Leaf source, List<Expr> conditions) {
        List<Expr> movable = new ArrayList<>();
        List<Expr> fixed = new ArrayList<>();
        boolean hides = Barriers.any(conditions);
        for (Expr condition : conditions) {
            (Expressions.isMovable(condition) && (!hides || Barriers.isLeakproof(condition)) ? movable : fixed)
                    .add(condition);
        }
        return switch (source) {
            case Source.Stored table -> {
                Source.Instead view = table.instead();
                if (view == null) {
                    yield TableAccess.of(planning, table, conditions).cheapest();
                }
                // A write tells by the address whether an outer join found a row.
                Expr someAddress = new Expr.Constant(Types.TID, Type.NO_TYPMOD, RowAddress.NONE);
                Node rows = subquery(planning, table.id(), view.rows(), movable);
                yield filter(
                        planning,
                        source,
                        Costs.project(rows, List.of(new Output(SystemColumn.address(table.id()), someAddress))),
                        fixed);
            }
            case Source.Derived derived ->
                filter(planning, source, subquery(planning, derived.id(), derived.query(), movable), fixed);
            case Source.Combined combined -> filter(planning, source, combined(planning, combined, movable), fixed);
            case Source.FunctionRows function -> filter(planning, source, function(planning, function), conditions);
            case Source.ValueRows values -> {
                Source.ValueRows folded = (Source.ValueRows) Exprs.mapExpressions(values, planning.folder::fold);
                Node scan = new Node.ValuesScan(folded, Costs.scan(values.rows().size(), values.types()));
                yield filter(planning, source, scan, conditions);
            }
            case Source.SuppliedRows supplied -> {
                Node scan = new Node.SuppliedScan(supplied, Costs.scan(DEFAULT_SET_ROWS, supplied.types()));
                yield filter(planning, source, scan, conditions);
            }
            case Source.CommonScan scan -> filter(planning, source, planning.commonTables.scan(scan), conditions);
            case Source.WorkTable scan -> filter(planning, source, planning.commonTables.scan(scan), conditions);
        };
    }

    private static Node filter(Planning planning, Source.Leaf source, Node node, List<Expr> conditions) {
        planning.noteRows(source.id(), node.estimate().rows());
        return Costs.filter(node, conditions, planning.selectivity.of(conditions, id -> id == source.id()));
    }

    private static Node function(Planning planning, Source.FunctionRows function) {
        Expr call = planning.folder.fold(function.call());
        if (Exprs.contains(call, node -> node != call && Exprs.returnsSet(node)) && !Expressions.hasSubquery(call)) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "set-returning functions must appear at top level of FROM");
        }
        Node scan = new Node.FunctionScan(
                new Source.FunctionRows(function.id(), call, function.types(), function.ordinality()),
                Costs.scan(setRows(planning, call), function.types()));
        // It is called again only if its arguments change.
        return planning.correlatedDepth > 0 && planning.sources(call).isEmpty() ? Costs.materialize(scan) : scan;
    }

    /** How many rows a call is likely to return. */
    static double setRows(Planning planning, Expr expr) {
        if (!(expr instanceof Expr.Call call) || !call.routine().returnsSet()) {
            return 1;
        }
        List<Expr> arguments = call.arguments();
        if (call.routine() instanceof BuiltinRoutine builtin) {
            if (builtin.name().equals("unnest")) {
                return planning.selectivity.listLength(arguments.getFirst());
            }
            if (builtin.name().equals("generate_series")
                    && (call.type() == Types.INT4 || call.type() == Types.INT8)
                    && planning.likelyValue(arguments.get(0)) instanceof Long first
                    && planning.likelyValue(arguments.get(1)) instanceof Long last) {
                double step = arguments.size() > 2 && planning.likelyValue(arguments.get(2)) instanceof Long given
                        ? given.doubleValue()
                        : 1;
                return step == 0 ? 1 : Math.max(1, (last.doubleValue() - first.doubleValue()) / step + 1);
            }
        }
        return DEFAULT_SET_ROWS;
    }

    private static Node subquery(Planning planning, int source, QueryTree.Select secured, List<Expr> conditions) {
        return subquery(planning, source, secured, conditions, Double.MAX_VALUE);
    }

    private static Node subquery(
            Planning planning, int source, QueryTree.Select secured, List<Expr> conditions, double likelyRows) {
        Barrier barrier = Barrier.of(secured.where());
        QueryTree.Select query = barrier == null ? secured : secured.withWhere(barrier.condition());
        Map<Integer, List<Expr>> targets = Map.of(source, query.targets());
        List<Expr> inner = new ArrayList<>();
        List<Expr> outer = new ArrayList<>();
        for (Expr condition : conditions) {
            if (accepts(query, source, condition) && (barrier == null || Barriers.isLeakproof(condition))) {
                inner.add(Expressions.substitute(condition, targets));
            } else {
                outer.add(condition);
            }
        }
        planning.noteTargets(source, query.targets());
        QueryTree.Select narrowed = inner.isEmpty() ? query : restricted(query, inner);
        Node node = SelectPlanner.plan(planning, RowNumbers.limited(narrowed, source, outer), likelyRows)
                .as(source);
        return Costs.filter(node, outer, planning.selectivity.of(outer, id -> id == source));
    }

    private static QueryTree.Select restricted(QueryTree.Select query, List<Expr> inner) {
        return new QueryTree.Select(
                query.id(),
                query.with(),
                query.from(),
                query.grouped() ? query.where() : Expressions.and(query.where(), inner),
                query.grouped(),
                query.groupBy(),
                query.groupingSets(),
                query.grouped() ? Expressions.and(query.having(), inner) : query.having(),
                query.targets(),
                query.columns(),
                query.distinctOn(),
                query.orderBy(),
                null,
                null,
                false,
                query.locks());
    }

    /** Whether the subquery's result is the same if it tests the condition on its targets itself. */
    private static boolean accepts(QueryTree.Select query, int source, Expr condition) {
        List<Expr.WindowCall> windows = Windows.calls(query);
        for (Expr.ColumnRef column : Exprs.outerReferences(condition)) {
            if (column.source() == source) {
                Expr target = query.targets().get(column.column());
                if (!Expressions.isMovable(target)
                        || !windows.stream()
                                .allMatch(call -> call.window().partitionBy().contains(target))
                        || !(query.distinctOn().isEmpty() || query.distinctOn().contains(target))) {
                    return false;
                }
            }
        }
        return query.limit() == null
                && query.offset() == null
                && query.groupingSets().isEmpty();
    }

    private static Node combined(Planning planning, Source.Combined combined, List<Expr> conditions) {
        List<Node> inputs = new ArrayList<>();
        for (QueryTree.Select side : sides(combined)) {
            QueryTree.checkDepth(++planning.setOperationDepth);
            inputs.add(subquery(planning, combined.id(), side, conditions));
            planning.setOperationDepth--;
        }
        Estimate both = Costs.sequence(inputs);
        List<Expr.ColumnRef> columns =
                new Rowset(inputs.getFirst(), combined.left().targets()).columns(combined.id());
        if (combined.kind() != Source.Combined.Kind.UNION) {
            boolean intersect = combined.kind() == Source.Combined.Kind.INTERSECT;
            Estimate estimate = both.gathered(
                    Costs.ORDERED_FETCH, inputs.getFirst().estimate().rows());
            return new Node.SetOperation(intersect, combined.all(), inputs, columns, estimate);
        }
        Node append = new Node.Append(inputs, both);
        return combined.all() ? append : Costs.distinct(append, true, List.copyOf(columns), both.rows());
    }

    /** The first rows of a subquery or a UNION ALL in an order, which each select is planned for. Null if that cannot be done. */
    static @Nullable Node ordered(
            Planning planning, Source.Leaf source, List<Expr> conditions, List<SortKey> order, double wantedRows) {
        if (Barriers.any(conditions)
                || !Expressions.allMovable(conditions)
                || !order.stream()
                        .allMatch(
                                key -> key.expr() instanceof Expr.ColumnRef column && column.source() == source.id())) {
            return null;
        }
        if (source instanceof Source.Derived derived) {
            QueryTree.Select query = inOrder(derived.query(), source.id(), order);
            return query == null ? null : subquery(planning, source.id(), query, conditions, wantedRows);
        }
        return source instanceof Source.Combined union && union.kind() == Source.Combined.Kind.UNION && union.all()
                ? merged(planning, union, conditions, order, wantedRows)
                : null;
    }

    /** The select ordered by these columns of its source; null if that could change its rows. */
    private static QueryTree.@Nullable Select inOrder(QueryTree.Select query, int source, List<SortKey> order) {
        List<SortKey> own = new ArrayList<>();
        for (SortKey key : order) {
            Expr target = Expressions.substitute(key.expr(), Map.of(source, query.targets()));
            if (!Expressions.isMovable(target) || target.type() != key.expr().type()) {
                return null;
            }
            own.add(key.with(target));
        }
        if (query.limit() != null
                || query.offset() != null
                || !query.distinctOn().isEmpty()) {
            return null;
        }
        return query.withOrder(
                Expressions.concat(own, query.orderBy()).stream().distinct().toList());
    }

    private static Node merged(
            Planning planning, Source.Combined union, List<Expr> conditions, List<SortKey> order, double wantedRows) {
        List<Node> inputs = new ArrayList<>();
        double startup = 0;
        for (QueryTree.Select side : sides(union)) {
            inputs.add(
                    inOrder(side, union.id(), order) instanceof QueryTree.Select ordered
                            ? subquery(planning, union.id(), ordered, conditions, wantedRows)
                            : Costs.sort(subquery(planning, union.id(), side, conditions), order, Double.MAX_VALUE));
            startup += inputs.getLast().estimate().startupCost();
        }
        Estimate all = Costs.sequence(inputs);
        Estimate estimate = new Estimate(startup, all.totalCost(), all.rows(), all.widthBytes());
        return new Node.PartitionScan(
                inputs, List.of(), null, List.of(), order, estimate.streamed(Costs.ORDERED_FETCH, all.rows()));
    }

    /** A chain of unions is one node, however long. */
    static List<QueryTree.Select> sides(Source.Combined combined) {
        Deque<QueryTree.Select> sides = new ArrayDeque<>();
        Source.Combined last = combined;
        while (combined.kind() == Source.Combined.Kind.UNION
                && last.left().from() instanceof Source.Combined inner
                && inner.kind() == Source.Combined.Kind.UNION
                && (inner.all() || !combined.all())
                && onlyRepeats(last.left(), inner)) {
            sides.addFirst(last.right());
            last = inner;
        }
        sides.addFirst(last.right());
        sides.addFirst(last.left());
        return List.copyOf(sides);
    }

    private static boolean onlyRepeats(QueryTree.Select query, Source.Combined source) {
        List<Expr> targets = query.targets();
        for (int i = 0; i < targets.size(); i++) {
            if (!(targets.get(i) instanceof Expr.ColumnRef column)
                    || column.source() != source.id()
                    || column.column() != i) {
                return false;
            }
        }
        return query.with().isEmpty()
                && query.orderBy().isEmpty()
                && query.limit() == null
                && query.offset() == null
                && query.where() == null
                && !query.grouped()
                && query.distinctOn().isEmpty()
                && targets.size() == source.left().targets().size();
    }
}
