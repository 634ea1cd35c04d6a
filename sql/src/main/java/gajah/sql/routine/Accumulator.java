package gajah.sql.routine;

import gajah.sql.type.Values;

/** One aggregate's state for one group. It deals with NULL arguments itself. */
public interface Accumulator {
    void add(Values row, int[] argumentSlots);

    /** Takes back the oldest row that was added. After false the state is of no use, and the caller starts over. */
    default boolean remove(Values row, int[] argumentSlots) {
        return false;
    }

    /** Leaves the state as it is. */
    void result(Values out, int slot);

    /** A rough size, for deciding when to spill. */
    default int sizeBytes() {
        return 32;
    }
}
