package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans one select, stacking its clauses on its joins: grouping, DISTINCT, order, row locks, sets and the limit. */
final class SelectPlanner {
    /** What an unknown limit or offset is taken to be. */
    private static final double DEFAULT_LIMIT = 100;

    private final Planning planning;
    private final QueryTree.Select select;
    private final Flattener flattener;
    private final @Nullable Grouping grouping;
    private final JoinGroup joins;
    private final boolean plainDistinct;
    private final boolean windowed;

    /** How many rows the reader is likely to want. It may ask for more. */
    private final double likelyRows;

    /** Whether grouping or a window leaves the rows in the order of the result. */
    private boolean isInOrder;
    // These three are rewritten in place, as nodes come to compute their parts.
    private final List<Expr> targets;
    private final List<Expr> distinctKeys;
    private final List<Expr> sortKeys;

    private SelectPlanner(Planning planning, QueryTree.Select select, double likelyRows) {
        this.likelyRows = likelyRows;
        this.planning = planning;
        this.select = select;
        grouping = select.grouped() ? new Grouping(planning, select) : null;
        flattener = new Flattener(planning).from(select.from());
        joins = flattener.where(
                Expressions.and(select.where(), grouping == null ? List.of() : grouping.rowConditions()));
        plainDistinct = !select.distinctOn().isEmpty() && select.distinctOn().equals(select.targets());
        windowed = !Windows.calls(select).isEmpty();
        targets = Expressions.map(select.targets(), this::resolve);
        distinctKeys = Expressions.map(select.distinctOn(), this::resolve);
        sortKeys = Expressions.map(Expressions.ofKeys(select.orderBy()), this::resolve);
    }

    static Rowset plan(Planning planning, QueryTree.Select select) {
        return plan(planning, select, Double.MAX_VALUE);
    }

    static Rowset plan(Planning planning, QueryTree.Select select, double likelyRows) {
        planning.context.checkInterrupt();
        planning.commonTables.declare(select.with());
        int correlated = Exprs.outerReferences(select).isEmpty() ? 0 : 1;
        planning.correlatedDepth += correlated;
        Rowset rows = new SelectPlanner(
                        planning, select.grouped() ? Extremes.rewrite(planning, select) : select, likelyRows)
                .plan();
        planning.correlatedDepth -= correlated;
        if (!select.with().isEmpty()) {
            planning.subplans.planAll(rows.node());
            planning.subplans.planAll(rows.targets());
        }
        return rows;
    }

    private Expr resolve(Expr expr) {
        return flattener.resolve(grouping == null ? expr : grouping.rewrite(expr));
    }

    private Rowset plan() {
        if (select.locks().isEmpty()) {
            joins.removeUnusedJoins(this::outputs);
            if (joins.members.size() == 1
                    && joins.members.getFirst().input() instanceof JoinGroup.Leaf(Source.Stored only)
                    && only.instead() == null
                    && planning.facts(only).isLarge()) {
                planning.facts(only).outputs = outputs();
            } else if (joins.members.size() > 1) {
                joins.noteCarriedColumns(this::outputs);
            }
        }
        JoinSearch search = new JoinSearch(planning, joins);
        boolean arranged = !distinctKeys.isEmpty() || !sortKeys.isEmpty();
        Node node = search.cheapest(grouping != null || arranged || windowed ? Double.MAX_VALUE : wantedRows());
        if (grouping != null) {
            node = group(grouping, node, search);
        } else if (plainDistinct && sortKeys.isEmpty() && !windowed && select.limit() != null) {
            node = search.cheapest(wantedOfDistinct(node));
        }
        if (windowed) {
            node = window(node, search);
        }
        if (arranged && !isInOrder) {
            node = arrange(node, search);
        }
        node = SetCalls.lift(planning, lock(node), List.of(targets));
        return new Rowset(limit(node), targets);
    }

    /** Windows may read an index in their order, and may leave the rows in the order of the result. */
    private Node window(Node input, JoinSearch search) {
        List<SortKey> result = order();
        boolean plain = distinctKeys.isEmpty() && Expressions.allMovable(sortKeys);
        Windows windows = new Windows(planning, List.of(targets, distinctKeys, sortKeys), List.copyOf(sortKeys));
        isInOrder = plain && windows.leavesInOrder(result);
        double wanted = isInOrder && windows.streams() ? wantedRows() : Double.MAX_VALUE;
        List<SortKey> first = windows.firstOrder();
        if (first.isEmpty() && grouping == null) {
            return windows.plan(wanted < Double.MAX_VALUE ? search.cheapest(wanted) : input, false);
        }
        Node indexed = grouping == null && Expressions.allMovable(Expressions.ofKeys(first))
                ? search.ordered(first, wanted)
                : null;
        if (indexed != null && isBetter(indexed, Costs.sort(input, first, Double.MAX_VALUE), wanted)) {
            return windows.plan(indexed, true);
        }
        return windows.plan(input, false);
    }

    private boolean isBetter(Node indexed, Node sorted, double wanted) {
        return !planning.allows(Method.SORT)
                || !planning.allows(Method.SEQ_SCAN)
                || indexed.estimate().costOf(wanted) < sorted.estimate().costOf(wanted);
    }

    /** How many of these rows it takes to find the wanted number of distinct ones. */
    private double wantedOfDistinct(Node rows) {
        return Math.min(
                Double.MAX_VALUE,
                wantedRows() * (rows.estimate().rows() / planning.selectivity.groups(distinctKeys, rows)));
    }

    /** All that reads the joined rows. */
    private List<Expr> outputs() {
        List<Expr> outputs = Expressions.concat(targets, Expressions.concat(distinctKeys, sortKeys));
        outputs.addAll(grouping == null ? List.of() : Expressions.map(grouping.inputs(), flattener::resolve));
        return outputs;
    }

    /** Groups the rows as they come from an index, where that is cheaper. */
    private Node group(Grouping groups, Node rows, JoinSearch search) {
        Node unordered = groups.plan(rows, false, joins.sources, flattener::resolve);
        List<SortKey> order = groups.order().stream()
                .map(key -> new SortKey(flattener.resolve(key.expr()), key.descending(), key.nullsFirst()))
                .toList();
        boolean finished =
                groups.orderedKeys() == sortKeys.size() && distinctKeys.isEmpty() && !windowed && !select.withTies();
        double wanted = finished ? wantedRows() : Double.MAX_VALUE;
        Node ordered = order.isEmpty() ? null : search.ordered(order, wanted);
        if (ordered == null) {
            return unordered;
        }
        Node streamed = groups.plan(ordered, true, joins.sources, flattener::resolve);
        Node rival = finished ? Costs.sort(unordered, order(), wanted) : unordered;
        if (streamed.estimate().costOf(wanted) >= rival.estimate().costOf(wanted)) {
            return unordered;
        }
        isInOrder = finished;
        return streamed;
    }

    private double offsetRows() {
        return select.offset() == null ? 0 : planning.likelyCount(select.offset(), DEFAULT_LIMIT);
    }

    private double wantedRows() {
        return select.limit() == null ? likelyRows : offsetRows() + planning.likelyCount(select.limit(), DEFAULT_LIMIT);
    }

    /** Applies DISTINCT and ORDER BY. */
    private Node arrange(Node input, JoinSearch search) {
        Node node = input;
        boolean keysReturnSets = Expressions.anyReturnsSet(
                sortKeys.isEmpty()
                        ? Expressions.concat(targets, distinctKeys)
                        : Expressions.concat(sortKeys, distinctKeys));
        if (keysReturnSets) {
            node = SetCalls.lift(planning, node, List.of(targets, distinctKeys, sortKeys));
        }
        double wanted = distinctKeys.isEmpty() ? wantedRows() : wantedOfDistinct(node);
        Node indexed = null;
        boolean mayUseIndex =
                !plainDistinct || (select.limit() != null && !sortKeys.isEmpty() && Expressions.allMovable(targets));
        int presorted = grouping == null && !windowed && !keysReturnSets && mayUseIndex ? order().size() : 0;
        while (presorted > 0 && (indexed = search.ordered(order().subList(0, presorted), wanted)) == null) {
            presorted = wanted < Double.MAX_VALUE ? presorted - 1 : 0;
        }
        double groups = indexed == null
                ? 1
                : planning.selectivity.groups(Expressions.ofKeys(order().subList(0, presorted)), indexed);
        KeyColumns keys = new KeyColumns(planning);
        computeKeys(keys);
        node = keys.project(node);
        if (plainDistinct) {
            node = Costs.distinct(node, true, List.copyOf(targets), planning.selectivity.groups(targets, node));
            node = Costs.sort(node, order().subList(0, sortKeys.size()), wantedRows());
        } else {
            node = unique(Costs.sort(node, order(), distinctKeys.isEmpty() ? wanted : Double.MAX_VALUE));
        }
        if (indexed == null) {
            return node;
        }
        indexed = keys.project(indexed);
        indexed = unique(
                presorted < order().size() ? Costs.incrementalSort(indexed, order(), presorted, groups) : indexed);
        return isBetter(indexed, node, wantedRows()) ? indexed : node;
    }

    private Node unique(Node node) {
        return distinctKeys.isEmpty()
                ? node
                : Costs.distinct(
                        node, false, List.copyOf(distinctKeys), planning.selectivity.groups(distinctKeys, node));
    }

    /** ORDER BY, and then the other keys of DISTINCT. */
    private List<SortKey> order() {
        List<SortKey> order = new ArrayList<>();
        for (SortKey key : select.orderBy()) {
            order.add(new SortKey(sortKeys.get(order.size()), key.descending(), key.nullsFirst()));
        }
        List<Expr> others = new ArrayList<>(distinctKeys);
        others.removeAll(sortKeys);
        order.addAll(KeyColumns.ascending(others));
        return order;
    }

    /**
     * A target that is also a key is computed with it. The rest wait until after the sort: then a volatile one runs in
     * the order of the result, none runs for a row past the limit, and all see the version of a row that was locked.
     */
    private void computeKeys(KeyColumns keys) {
        if (plainDistinct) {
            targets.replaceAll(
                    target -> Expressions.isMovable(target) ? keys.columnFor(target) : keys.newColumn(target));
            Collections.copy(distinctKeys, targets);
        } else {
            List<Expr> unclaimed = Expressions.concat(sortKeys, distinctKeys);
            for (int i = 0; i < targets.size(); i++) {
                Expr target = targets.get(i);
                if (!(target instanceof Expr.ColumnRef)
                        && (select.locks().isEmpty() || Expressions.isVolatile(target))
                        && unclaimed.removeIf(target::equals)) {
                    targets.set(i, keys.columnFor(target));
                }
            }
            distinctKeys.replaceAll(keys::columnFor);
        }
        sortKeys.replaceAll(keys::columnFor);
    }

    private Node lock(Node input) {
        if (select.locks().isEmpty()) {
            return input;
        }
        List<Node.LockRows.Lock> locks = new ArrayList<>();
        Set<Integer> tables = new HashSet<>();
        for (Source.RowLock lock : select.locks()) {
            locks.add(new Node.LockRows.Lock(joins.table(lock.source()), lock.mode(), lock.waitPolicy()));
            tables.add(lock.source());
        }
        Estimate in = input.estimate();
        return new Node.LockRows(input, locks, joins.recheck(tables), in.streamed(Costs.RANDOM_FETCH, in.rows()));
    }

    private Node limit(Node input) {
        if (select.limit() == null && select.offset() == null) {
            return input;
        }
        Node node = input;
        if (select.offset() != null) {
            // Skipped rows have their side effects too.
            KeyColumns early = new KeyColumns(planning);
            targets.replaceAll(target -> Expressions.isVolatile(target) ? early.newColumn(target) : target);
            node = early.project(node);
        }
        Estimate in = node.estimate();
        double rows = Math.min(wantedRows(), in.rows()) - offsetRows();
        return new Node.Limit(
                node,
                select.offset() == null ? null : flattener.resolve(select.offset()),
                select.limit() == null ? null : flattener.resolve(select.limit()),
                select.withTies() ? List.copyOf(sortKeys) : null,
                new Estimate(in.costOf(offsetRows()), in.costOf(wantedRows()), rows, in.widthBytes()));
    }
}
