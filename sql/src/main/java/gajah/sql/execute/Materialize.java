package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.spill.RowStore;
import gajah.sql.spill.Spool;
import gajah.storage.lock.Waiter;

/** Stores all of its input when it is opened, and replays that while it stays the same. */
final class Materialize extends Operator {
    private final Frame frame;
    private final Waiter waiter;
    private final Operator input;
    private final int[] slots;
    private final Freshness freshness;
    private final RowStore store;
    private final Spool.Reader reader;

    private Materialize(Run run, Operator input, Saved columns, Freshness.Inputs inputs) {
        this.input = input;
        frame = run.frame;
        waiter = run.waiter;
        slots = columns.slots;
        freshness = new Freshness(run, inputs);
        store = new RowStore(run.workspace(), columns.types);
        reader = store.reader();
        run.onEnd(this::release);
    }

    static Blueprint compile(Compiler compiler, Node.Materialize node, ColumnSet needed) {
        Blueprint input = compiler.input(node, needed);
        Saved columns = compiler.saved(node, needed);
        Freshness.Inputs inputs = compiler.inputs(node);
        return run -> new Materialize(run, input.build(run), columns, inputs);
    }

    @Override
    void open() {
        if (freshness.renew()) {
            store.close();
            input.open();
            while (input.next()) {
                store.add(frame, slots);
            }
        }
        reader.seek(0);
    }

    @Override
    boolean next() {
        waiter.checkInterrupt();
        return store.next(reader, frame, slots);
    }

    private void release() {
        reader.seek(0);
        store.close();
    }
}
