package gajah.sql.function.time;

import static gajah.sql.type.time.Calendar.MICROS_PER_DAY;
import static gajah.sql.type.time.Calendar.MICROS_PER_HOUR;
import static gajah.sql.type.time.Calendar.MICROS_PER_MINUTE;

import gajah.sql.function.number.NumericFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.DateUnit;
import gajah.sql.type.time.Formats;
import gajah.sql.type.time.Interval;
import gajah.sql.type.time.Zone;
import gajah.sql.type.time.ZonedTimes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/**
 * extract, date_part and date_trunc. Of an infinity, a field that only grows is infinite, and one that cycles is NULL.
 */
public final class DateFields {
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long SECONDS_PER_YEAR = 31_557_600;

    /** A unit as the user wrote it, for a value of some type. */
    private record Request(String name, DateUnit unit, Type type) {
        static Request of(String name, Type type) {
            DateUnit unit = DateUnit.byName(name);
            if (unit == null) {
                throw unrecognized(name, type);
            }
            return new Request(name, unit, type);
        }

        static Request toTruncate(String name, Type type) {
            Request request = of(name, type);
            if (request.unit.compareTo(DateUnit.DOW) >= 0) {
                throw unrecognized(name, type);
            }
            if (request.unit.compareTo(DateUnit.TIMEZONE) >= 0) {
                throw request.unsupported();
            }
            return request;
        }

        static DatabaseException unrecognized(String name, Type type) {
            return DataErrors.invalidParameter("unit \"" + Ascii.toLower(name) + "\" not recognized for type " + type);
        }

        DatabaseException unsupported() {
            return new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "unit \"" + Ascii.toLower(name) + "\" not supported for type " + type);
        }
    }

    private DateFields() {}

    @Builtin("extract(text, date)")
    public static @Nullable Numeric ofDate(String field, long date) {
        Request request = Request.of(field, Types.DATE);
        Numeric value = request.unit() == DateUnit.EPOCH
                ? Numeric.of(date * SECONDS_PER_DAY + Calendar.EPOCH_SECONDS)
                : Numeric.of(calendarField(request, date));
        return Calendar.isInfiniteDate(date) ? ofInfinity(request.unit(), Long.signum(date)) : value;
    }

    @Builtin("extract(text, time)")
    public static Numeric ofTime(String field, long time) {
        Request request = Request.of(field, Types.TIME);
        return request.unit() == DateUnit.EPOCH ? Numeric.of(time, 6) : clockField(request, time);
    }

    @Builtin("extract(text, timetz)")
    public static Numeric ofZonedTime(String field, long value) {
        Request request = Request.of(field, Types.TIMETZ);
        return switch (request.unit()) {
            case EPOCH -> Numeric.of(ZonedTimes.timeInUtc(value), 6);
            case TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE -> zoneField(request, ZonedTimes.offset(value));
            default -> clockField(request, ZonedTimes.time(value));
        };
    }

    @Builtin("extract(text, timestamp)")
    public static @Nullable Numeric ofTimestamp(String field, long timestamp) {
        return ofMoment(Request.of(field, Types.TIMESTAMP), Formats.DEFAULT.zone(), timestamp);
    }

    @Builtin("extract(text, timestamptz)")
    public static @Nullable Numeric ofMoment(Environment environment, String field, long moment) {
        return ofMoment(
                Request.of(field, Types.TIMESTAMPTZ), environment.formats().zone(), moment);
    }

    private static @Nullable Numeric ofMoment(Request request, Zone zone, long moment) {
        if (Calendar.isInfinite(moment)) {
            return ofInfinity(request.unit(), Long.signum(moment));
        }
        long local = zone.toLocal(moment);
        long date = Calendar.dateOf(local);
        long time = Calendar.timeOf(local);
        return switch (request.unit()) {
            case MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR -> clockField(request, time);
            case EPOCH -> Numeric.of(moment, 6).add(Numeric.of(Calendar.EPOCH_SECONDS));
            case JULIAN ->
                Numeric.of(time).divide(Numeric.of(MICROS_PER_DAY)).add(Numeric.of(date + Calendar.EPOCH_JULIAN_DAY));
            case TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE -> zoneField(request, zone.offsetAt(moment));
            default -> Numeric.of(calendarField(request, date));
        };
    }

    @Builtin("extract")
    public static @Nullable Numeric ofInterval(String field, Interval value) {
        Request request = Request.of(field, Types.INTERVAL);
        DateUnit unit = request.unit();
        int months = value.months();
        Numeric result = switch (unit) {
            case DAY -> Numeric.of(value.days());
            case WEEK -> Numeric.of(value.days() / 7);
            case MONTH -> Numeric.of(months % 12);
            case QUARTER -> Numeric.of(months % 12 / 3 + (months < 0 ? -1L : 1L));
            case YEAR, DECADE, CENTURY, MILLENNIUM -> Numeric.of(months / unit.months());
            case EPOCH -> {
                long days = (long) (months % 12) * Interval.DAYS_PER_MONTH + value.days();
                yield Numeric.of(months / 12 * SECONDS_PER_YEAR + days * SECONDS_PER_DAY)
                        .add(Numeric.of(value.micros(), 6));
            }
            default -> clockField(request, value.micros());
        };
        if (value.infinitySign() == 0) {
            return result;
        }
        return ofInfinity(unit == DateUnit.HOUR || unit == DateUnit.DAY ? DateUnit.EPOCH : unit, value.infinitySign());
    }

    private static @Nullable Numeric ofInfinity(DateUnit unit, int sign) {
        return switch (unit) {
            case YEAR, DECADE, CENTURY, MILLENNIUM, ISOYEAR, JULIAN, EPOCH -> Numeric.infinity(sign);
            default -> null;
        };
    }

    private static Numeric clockField(Request request, long micros) {
        return switch (request.unit()) {
            case MICROSECOND -> Numeric.of(micros % MICROS_PER_MINUTE);
            case MILLISECOND -> Numeric.of(micros % MICROS_PER_MINUTE, 3);
            case SECOND -> Numeric.of(micros % MICROS_PER_MINUTE, 6);
            case MINUTE -> Numeric.of(micros / MICROS_PER_MINUTE % 60);
            case HOUR -> Numeric.of(micros / MICROS_PER_HOUR);
            default -> throw request.unsupported();
        };
    }

    private static Numeric zoneField(Request request, int offsetSeconds) {
        if (request.type() == Types.TIMESTAMP) {
            throw request.unsupported();
        }
        return Numeric.of(
                switch (request.unit()) {
                    case TIMEZONE_HOUR -> offsetSeconds / 3600;
                    case TIMEZONE_MINUTE -> offsetSeconds / 60 % 60;
                    default -> offsetSeconds;
                });
    }

    private static long calendarField(Request request, long date) {
        Calendar.Day day = Calendar.Day.of(date);
        // An ISO week belongs to the year of its Thursday.
        long thursday = monday(date) + 3;
        return switch (request.unit()) {
            case DAY -> day.day();
            case MONTH -> day.month();
            case QUARTER -> (day.month() + 2) / 3;
            case YEAR -> withoutZero(day.year());
            case DECADE -> Math.floorDiv(day.year(), 10);
            case CENTURY -> withoutZero(Math.ceilDiv(day.year(), 100));
            case MILLENNIUM -> withoutZero(Math.ceilDiv(day.year(), 1000));
            case DOW -> Calendar.dayOfWeek(date);
            case ISODOW -> date - monday(date) + 1;
            case DOY -> date - Calendar.days(day.year(), 1, 1) + 1;
            case WEEK -> (thursday - Calendar.days(Calendar.Day.of(thursday).year(), 1, 1)) / 7 + 1;
            case ISOYEAR -> withoutZero(Calendar.Day.of(thursday).year());
            case JULIAN -> date + Calendar.EPOCH_JULIAN_DAY;
            default -> throw request.unsupported();
        };
    }

    /** Years, centuries and millennia go from -1 straight to 1. */
    private static int withoutZero(int count) {
        return count > 0 ? count : count - 1;
    }

    private static long monday(long date) {
        return date - Calendar.dayOfWeek(date - 1);
    }

    @Builtin("date_part(text, date)")
    public static @Nullable Double partOfDate(String field, long date) {
        return partOfTimestamp(field, DateTimeCasts.dateToTimestamp(date));
    }

    @Builtin("date_part(text, time)")
    public static @Nullable Double partOfTime(String field, long time) {
        return approximate(ofTime(field, time));
    }

    @Builtin("date_part(text, timetz)")
    public static @Nullable Double partOfZonedTime(String field, long value) {
        return approximate(ofZonedTime(field, value));
    }

    @Builtin("date_part(text, timestamp)")
    public static @Nullable Double partOfTimestamp(String field, long timestamp) {
        return approximate(ofTimestamp(field, timestamp));
    }

    @Builtin("date_part(text, timestamptz)")
    public static @Nullable Double partOfMoment(Environment environment, String field, long moment) {
        return approximate(ofMoment(environment, field, moment));
    }

    @Builtin("date_part")
    public static @Nullable Double partOfInterval(String field, Interval value) {
        return approximate(ofInterval(field, value));
    }

    private static @Nullable Double approximate(@Nullable Numeric value) {
        return value == null ? null : NumericFunctions.toFloat8(value);
    }

    @Builtin("date_trunc(text, timestamp) -> timestamp")
    public static long truncate(String field, long timestamp) {
        return truncate(Request.toTruncate(field, Types.TIMESTAMP).unit(), Formats.DEFAULT.zone(), timestamp);
    }

    @Builtin("date_trunc(text, timestamptz) -> timestamptz")
    public static long truncateMoment(Environment environment, String field, long moment) {
        return truncate(
                Request.toTruncate(field, Types.TIMESTAMPTZ).unit(),
                environment.formats().zone(),
                moment);
    }

    @Builtin("date_trunc(text, timestamptz, text) -> timestamptz")
    public static long truncateInZone(Environment environment, String field, long moment, byte[] zone) {
        return truncate(
                Request.toTruncate(field, Types.TIMESTAMPTZ).unit(), DateTimeCasts.zone(environment, zone), moment);
    }

    /** Within a day the offset stays, so that the two hours that share a name stay apart. */
    private static long truncate(DateUnit unit, Zone zone, long moment) {
        if (Calendar.isInfinite(moment)) {
            return moment;
        }
        long local = zone.toLocal(moment);
        if (unit.micros() != 0) {
            return moment - Math.floorMod(local, unit.micros());
        }
        long date = Calendar.dateOf(local);
        Calendar.Day day = Calendar.Day.of(date);
        long start = switch (unit) {
            case DAY -> date;
            case WEEK -> monday(date);
            case MONTH, QUARTER, YEAR -> Calendar.days(day.year(), day.month() - (day.month() - 1) % unit.months(), 1);
            case DECADE -> Calendar.days(day.year() - Math.floorMod(day.year(), 10), 1, 1);
            default -> Calendar.days(day.year() - Math.floorMod(day.year() - 1, unit.months() / 12), 1, 1);
        };
        return DateTimeCasts.toMoment(zone, start * MICROS_PER_DAY);
    }

    @Builtin("date_trunc")
    public static Interval truncateInterval(String field, Interval value) {
        Request request = Request.toTruncate(field, Types.INTERVAL);
        if (request.unit() == DateUnit.WEEK) {
            throw request.unsupported().detail("Months usually have fractional weeks.");
        }
        return value.infinitySign() != 0 ? value : value.truncate(request.unit());
    }
}
