package gajah.sql.function.time;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Environment;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Zone;
import java.util.function.IntBinaryOperator;

/** Brings a moment to a coarser type, so that the planner can compare it with a column of that type. */
public final class TimeBounds {
    private TimeBounds() {}

    @Builtin("pg_date_floor(timestamp) -> date")
    public static long dateAtOrBefore(long timestamp) {
        return Calendar.isInfinite(timestamp)
                ? Math.clamp(timestamp, Integer.MIN_VALUE, Integer.MAX_VALUE)
                : Calendar.dateOf(timestamp);
    }

    @Builtin("pg_date_ceiling(timestamp) -> date")
    public static long dateAtOrAfter(long timestamp) {
        return dateAtOrBefore(timestamp) + (Calendar.isInfinite(timestamp) || Calendar.timeOf(timestamp) == 0 ? 0 : 1);
    }

    /** No earlier local time stands for this instant or a later one, even where clocks change. */
    @Builtin(value = "pg_local_floor(timestamptz) -> timestamp", volatility = Volatility.STABLE)
    public static long earliestLocal(Environment environment, long instant) {
        return local(environment.formats().zone(), instant, Math::min);
    }

    @Builtin(value = "pg_local_ceiling(timestamptz) -> timestamp", volatility = Volatility.STABLE)
    public static long latestLocal(Environment environment, long instant) {
        return local(environment.formats().zone(), instant, Math::max);
    }

    private static long local(Zone zone, long instant, IntBinaryOperator extreme) {
        if (Calendar.isInfinite(instant)) {
            return instant;
        }
        int nearby = extreme.applyAsInt(
                zone.offsetAt(instant - Calendar.MICROS_PER_DAY), zone.offsetAt(instant + Calendar.MICROS_PER_DAY));
        return instant + extreme.applyAsInt(nearby, zone.offsetAt(instant)) * Calendar.MICROS_PER_SECOND;
    }
}
