package gajah.sql.function.aggregate;

import gajah.sql.function.number.FloatFunctions;
import gajah.sql.function.number.IntegerFunctions;
import gajah.sql.function.time.IntervalFunctions;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.DivisibleAccumulator;
import gajah.sql.routine.VectorAccumulator;
import gajah.sql.type.Types;
import gajah.sql.type.ValueVector;
import gajah.sql.type.Values;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.number.NumericForms;
import gajah.sql.type.time.Interval;
import java.math.BigDecimal;
import java.math.BigInteger;

/** sum and avg. */
public final class SumAggregates {
    private enum Wanted {
        SUM,
        AVERAGE
    }

    private SumAggregates() {}

    @Builtin({"sum(int2) -> int8", "sum(int4) -> int8"})
    public static Accumulator sumNarrow() {
        return new NarrowSum(Wanted.SUM);
    }

    @Builtin({"avg(int2) -> numeric", "avg(int4) -> numeric"})
    public static Accumulator averageNarrow() {
        return new NarrowSum(Wanted.AVERAGE);
    }

    @Builtin("sum(int8) -> numeric")
    public static Accumulator sumWide() {
        return new WideSum(Wanted.SUM);
    }

    @Builtin("avg(int8) -> numeric")
    public static Accumulator averageWide() {
        return new WideSum(Wanted.AVERAGE);
    }

    @Builtin("sum(numeric) -> numeric")
    public static Accumulator sumNumeric() {
        return new NumericSum(Wanted.SUM);
    }

    @Builtin("avg(numeric) -> numeric")
    public static Accumulator averageNumeric() {
        return new NumericSum(Wanted.AVERAGE);
    }

    @Builtin({"sum(float4) -> float4", "sum(float8) -> float8"})
    public static Accumulator sumFloat(CallTypes types) {
        return new FloatSum(Wanted.SUM, types.result() == Types.FLOAT4);
    }

    @Builtin({"avg(float4) -> float8", "avg(float8) -> float8"})
    public static Accumulator averageFloat() {
        return new FloatSum(Wanted.AVERAGE, false);
    }

    @Builtin("sum(interval) -> interval")
    public static Accumulator sumInterval() {
        return new IntervalSum(Wanted.SUM);
    }

    @Builtin("avg(interval) -> interval")
    public static Accumulator averageInterval() {
        return new IntervalSum(Wanted.AVERAGE);
    }

    /** Of no rows, both the sum and the average are NULL. */
    private abstract static class Sum extends UnaryAccumulator {
        final boolean average;
        long rows;

        Sum(Wanted wanted) {
            average = wanted == Wanted.AVERAGE;
        }

        abstract void write(Values out, int slot);

        final void writeNumeric(Numeric sum, Values out, int slot) {
            out.setObject(slot, average ? sum.divide(Numeric.of(rows)) : sum);
        }

        @Override
        public final void result(Values out, int slot) {
            if (rows == 0) {
                out.setNull(slot);
            } else {
                write(out, slot);
            }
        }
    }

    private static final class NarrowSum extends Sum implements DivisibleAccumulator, VectorAccumulator {
        private long sum;

        NarrowSum(Wanted wanted) {
            super(wanted);
        }

        @Override
        public void absorb(Accumulator other) {
            NarrowSum that = (NarrowSum) other;
            sum = IntegerFunctions.add(sum, that.sum);
            rows += that.rows;
        }

        @Override
        void addValue(Values values, int slot) {
            sum = IntegerFunctions.add(sum, values.longs[slot]);
            rows++;
        }

        @Override
        boolean removeValue(Values values, int slot) {
            sum -= values.longs[slot];
            rows--;
            return true;
        }

        @Override
        public void addVector(ValueVector values, int count) {
            if (values.mayHaveNulls()) {
                addPresent(values, count);
                return;
            }
            long part = 0;
            for (int row = 0; row < count; row++) {
                part += values.longs[row];
            }
            sum = IntegerFunctions.add(sum, part);
            rows += count;
        }

        @Override
        public void addToGroups(ValueVector values, int count, Accumulator[] states, int[] firstStates, int offset) {
            for (int row = 0; row < count; row++) {
                if (!values.nulls[row]) {
                    ((NarrowSum) states[firstStates[row] + offset]).addValue(values, row);
                }
            }
        }

        @Override
        void write(Values out, int slot) {
            if (average) {
                writeNumeric(Numeric.of(sum), out, slot);
            } else {
                out.setLong(slot, sum);
            }
        }
    }

    /** The sum is {@code wraps} times 2^64, plus the signed {@code low}. */
    private static final class WideSum extends Sum implements DivisibleAccumulator, VectorAccumulator {
        private long low;
        private long wraps;

        WideSum(Wanted wanted) {
            super(wanted);
        }

        @Override
        public void absorb(Accumulator other) {
            WideSum that = (WideSum) other;
            increase(that.low);
            wraps += that.wraps;
            rows += that.rows;
        }

        @Override
        void addValue(Values values, int slot) {
            increase(values.longs[slot]);
            rows++;
        }

        private void increase(long value) {
            long sum = low + value;
            if (((low ^ sum) & (value ^ sum)) < 0) {
                wraps += Long.signum(value);
            }
            low = sum;
        }

        @Override
        boolean removeValue(Values values, int slot) {
            long value = values.longs[slot];
            long difference = low - value;
            if (((low ^ value) & (low ^ difference)) < 0) {
                wraps -= Long.signum(value);
            }
            low = difference;
            rows--;
            return true;
        }

        @Override
        public void addVector(ValueVector values, int count) {
            addPresent(values, count);
        }

        @Override
        public void addToGroups(ValueVector values, int count, Accumulator[] states, int[] firstStates, int offset) {
            for (int row = 0; row < count; row++) {
                if (!values.nulls[row]) {
                    ((WideSum) states[firstStates[row] + offset]).addValue(values, row);
                }
            }
        }

        @Override
        void write(Values out, int slot) {
            Numeric sum = Numeric.of(low);
            if (wraps != 0) {
                sum = sum.add(
                        Numeric.of(new BigDecimal(BigInteger.valueOf(wraps).shiftLeft(Long.SIZE))));
            }
            writeNumeric(sum, out, slot);
        }
    }

    /** Values of one scale add up in a long, which goes to {@code rest} when it is full or the scale changes. */
    private static final class NumericSum extends Sum implements DivisibleAccumulator, VectorAccumulator {
        private long unscaled;
        private int scale;
        private int newestScale;
        private Numeric rest = Numeric.ZERO;

        NumericSum(Wanted wanted) {
            super(wanted);
        }

        @Override
        void addValue(Values values, int slot) {
            add((Numeric) values.object(slot));
        }

        private void add(Numeric value) {
            if (value.isSmall()) {
                add(value.unscaled(), value.scale());
            } else {
                rest = rest.add(value);
                newestScale = value.scale();
                rows++;
            }
        }

        private void add(long digits, int digitsScale) {
            long sum = unscaled + digits;
            if (digitsScale == scale && ((unscaled ^ sum) & (digits ^ sum)) >= 0) {
                unscaled = sum;
            } else {
                restart(digits, digitsScale);
            }
            newestScale = digitsScale;
            rows++;
        }

        private void restart(long digits, int digitsScale) {
            rest = rows == 0 ? rest : total();
            unscaled = digits;
            scale = digitsScale;
        }

        private void addStored(ValueVector values, int row) {
            if (values.nulls[row]) {
                return;
            }
            long span = values.longs[row];
            byte[] bytes = values.bytes(span);
            int storedScale = NumericForms.shortFormScale(bytes, ValueVector.offset(span));
            if (storedScale >= 0) {
                add(
                        NumericForms.shortFormDigits(bytes, ValueVector.offset(span), ValueVector.length(span)),
                        storedScale);
            } else {
                add(values.numericAt(row));
            }
        }

        @Override
        public void addVector(ValueVector values, int count) {
            for (int row = 0; row < count; row++) {
                addStored(values, row);
            }
        }

        @Override
        public void addToGroups(ValueVector values, int count, Accumulator[] states, int[] firstStates, int offset) {
            for (int row = 0; row < count; row++) {
                ((NumericSum) states[firstStates[row] + offset]).addStored(values, row);
            }
        }

        /** The sum shows as many decimals as the longest value, so that one may only go while an equal one stays. */
        @Override
        boolean removeValue(Values values, int slot) {
            Numeric value = (Numeric) values.object(slot);
            if (!value.isFinite() || rows == 1 || (value.scale() != newestScale && value.scale() == total().scale())) {
                return false;
            }
            rest = rest.subtract(value);
            rows--;
            return true;
        }

        @Override
        public void absorb(Accumulator other) {
            NumericSum that = (NumericSum) other;
            rest = rest.add(that.total());
            rows += that.rows;
        }

        private Numeric total() {
            return rest.add(Numeric.of(unscaled, scale));
        }

        @Override
        void write(Values out, int slot) {
            writeNumeric(total(), out, slot);
        }

        @Override
        public int sizeBytes() {
            return 80;
        }
    }

    private static final class FloatSum extends Sum {
        private final boolean single;
        /** The sum of minus zeros alone is minus zero, but their average is not. */
        private double sum = average ? 0.0 : -0.0;

        FloatSum(Wanted wanted, boolean single) {
            super(wanted);
            this.single = single;
        }

        @Override
        void addValue(Values values, int slot) {
            double next = FloatFunctions.add(sum, values.getDouble(slot));
            sum = single ? FloatFunctions.toFloat4(next) : next;
            rows++;
        }

        @Override
        void write(Values out, int slot) {
            out.setDouble(slot, average ? sum / (double) rows : sum);
        }
    }

    private static final class IntervalSum extends Sum {
        private Interval sum = Interval.ZERO;

        IntervalSum(Wanted wanted) {
            super(wanted);
        }

        @Override
        void addValue(Values values, int slot) {
            sum = IntervalFunctions.add(sum, (Interval) values.object(slot));
            rows++;
        }

        @Override
        boolean removeValue(Values values, int slot) {
            if (sum.infinitySign() != 0) {
                return false;
            }
            sum = IntervalFunctions.subtract(sum, (Interval) values.object(slot));
            rows--;
            return true;
        }

        @Override
        void write(Values out, int slot) {
            out.setObject(slot, average ? IntervalFunctions.divide(sum, (double) rows) : sum);
        }
    }
}
