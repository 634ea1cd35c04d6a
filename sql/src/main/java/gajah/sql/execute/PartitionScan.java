package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.PartitionPruner;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Reads the partitions that this run's values do not rule out: one after another, or merged in an order. */
final class PartitionScan extends Operator {
    /** {@code bounds} has the values of the node's prunings, and {@code columns} is what a merge keeps of each head. */
    private record Shape(
            Node.PartitionScan node, List<Blueprint> inputs, List<Computed> bounds, Ordering ordering, Saved columns) {}

    /** A partition's next row in a merge. */
    private static final class Head implements Comparable<Head> {
        final Operator input;
        final ByteSink key = new ByteSink();
        final SlotCopy row;

        Head(Operator input, SlotCopy row) {
            this.input = input;
            this.row = row;
        }

        @Override
        public int compareTo(Head other) {
            return Arrays.compareUnsigned(key.array(), 0, key.length(), other.key.array(), 0, other.key.length());
        }
    }

    private final Run run;
    private final Frame frame;
    private final Shape shape;
    private final boolean merges;
    private final PartitionPruner[] pruners;
    private final BitSet wanted = new BitSet();
    /** Each is built when it is first read. */
    private final @Nullable Operator[] inputs;

    private final PriorityQueue<Head> heads = new PriorityQueue<>();
    private int nextInput;
    private @Nullable Operator current;
    private @Nullable Head returned;

    private PartitionScan(Run run, Shape shape) {
        this.run = run;
        this.shape = shape;
        frame = run.frame;
        Node.PartitionScan node = shape.node();
        merges = !node.order().isEmpty();
        pruners = new PartitionPruner[node.prunings().size()];
        Arrays.setAll(
                pruners,
                i -> new PartitionPruner(
                        Objects.requireNonNull(node.map()),
                        node.prunings().get(i),
                        frame,
                        shape.bounds().get(i).slots));
        inputs = new Operator[shape.inputs().size()];
    }

    static Blueprint compile(Compiler compiler, Node.PartitionScan node, ColumnSet needed) {
        ColumnSet read = needed.plus(compiler.flow.reads(node));
        Shape shape = new Shape(
                node,
                node.inputs().stream()
                        .map(input -> compiler.compile(input, read))
                        .toList(),
                node.prunings().stream()
                        .map(pruning -> compiler.compute(pruning.values()))
                        .toList(),
                new Ordering(compiler, node.order(), expr -> -1),
                compiler.saved(node, needed));
        return run -> new PartitionScan(run, shape);
    }

    @Override
    void open() {
        if (pruners.length > 0) {
            wanted.set(0, Objects.requireNonNull(shape.node().map()).size());
        }
        for (int i = 0; i < pruners.length; i++) {
            shape.bounds().get(i).run(frame);
            pruners[i].prune(frame.context, wanted);
        }
        nextInput = 0;
        returned = null;
        heads.clear();
        for (current = openNext(); merges && current != null; current = openNext()) {
            advance(new Head(current, new SlotCopy(frame, shape.columns().slots)));
        }
    }

    private @Nullable Operator openNext() {
        while (nextInput < inputs.length
                && pruners.length > 0
                && !wanted.get(shape.node().numbers().get(nextInput))) {
            nextInput++;
        }
        if (nextInput == inputs.length) {
            return null;
        }
        Operator input = inputs[nextInput];
        if (input == null) {
            input = shape.inputs().get(nextInput).build(run);
            inputs[nextInput] = input;
        }
        nextInput++;
        input.open();
        return input;
    }

    @Override
    boolean next() {
        if (merges) {
            return nextMerged();
        }
        while (current != null && !current.next()) {
            current = openNext();
        }
        return current != null;
    }

    private boolean nextMerged() {
        if (returned != null) {
            advance(returned);
        }
        Head head = heads.poll();
        returned = head;
        if (head != null) {
            head.row.restore();
        }
        return head != null;
    }

    private void advance(Head head) {
        if (head.input.next()) {
            shape.ordering().makeKey(frame, null, head.key);
            head.row.save();
            heads.add(head);
        }
    }
}
