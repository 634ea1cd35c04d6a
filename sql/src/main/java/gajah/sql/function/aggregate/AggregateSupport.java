package gajah.sql.function.aggregate;

import gajah.sql.function.number.FloatFunctions;
import gajah.sql.function.number.IntegerFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.Numeric;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of built-in aggregates as plain functions, which users' aggregates are often made of. */
public final class AggregateSupport {
    private AggregateSupport() {}

    @Builtin("booland_statefunc")
    public static boolean and(boolean state, boolean value) {
        return state && value;
    }

    @Builtin("boolor_statefunc")
    public static boolean or(boolean state, boolean value) {
        return state || value;
    }

    @Builtin({"int8inc(int8) -> int8"})
    public static long increment(long count) {
        return IntegerFunctions.add(count, 1L);
    }

    @Builtin("int4inc")
    public static int incrementInteger(int count) {
        return IntegerFunctions.add(count, 1);
    }

    @Builtin({"int8dec(int8) -> int8"})
    public static long decrement(long count) {
        return IntegerFunctions.add(count, -1L);
    }

    @Builtin("int8inc_any(int8, any) -> int8")
    public static long incrementFor(long count, Object value) {
        return increment(count);
    }

    @Builtin("int8dec_any(int8, any) -> int8")
    public static long decrementFor(long count, Object value) {
        return decrement(count);
    }

    @Builtin("int8inc_float8_float8")
    public static long incrementForPair(long count, double first, double second) {
        return increment(count);
    }

    @Builtin({"int4_sum(int8, int4) -> int8", "int2_sum(int8, int2) -> int8"})
    public static @Nullable Object sum(@Nullable Object state, @Nullable Object value) {
        return state == null
                ? value
                : value == null ? state : Long.valueOf(IntegerFunctions.add((long) state, (long) value));
    }

    /** The state is the count and the sum. */
    @Builtin({"int4_avg_accum(int8[], int4) -> int8[]", "int2_avg_accum(int8[], int2) -> int8[]"})
    public static ArrayValue addToAverage(ArrayValue state, long value) {
        long[] old = items(state, 2);
        return ArrayValue.of(Types.INT8, List.of(old[0] + 1, IntegerFunctions.add(old[1], value)));
    }

    @Builtin({"int4_avg_accum_inv(int8[], int4) -> int8[]", "int2_avg_accum_inv(int8[], int2) -> int8[]"})
    public static ArrayValue removeFromAverage(ArrayValue state, long value) {
        long[] old = items(state, 2);
        return ArrayValue.of(Types.INT8, List.of(old[0] - 1, IntegerFunctions.add(old[1], -value)));
    }

    @Builtin("int4_avg_combine(int8[], int8[]) -> int8[]")
    public static ArrayValue combineAverages(ArrayValue left, ArrayValue right) {
        long[] first = items(left, 2);
        long[] second = items(right, 2);
        return ArrayValue.of(Types.INT8, List.of(first[0] + second[0], IntegerFunctions.add(first[1], second[1])));
    }

    @Builtin("int2int4_sum(int8[]) -> int8")
    public static @Nullable Long integerSum(ArrayValue state) {
        long[] items = items(state, 2);
        return items[0] == 0 ? null : items[1];
    }

    @Builtin("int8_avg(int8[]) -> numeric")
    public static @Nullable Numeric integerAverage(ArrayValue state) {
        long[] items = items(state, 2);
        return items[0] == 0 ? null : Numeric.of(items[1]).divide(Numeric.of(items[0]));
    }

    /** The state is the count, the sum, and the sum of squared distances from the mean. */
    @Builtin({"float8_accum(float8[], float8) -> float8[]", "float4_accum(float8[], float4) -> float8[]"})
    public static ArrayValue accumulate(ArrayValue state, double value) {
        return combined(floats(state, 3), new double[] {1, value, 0 * value});
    }

    @Builtin("float8_combine(float8[], float8[]) -> float8[]")
    public static ArrayValue combine(ArrayValue left, ArrayValue right) {
        return combined(floats(left, 3), floats(right, 3));
    }

    /** The state goes on with the same for y, and the sum of the distances' products. */
    @Builtin("float8_regr_accum(float8[], float8, float8) -> float8[]")
    public static ArrayValue accumulatePair(ArrayValue state, double y, double x) {
        return combined(floats(state, 6), new double[] {1, x, 0 * x, y, 0 * y, 0 * x * y});
    }

    @Builtin("float8_regr_combine(float8[], float8[]) -> float8[]")
    public static ArrayValue combinePairs(ArrayValue left, ArrayValue right) {
        return combined(floats(left, 6), floats(right, 6));
    }

    @Builtin("float8_avg(float8[]) -> float8")
    public static @Nullable Double average(ArrayValue state) {
        double[] items = floats(state, 3);
        return items[0] == 0 ? null : items[1] / items[0];
    }

    @Builtin("float8_var_pop(float8[]) -> float8")
    public static @Nullable Double populationVariance(ArrayValue state) {
        double[] items = floats(state, 3);
        return items[0] == 0 ? null : items[2] / items[0];
    }

    @Builtin("float8_var_samp(float8[]) -> float8")
    public static @Nullable Double sampleVariance(ArrayValue state) {
        double[] items = floats(state, 3);
        return items[0] <= 1 ? null : items[2] / (items[0] - 1);
    }

    @Builtin("float8_stddev_pop(float8[]) -> float8")
    public static @Nullable Double populationDeviation(ArrayValue state) {
        return populationVariance(state) instanceof Double variance ? Math.sqrt(variance) : null;
    }

    @Builtin("float8_stddev_samp(float8[]) -> float8")
    public static @Nullable Double sampleDeviation(ArrayValue state) {
        return sampleVariance(state) instanceof Double variance ? Math.sqrt(variance) : null;
    }

    private static ArrayValue combined(double[] left, double[] right) {
        double[] both = new double[left.length];
        Arrays.setAll(both, i -> FloatFunctions.add(left[i], right[i]));
        if (left[0] > 0 && right[0] > 0) {
            double pairs = left[0] * right[0] * both[0];
            double x = left[1] * right[0] - right[1] * left[0];
            both[2] += x * x / pairs;
            if (both.length > 3) {
                double y = left[3] * right[0] - right[3] * left[0];
                both[4] += y * y / pairs;
                both[5] += x * y / pairs;
            }
        }
        return ArrayValue.of(Types.FLOAT8, Arrays.stream(both).boxed().toList());
    }

    private static double[] floats(ArrayValue state, int size) {
        return Arrays.stream(items(state, size), 0, size)
                .mapToDouble(Double::longBitsToDouble)
                .toArray();
    }

    private static long[] items(ArrayValue state, int size) {
        if (state.dimensions() != 1 || state.size() != size || state.hasNulls()) {
            throw DataErrors.invalidParameter("the state must be an array of " + size + " numbers");
        }
        return state.elements().longs;
    }
}
