package gajah.sql.execute;

import gajah.sql.evaluate.Bindings;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.evaluate.Step;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.CommonPlan;
import gajah.sql.plan.DataFlow;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.plan.Plan;
import gajah.sql.plan.Subplan;
import gajah.sql.plan.explain.Measurement;
import gajah.sql.query.Expr;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives a plan's columns their slots, and turns its nodes into blueprints. A node's inputs are compiled before it. */
final class Compiler implements Bindings {
    /** A subquery's per-session state lives in a slot, where its step finds it. */
    record Subquery(int slot, Function<Run, Subqueries.Evaluator> maker) {}

    /** Operators call their inputs, on a thread that may be an application's. */
    private static final int MAX_DEPTH = 3000;

    final Plan plan;
    final DataFlow flow;
    final FrameLayout layout = new FrameLayout();
    /** Slots by the parameter's index. */
    final Map<Integer, Integer> parameters = new TreeMap<>();

    final IdentityHashMap<Subplan, Subquery> subqueries = new IdentityHashMap<>();
    final Invariants invariants;
    final Batching batching = new Batching(this);

    private final boolean hasManyRows;
    private final @Nullable IdentityHashMap<Node, Measurement> measurements;
    private final Map<Long, Integer> slots = new HashMap<>();
    private final IdentityHashMap<CommonPlan, CommonRows.Shape> commonTables = new IdentityHashMap<>();

    private int depth;

    /** With measurements, the operators fill them in, and so are for one session only. */
    Compiler(Plan plan, @Nullable IdentityHashMap<Node, Measurement> measurements) {
        this.measurements = measurements;
        this.plan = plan;
        flow = new DataFlow(plan);
        invariants = new Invariants(this);
        hasManyRows = hasManyRows(plan.root()) || plan.hasSubplans();
    }

    /** The node's operator must set those of the needed columns that are its own. */
    Blueprint compile(Node node, ColumnSet needed) {
        if (++depth > MAX_DEPTH) {
            throw new DatabaseException(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded")
                    .detail("A plan may be at most " + MAX_DEPTH + " nodes deep.");
        }
        Blueprint blueprint = plan.hasWideTables()
                ? LateColumns.compile(this, node, needed, early -> blueprint(node, early))
                : blueprint(node, needed);
        depth--;
        if (measurements == null) {
            return blueprint;
        }
        Measurement measurement = measurements.computeIfAbsent(node, key -> new Measurement());
        return run -> new Meter(blueprint.build(run), measurement);
    }

    private Blueprint blueprint(Node node, ColumnSet needed) {
        return switch (node) {
            case Node.OneRow n -> ValuesScan.oneRow(this);
            case Node.SeqScan n -> SeqScan.compile(this, n, List.of(), needed);
            case Node.IndexScan n -> IndexScan.compile(this, n, needed);
            case Node.BitmapScan n -> BitmapScan.compile(this, n, needed);
            case Node.PageScan n -> PageScan.compile(this, n, needed);
            case Node.FunctionScan n -> FunctionScan.compile(this, n, needed);
            case Node.SuppliedScan n -> FunctionScan.compile(this, n);
            case Node.ValuesScan n -> ValuesScan.compile(this, n);
            case Node.CommonScan n -> CommonRows.compile(this, n);
            case Node.WorkTableScan n -> RecursiveUnion.compile(this, n);
            case Node.RecursiveUnion n -> RecursiveUnion.compile(this, n);
            case Node.Filter n ->
                n.input() instanceof Node.SeqScan scan
                        ? SeqScan.compile(this, scan, n.conditions(), needed)
                        : Compute.compile(this, n, needed);
            case Node.Project n -> Compute.compile(this, n, needed);
            case Node.Gate n -> Gate.compile(this, n, needed);
            case Node.ProjectSet n -> ProjectSet.compile(this, n, needed);
            case Node.Materialize n -> Materialize.compile(this, n, needed);
            case Node.NestedLoop n -> NestedLoop.compile(this, n, needed);
            case Node.MergeJoin n -> MergeJoin.compile(this, n, needed);
            case Node.HashJoin n -> HashJoin.compile(this, n, needed);
            case Node.Aggregate n -> aggregate(withoutUnread(n, needed), needed);
            case Node.WindowAggregate n -> WindowAggregate.compile(this, n, needed);
            case Node.Sort n ->
                n.presorted() == 0 ? Sort.compile(this, n, needed) : IncrementalSort.compile(this, n, needed);
            case Node.Distinct n ->
                n.hashed() ? HashDistinct.compile(this, n, needed) : Unique.compile(this, n, needed);
            case Node.Limit n -> Limit.compile(this, n, needed);
            case Node.PartitionScan n -> PartitionScan.compile(this, n, needed);
            case Node.Append n -> Append.compile(this, n, needed);
            case Node.SetOperation n -> SetOperation.compile(this, n);
            case Node.LockRows n -> LockRows.compile(this, n, needed);
            case Node.Insert n -> Insert.compile(this, n, needed);
            case Node.Update n -> Update.compile(this, n, needed);
            case Node.Merge n -> Merge.compile(this, n, needed);
        };
    }

    /** Counting the rows of a grouped subquery needs none of its aggregates. */
    private Node.Aggregate withoutUnread(Node.Aggregate node, ColumnSet needed) {
        List<Output> read = new ArrayList<>(node.aggregates());
        return read.removeIf(output -> !needed.contains(output.column()) && !flow.isVolatile(output.value()))
                ? new Node.Aggregate(node.input(), node.hashed(), node.keys(), read, node.estimate())
                : node;
    }

    private Blueprint aggregate(Node.Aggregate node, ColumnSet needed) {
        if (node.hashed()) {
            return HashAggregate.compile(this, node, needed);
        }
        return PlainAggregate.suits(node) ? PlainAggregate.compile(this, node) : SortedAggregate.compile(this, node);
    }

    /** Compiles the input of a node that passes its rows on. */
    Blueprint input(Node.Unary node, ColumnSet needed) {
        return compile(node.input(), needed.plus(flow.reads(node)));
    }

    CommonRows.Shape commonTable(CommonPlan table) {
        CommonRows.Shape shape = commonTables.get(table);
        if (shape == null) {
            shape = new CommonRows.Shape(this, table);
            commonTables.put(table, shape);
        }
        return shape;
    }

    int slot(Expr.ColumnRef column) {
        return slot(column.source(), column.column());
    }

    int slot(int source, int column) {
        return slots.computeIfAbsent(ColumnSet.key(source, column), key -> layout.allocate());
    }

    int[] slots(List<Expr.ColumnRef> columns) {
        int[] found = new int[columns.size()];
        Arrays.setAll(found, i -> slot(columns.get(i)));
        return found;
    }

    /** Gives the source's columns consecutive slots. Nothing that reads them may have been compiled yet. */
    int[] consecutiveSlots(int source, int count) {
        int first = layout.allocate(count);
        int[] given = new int[count];
        for (int column = 0; column < count; column++) {
            given[column] = first + column;
            slots.put(ColumnSet.key(source, column), first + column);
        }
        return given;
    }

    /** Lets a column that nobody will write share the slot of its value. */
    void alias(Expr.ColumnRef column, int slot) {
        slots.put(ColumnSet.key(column), slot);
    }

    int parameterSlot(int index) {
        return parameters.computeIfAbsent(index, key -> layout.allocate());
    }

    @Override
    public int slotOf(Expr expr) {
        if (expr instanceof Expr.ColumnRef column) {
            return column.source() == Invariants.SOURCE ? -1 : slot(column);
        }
        return expr instanceof Expr.Parameter parameter ? parameterSlot(parameter.index()) : -1;
    }

    @Override
    public Step stepFor(Expr expr, int resultSlot) {
        if (expr instanceof Expr.ColumnRef standIn) {
            return invariants.stepFor(standIn, resultSlot);
        }
        int slot = subquerySlot(plan.subplan(expr));
        return frame -> ((Subqueries.Evaluator) frame.object(slot)).evaluate(resultSlot);
    }

    /** A condition that is tested again after a lock wait must find the value that its subquery had before. */
    private int subquerySlot(Subplan subplan) {
        Subquery subquery = subqueries.get(subplan);
        if (subquery == null) {
            subquery = new Subquery(layout.allocate(), Subqueries.compile(this, subplan));
            subqueries.put(subplan, subquery);
        }
        return subquery.slot();
    }

    /** The expression as it is best evaluated for each row. */
    Expr perRow(Expr expr) {
        return hasManyRows ? invariants.lift(expr) : expr;
    }

    private static boolean hasManyRows(Node node) {
        boolean many = node.estimate().rows() > 1 && !(node instanceof Node.ValuesScan || node instanceof Node.Unary);
        for (Node input : node.inputs()) {
            many |= hasManyRows(input);
        }
        return many || node instanceof Node.ProjectSet;
    }

    ProgramBuilder builder() {
        return new ProgramBuilder(layout, this);
    }

    /** A program that returns whether all the conditions are true; null if there are none. */
    @Nullable
    Program test(List<Expr> conditions) {
        if (conditions.isEmpty()) {
            return null;
        }
        ProgramBuilder builder = builder();
        for (Expr condition : conditions) {
            builder.require(perRow(condition));
        }
        return builder.build();
    }

    Computed compute(List<? extends Expr> expressions) {
        List<Expr> lifted = new ArrayList<>(expressions);
        lifted.replaceAll(this::perRow);
        return Computed.of(builder(), lifted);
    }

    Program assign(List<Output> outputs) {
        ProgramBuilder builder = builder();
        for (Output output : outputs) {
            builder.computeInto(perRow(output.value()), slot(output.column()));
        }
        return builder.build();
    }

    Saved saved(List<Expr.ColumnRef> columns) {
        return new Saved(slots(columns), types(columns));
    }

    /** Those of the needed columns that the subtree sets. */
    Saved saved(Node node, ColumnSet needed) {
        return saved(flow.setBy(node, needed).list());
    }

    Freshness.Inputs inputs(Node node) {
        return inputs(node, List.of());
    }

    /** For a result that is made of the subtree's rows and of expressions over them. */
    Freshness.Inputs inputs(Node node, List<Expr> expressions) {
        ColumnSet outer = flow.outerColumns(node).plus(flow.notSetBy(node, flow.reads(expressions)));
        return new Freshness.Inputs(saved(outer.list()), !outer.isEmpty() && flow.isVolatile(node));
    }

    /** What each changed row adds to the statement's count: a write inside WITH adds nothing. */
    @SuppressWarnings("ReferenceEquality") // equal nodes may stand in different places
    int countStep(Node.Write node) {
        return plan.writes().stream().anyMatch(write -> write == node) ? 1 : 0;
    }

    static List<Type> types(List<? extends Expr> expressions) {
        List<Type> types = new ArrayList<>();
        for (Expr expr : expressions) {
            types.add(expr.type());
        }
        return types;
    }
}
