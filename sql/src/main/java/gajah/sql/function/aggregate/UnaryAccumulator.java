package gajah.sql.function.aggregate;

import gajah.sql.routine.Accumulator;
import gajah.sql.type.ValueVector;
import gajah.sql.type.Values;

/** The state of an aggregate that has one argument and passes over NULLs. */
abstract class UnaryAccumulator implements Accumulator {
    /** Adds a value that is not NULL. */
    abstract void addValue(Values values, int slot);

    /** For an argument that is passed by value. */
    final void addPresent(ValueVector values, int count) {
        for (int row = 0; row < count; row++) {
            if (!values.nulls[row]) {
                addValue(values, row);
            }
        }
    }

    /** As {@link #remove}, for a value that is not NULL. */
    boolean removeValue(Values values, int slot) {
        return false;
    }

    @Override
    public boolean remove(Values row, int[] argumentSlots) {
        return row.nulls[argumentSlots[0]] || removeValue(row, argumentSlots[0]);
    }

    @Override
    public void add(Values row, int[] argumentSlots) {
        if (!row.nulls[argumentSlots[0]]) {
            addValue(row, argumentSlots[0]);
        }
    }
}
