package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.DivisibleAccumulator;
import gajah.sql.type.Values;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates all rows into one, a column vector at a time. The vectors are a table scan's own where the arguments are
 * its columns, and are otherwise gathered from rows.
 */
final class ColumnAggregate extends Operator {
    private static final int BATCH_ROWS = 256;

    /** Gives the states all rows of an opened input. */
    private interface Feed {
        void run(Accumulator[] states);
    }

    private record Shape(SharedInput input, AggregateCall.Group group, BiFunction<Frame, Operator, Feed> feeds) {}

    private record Part(Feed feed, Accumulator[] states) implements SharedInput.Part {
        @Override
        public void consume() {
            feed.run(states);
        }
    }

    private final Run run;
    private final Shape shape;
    private final Operator input;
    private final Feed feed;
    private boolean done;

    private ColumnAggregate(Run run, Shape shape) {
        this.run = run;
        this.shape = shape;
        input = shape.input().blueprint.build(run);
        feed = shape.feeds().apply(run.frame, input);
    }

    static boolean suits(Node.Aggregate node) {
        for (Output output : node.aggregates()) {
            Expr.Aggregate call = (Expr.Aggregate) output.value();
            if (call.distinct() || !call.orderBy().isEmpty()) {
                return false;
            }
        }
        return node.keys().isEmpty();
    }

    /** Whether each aggregate takes every row, and at most one argument, which passes the test. */
    private static boolean takesVectors(Node.Aggregate node, Predicate<Expr> test) {
        for (Output output : node.aggregates()) {
            Expr.Aggregate call = (Expr.Aggregate) output.value();
            List<Expr> arguments = call.arguments();
            if (call.filter() != null
                    || arguments.size() > 1
                    || !(arguments.isEmpty() || test.test(arguments.getFirst()))) {
                return false;
            }
        }
        return true;
    }

    /** The input, if it is a scan whose stored columns are all the arguments. */
    private static Node.@Nullable SeqScan scan(Node.Aggregate node) {
        if (!(node.input() instanceof Node.SeqScan scan) || scan.address() != null) {
            return null;
        }
        boolean stored = takesVectors(
                node,
                argument -> argument instanceof Expr.ColumnRef column
                        && column.source() == scan.source().id()
                        && column.column() >= 0);
        return stored ? scan : null;
    }

    static Blueprint compile(Compiler compiler, Node.Aggregate node) {
        Node.SeqScan scan = scan(node);
        if (scan == null) {
            Blueprint input = compiler.input(node, ColumnSet.EMPTY);
            AggregateCall.Group group = new AggregateCall.Group(compiler, node.aggregates());
            // Gathering objects could hold many large ones.
            boolean gathers = takesVectors(node, argument -> argument.type().byValue());
            Shape shape = new Shape(
                    new SharedInput(compiler, node, input),
                    group,
                    (frame, rows) -> gathers ? new RowFeed(frame, rows, group) : new SingleRowFeed(frame, rows, group));
            return run -> new ColumnAggregate(run, shape);
        }
        TableSlots table = new TableSlots(compiler, scan.source(), compiler.flow.reads(node));
        AggregateCall.Group group = new AggregateCall.Group(compiler, node.aggregates());
        AggregateCall[] calls = group.calls;
        int[] vectors = new int[calls.length];
        for (int i = 0; i < calls.length; i++) {
            List<Expr> arguments = calls[i].call.arguments();
            vectors[i] = arguments.isEmpty() ? -1 : table.numberOf(((Expr.ColumnRef) arguments.getFirst()).column());
        }
        Shape shape = new Shape(
                new SharedInput(compiler, node, run -> new SeqScan(run, table, null)),
                group,
                (frame, rows) -> new ScanFeed((SeqScan) rows, vectors));
        return run -> new ColumnAggregate(run, shape);
    }

    @Override
    void open() {
        done = false;
    }

    @Override
    boolean next() {
        if (done) {
            return false;
        }
        done = true;
        Accumulator[] states = newStates(run.frame);
        input.open();
        boolean shared = shape.input().isWorthSharing(run, input)
                && shape.group().isDivisible(run.frame)
                && shape.input().tryRead(run, input, this::part, parts -> combine(parts, states));
        if (!shared) {
            feed.run(states);
        }
        for (int i = 0; i < states.length; i++) {
            states[i].result(run.frame, shape.group().calls[i].resultSlot);
        }
        return true;
    }

    private Accumulator[] newStates(Frame frame) {
        Accumulator[] states = new Accumulator[shape.group().calls.length];
        for (int i = 0; i < states.length; i++) {
            states[i] = shape.group().calls[i].newAccumulator(frame);
        }
        return states;
    }

    private Part part(Run fork, Operator rows, Stretches stretches) {
        return new Part(shape.feeds().apply(fork.frame, rows), newStates(fork.frame));
    }

    private static void combine(List<Part> parts, Accumulator[] states) {
        for (Part part : parts) {
            for (int i = 0; i < states.length; i++) {
                ((DivisibleAccumulator) states[i]).absorb(part.states()[i]);
            }
        }
    }

    private record SingleRowFeed(Frame frame, Operator input, AggregateCall.Group group) implements Feed {
        @Override
        public void run(Accumulator[] states) {
            while (input.next()) {
                group.evaluate(frame);
                group.addTo(states, 0, frame);
            }
        }
    }

    private static final class ScanFeed implements Feed {
        private final SeqScan scan;
        private final int[] vectors;
        private final Values noArgument = new Values(0);

        ScanFeed(SeqScan scan, int[] vectors) {
            this.scan = scan;
            this.vectors = vectors;
        }

        @Override
        public void run(Accumulator[] states) {

            for (int count = scan.nextBatch(); count > 0; count = scan.nextBatch()) {
                for (int i = 0; i < states.length; i++) {
                    states[i].addColumn(vectors[i] < 0 ? noArgument : scan.vector(vectors[i]), count);
                }
            }
        }
    }

    private static final class RowFeed implements Feed {
        private final Frame frame;
        private final Operator input;
        private final AggregateCall.Group group;
        private final Values[] vectors;
        /** The aggregates that have an argument, and its slot. */
        private final Values[] gathered;

        private final int[] slots;

        RowFeed(Frame frame, Operator input, AggregateCall.Group group) {
            this.frame = frame;
            this.input = input;
            this.group = group;
            vectors = new Values[group.calls.length];
            Values[] targets = new Values[vectors.length];
            int[] sources = new int[vectors.length];
            int count = 0;
            for (int i = 0; i < vectors.length; i++) {
                int[] arguments = group.calls[i].argumentSlots;
                vectors[i] = new Values(arguments.length * BATCH_ROWS);
                if (arguments.length > 0) {
                    targets[count] = vectors[i];
                    sources[count++] = arguments[0];
                }
            }
            gathered = Arrays.copyOf(targets, count);
            slots = Arrays.copyOf(sources, count);
        }

        @Override
        public void run(Accumulator[] states) {
            int count;
            do {
                count = gather();
                for (int i = 0; i < states.length; i++) {
                    states[i].addColumn(vectors[i], count);
                }
            } while (count == BATCH_ROWS);
        }

        private int gather() {
            int count = 0;
            for (; count < BATCH_ROWS && input.next(); count++) {
                group.evaluate(frame);
                for (int i = 0; i < slots.length; i++) {
                    gathered[i].longs[count] = frame.longs[slots[i]];
                    gathered[i].nulls[count] = frame.nulls[slots[i]];
                }
            }
            return count;
        }
    }
}
