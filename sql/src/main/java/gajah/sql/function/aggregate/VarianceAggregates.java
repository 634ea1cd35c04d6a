package gajah.sql.function.aggregate;

import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.number.Numeric;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Variance and standard deviation: exact for integers and numeric, and by Youngs and Cramer's method for floats. */
public final class VarianceAggregates {
    private VarianceAggregates() {}

    @Builtin({
        "var_pop(int2) -> numeric",
        "var_pop(int4) -> numeric",
        "var_pop(int8) -> numeric",
        "var_pop(numeric) -> numeric",
        "var_pop(float4) -> float8",
        "var_pop(float8) -> float8"
    })
    public static Accumulator populationVariance(CallTypes types) {
        return of(types, 0, false);
    }

    @Builtin({
        "var_samp(int2) -> numeric",
        "var_samp(int4) -> numeric",
        "var_samp(int8) -> numeric",
        "var_samp(numeric) -> numeric",
        "var_samp(float4) -> float8",
        "var_samp(float8) -> float8",
        "variance(int2) -> numeric",
        "variance(int4) -> numeric",
        "variance(int8) -> numeric",
        "variance(numeric) -> numeric",
        "variance(float4) -> float8",
        "variance(float8) -> float8"
    })
    public static Accumulator sampleVariance(CallTypes types) {
        return of(types, 1, false);
    }

    @Builtin({
        "stddev_pop(int2) -> numeric",
        "stddev_pop(int4) -> numeric",
        "stddev_pop(int8) -> numeric",
        "stddev_pop(numeric) -> numeric",
        "stddev_pop(float4) -> float8",
        "stddev_pop(float8) -> float8"
    })
    public static Accumulator populationDeviation(CallTypes types) {
        return of(types, 0, true);
    }

    @Builtin({
        "stddev_samp(int2) -> numeric",
        "stddev_samp(int4) -> numeric",
        "stddev_samp(int8) -> numeric",
        "stddev_samp(numeric) -> numeric",
        "stddev_samp(float4) -> float8",
        "stddev_samp(float8) -> float8",
        "stddev(int2) -> numeric",
        "stddev(int4) -> numeric",
        "stddev(int8) -> numeric",
        "stddev(numeric) -> numeric",
        "stddev(float4) -> float8",
        "stddev(float8) -> float8"
    })
    public static Accumulator sampleDeviation(CallTypes types) {
        return of(types, 1, true);
    }

    /** The sum of squares is divided by the number of rows less {@code correction}. */
    private static Accumulator of(CallTypes types, int correction, boolean root) {
        return types.result() == Types.NUMERIC
                ? new Exact(types.argument(0).byValue(), correction, root)
                : new Approximate(correction, root);
    }

    private static final class Exact extends UnaryAccumulator {
        private final boolean integers;
        private final int correction;
        private final boolean root;
        private long rows;
        private boolean finite = true;
        // These may have more digits than a numeric can.
        private BigDecimal sum = BigDecimal.ZERO;
        private BigDecimal squares = BigDecimal.ZERO;

        Exact(boolean integers, int correction, boolean root) {
            this.integers = integers;
            this.correction = correction;
            this.root = root;
        }

        @Override
        void addValue(Values values, int slot) {
            Numeric value = integers ? Numeric.of(values.longs[slot]) : (Numeric) values.object(slot);
            rows++;
            finite &= value.isFinite();
            if (finite) {
                BigDecimal number = value.toBigDecimal();
                sum = sum.add(number);
                squares = squares.add(number.multiply(number));
            }
        }

        /** A numeric would leave its scale behind. */
        @Override
        boolean removeValue(Values values, int slot) {
            if (integers) {
                BigDecimal number = BigDecimal.valueOf(values.longs[slot]);
                rows--;
                sum = sum.subtract(number);
                squares = squares.subtract(number.multiply(number));
            }
            return integers;
        }

        @Override
        public void result(Values out, int slot) {
            out.setObject(slot, rows <= correction ? null : spread());
        }

        private Numeric spread() {
            BigDecimal scaled = BigDecimal.valueOf(rows).multiply(squares).subtract(sum.multiply(sum));
            if (!finite || scaled.signum() <= 0) {
                return finite ? Numeric.ZERO : Numeric.NAN;
            }
            Numeric divisor = Numeric.of(rows).multiply(Numeric.of(rows - correction));
            int scale = scaled.scale() > Numeric.MAX_CHOSEN_SCALE
                    ? Numeric.MAX_CHOSEN_SCALE
                    : Numeric.of(scaled).quotientScale(divisor);
            Numeric variance = Numeric.of(scaled.divide(divisor.toBigDecimal(), scale, RoundingMode.HALF_UP));
            return root ? variance.squareRoot(variance.scale()) : variance;
        }

        @Override
        public int sizeBytes() {
            return 112;
        }
    }

    private static final class Approximate extends UnaryAccumulator {
        private final int correction;
        private final boolean root;
        private final Moments moments = new Moments();

        Approximate(int correction, boolean root) {
            this.correction = correction;
            this.root = root;
        }

        @Override
        void addValue(Values values, int slot) {
            double deviation = moments.add(values.getDouble(slot));
            moments.addSquare(deviation * deviation / moments.pairs());
        }

        @Override
        public void result(Values out, int slot) {
            double variance = moments.squares() / (moments.count() - correction);
            out.setDouble(slot, root ? Math.sqrt(variance) : variance);
            out.nulls[slot] = moments.count() <= correction;
        }
    }
}
