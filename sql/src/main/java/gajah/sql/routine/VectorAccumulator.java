package gajah.sql.routine;

import gajah.sql.type.ValueVector;

/**
 * The state of an aggregate with at most one argument, which takes a batch's rows in one loop. With no argument the
 * vector means nothing.
 */
public interface VectorAccumulator extends Accumulator {
    void addVector(ValueVector values, int count);

    /**
     * Adds each row to another state of the same call, the one at {@code firstStates[row] + offset}, and none to this.
     */
    void addToGroups(ValueVector values, int count, Accumulator[] states, int[] firstStates, int offset);
}
