package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Volatility;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.RowAddress;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** TABLESAMPLE, as conditions on a row's address. A seed always chooses the same addresses. */
public final class SampleFunctions {
    public static final String BY_PAGE = "pg_sample_system";
    public static final String BY_ROW = "pg_sample_bernoulli";

    private SampleFunctions() {}

    @Builtin("pg_sample_system(tid, float4, float8)")
    public static boolean byPage(long address, float percent, double seed) {
        return isChosen(RowAddress.page(address), percent, seed);
    }

    @Builtin("pg_sample_bernoulli(tid, float4, float8)")
    public static boolean byRow(long address, float percent, double seed) {
        return isChosen(address, percent, seed);
    }

    @Builtin("pg_sample_percent(float4) -> float4")
    public static Object checkPercent(@Nullable Object percent) {
        double value = percent instanceof Long bits ? Double.longBitsToDouble(bits) : Double.NaN;
        if (percent == null || !(value >= 0 && value <= 100)) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLESAMPLE_ARGUMENT,
                    percent == null
                            ? "TABLESAMPLE parameter cannot be null"
                            : "sample percentage must be between 0 and 100");
        }
        return percent;
    }

    @Builtin("pg_sample_seed(float8) -> float8")
    public static Object checkSeed(@Nullable Object seed) {
        if (seed == null) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLESAMPLE_REPEAT, "TABLESAMPLE REPEATABLE parameter cannot be null");
        }
        return seed;
    }

    @Builtin(value = "pg_sample_seed() -> float8", volatility = Volatility.VOLATILE)
    public static double anySeed() {
        return ThreadLocalRandom.current().nextDouble();
    }

    private static boolean isChosen(long number, float percent, double seed) {
        long start = new SplittableRandom(Double.doubleToLongBits(seed)).nextLong();
        return new SplittableRandom(start + number).nextDouble(100) < percent;
    }
}
