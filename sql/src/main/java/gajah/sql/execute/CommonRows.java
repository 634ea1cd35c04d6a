package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.CommonPlan;
import gajah.sql.plan.Node;
import gajah.sql.spill.RowStore;
import gajah.sql.spill.Spool;
import gajah.storage.lock.Waiter;

/** The rows of an entry of WITH. They are computed as the foremost reader asks for them, and kept for the others. */
final class CommonRows {
    static final class Shape {
        private final Blueprint producer;
        private final Saved columns;
        private final Freshness.Inputs inputs;

        Shape(Compiler compiler, CommonPlan table) {
            producer = compiler.compile(table.root(), ColumnSet.of(table.columns()));
            columns = compiler.saved(table.columns());
            // All readers must see the same rows, even volatile ones.
            inputs = new Freshness.Inputs(compiler.inputs(table.root()).columns(), false);
        }

        CommonRows rows(Run run) {
            return run.shared(this, CommonRows.class, () -> new CommonRows(run, this));
        }
    }

    private final Frame frame;
    private final Operator producer;
    private final int[] slots;
    private final Freshness freshness;
    private final RowStore store;
    private boolean exhausted;

    private CommonRows(Run run, Shape shape) {
        frame = run.frame;
        producer = shape.producer.build(run);
        slots = shape.columns.slots;
        freshness = new Freshness(run, shape.inputs);
        store = new RowStore(run.workspace(), shape.columns.types);
        run.onEnd(store::close);
    }

    static Blueprint compile(Compiler compiler, Node.CommonScan node) {
        Shape shape = compiler.commonTable(node.table());
        int[] slots = compiler.consecutiveSlots(
                node.source().id(), node.source().types().size());
        return run -> shape.rows(run).new Scan(run, slots);
    }

    private void prepare() {
        if (freshness.renew()) {
            store.close();
            exhausted = false;
            producer.open();
        }
    }

    private boolean produce() {
        exhausted = exhausted || !producer.next();
        if (!exhausted) {
            store.add(frame, slots);
        }
        return !exhausted;
    }

    /** Runs it to its end, for the sake of its changes. */
    void finish() {
        prepare();
        while (!exhausted) {
            exhausted = !producer.next();
        }
    }

    private final class Scan extends Operator {
        private final Waiter waiter;
        private final int[] targetSlots;
        private final Spool.Reader reader = store.reader();

        Scan(Run run, int[] targetSlots) {
            this.waiter = run.waiter;
            this.targetSlots = targetSlots;
            run.onEnd(() -> reader.seek(0));
        }

        @Override
        void open() {
            prepare();
            reader.seek(0);
        }

        @Override
        boolean next() {
            waiter.checkInterrupt();
            return store.next(reader, frame, targetSlots) || (produce() && store.next(reader, frame, targetSlots));
        }
    }
}
