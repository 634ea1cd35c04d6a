package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.sql.routine.Accumulator;
import gajah.sql.type.Values;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates all rows into one, a column vector at a time. The vectors are a table scan's own where the arguments are
 * its columns, and are otherwise gathered from rows.
 */
final class ColumnAggregate extends Operator {
    private static final int BATCH_ROWS = 256;

    /** Gives the states all rows. */
    private interface Feed {
        void run(Accumulator[] states);
    }

    private final Frame frame;
    private final AggregateCall[] calls;
    private final Feed feed;
    private boolean done;

    private ColumnAggregate(Frame frame, AggregateCall[] calls, Feed feed) {
        this.frame = frame;
        this.calls = calls;
        this.feed = feed;
    }

    static boolean suits(Node.Aggregate node) {
        boolean scanned = scan(node) != null;
        for (Output output : node.aggregates()) {
            Expr.Aggregate call = (Expr.Aggregate) output.value();
            List<Expr> arguments = call.arguments();
            // Gathering objects could hold many large ones.
            if (call.distinct()
                    || !call.orderBy().isEmpty()
                    || call.filter() != null
                    || arguments.size() > 1
                    || (arguments.size() == 1
                            && !scanned
                            && !arguments.getFirst().type().byValue())) {
                return false;
            }
        }
        return node.keys().isEmpty();
    }

    /** The input, if it is a scan whose stored columns are all the arguments. */
    private static Node.@Nullable SeqScan scan(Node.Aggregate node) {
        if (!(node.input() instanceof Node.SeqScan scan) || scan.address() != null) {
            return null;
        }
        for (Output output : node.aggregates()) {
            for (Expr argument : ((Expr.Aggregate) output.value()).arguments()) {
                if (!(argument instanceof Expr.ColumnRef column)
                        || column.source() != scan.source().id()
                        || column.column() < 0) {
                    return null;
                }
            }
        }
        return scan;
    }

    static Blueprint compile(Compiler compiler, Node.Aggregate node) {
        Node.SeqScan scan = scan(node);
        if (scan == null) {
            Blueprint input = compiler.input(node, ColumnSet.EMPTY);
            AggregateCall.Group group = new AggregateCall.Group(compiler, node.aggregates());
            return run -> new ColumnAggregate(run.frame, group.calls, new RowFeed(run.frame, input.build(run), group));
        }
        TableSlots table = new TableSlots(compiler, scan.source(), compiler.flow.reads(node));
        AggregateCall[] calls = new AggregateCall.Group(compiler, node.aggregates()).calls;
        int[] vectors = new int[calls.length];
        for (int i = 0; i < calls.length; i++) {
            List<Expr> arguments = calls[i].call.arguments();
            vectors[i] = arguments.isEmpty() ? -1 : table.numberOf(((Expr.ColumnRef) arguments.getFirst()).column());
        }
        return run -> new ColumnAggregate(run.frame, calls, new ScanFeed(new SeqScan(run, table, null, null), vectors));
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
        Accumulator[] states = new Accumulator[calls.length];
        for (int i = 0; i < calls.length; i++) {
            states[i] = calls[i].newAccumulator(frame);
        }
        feed.run(states);
        for (int i = 0; i < calls.length; i++) {
            states[i].result(frame, calls[i].resultSlot);
        }
        return true;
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
            scan.open();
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
            input.open();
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
