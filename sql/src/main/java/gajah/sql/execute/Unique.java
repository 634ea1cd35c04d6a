package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.storage.bytes.ByteSink;

/** Passes on each row whose key differs from that of the row before. */
final class Unique extends Operator {
    private final Frame frame;
    private final Operator input;
    private final Computed keys;
    private final ByteSink key = new ByteSink();
    private final ByteSink previous = new ByteSink();

    private Unique(Frame frame, Operator input, Computed keys) {
        this.frame = frame;
        this.input = input;
        this.keys = keys;
    }

    static Blueprint compile(Compiler compiler, Node.Distinct node, ColumnSet needed) {
        Blueprint input = compiler.input(node, needed);
        Computed keys = compiler.compute(node.keys());
        return run -> new Unique(run.frame, input.build(run), keys);
    }

    @Override
    void open() {
        previous.clear();
        input.open();
    }

    @Override
    boolean next() {
        while (input.next()) {
            keys.groupKey(frame, key);
            if (!Computed.sameKey(key, previous)) {
                Computed.copyKey(key, previous);
                return true;
            }
        }
        return false;
    }
}
