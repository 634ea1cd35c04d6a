package gajah.sql.routine;

import gajah.sql.type.Values;

/** One aggregate's state for one group. It deals with NULL arguments itself. */
public interface Accumulator {
    void add(Values row, int[] argumentSlots);

    /** Adds the first {@code count} slots as that many rows of the only argument; with no argument, counts them. */
    void addColumn(Values column, int count);

    /** Leaves the state as it is. */
    void result(Values out, int slot);

    /** A rough size, for deciding when to spill. */
    default int sizeBytes() {
        return 32;
    }
}
