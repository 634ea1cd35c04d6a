package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.Node;
import java.util.Arrays;
import java.util.List;

/** Computes the rows of VALUES one by one. */
final class ValuesScan extends Operator {
    private final Frame frame;
    private final Computed[] rows;
    private final int[] slots;
    private int next;

    private ValuesScan(Frame frame, Computed[] rows, int[] slots) {
        this.frame = frame;
        this.rows = rows;
        this.slots = slots;
    }

    static Blueprint compile(Compiler compiler, Node.ValuesScan node) {
        Computed[] rows = new Computed[node.source().rows().size()];
        Arrays.setAll(rows, i -> compiler.compute(node.source().rows().get(i)));
        int[] slots = compiler.consecutiveSlots(
                node.source().id(), node.source().types().size());
        return run -> new ValuesScan(run.frame, rows, slots);
    }

    static Blueprint oneRow(Compiler compiler) {
        Computed[] rows = {compiler.compute(List.of())};
        return run -> new ValuesScan(run.frame, rows, rows[0].slots);
    }

    @Override
    void open() {
        next = 0;
    }

    @Override
    boolean next() {
        if (next == rows.length) {
            return false;
        }
        Computed row = rows[next++];
        row.run(frame);
        for (int i = 0; i < slots.length; i++) {
            frame.copy(slots[i], frame, row.slots[i]);
        }
        return true;
    }
}
