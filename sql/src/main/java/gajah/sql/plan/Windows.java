package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.SortKey;
import gajah.sql.query.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Lifts window calls out of a select's expressions, into one node for each way of partitioning and ordering. */
final class Windows {
    private record Arrangement(List<Expr> partition, List<SortKey> order) {
        List<SortKey> sortKeys() {
            List<SortKey> keys = new ArrayList<>();
            for (Expr key : partition) {
                // Any order of a partition key will do, so it takes the one that is asked of it.
                keys.add(order.stream()
                        .filter(written -> written.expr().equals(key))
                        .findFirst()
                        .orElse(new SortKey(key, false, false)));
            }
            order.stream().filter(key -> !keys.contains(key)).forEach(keys::add);
            return keys;
        }
    }

    private final Planning planning;
    private final KeyColumns keys;
    private final Map<Expr.WindowCall, Output> calls = new HashMap<>();
    private final Map<Arrangement, List<Output>> nodes = new LinkedHashMap<>();
    /** The keys, in the order of their first mention. */
    private final List<Expr> mentioned = new ArrayList<>();

    /** The keys that return sets, which are expanded once, below all windows. */
    private final Set<Expr> setKeys = new HashSet<>();

    /** The keys as they were written, by their columns. */
    private final Map<Expr, Expr> written = new HashMap<>();

    /** In the order in which they run. */
    private final List<Arrangement> arrangements;

    /** Rewrites the lists in place to read the new nodes' columns. The result is to be sorted by {@code finalKeys}. */
    Windows(Planning planning, List<List<Expr>> lists, List<Expr> finalKeys) {
        this.planning = planning;
        keys = new KeyColumns(planning);
        mentioned.addAll(finalKeys);
        for (Expr.WindowCall call :
                Exprs.windowCalls(lists.stream().flatMap(List::stream).toList())) {
            Expressions.concat(
                            call.window().partitionBy(),
                            Expressions.ofKeys(call.window().orderBy()))
                    .stream()
                    .filter(Exprs::returnsSet)
                    .forEach(setKeys::add);
        }
        for (List<Expr> list : lists) {
            list.replaceAll(this::replace);
        }
        arrangements = new ArrayList<>(nodes.keySet());
        arrangements.sort((left, right) -> compare(right.sortKeys(), left.sortKeys()));
    }

    static List<Expr.WindowCall> calls(QueryTree.Select select) {
        return Exprs.windowCalls(Expressions.concat(
                select.targets(), Expressions.concat(select.distinctOn(), Expressions.ofKeys(select.orderBy()))));
    }

    /** The order that the first node needs, in terms of the input. */
    List<SortKey> firstOrder() {
        return arrangements.isEmpty() ? List.of() : asWritten(arrangements.getFirst());
    }

    boolean leavesInOrder(List<SortKey> order) {
        return order.isEmpty() || (isSortedOnce() && startsWith(firstOrder(), order));
    }

    /** Whether the first rows are likely to come out before all the input is read. */
    boolean streams() {
        return isSortedOnce() && calls.keySet().stream().noneMatch(Windows::needsAllRows);
    }

    private static boolean needsAllRows(Expr.WindowCall call) {
        Window window = call.window();
        return window.partitionBy().isEmpty()
                && switch (call.routine().name()) {
                    case "row_number", "rank", "dense_rank", "lag", "lead" -> false;
                    case "ntile", "percent_rank", "cume_dist" -> true;
                    default ->
                        window.end().side() == Window.Side.UNBOUNDED_FOLLOWING
                                || (window.orderBy().isEmpty() && window.unit() != Window.Unit.ROWS);
                };
    }

    private boolean isSortedOnce() {
        return arrangements.stream().allMatch(each -> startsWith(firstOrder(), asWritten(each)));
    }

    private List<SortKey> asWritten(Arrangement arrangement) {
        return arrangement.sortKeys().stream()
                .map(key -> key.with(written.getOrDefault(key.expr(), key.expr())))
                .toList();
    }

    private static boolean startsWith(List<SortKey> order, List<SortKey> prefix) {
        return prefix.size() <= order.size() && order.subList(0, prefix.size()).equals(prefix);
    }

    private Expr replace(Expr expr) {
        if (!(expr instanceof Expr.WindowCall call)) {
            return setKeys.contains(expr) ? keys.columnFor(expr) : Expressions.mapLocalChildren(expr, this::replace);
        }
        Output output = calls.get(call);
        if (output == null) {
            output = planning.output(withKeyColumns(call));
            calls.put(call, output);
            Window window = ((Expr.WindowCall) output.value()).window();
            nodes.computeIfAbsent(new Arrangement(window.partitionBy(), window.orderBy()), key -> new ArrayList<>())
                    .add(output);
        }
        return output.column();
    }

    private Expr withKeyColumns(Expr.WindowCall call) {
        Window given = call.window();
        List<SortKey> order = new ArrayList<>();
        for (SortKey key : given.orderBy()) {
            order.add(new SortKey(column(key.expr()), key.descending(), key.nullsFirst()));
        }
        List<Expr> partition = Expressions.map(given.partitionBy(), this::column);
        Window window = new Window(partition, order, given.unit(), given.start(), given.end(), given.exclusion());
        return new Expr.WindowCall(call.routine(), call.arguments(), call.filter(), window, call.type());
    }

    private Expr column(Expr key) {
        mentioned.add(keys.columnFor(key));
        written.put(mentioned.getLast(), key);
        return mentioned.getLast();
    }

    /** With {@code presorted}, the input is in the {@link #firstOrder}. */
    Node plan(Node input, boolean presorted) {
        Node node = keys.project(input);
        List<SortKey> sorted = presorted ? arrangements.getFirst().sortKeys() : List.of();
        for (Arrangement arrangement : arrangements) {
            List<SortKey> wanted = arrangement.sortKeys();
            if (!startsWith(sorted, wanted)) {
                node = Costs.sort(node, wanted, Double.MAX_VALUE);
                sorted = wanted;
            }
            List<Output> outputs = Objects.requireNonNull(nodes.get(arrangement));
            Estimate in = node.estimate();
            node = new Node.WindowAggregate(
                    node,
                    arrangement.partition(),
                    Expressions.ofKeys(arrangement.order()),
                    outputs,
                    in.streamed(Costs.ORDERED_FETCH * outputs.size(), in.rows()));
        }
        return node;
    }

    /**
     * The greatest runs first: so an order serves those that are its prefixes, and the result's own order comes last.
     */
    private int compare(List<SortKey> left, List<SortKey> right) {
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            int order = Integer.compare(rank(left.get(i)), rank(right.get(i)));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }

    private int rank(SortKey key) {
        return 4 * mentioned.indexOf(key.expr()) + (key.descending() ? 2 : 0) + (key.nullsFirst() ? 1 : 0);
    }
}
