package gajah.sql.function.time;

import static gajah.sql.type.time.Calendar.MICROS_PER_DAY;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Formats;
import gajah.sql.type.time.Interval;
import gajah.sql.type.time.Zone;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;

/** The current time, and arithmetic on dates and timestamps. A moment is a timestamp with time zone. */
public final class TimestampFunctions {
    private TimestampFunctions() {}

    @Builtin({"now -> timestamptz #1299", "transaction_timestamp -> timestamptz"})
    public static long now(Environment environment) {
        return environment.transactionTimestamp();
    }

    @Builtin("statement_timestamp -> timestamptz")
    public static long statementStart(Environment environment) {
        return environment.statementTimestamp();
    }

    @Builtin(value = "clock_timestamp -> timestamptz", volatility = Volatility.VOLATILE)
    public static long clock() {
        return Calendar.now();
    }

    @Builtin(value = "timeofday", volatility = Volatility.VOLATILE)
    public static String timeOfDay(Environment environment) {
        Zone zone = environment.formats().zone();
        long now = clock();
        long micros = Math.floorMod(now, Calendar.MICROS_PER_SECOND);
        long second = zone.toLocal(now - micros) / Calendar.MICROS_PER_SECOND + Calendar.EPOCH_SECONDS;
        return String.format(
                Locale.US,
                "%1$ta %1$tb %1$td %1$tT.%2$06d %1$tY %3$s",
                LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC),
                micros,
                Objects.toString(
                        zone.abbreviationAt(now),
                        ZoneOffset.ofTotalSeconds(zone.offsetAt(now)).getId()));
    }

    @Builtin("isfinite(date)")
    public static boolean isFiniteDate(long date) {
        return !Calendar.isInfiniteDate(date);
    }

    @Builtin({"isfinite(timestamp)", "isfinite(timestamptz)"})
    public static boolean isFinite(long timestamp) {
        return !Calendar.isInfinite(timestamp);
    }

    @Builtin(value = "date_pli(date, int4) -> date", operator = "+")
    public static long addDays(long date, long days) {
        return isFiniteDate(date) ? Calendar.checkDate(date + days) : date;
    }

    @Builtin(value = "integer_pl_date(int4, date) -> date", operator = "+")
    public static long addToDays(long days, long date) {
        return addDays(date, days);
    }

    @Builtin(value = "date_mii(date, int4) -> date", operator = "-")
    public static long subtractDays(long date, long days) {
        return addDays(date, -days);
    }

    @Builtin(value = "date_mi(date, date)", operator = "-")
    public static int subtractDates(long left, long right) {
        if (!isFiniteDate(left) || !isFiniteDate(right)) {
            throw DataErrors.dateTimeOverflow("cannot subtract infinite dates");
        }
        return (int) (left - right);
    }

    @Builtin(value = "datetime_pl(date, time) -> timestamp", operator = "+")
    @Builtin("timestamp(date, time) -> timestamp")
    public static long atTime(long date, long time) {
        return addToDate(date, IntervalFunctions.fromTime(time));
    }

    @Builtin(value = "timedate_pl(time, date) -> timestamp", operator = "+")
    public static long onDate(long time, long date) {
        return atTime(date, time);
    }

    @Builtin(value = "date_pl_interval(date, interval) -> timestamp", operator = "+")
    public static long addToDate(long date, Interval span) {
        return add(DateTimeCasts.dateToTimestamp(date), span);
    }

    @Builtin(value = "interval_pl_date(interval, date) -> timestamp", operator = "+")
    public static long addToDate(Interval span, long date) {
        return addToDate(date, span);
    }

    @Builtin(value = "date_mi_interval(date, interval) -> timestamp", operator = "-")
    public static long subtractFromDate(long date, Interval span) {
        return addToDate(date, IntervalFunctions.negate(span));
    }

    @Builtin(value = "timestamp_pl_interval(timestamp, interval) -> timestamp", operator = "+")
    public static long add(long timestamp, Interval span) {
        return add(Formats.DEFAULT.zone(), timestamp, span);
    }

    @Builtin(value = "interval_pl_timestamp(interval, timestamp) -> timestamp", operator = "+")
    public static long add(Interval span, long timestamp) {
        return add(timestamp, span);
    }

    @Builtin(value = "timestamp_mi_interval(timestamp, interval) -> timestamp", operator = "-")
    public static long subtract(long timestamp, Interval span) {
        return add(timestamp, IntervalFunctions.negate(span));
    }

    @Builtin(value = "timestamptz_pl_interval(timestamptz, interval) -> timestamptz", operator = "+")
    @Builtin("date_add(timestamptz, interval) -> timestamptz")
    public static long addToMoment(Environment environment, long moment, Interval span) {
        return add(environment.formats().zone(), moment, span);
    }

    @Builtin(value = "interval_pl_timestamptz(interval, timestamptz) -> timestamptz", operator = "+")
    public static long addToMoment(Environment environment, Interval span, long moment) {
        return addToMoment(environment, moment, span);
    }

    @Builtin(value = "timestamptz_mi_interval(timestamptz, interval) -> timestamptz", operator = "-")
    @Builtin("date_subtract(timestamptz, interval) -> timestamptz")
    public static long subtractFromMoment(Environment environment, long moment, Interval span) {
        return addToMoment(environment, moment, IntervalFunctions.negate(span));
    }

    @Builtin("date_add(timestamptz, interval, text) -> timestamptz")
    public static long addInZone(Environment environment, long moment, Interval span, byte[] zone) {
        return add(DateTimeCasts.zone(environment, zone), moment, span);
    }

    @Builtin("date_subtract(timestamptz, interval, text) -> timestamptz")
    public static long subtractInZone(Environment environment, long moment, Interval span, byte[] zone) {
        return addInZone(environment, moment, IntervalFunctions.negate(span), zone);
    }

    /** Months and then days move the zone's calendar, and keep its clock; the rest is elapsed time. */
    public static long add(Zone zone, long moment, Interval span) {
        if (!isFinite(moment) || span.infinitySign() != 0) {
            int sign = infinitySign(moment) + span.infinitySign();
            if (sign == 0) {
                throw Calendar.timestampOutOfRange();
            }
            return sign < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        long result = moment;
        if (span.months() != 0) {
            long local = zone.toLocal(result);
            Calendar.Day date = Calendar.Day.of(Calendar.dateOf(local));
            long months = date.year() * 12L + date.month() - 1 + span.months();
            long year = Math.floorDiv(months, 12);
            int month = Math.floorMod(months, 12) + 1;
            result = onDay(
                    zone, Calendar.days(year, month, Math.min(date.day(), Calendar.daysInMonth(year, month))), local);
        }
        if (span.days() != 0) {
            long local = zone.toLocal(result);
            result = onDay(zone, Calendar.dateOf(local) + span.days(), local);
        }
        long sum = result + span.micros();
        if (((result ^ sum) & (span.micros() ^ sum)) < 0) {
            throw Calendar.timestampOutOfRange();
        }
        return Calendar.checkTimestamp(sum);
    }

    private static long onDay(Zone zone, long days, long localWithTime) {
        return Calendar.checkTimestamp(zone.fromLocal(Calendar.timestamp(days, Calendar.timeOf(localWithTime))));
    }

    static int infinitySign(long timestamp) {
        return isFinite(timestamp) ? 0 : Long.signum(timestamp);
    }

    @Builtin(
            value = {"timestamp_mi(timestamp, timestamp)", "timestamptz_mi(timestamptz, timestamptz)"},
            operator = "-")
    public static Interval difference(long left, long right) {
        if (!isFinite(left) || !isFinite(right)) {
            return IntervalFunctions.infiniteSum(infinitySign(left), -infinitySign(right));
        }
        long micros = IntervalFunctions.difference(left, right);
        return new Interval(0, (int) (micros / MICROS_PER_DAY), micros % MICROS_PER_DAY);
    }

    /** Subtracts part by part. A missing day is borrowed with the length of the earlier date's month. */
    @Builtin("age(timestamp, timestamp)")
    public static Interval age(long left, long right) {
        if (!isFinite(left) || !isFinite(right)) {
            return difference(left, right);
        }
        if (left < right) {
            return IntervalFunctions.negate(age(/* left= */ right, /* right= */ left));
        }
        Calendar.Day later = Calendar.Day.of(Calendar.dateOf(left));
        Calendar.Day earlier = Calendar.Day.of(Calendar.dateOf(right));
        long micros = Calendar.timeOf(left) - Calendar.timeOf(right);
        int days = later.day() - earlier.day() - (micros < 0 ? 1 : 0);
        int months = (later.year() - earlier.year()) * 12 + later.month() - earlier.month();
        if (days < 0) {
            days += Calendar.daysInMonth(earlier.year(), earlier.month());
            months--;
        }
        return new Interval(months, days, Calendar.timeOf(micros));
    }

    @Builtin(value = "age(timestamptz, timestamptz)")
    public static Interval ageOfMoment(Environment environment, long left, long right) {
        return age(DateTimeCasts.toLocal(environment, left), DateTimeCasts.toLocal(environment, right));
    }

    @Builtin("age(timestamp)")
    public static Interval ageToday(Environment environment, long timestamp) {
        return age(DateTimeCasts.momentToDate(environment, now(environment)) * MICROS_PER_DAY, timestamp);
    }

    @Builtin("age(timestamptz)")
    public static Interval ageOfMomentToday(Environment environment, long moment) {
        return ageToday(environment, DateTimeCasts.toLocal(environment, moment));
    }

    @Builtin("make_date(year int4, month int4, day int4) -> date")
    public static long makeDate(int year, int month, int day) {
        long astronomicalYear = year < 0 ? year + 1 : year;
        boolean valid = year != 0
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Calendar.daysInMonth(astronomicalYear, month);
        long days = Calendar.days(astronomicalYear, month, day);
        if (!valid || !Calendar.isValidDate(days)) {
            throw DataErrors.dateTimeOverflow(String.format(
                    Locale.ROOT, "date%s out of range: %d-%02d-%02d", valid ? "" : " field value", year, month, day));
        }
        return days;
    }

    @Builtin("make_time(hour int4, min int4, sec float8) -> time")
    public static long makeTime(int hour, int minute, double seconds) {
        double micros = Math.rint(seconds * Calendar.MICROS_PER_SECOND);
        long time = Calendar.time(hour, minute, 0) + (long) micros;
        if (hour >= 0
                && minute >= 0
                && minute < 60
                && micros >= 0
                && micros <= Calendar.MICROS_PER_MINUTE
                && time <= MICROS_PER_DAY) {
            return time;
        }
        throw DataErrors.dateTimeOverflow(
                String.format(Locale.ROOT, "time field value out of range: %d:%02d:%s", hour, minute, seconds));
    }

    @Builtin("make_timestamp(year int4, month int4, mday int4, hour int4, min int4, sec float8) -> timestamp")
    public static long makeTimestamp(int year, int month, int day, int hour, int minute, double seconds) {
        return Calendar.checkTimestamp(Calendar.timestamp(makeDate(year, month, day), makeTime(hour, minute, seconds)));
    }

    @Builtin("make_timestamptz(year int4, month int4, mday int4, hour int4, min int4, sec float8) -> timestamptz")
    public static long makeMoment(
            Environment environment, int year, int month, int day, int hour, int minute, double seconds) {
        return DateTimeCasts.toMoment(environment, makeTimestamp(year, month, day, hour, minute, seconds));
    }

    /** Unlike AT TIME ZONE, this reads a bare offset as ISO does: east is positive. */
    @Builtin(
            "make_timestamptz(year int4, month int4, mday int4, hour int4, min int4, sec float8, timezone text) -> timestamptz")
    public static long makeMoment(
            Environment environment, int year, int month, int day, int hour, int minute, double seconds, String zone) {
        long local = makeTimestamp(year, month, day, hour, minute, seconds);
        if (zone.isEmpty() || !(zone.charAt(0) == '+' || zone.charAt(0) == '-' || Ascii.isDigit(zone.charAt(0)))) {
            return DateTimeCasts.fromNamedZone(environment, Utf8.encode(zone), local);
        }
        try {
            long shift =
                    (Long) Types.TIMESTAMPTZ.parseBoxed("2000-01-01 00:00:00 " + zone, Type.NO_TYPMOD, environment);
            return Calendar.checkTimestamp(local + shift);
        } catch (DatabaseException notAnOffset) {
            throw new DatabaseException(
                    SqlState.INVALID_PARAMETER_VALUE, "invalid numeric time zone: \"" + zone + "\"", notAnOffset);
        }
    }

    @Builtin("to_timestamp(float8) -> timestamptz")
    public static long fromUnixTime(double seconds) {
        if (Double.isNaN(seconds)) {
            throw DataErrors.dateTimeOverflow("timestamp cannot be NaN");
        }
        long moment = (long) Math.rint((seconds - Calendar.EPOCH_SECONDS) * Calendar.MICROS_PER_SECOND);
        return Double.isInfinite(seconds) ? moment : Calendar.checkTimestamp(moment);
    }

    @Builtin({
        "date_bin(interval, timestamp, timestamp) -> timestamp",
        "date_bin(interval, timestamptz, timestamptz) -> timestamptz"
    })
    public static long bin(Interval stride, long timestamp, long origin) {
        if (!isFinite(timestamp)) {
            return timestamp;
        }
        if (!isFinite(origin)) {
            throw DataErrors.dateTimeOverflow("origin out of range");
        }
        if (stride.infinitySign() != 0) {
            throw DataErrors.dateTimeOverflow("timestamps cannot be binned into infinite intervals");
        }
        if (stride.months() != 0) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "timestamps cannot be binned into intervals containing months or years");
        }
        long micros = Calendar.timestamp(stride.days(), stride.micros());
        if (!isFinite(micros)) {
            throw Interval.outOfRange();
        }
        if (micros <= 0) {
            throw DataErrors.dateTimeOverflow("stride must be greater than zero");
        }
        long excess = Math.floorMod(IntervalFunctions.difference(timestamp, origin), micros);
        return add(timestamp, new Interval(0, 0, -excess));
    }
}
