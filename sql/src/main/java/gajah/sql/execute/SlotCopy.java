package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.type.Values;

/** One row's worth of some slots, kept aside while the frame holds another. */
final class SlotCopy {
    private final Frame frame;
    private final int[] slots;
    private final Values kept;

    SlotCopy(Frame frame, int[] slots) {
        this.frame = frame;
        this.slots = slots;
        kept = new Values(slots.length);
    }

    void save() {
        for (int i = 0; i < slots.length; i++) {
            kept.copy(i, frame, slots[i]);
        }
    }

    void restore() {
        for (int i = 0; i < slots.length; i++) {
            frame.copy(slots[i], kept, i);
        }
    }
}
