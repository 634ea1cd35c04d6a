package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.spill.Sorter;
import gajah.storage.bytes.ByteSink;
import java.util.List;

/** Sorts input that is in order by the leading keys already, a few such groups at a time, so a limit reads little. */
final class IncrementalSort extends Operator {
    private static final int MIN_BATCH_ROWS = 32;

    /** {@code read} has the slots of the saved columns and of the keys. */
    private record Shape(Ordering ordering, Computed leadingKeys, Saved columns, int[] read) {}

    private final Frame frame;
    private final Operator input;
    private final Shape shape;
    private final Sorter sorter;
    private final ByteSink leading = new ByteSink();
    private final ByteSink previous = new ByteSink();
    private final ByteSink key = new ByteSink();
    private final ByteSink payload = new ByteSink();
    /** The first row of the next batch, which goes back in the frame before the input moves on. */
    private final SlotCopy pending;

    private boolean hasPending;
    private long wantedRows = Long.MAX_VALUE;

    private IncrementalSort(Run run, Operator input, Shape shape) {
        this.input = input;
        this.shape = shape;
        frame = run.frame;
        sorter = new Sorter(run.workspace());
        pending = new SlotCopy(frame, shape.read());
        run.onEnd(sorter::close);
    }

    static Blueprint compile(Compiler compiler, Node.Sort node, ColumnSet needed) {
        Blueprint input = compiler.input(node, needed);
        List<Expr> leadingKeys =
                node.keys().stream().limit(node.presorted()).map(SortKey::expr).toList();
        Shape shape = new Shape(
                new Ordering(compiler, node.keys(), expr -> -1),
                compiler.compute(leadingKeys),
                compiler.saved(node, needed),
                compiler.saved(node, needed.plus(compiler.flow.reads(node))).slots);
        return run -> new IncrementalSort(run, input.build(run), shape);
    }

    @Override
    void limit(long rows) {
        wantedRows = rows;
    }

    @Override
    void open() {
        sorter.close();
        input.open();
        hasPending = input.next();
        pending.save();
    }

    @Override
    boolean next() {
        while (!sorter.next()) {
            sorter.close();
            if (!hasPending) {
                return false;
            }
            sortBatch();
        }
        shape.columns().restore(sorter.record(), frame);
        return true;
    }

    private void sortBatch() {
        pending.restore();
        sorter.limit(wantedRows);
        for (long rows = 0; hasPending; rows++, hasPending = input.next()) {
            shape.leadingKeys().groupKey(frame, leading);
            if (rows >= Math.min(MIN_BATCH_ROWS, wantedRows) && !Computed.sameKey(leading, previous)) {
                break;
            }
            Computed.copyKey(leading, previous);
            if (shape.ordering().makeKey(frame, sorter, key)) {
                sorter.add(key, shape.columns().pack(frame, payload));
            }
        }
        pending.save();
        sorter.sort();
    }
}
