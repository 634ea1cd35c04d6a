package gajah.sql.plan;

import gajah.sql.catalog.Column;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.table.PartitionMap;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a partitioned table by reading those of its partitions that the conditions do not rule out, or a family by
 * reading all its members.
 */
final class PartitionPlanner implements TableAccess {
    private final Planning planning;
    private final Source.Stored root;
    private final Source.Stored source;
    private final List<Expr> conditions;
    private final List<Source.Stored> children;
    private final @Nullable PartitionMap map;

    /** The source is the root or one of its heirs. */
    PartitionPlanner(Planning planning, Source.Stored root, Source.Stored source, List<Expr> conditions) {
        this.planning = planning;
        this.root = root;
        this.source = source;
        this.conditions = conditions;
        children = (root.isFamily() ? root.heirs() : Router.children(root, source.table()))
                .stream().map(Source.Heir::table).toList();
        map = root.isFamily()
                ? null
                : new PartitionMap(
                        source.table(),
                        children.stream().map(Source.Stored::table).toList());
    }

    @Override
    public Node cheapest(boolean prompt) {
        return Objects.requireNonNull(plan(conditions, List.of(), (child, moved) -> child.cheapest(prompt)));
    }

    @Override
    public @Nullable Node lookup(List<Expr> joinConditions) {
        return plan(
                Expressions.concat(conditions, joinConditions),
                List.of(),
                (child, moved) -> child.lookup(Expressions.map(joinConditions, moved)));
    }

    @Override
    public @Nullable Node ordered(List<SortKey> order, double wantedRows) {
        if (map == null || !Expressions.allMovable(Expressions.ofKeys(order))) {
            return null;
        }
        return plan(
                conditions,
                order,
                (child, moved) -> child.ordered(
                        order.stream()
                                .map(key -> new SortKey(moved.apply(key.expr()), key.descending(), key.nullsFirst()))
                                .toList(),
                        wantedRows));
    }

    /** The function plans one partition, given how to turn this table's expressions into that one's. */
    private @Nullable Node plan(
            List<Expr> pruning,
            List<SortKey> order,
            BiFunction<TableAccess, UnaryOperator<Expr>, @Nullable Node> planner) {
        if (map == null) {
            List<Node> members = scans(all().stream().boxed().toList(), planner);
            return members == null ? null : new Node.Append(members, Costs.sequence(members));
        }
        BitSet kept = all();
        List<Pruning> later = new ArrayList<>();
        for (Pruning each : Pruning.all(planning, source, map.keys(), pruning)) {
            List<Expr> values = Expressions.map(each.values(), planning.folder::foldQuietly);
            if (values.stream().allMatch(value -> value instanceof Expr.Constant)) {
                prune(map, each, values, kept);
            } else {
                later.add(each);
            }
        }
        List<Integer> numbers =
                map.numbersInBoundOrder().stream().filter(kept::get).toList();
        List<Node> inputs = scans(numbers, planner);
        if (inputs == null) {
            return null;
        }
        if (inputs.isEmpty()) {
            List<Output> nulls = columns().stream()
                    .map(column -> new Output(column, Folder.nullOf(column)))
                    .toList();
            Node none = Costs.oneRow();
            return Costs.project(new Node.Gate(none, List.of(Expressions.FALSE), none.estimate()), nulls);
        }
        if (later.isEmpty() && inputs.size() == 1) {
            return inputs.getFirst();
        }
        Estimate all = Costs.sequence(inputs);
        double share = later.stream()
                .mapToDouble(each -> each.share(inputs.size()))
                .min()
                .orElse(1);
        double startup = order.isEmpty() ? all.startupCost() : inputs.size() * Costs.INDEX_DESCENT;
        Estimate estimate = new Estimate(
                startup * share, Math.max(startup, all.totalCost()) * share, all.rows() * share, all.widthBytes());
        return new Node.PartitionScan(inputs, numbers, map, later, order, estimate);
    }

    private @Nullable List<Node> scans(
            List<Integer> numbers, BiFunction<TableAccess, UnaryOperator<Expr>, @Nullable Node> planner) {
        List<Node> inputs = new ArrayList<>();
        for (int number : numbers) {
            planning.context.checkInterrupt();
            Source.Stored child = children.get(number);
            UnaryOperator<Expr> moved = expr -> Exprs.replace(
                    expr,
                    node -> node instanceof Expr.ColumnRef column && column.source() == source.id()
                            ? inChild(column, child)
                            : node);
            List<Expr> own = Expressions.map(conditions, moved);
            Node scan = planner.apply(
                    child.table().partitionKey() == null
                            ? new ScanPlanner(planning, child, own)
                            : new PartitionPlanner(planning, root, child, own),
                    moved);
            if (scan == null) {
                return null;
            }
            inputs.add(Costs.project(
                    scan,
                    columns().stream()
                            .map(column -> new Output(column, inChild(column, child)))
                            .toList()));
        }
        return inputs;
    }

    private BitSet all() {
        BitSet all = new BitSet();
        all.set(0, children.size());
        return all;
    }

    private void prune(PartitionMap map, Pruning pruning, List<Expr> constants, BitSet kept) {
        Values values = new Values(constants.size());
        int[] slots = new int[constants.size()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = i;
            values.setBoxed(i, ((Expr.Constant) constants.get(i)).value());
        }
        new PartitionPruner(map, pruning, values, slots).prune(planning.context, kept);
    }

    private List<Expr.ColumnRef> columns() {
        List<Expr.ColumnRef> columns = new ArrayList<>(Nodes.systemColumns(source.id()));
        for (int position = 0; position < source.table().columns().size(); position++) {
            Column column = source.table().columns().get(position);
            if (!column.dropped()) {
                columns.add(new Expr.ColumnRef(source.id(), position, column.type(), column.typmod()));
            }
        }
        return columns;
    }

    private Expr inChild(Expr.ColumnRef column, Source.Stored child) {
        if (column.column() < 0) {
            return new Expr.ColumnRef(child.id(), column.column(), column.type(), column.typmod());
        }
        Column definition = source.table().columns().get(column.column());
        int position = root.isFamily()
                ? root.heirs().get(children.indexOf(child)).positions().get(column.column())
                : definition.dropped() ? -1 : child.table().columnPosition(definition.name());
        return position < 0
                ? Folder.nullOf(column)
                : new Expr.ColumnRef(child.id(), position, column.type(), column.typmod());
    }
}
