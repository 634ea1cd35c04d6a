package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.JoinKeys;
import gajah.sql.plan.Subplan;
import gajah.sql.spill.RowStore;
import gajah.sql.spill.SortedKeys;
import gajah.sql.spill.Spool;
import gajah.storage.bytes.ByteSink;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * ANY or ALL over a subquery. One that reads nothing from outside is run once and stored; for IN its keys also go in
 * a hash table, which answers all but the cases that NULLs make subtle.
 */
final class QuantifiedTest implements Subqueries.Evaluator {
    private record Hashing(Computed operands, Computed rows) {}

    private record Shape(
            Blueprint rows,
            Saved columns,
            Freshness.Inputs inputs,
            Program operands,
            Computed test,
            boolean all,
            @Nullable Hashing hashing) {}

    private final Frame frame;
    private final Shape shape;
    private final Operator rows;
    private final boolean correlated;
    private final Freshness freshness;
    private final RowStore store;

    /** Those of the stored rows that have a NULL in their key. */
    private final RowStore incomplete;

    private final KeySet keys;
    private final ByteSink key = new ByteSink();
    private final SortedKeys overflow;
    private boolean overflowed;

    private QuantifiedTest(Run run, Shape shape) {
        this.shape = shape;
        frame = run.frame;
        rows = shape.rows().build(run);
        correlated = shape.inputs().columns().slots.length > 0;
        freshness = new Freshness(run, shape.inputs());
        store = new RowStore(run.workspace(), shape.columns().types);
        keys = new KeySet(run, run.unlimitedWorkspace());
        overflow = new SortedKeys(run.workspace());
        incomplete = new RowStore(run.workspace(), shape.columns().types);
        run.onEnd(store::close);
        run.onEnd(incomplete::close);
        run.onEnd(overflow::close);
    }

    static Function<Run, Subqueries.Evaluator> compile(Compiler compiler, Subplan.Test subplan) {
        JoinKeys keys = subplan.keys();
        Shape shape = new Shape(
                compiler.compile(subplan.root(), ColumnSet.of(subplan.columns())),
                compiler.saved(subplan.columns()),
                compiler.inputs(subplan.root()),
                compiler.assign(subplan.operands()),
                compiler.compute(List.of(subplan.test())),
                subplan.all(),
                keys == null ? null : new Hashing(compiler.compute(keys.left()), compiler.compute(keys.right())));
        return run -> new QuantifiedTest(run, shape);
    }

    @Override
    public void evaluate(int resultSlot) {
        shape.operands().run(frame);
        if (correlated) {
            rows.open();
            testEach(null, false, resultSlot);
            return;
        }
        if (freshness.renew()) {
            load();
        }
        Hashing hashing = shape.hashing();
        if (hashing == null || store.count() == 0) {
            testEach(store, false, resultSlot);
        } else {
            lookUp(hashing.operands(), resultSlot);
        }
    }

    private void load() {
        Hashing hashing = shape.hashing();
        overflowed = false;

        rows.open();
        while (rows.next()) {
            store.add(frame, shape.columns().slots);
            if (hashing != null) {
                if (!hashing.rows().joinKey(frame, key)) {
                    incomplete.add(frame, shape.columns().slots);
                } else if (keys.add(key) == KeySet.Outcome.FULL) {
                    overflowed = true;
                    overflow.add(key);
                }
            }
        }
        if (overflowed) {
            overflow.sort();
        }
    }

    private void lookUp(Computed operands, int resultSlot) {
        boolean complete = operands.joinKey(frame, key);
        boolean found = complete && (keys.contains(key) || (overflowed && overflow.contains(key)));
        if (found || (complete && incomplete.count() == 0)) {
            frame.setLong(resultSlot, found ? 1 : 0);
        } else if (operands.slots.length == 1) {
            frame.setNull(resultSlot);
        } else {
            // With several columns, a row with a NULL may still be unequal.
            testEach(complete ? incomplete : store, true, resultSlot);
        }
    }

    /** Reads the stored rows, or with no store those of the subquery itself. */
    private void testEach(@Nullable RowStore stored, boolean noneIsEqual, int resultSlot) {
        Spool.Reader reader = stored == null ? null : stored.reader();
        long undecided = shape.all() ? 1 : 0;
        int slot = shape.test().slots[0];
        boolean unknown = false;
        while (stored == null || reader == null ? rows.next() : stored.next(reader, frame, shape.columns().slots)) {
            frame.context.checkInterrupt();
            shape.test().run(frame);
            if (frame.nulls[slot]) {
                unknown = true;
                if (noneIsEqual) {
                    break;
                }
            } else if (frame.longs[slot] != undecided) {
                frame.setLong(resultSlot, 1 - undecided);
                return;
            }
        }
        frame.setLong(resultSlot, undecided);
        frame.nulls[resultSlot] = unknown;
    }
}
