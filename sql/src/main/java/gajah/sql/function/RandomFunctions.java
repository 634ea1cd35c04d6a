package gajah.sql.function;

import static gajah.sql.routine.Volatility.VOLATILE;

import gajah.sql.routine.Builtin;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.Numeric;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;

/** Random numbers and samples, from the session's generator. */
public final class RandomFunctions {
    private RandomFunctions() {}

    @Builtin(value = "setseed", volatility = VOLATILE)
    public static void setSeed(Environment environment, double seed) {
        if (Math.abs(seed) > 1 || Double.isNaN(seed)) {
            throw DataErrors.invalidParameter("setseed parameter " + seed + " is out of allowed range [-1,1]");
        }
        environment.random().seed((long) ((0x1p52 - 1) * seed));
    }

    @Builtin(value = "random", volatility = VOLATILE)
    public static double random(Environment environment) {
        return environment.random().nextDouble();
    }

    @Builtin(
            value = {"random(min int4, max int4) -> int4", "random(min int8, max int8)"},
            volatility = VOLATILE)
    public static long between(Environment environment, long min, long max) {
        checkBounds(Long.compare(min, max));
        return environment.random().between(min, max);
    }

    @Builtin(value = "random(min numeric, max numeric)", volatility = VOLATILE)
    public static Numeric between(Environment environment, Numeric min, Numeric max) {
        SeriesFunctions.requireFinite(min, "lower bound");
        SeriesFunctions.requireFinite(max, "upper bound");
        checkBounds(min.compareTo(max));
        BigDecimal span = max.toBigDecimal().subtract(min.toBigDecimal());
        return Numeric.of(min.toBigDecimal().add(environment.random().upTo(span)));
    }

    private static void checkBounds(int order) {
        if (order > 0) {
            throw DataErrors.invalidParameter("lower bound must be less than or equal to upper bound");
        }
    }

    /** By Box and Muller's method. */
    @Builtin(value = "random_normal(mean float8 = 0, stddev float8 = 1)", volatility = VOLATILE)
    public static double normal(Environment environment, double mean, double deviation) {
        double radius = Math.sqrt(-2 * Math.log(1 - random(environment)));
        return deviation * (radius * Math.sin(2 * Math.PI * (1 - random(environment)))) + mean;
    }

    @Builtin(value = "array_shuffle(anyarray) -> anyarray", volatility = VOLATILE)
    public static ArrayValue shuffle(Environment environment, ArrayValue array) {
        return ArrayFunctions.pick(
                array, sample(environment, ArrayFunctions.itemCount(array), ArrayFunctions.itemCount(array)), true);
    }

    @Builtin(value = "array_sample(anyarray, int4) -> anyarray", volatility = VOLATILE)
    public static ArrayValue sample(Environment environment, ArrayValue array, int count) {
        int items = ArrayFunctions.itemCount(array);
        if (count < 0 || count > items) {
            throw DataErrors.invalidParameter("sample size must be between 0 and " + items);
        }
        return ArrayFunctions.pick(array, sample(environment, items, count), false);
    }

    private static List<Integer> sample(Environment environment, int items, int count) {
        List<Integer> numbers = ArrayFunctions.numbers(items);
        for (int i = 0; i < count; i++) {
            Collections.swap(numbers, i, (int) environment.random().between(i, items - 1L));
        }
        return numbers.subList(0, count);
    }
}
