package gajah.sql.function.aggregate;

import gajah.sql.routine.Accumulator;
import gajah.sql.type.Values;
import java.util.Arrays;

/** The state of an aggregate that has one argument and passes over NULLs. */
abstract class UnaryAccumulator implements Accumulator {
    /** Adds a value that is not NULL. */
    abstract void addValue(Values values, int slot);

    /** Adds the first {@code count} slots, none of which is NULL. An override is a loop that the JIT can vectorize. */
    void addValues(Values column, int count) {
        for (int i = 0; i < count; i++) {
            addValue(column, i);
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

    @Override
    public void addColumn(Values column, int count) {
        boolean[] nulls = column.nulls;
        // Comparing the flags with themselves, shifted by one, tests many at a time.
        if (count > 0 && !nulls[0] && Arrays.equals(nulls, 0, count - 1, nulls, 1, count)) {
            addValues(column, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            if (!nulls[i]) {
                addValue(column, i);
            }
        }
    }
}
