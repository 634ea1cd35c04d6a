package gajah.sql.type.time;

import gajah.sql.type.codec.Ascii;
import org.jspecify.annotations.Nullable;

/** The units of interval input, and the fields of extract and date_trunc. */
public enum DateUnit {
    MICROSECOND,
    MILLISECOND,
    SECOND,
    MINUTE,
    HOUR,
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR,
    DECADE,
    CENTURY,
    MILLENNIUM,
    TIMEZONE,
    TIMEZONE_HOUR,
    TIMEZONE_MINUTE,
    // From here on, only extract knows them.
    DOW,
    ISODOW,
    DOY,
    ISOYEAR,
    JULIAN,
    EPOCH;

    /** As in PostgreSQL, only the first ten letters count. */
    public static @Nullable DateUnit byName(String name) {
        return switch (Ascii.toLower(name.length() > 10 ? name.substring(0, 10) : name)) {
            case "us", "usec", "usecs", "usecond", "useconds", "microsecon" -> MICROSECOND;
            case "ms", "msec", "msecs", "msecond", "mseconds", "millisecon" -> MILLISECOND;
            case "s", "sec", "secs", "second", "seconds" -> SECOND;
            case "m", "min", "mins", "minute", "minutes" -> MINUTE;
            case "h", "hr", "hrs", "hour", "hours" -> HOUR;
            case "d", "day", "days" -> DAY;
            case "w", "week", "weeks" -> WEEK;
            case "mon", "mons", "month", "months" -> MONTH;
            case "qtr", "quarter" -> QUARTER;
            case "y", "yr", "yrs", "year", "years" -> YEAR;
            case "dec", "decs", "decade", "decades" -> DECADE;
            case "c", "cent", "century", "centuries" -> CENTURY;
            case "mil", "mils", "millennia", "millennium" -> MILLENNIUM;
            case "timezone" -> TIMEZONE;
            case "timezone_h" -> TIMEZONE_HOUR;
            case "timezone_m" -> TIMEZONE_MINUTE;
            case "dow" -> DOW;
            case "isodow" -> ISODOW;
            case "doy" -> DOY;
            case "isoyear" -> ISOYEAR;
            case "j", "jd", "julian" -> JULIAN;
            case "epoch" -> EPOCH;
            default -> null;
        };
    }

    /** The length of a unit up to an hour; 0 for the others. */
    public long micros() {
        return switch (this) {
            case MICROSECOND -> 1;
            case MILLISECOND -> 1000;
            case SECOND -> Calendar.MICROS_PER_SECOND;
            case MINUTE -> Calendar.MICROS_PER_MINUTE;
            case HOUR -> Calendar.MICROS_PER_HOUR;
            default -> 0;
        };
    }

    /** The length of a unit from a month up; 0 for the others. */
    public int months() {
        return switch (this) {
            case MONTH -> 1;
            case QUARTER -> 3;
            case YEAR -> 12;
            case DECADE -> 120;
            case CENTURY -> 1200;
            case MILLENNIUM -> 12_000;
            default -> 0;
        };
    }
}
