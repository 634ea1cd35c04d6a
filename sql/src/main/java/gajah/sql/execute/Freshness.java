package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.type.Values;

/**
 * Tells whether a subtree's earlier result can be used again: it can until a column that it reads from outside changes.
 */
final class Freshness {
    /** What a subtree reads from outside. A volatile one that reads anything is run every time. */
    record Inputs(Saved columns, boolean alwaysChanged) {}

    private final Inputs inputs;
    private final Frame frame;
    private final Values seen;
    private boolean fresh;

    Freshness(Run run, Inputs inputs) {
        this.inputs = inputs;
        frame = run.frame;
        seen = new Values(inputs.columns().slots.length);
        run.onEnd(this::expire);
    }

    /** If it returns true, the caller computes the result anew. */
    boolean renew() {
        boolean changed = !fresh || inputs.alwaysChanged();
        int[] slots = inputs.columns().slots;
        for (int i = 0; i < slots.length; i++) {
            if (!isSame(i, slots[i])) {
                seen.copy(i, frame, slots[i]);
                changed = true;
            }
        }
        fresh = true;
        return changed;
    }

    @SuppressWarnings("ReferenceEquality") // values are immutable, and missing an equal one only costs time
    private boolean isSame(int input, int slot) {
        if (seen.nulls[input] || frame.nulls[slot]) {
            return seen.nulls[input] == frame.nulls[slot];
        }
        return inputs.columns().types.get(input).byValue()
                ? seen.longs[input] == frame.longs[slot]
                : seen.objects[input] == frame.objects[slot];
    }

    void expire() {
        fresh = false;
    }
}
