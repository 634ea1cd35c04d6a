package gajah.sql.routine;

import gajah.sql.type.Environment;
import gajah.sql.type.Values;

/**
 * Calls a routine on slots. The caller has already dealt with NULL arguments of a strict routine. A set-returning
 * routine puts a {@link RowSource} in the result slot; an aggregate takes no arguments and puts a new {@link
 * Accumulator} there.
 */
public interface Invoker {
    void invoke(Environment environment, Values values, int[] argumentSlots, int resultSlot);
}
