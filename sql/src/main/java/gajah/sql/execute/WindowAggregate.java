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
 * Stores one partition at a time, as far as the calls look ahead, and returns its rows with their results. The input's
 * last row goes back in the frame before the input moves on.
 */
final class WindowAggregate extends Operator {
    private static final int FIRST_BATCH_ROWS = 32;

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
    /** The first row that is not stored yet. */
    private final SlotCopy pending;

    private boolean hasPending;

    private WindowAggregate(Run run, Operator input, Shape shape) {
        this.input = input;
        this.shape = shape;
        frame = run.frame;
        rows = new RowStore(run.workspace(), shape.columns().types);
        reader = rows.reader();
        partition = new WindowPartition(
                run,
                shape.orderKeys(),
                shape.calls().stream().anyMatch(WindowCall.Shape::needsSortKey),
                this::loadBatch);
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
            Computed.copyKey(key, partitionKey);
            partition.start();
        }
        for (WindowCall call : calls) {
            call.compute();
        }
        rows.next(reader, frame, shape.columns().slots);
        return true;
    }

    /** Stores more rows of the partition, and returns whether it goes on. */
    private boolean loadBatch() {
        pending.restore();
        long end = 2 * rows.count() + FIRST_BATCH_ROWS;
        boolean goesOn;
        do {
            rows.add(frame, shape.columns().slots);
            partition.add(frame);
            for (WindowCall call : calls) {
                call.add();
            }
            hasPending = readRow();
            goesOn = hasPending && Computed.sameKey(key, partitionKey);
        } while (goesOn && rows.count() < end);
        pending.save();
        return goesOn;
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
