package gajah.sql.evaluate;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the compiler may assume of a program's slots: which are constants, and which can live in local variables. */
final class SlotUse {
    private final Set<Integer> temporaries = new HashSet<>();
    private final Map<Integer, Long> constants = new HashMap<>();
    private int nodes;

    int temporary(int slot) {
        temporaries.add(slot);
        return slot;
    }

    /** Keeps the slot in the frame, because code other than the compiled program reads it. */
    int share(int slot) {
        temporaries.remove(slot);
        return slot;
    }

    void constant(int slot, long bits) {
        constants.put(slot, bits);
    }

    void countNode() {
        nodes++;
    }

    Set<Integer> temporaries() {
        return temporaries;
    }

    @Nullable
    Long constantAt(int slot) {
        return constants.get(slot);
    }

    int nodes() {
        return nodes;
    }
}
