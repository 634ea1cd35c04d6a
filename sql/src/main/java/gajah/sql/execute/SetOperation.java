package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.spill.Sorter;
import gajah.storage.bytes.ByteSink;

/** INTERSECT and EXCEPT: sorts both sides together, and counts how often each has each row. */
final class SetOperation extends Operator {
    private final Frame frame;
    private final Node.SetOperation node;
    private final Operator left;
    private final Operator right;
    private final Computed keys;
    private final Saved columns;
    private final Sorter sorter;
    private final ByteSink key = new ByteSink();
    private final ByteSink payload = new ByteSink();
    private boolean hasRecord;
    private long repeats;

    private SetOperation(Run run, Node.SetOperation node, Operator left, Operator right, Computed keys, Saved columns) {
        this.node = node;
        this.left = left;
        this.right = right;
        this.keys = keys;
        this.columns = columns;
        frame = run.frame;
        sorter = new Sorter(run.workspace());
        run.onEnd(sorter::close);
    }

    static Blueprint compile(Compiler compiler, Node.SetOperation node) {
        Blueprint left = compiler.compile(node.inputs().get(0), ColumnSet.of(node.columns()));
        Blueprint right = compiler.compile(node.inputs().get(1), ColumnSet.of(node.columns()));
        Computed keys = compiler.compute(node.columns());
        Saved columns = compiler.saved(node.columns());
        return run -> new SetOperation(run, node, left.build(run), right.build(run), keys, columns);
    }

    /** A row of the right side has an empty payload. One of the left has a byte more than its columns, so never. */
    @Override
    void open() {
        sorter.close();
        left.open();
        while (left.next()) {
            keys.groupKey(frame, key);
            sorter.add(key, columns.pack(frame, payload).put(0));
        }
        payload.clear();
        right.open();
        while (right.next()) {
            keys.groupKey(frame, key);
            sorter.add(key, payload);
        }
        sorter.sort();
        repeats = 0;
        hasRecord = sorter.next();
    }

    @Override
    boolean next() {
        while (repeats <= 0) {
            if (!hasRecord) {
                sorter.close();
                return false;
            }
            repeats = readGroup();
        }
        repeats--;
        return true;
    }

    /** Returns how often the next row belongs in the result. */
    private long readGroup() {
        long inLeft = 0;
        long inRight = 0;
        sorter.record().copyKey(key);
        for (; hasRecord && sorter.record().hasKey(key); hasRecord = sorter.next()) {
            if (sorter.record().payloadLength() == 0) {
                inRight++;
            } else if (inLeft++ == 0) {
                columns.restore(sorter.record(), frame);
            }
        }
        long kept = node.all() ? inLeft : Math.min(1, inLeft);
        return node.intersect() ? Math.min(kept, inRight) : kept - inRight;
    }
}
