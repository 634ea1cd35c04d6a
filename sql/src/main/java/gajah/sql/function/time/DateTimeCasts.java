package gajah.sql.function.time;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;
import static gajah.sql.routine.Cast.Context.IMPLICIT;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.DateUnit;
import gajah.sql.type.time.Interval;
import gajah.sql.type.time.TimeZones;
import gajah.sql.type.time.Zone;
import org.jspecify.annotations.Nullable;

/** Conversions and comparisons between dates, times and the two timestamps, and between time zones. */
public final class DateTimeCasts {
    private DateTimeCasts() {}

    @Comparisons({
        "date_(date, date)",
        "time_(time, time)",
        "timetz_(timetz, timetz)",
        "timestamp_(timestamp, timestamp)",
        "timestamptz_(timestamptz, timestamptz)"
    })
    public static int compare(long left, long right) {
        return Long.compare(left, right);
    }

    @Builtin("date_cmp_timestamp(date, timestamp)")
    @Comparisons(value = "date_*_timestamp(date, timestamp)", sharesOrdering = false)
    public static int compareDateToTimestamp(long date, long timestamp) {
        return Long.compare(midnightOrBeyond(date), timestamp);
    }

    @Builtin("timestamp_cmp_date(timestamp, date)")
    @Comparisons(value = "timestamp_*_date(timestamp, date)", sharesOrdering = false)
    public static int compareTimestampToDate(long timestamp, long date) {
        return -compareDateToTimestamp(date, timestamp);
    }

    @Builtin("date_cmp_timestamptz(date, timestamptz)")
    @Comparisons(value = "date_*_timestamptz(date, timestamptz)", sharesOrdering = false)
    public static int compareDateToMoment(Environment environment, long date, long moment) {
        return compareTimestampToMoment(environment, midnightOrBeyond(date), moment);
    }

    @Builtin("timestamptz_cmp_date(timestamptz, date)")
    @Comparisons(value = "timestamptz_*_date(timestamptz, date)", sharesOrdering = false)
    public static int compareMomentToDate(Environment environment, long moment, long date) {
        return -compareDateToMoment(environment, date, moment);
    }

    @Builtin("timestamp_cmp_timestamptz(timestamp, timestamptz)")
    @Comparisons(value = "timestamp_*_timestamptz(timestamp, timestamptz)", sharesOrdering = false)
    public static int compareTimestampToMoment(Environment environment, long timestamp, long moment) {
        return Long.compare(environment.formats().zone().fromLocal(timestamp), moment);
    }

    @Builtin("timestamptz_cmp_timestamp(timestamptz, timestamp)")
    @Comparisons(value = "timestamptz_*_timestamp(timestamptz, timestamp)", sharesOrdering = false)
    public static int compareMomentToTimestamp(Environment environment, long moment, long timestamp) {
        return -compareTimestampToMoment(environment, timestamp, moment);
    }

    /** A date too late for a timestamp comes after all finite ones, and before infinity. */
    private static long midnightOrBeyond(long date) {
        return Math.min(Calendar.timestamp(date, 0), date == Integer.MAX_VALUE ? Long.MAX_VALUE : Long.MAX_VALUE - 1);
    }

    @Builtin(value = "timestamp(date) -> timestamp", cast = IMPLICIT)
    public static long dateToTimestamp(long date) {
        long midnight = midnightOrBeyond(date);
        if (!Calendar.isInfinite(midnight) && !Calendar.isValidTimestamp(midnight)) {
            throw DataErrors.dateTimeOverflow("date out of range for timestamp");
        }
        return midnight;
    }

    @Builtin(value = "timestamptz(date) -> timestamptz", cast = IMPLICIT)
    public static long dateToMoment(Environment environment, long date) {
        return toMoment(environment, dateToTimestamp(date));
    }

    @Builtin(value = "date(timestamp) -> date", cast = ASSIGNMENT)
    public static long toDate(long timestamp) {
        if (Calendar.isInfinite(timestamp)) {
            return timestamp < 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        }
        return Calendar.dateOf(timestamp);
    }

    @Builtin(value = "date(timestamptz) -> date", cast = ASSIGNMENT)
    public static long momentToDate(Environment environment, long moment) {
        return toDate(toLocal(environment, moment));
    }

    @Builtin(value = "time(timestamp) -> time", cast = ASSIGNMENT)
    public static @Nullable Long toTime(long timestamp) {
        return Calendar.isInfinite(timestamp) ? null : Calendar.timeOf(timestamp);
    }

    @Builtin(value = "time(timestamptz) -> time", cast = ASSIGNMENT)
    public static @Nullable Long momentToTime(Environment environment, long moment) {
        return toTime(toLocal(environment, moment));
    }

    @Builtin(value = "timestamptz(timestamp) -> timestamptz", cast = IMPLICIT)
    @Builtin("timezone(timestamp) -> timestamptz")
    public static long toMoment(Environment environment, long timestamp) {
        return toMoment(environment.formats().zone(), timestamp);
    }

    @Builtin(value = "timestamp(timestamptz) -> timestamp", cast = ASSIGNMENT)
    @Builtin("timezone(timestamptz) -> timestamp")
    public static long toLocal(Environment environment, long moment) {
        return toLocal(environment.formats().zone(), moment);
    }

    static long toMoment(Zone zone, long timestamp) {
        return Calendar.isInfinite(timestamp) ? timestamp : Calendar.checkTimestamp(zone.fromLocal(timestamp));
    }

    static long toLocal(Zone zone, long moment) {
        return Calendar.isInfinite(moment) ? moment : Calendar.checkTimestamp(zone.toLocal(moment));
    }

    @Builtin("timezone(text, timestamp) -> timestamptz")
    public static long fromNamedZone(Environment environment, byte[] zone, long timestamp) {
        return toMoment(zone(environment, zone), timestamp);
    }

    @Builtin("timezone(text, timestamptz) -> timestamp")
    public static long toNamedZone(Environment environment, byte[] zone, long moment) {
        return toLocal(zone(environment, zone), moment);
    }

    @Builtin("timezone(interval, timestamp) -> timestamptz")
    public static long fromOffset(Interval offset, long timestamp) {
        return TimestampFunctions.subtract(timestamp, wholeSeconds(offset));
    }

    @Builtin("timezone(interval, timestamptz) -> timestamp")
    public static long toOffset(Interval offset, long moment) {
        return TimestampFunctions.add(moment, wholeSeconds(offset));
    }

    static Interval wholeSeconds(Interval offset) {
        if (offset.months() != 0 || offset.days() != 0) {
            throw DataErrors.invalidParameter("interval time zone must be finite and must not include months or days");
        }
        return offset.truncate(DateUnit.SECOND);
    }

    public static Zone zone(Environment environment, byte[] name) {
        Zone zone = environment.compiled().find(Zone.class, name, 0);
        return zone != null ? zone : environment.compiled().add(name, 0, TimeZones.require(Utf8.decode(name)));
    }

    @Builtin(
            value = {
                "time(time, int4) -> time",
                "timestamp(timestamp, int4) -> timestamp",
                "timestamptz(timestamptz, int4) -> timestamptz"
            },
            cast = IMPLICIT)
    public static long fit(long micros, int precision) {
        return Calendar.round(micros, precision);
    }
}
