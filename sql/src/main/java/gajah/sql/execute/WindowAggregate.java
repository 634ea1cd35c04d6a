package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.spill.RowStore;
import gajah.sql.spill.Spool;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Stores one partition at a time, and returns its rows with the results of calls over it. With partition keys its input
 * holds its rows, as a sort does, and so does not mind that the slots change between them.
 */
final class WindowAggregate extends Operator {
    /** {@code read} is what the node itself reads of a row. */
    private record Shape(
            Computed partitionKeys, Computed orderKeys, Saved columns, int[] read, List<WindowCall.Shape> calls) {}

    private final Frame frame;
    private final Operator input;
    private final Shape shape;
    private final RowStore rows;
    private final Spool.Reader reader;
    private final WindowPartition partition;
    private final WindowCall[] calls;
    private final ByteSink key = new ByteSink();
    private final ByteSink partitionKey = new ByteSink();
    /** The first row of the next partition. */
    private final SlotCopy pending;

    private boolean hasPending;

    private WindowAggregate(Run run, Operator input, Shape shape) {
        this.input = input;
        this.shape = shape;
        frame = run.frame;
        rows = new RowStore(run.workspace(), shape.columns().types);
        reader = rows.reader();
        partition = new WindowPartition(
                run, shape.orderKeys(), shape.calls().stream().anyMatch(WindowCall.Shape::needsSortKey));
        calls = new WindowCall[shape.calls().size()];
        Arrays.setAll(calls, i -> new WindowCall(run, shape.calls().get(i), partition));
        pending = new SlotCopy(frame, shape.read());
        run.onEnd(this::clear);
    }

    static Blueprint compile(Compiler compiler, Node.WindowAggregate node, ColumnSet needed) {
        Blueprint input = compiler.input(node, needed);
        List<WindowCall.Shape> calls = new ArrayList<>();
        for (Output call : node.calls()) {
            calls.add(new WindowCall.Shape(compiler, call));
        }
        Shape shape = new Shape(
                compiler.compute(node.partitionKeys()),
                compiler.compute(node.orderKeys()),
                compiler.saved(node.input(), needed),
                compiler.saved(node.input(), needed.plus(compiler.flow.reads(node))).slots,
                calls);
        return run -> new WindowAggregate(run, input.build(run), shape);
    }

    @Override
    void open() {
        clear();
        for (WindowCall call : calls) {
            call.open();
        }
        input.open();
        hasPending = readRow();
        pending.save();
    }

    private boolean readRow() {
        if (!input.next()) {
            return false;
        }
        shape.partitionKeys().groupKey(frame, key);
        return true;
    }

    @Override
    boolean next() {
        frame.context.checkInterrupt();
        while (!partition.advance()) {
            clear();
            if (!hasPending) {
                return false;
            }
            loadPartition();
        }
        rows.next(reader, frame, shape.columns().slots);
        for (WindowCall call : calls) {
            call.compute();
        }
        return true;
    }

    private void loadPartition() {
        pending.restore();
        Computed.copyKey(key, partitionKey);
        do {
            rows.add(frame, shape.columns().slots);
            partition.add(frame);
            for (WindowCall call : calls) {
                call.add();
            }
            hasPending = readRow();
        } while (hasPending && Computed.sameKey(key, partitionKey));
        pending.save();
    }

    private void clear() {
        reader.seek(0);
        rows.close();
        partition.clear();
        for (WindowCall call : calls) {
            call.clear();
        }
    }
}
