package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A select's GROUP BY, aggregates and HAVING. Above them, keys and aggregates are read as new columns. Grouping sets
 * store their input once, and group it once for each set.
 */
final class Grouping {
    private final Planning planning;
    private final QueryTree.Select select;
    private final Map<Expr, Output> keys = new LinkedHashMap<>();
    private final Map<Expr, Output> aggregates = new LinkedHashMap<>();
    /** The calls of GROUPING. */
    private final Map<Expr, Output> masks = new LinkedHashMap<>();

    private final List<Expr> rowConditions = new ArrayList<>();
    private final List<Expr> groupConditions = new ArrayList<>();

    Grouping(Planning planning, QueryTree.Select select) {
        this.planning = planning;
        this.select = select;
        for (Expr key : select.groupBy()) {
            keys.computeIfAbsent(key, planning::output);
        }
        for (Expr aggregate : Exprs.aggregates(select)) {
            aggregates.put(aggregate, planning.output(aggregate));
        }
        for (Expr condition : select.groupingSets().isEmpty()
                ? Exprs.conjuncts(select.having())
                : Expressions.optional(select.having())) {
            if (!keys.isEmpty()
                    && select.groupingSets().isEmpty()
                    && Expressions.isMovable(condition)
                    && !Exprs.contains(
                            condition, node -> node instanceof Expr.Aggregate || node instanceof Expr.Grouping)) {
                rowConditions.add(condition);
            } else {
                groupConditions.add(rewrite(condition));
            }
        }
    }

    /** The parts of HAVING that can be tested before grouping. */
    List<Expr> rowConditions() {
        return rowConditions;
    }

    /** The expression in terms of the groups' columns. Call it for all of them before {@link #plan}. */
    Expr rewrite(Expr expr) {
        return rewrite(expr, false);
    }

    private Expr rewrite(Expr expr, boolean inSubquery) {
        if (expr instanceof Expr.Grouping mask && mask.owner() == select.id()) {
            return masks.computeIfAbsent(mask, planning::output).column();
        }
        Output output = expr instanceof Expr.Aggregate ? aggregates.get(expr) : keys.get(expr);
        // In a subquery, a call such as random() is its own even if a key looks the same.
        if (output != null
                && (!inSubquery
                        || expr instanceof Expr.Aggregate
                        || !planning.sources(expr).isEmpty())) {
            return output.column();
        }
        if (expr instanceof Expr.Quantified quantified) {
            return new Expr.Quantified(
                    (Source.Derived) Exprs.mapExpressions(quantified.rows(), child -> rewrite(child, true)),
                    rewrite(quantified.test(), inSubquery),
                    quantified.all(),
                    quantified.type());
        }
        // A constant that is only part of an expression must not become NULL with a key that equals it.
        return Exprs.mapChildren(
                expr,
                child -> child instanceof Expr.Constant || child instanceof Expr.Parameter
                        ? child
                        : rewrite(child, inSubquery || expr instanceof Expr.Subquery));
    }

    /** What is computed from the rows. */
    List<Expr> inputs() {
        return Expressions.concat(List.copyOf(keys.keySet()), List.copyOf(aggregates.keySet()));
    }

    /**
     * An order of the rows that brings each group together: that of ORDER BY as far as it has keys, and then the other
     * keys. Empty if there is none.
     */
    List<SortKey> order() {
        List<SortKey> order = new ArrayList<>(select.orderBy().subList(0, orderedKeys()));
        List<Expr> rest = new ArrayList<>(keys.keySet());
        rest.removeAll(Expressions.ofKeys(order));
        order.addAll(KeyColumns.ascending(rest));
        return select.groupingSets().isEmpty() && Expressions.allMovable(Expressions.ofKeys(order)) ? order : List.of();
    }

    /** How many of the first items of ORDER BY are keys. */
    int orderedKeys() {
        return (int) select.orderBy().stream()
                .takeWhile(key -> keys.containsKey(key.expr()))
                .count();
    }

    /** The sources are those of the rows, which may be in {@link #order} already. */
    Node plan(Node rows, boolean inOrder, Set<Integer> sources, UnaryOperator<Expr> resolve) {
        List<Expr> values = Expressions.map(List.copyOf(keys.keySet()), resolve);
        Node input = SetCalls.lift(planning, rows, List.of(values));
        List<Expr> calls = Expressions.map(List.copyOf(aggregates.keySet()), resolve);
        Node groups = select.groupingSets().isEmpty()
                ? group(input, inOrder, values, calls, keys.keySet())
                : groupEachSet(input, sources, values, calls);
        List<Expr> having = Exprs.conjuncts(Expressions.and(null, Expressions.map(groupConditions, resolve)));
        return Costs.filter(groups, having, planning.selectivity.of(having, source -> true));
    }

    private Node groupEachSet(Node input, Set<Integer> sources, List<Expr> values, List<Expr> calls) {
        int storedSource = planning.newSource();
        int readSource = planning.newSource();
        List<Expr> stored = new ArrayList<>(values);
        for (Expr call : calls) {
            for (Expr.ColumnRef column : Exprs.outerReferences(call)) {
                if (sources.contains(column.source()) && !stored.contains(column)) {
                    stored.add(column);
                }
            }
        }
        Rowset rows = new Rowset(input, stored);
        List<Expr.ColumnRef> read = rows.columns(readSource);
        List<Expr> readCalls = Expressions.map(
                calls,
                call -> Exprs.replace(
                        call,
                        node -> node instanceof Expr.ColumnRef && stored.contains(node)
                                ? read.get(stored.indexOf(node))
                                : node));
        CommonPlan table =
                new CommonPlan(storedSource, "*GROUPED*", rows.as(storedSource), rows.columns(storedSource), List.of());
        planning.subplans.planAll(table.root());
        Source.CommonScan source = new Source.CommonScan(
                readSource, storedSource, stored.stream().map(Expr::type).toList());
        Node scan = new Node.CommonScan(source, table, input.estimate());
        List<Node> sets = new ArrayList<>();
        for (List<Integer> positions : select.groupingSets()) {
            Set<Expr> set = new HashSet<>();
            positions.forEach(position -> set.add(select.groupBy().get(position)));
            sets.add(group(scan, false, List.copyOf(read.subList(0, values.size())), readCalls, set));
        }
        return new Node.Append(sets, Costs.sequence(sets));
    }

    /** Groups by those keys that are in the set. The values and calls are in the order of the keys and aggregates. */
    private Node group(Node rows, boolean inOrder, List<Expr> values, List<Expr> calls, Set<Expr> set) {
        boolean hashed = !inOrder && !set.isEmpty() && planning.allows(Method.HASH_AGGREGATE);
        List<Output> results = new ArrayList<>();
        for (Output output : aggregates.values()) {
            Expr.Aggregate call = (Expr.Aggregate) calls.get(results.size());
            results.add(new Output(output.column(), call));
            hashed &= !call.distinct() && call.orderBy().isEmpty();
        }
        KeyColumns computed = new KeyColumns(planning);
        List<Output> grouped = new ArrayList<>();
        List<Output> fixed = new ArrayList<>();
        List<Expr> groupedValues = new ArrayList<>();
        for (Output key : keys.values()) {
            Expr value = values.get(grouped.size() + fixed.size());
            if (set.contains(key.value())) {
                groupedValues.add(value);
                grouped.add(new Output(key.column(), hashed || inOrder ? value : computed.columnFor(value)));
            } else {
                fixed.add(new Output(key.column(), Folder.nullOf(value)));
            }
        }
        for (Output mask : masks.values()) {
            fixed.add(new Output(mask.column(), mask((Expr.Grouping) mask.value(), set)));
        }
        double groups = planning.selectivity.groups(groupedValues, rows);
        Node input = hashed || inOrder
                ? rows
                : Costs.sort(computed.project(rows), KeyColumns.ascending(Output.values(grouped)), Double.MAX_VALUE);
        return Costs.project(
                Costs.aggregate(input, hashed, grouped, results, groups, planning.hashMemoryBytes()), fixed);
    }

    private static Expr mask(Expr.Grouping call, Set<Expr> set) {
        long bits = 0;
        for (Expr argument : call.arguments()) {
            bits = 2 * bits + (set.contains(argument) ? 0 : 1);
        }
        return new Expr.Constant(call.type(), Type.NO_TYPMOD, bits);
    }
}
