package gajah.sql.function.time;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;
import static gajah.sql.routine.Cast.Context.IMPLICIT;

import gajah.sql.routine.Builtin;
import gajah.sql.type.Environment;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Interval;
import gajah.sql.type.time.Zone;
import gajah.sql.type.time.ZonedTimes;
import org.jspecify.annotations.Nullable;

/** Casts and arithmetic of time with time zone. Where a zone's offset varies, the current date decides. */
public final class ZonedTimeFunctions {
    private ZonedTimeFunctions() {}

    @Builtin(value = "timetz(timetz, int4) -> timetz", cast = IMPLICIT)
    public static long fit(long value, int precision) {
        return ZonedTimes.fit(value, precision);
    }

    @Builtin(value = "time(timetz) -> time", cast = ASSIGNMENT)
    public static long toTime(long value) {
        return ZonedTimes.time(value);
    }

    @Builtin(value = "timetz(time) -> timetz", cast = IMPLICIT)
    public static long fromTime(Environment environment, long time) {
        Zone zone = environment.formats().zone();
        long today = Calendar.dateOf(zone.toLocal(environment.transactionTimestamp()));
        return ZonedTimes.of(time, zone.offsetOfLocal(Calendar.timestamp(today, time)));
    }

    @Builtin(value = "timetz(timestamptz) -> timetz", cast = ASSIGNMENT)
    public static @Nullable Long fromMoment(Environment environment, long moment) {
        return Calendar.isInfinite(moment)
                ? null
                : shown(moment, environment.formats().zone().offsetAt(moment));
    }

    /** What a clock at this offset shows. */
    private static long shown(long utc, long offset) {
        return ZonedTimes.of(Calendar.timeOf(utc + offset * Calendar.MICROS_PER_SECOND), offset);
    }

    @Builtin("timezone(timetz) -> timetz")
    public static long atLocal(Environment environment, long value) {
        return shown(
                ZonedTimes.timeInUtc(value), environment.formats().zone().offsetAt(environment.transactionTimestamp()));
    }

    @Builtin("timezone(text, timetz) -> timetz")
    public static long atZone(Environment environment, byte[] zone, long value) {
        return shown(
                ZonedTimes.timeInUtc(value),
                DateTimeCasts.zone(environment, zone).offsetAt(environment.transactionTimestamp()));
    }

    @Builtin("timezone(interval, timetz) -> timetz")
    public static long atOffset(Interval offset, long value) {
        return shown(
                ZonedTimes.timeInUtc(value), DateTimeCasts.wholeSeconds(offset).micros() / Calendar.MICROS_PER_SECOND);
    }

    @Builtin(value = "timetz_pl_interval(timetz, interval) -> timetz", operator = "+")
    public static long add(long value, Interval span) {
        return ZonedTimes.of(IntervalFunctions.addToTime(toTime(value), span), ZonedTimes.offset(value));
    }

    @Builtin(value = "interval_pl_timetz(interval, timetz) -> timetz", operator = "+")
    public static long add(Interval span, long value) {
        return add(value, span);
    }

    @Builtin(value = "timetz_mi_interval(timetz, interval) -> timetz", operator = "-")
    public static long subtract(long value, Interval span) {
        return ZonedTimes.of(IntervalFunctions.subtractFromTime(toTime(value), span), ZonedTimes.offset(value));
    }

    @Builtin(value = "datetimetz_pl(date, timetz) -> timestamptz", operator = "+")
    @Builtin("timestamptz(date, timetz) -> timestamptz")
    public static long atTime(long date, long value) {
        return TimestampFunctions.atTime(date, ZonedTimes.timeInUtc(value));
    }

    @Builtin(value = "timetzdate_pl(timetz, date) -> timestamptz", operator = "+")
    public static long onDate(long value, long date) {
        return atTime(date, value);
    }

    @Builtin("timestamptz(date, time) -> timestamptz")
    public static long atLocalTime(Environment environment, long date, long time) {
        return DateTimeCasts.toMoment(environment, TimestampFunctions.atTime(date, time));
    }
}
