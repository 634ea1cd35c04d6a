package gajah.sql.evaluate;

import gajah.sql.context.Context;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out the slots of a frame while a plan is built. */
public final class FrameLayout {
    private record Preset(int slot, Object value) {}

    private final List<Preset> presets = new ArrayList<>();
    private int size;

    public int allocate() {
        return allocate(1);
    }

    /** Returns the first of that many consecutive slots. */
    public int allocate(int count) {
        int first = size;
        size += count;
        return first;
    }

    /** A slot that every frame starts with, and that nobody writes. */
    public int constant(@Nullable Object boxed) {
        int slot = allocate();
        if (boxed != null) {
            presets.add(new Preset(slot, boxed));
        }
        return slot;
    }

    public int size() {
        return size;
    }

    /** Has the slots allocated so far. */
    public Frame newFrame(Context context) {
        Frame frame = new Frame(size, context);
        preset(frame, 0);
        return frame;
    }

    /** Adds the slots allocated since the frame had so many. It returns another, with room to spare, if need be. */
    public Frame extend(Frame frame, int earlierSize) {
        Frame extended = frame;
        if (frame.size() < size) {
            extended = new Frame(size + earlierSize / 4, frame.context);
            extended.copy(0, frame, 0, earlierSize);
        }
        preset(extended, earlierSize);
        return extended;
    }

    private void preset(Frame frame, int firstSlot) {
        for (int i = presets.size() - 1; i >= 0 && presets.get(i).slot() >= firstSlot; i--) {
            frame.setBoxed(presets.get(i).slot(), presets.get(i).value());
        }
    }
}
