package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.storage.bytes.ByteSink;

/** Passes on the first row with each key as it comes. Once its table is full, rows with new keys wait until the end. */
final class HashDistinct extends Operator {
    private final Frame frame;
    private final Operator input;
    private final Computed keys;
    private final Saved columns;
    private final KeySet seen;
    private final Overflow overflow;
    private final ByteSink key = new ByteSink();
    private final ByteSink payload = new ByteSink();

    private HashDistinct(Run run, Operator input, Computed keys, Saved columns) {
        this.input = input;
        this.keys = keys;
        this.columns = columns;
        frame = run.frame;
        seen = new KeySet(run, run.hashWorkspace());
        overflow = new Overflow(run);
    }

    static Blueprint compile(Compiler compiler, Node.Distinct node, ColumnSet needed) {
        Blueprint input = compiler.input(node, needed);
        Computed keys = compiler.compute(node.keys());
        Saved columns = compiler.saved(node, needed);
        return run -> new HashDistinct(run, input.build(run), keys, columns);
    }

    @Override
    void open() {
        seen.clear();
        overflow.clear();
        input.open();
    }

    @Override
    boolean next() {
        do {
            while (nextCandidate()) {
                KeySet.Outcome outcome = seen.add(key);
                if (outcome == KeySet.Outcome.ADDED) {
                    return true;
                }
                if (outcome == KeySet.Outcome.FULL) {
                    overflow.add(key, columns.pack(frame, payload));
                }
            }
            seen.clear();
        } while (overflow.nextPart());
        return false;
    }

    private boolean nextCandidate() {
        if (overflow.isReplaying()) {
            return overflow.replay(columns, frame, key);
        }
        if (!input.next()) {
            return false;
        }
        keys.groupKey(frame, key);
        return true;
    }
}
