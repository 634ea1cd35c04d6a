package gajah.sql.function;

import static gajah.sql.routine.Volatility.VOLATILE;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.DataErrors;
import gajah.sql.type.Numeric;
import gajah.sql.type.UuidType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Random numbers, and UUIDs. Only the UUIDs come from a secure source. */
public final class RandomFunctions {
    private RandomFunctions() {}

    @Builtin(value = "random", volatility = VOLATILE)
    public static double random() {
        return ThreadLocalRandom.current().nextDouble();
    }

    @Builtin(
            value = {"random(min int4, max int4) -> int4", "random(min int8, max int8)"},
            volatility = VOLATILE)
    public static long between(long min, long max) {
        checkBounds(Long.compare(min, max));
        ThreadLocalRandom random = ThreadLocalRandom.current();
        if (max < Long.MAX_VALUE) {
            return random.nextLong(min, max + 1);
        }
        return min == Long.MIN_VALUE ? random.nextLong() : random.nextLong(min - 1, max) + 1;
    }

    @Builtin(value = "random(min numeric, max numeric)", volatility = VOLATILE)
    public static Numeric between(Numeric min, Numeric max) {
        SeriesFunctions.requireFinite(min, "lower bound");
        SeriesFunctions.requireFinite(max, "upper bound");
        checkBounds(min.compareTo(max));
        BigDecimal span = max.toBigDecimal().subtract(min.toBigDecimal());
        BigInteger steps;
        do {
            steps = new BigInteger(span.unscaledValue().bitLength(), ThreadLocalRandom.current());
        } while (steps.compareTo(span.unscaledValue()) > 0);
        return Numeric.of(min.toBigDecimal().add(new BigDecimal(steps, span.scale())));
    }

    private static void checkBounds(int order) {
        if (order > 0) {
            throw DataErrors.invalidParameter("lower bound must be less than or equal to upper bound");
        }
    }

    @Builtin(value = "random_normal(mean float8 = 0, stddev float8 = 1)", volatility = VOLATILE)
    public static double normal(double mean, double deviation) {
        return mean + deviation * ThreadLocalRandom.current().nextGaussian();
    }

    @Builtin(
            value = {"gen_random_uuid", "uuidv4"},
            volatility = VOLATILE)
    public static UUID randomUuid() {
        return UUID.randomUUID();
    }

    @Comparisons("uuid_")
    public static int compare(UUID left, UUID right) {
        return UuidType.compare(left, right);
    }

    @Builtin("uuid_extract_version -> int2")
    public static @Nullable Integer version(UUID value) {
        return value.variant() == 2 ? value.version() : null;
    }
}
