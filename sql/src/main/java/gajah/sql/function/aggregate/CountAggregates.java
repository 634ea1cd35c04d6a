package gajah.sql.function.aggregate;

import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.DivisibleAccumulator;
import gajah.sql.routine.VectorAccumulator;
import gajah.sql.type.ValueVector;
import gajah.sql.type.Values;

/** count, of rows and of values. */
public final class CountAggregates {
    private CountAggregates() {}

    @Builtin("count() -> int8 #2803")
    public static Accumulator countRows() {
        return new RowCount();
    }

    @Builtin("count(any) -> int8 #2147")
    public static Accumulator countValues() {
        return new ValueCount();
    }

    private static final class RowCount implements DivisibleAccumulator, VectorAccumulator {
        private long rows;

        @Override
        public void absorb(Accumulator other) {
            rows += ((RowCount) other).rows;
        }

        @Override
        public void add(Values row, int[] argumentSlots) {
            rows++;
        }

        @Override
        public boolean remove(Values row, int[] argumentSlots) {
            rows--;
            return true;
        }

        @Override
        public void addVector(ValueVector values, int count) {
            rows += count;
        }

        @Override
        public void addToGroups(ValueVector values, int count, Accumulator[] states, int[] firstStates, int offset) {
            for (int row = 0; row < count; row++) {
                ((RowCount) states[firstStates[row] + offset]).rows++;
            }
        }

        @Override
        public void result(Values out, int slot) {
            out.setLong(slot, rows);
        }
    }

    private static final class ValueCount extends UnaryAccumulator implements DivisibleAccumulator, VectorAccumulator {
        private long rows;

        @Override
        public void absorb(Accumulator other) {
            rows += ((ValueCount) other).rows;
        }

        @Override
        void addValue(Values values, int slot) {
            rows++;
        }

        @Override
        boolean removeValue(Values values, int slot) {
            rows--;
            return true;
        }

        @Override
        public void addVector(ValueVector values, int count) {
            rows += count;
            for (int row = 0; values.mayHaveNulls() && row < count; row++) {
                rows -= values.nulls[row] ? 1 : 0;
            }
        }

        @Override
        public void addToGroups(ValueVector values, int count, Accumulator[] states, int[] firstStates, int offset) {
            for (int row = 0; row < count; row++) {
                ((ValueCount) states[firstStates[row] + offset]).rows += values.nulls[row] ? 0 : 1;
            }
        }

        @Override
        public void result(Values out, int slot) {
            out.setLong(slot, rows);
        }
    }
}
