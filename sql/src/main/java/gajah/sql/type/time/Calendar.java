package gajah.sql.type.time;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.Numeric;
import gajah.storage.error.DatabaseException;
import java.time.Instant;

/**
 * The proleptic Gregorian calendar, over days and microseconds since 2000-01-01. Year 0 is 1 BC. The smallest and
 * largest values of a date's 32 bits and a timestamp's 64 are the infinities.
 */
public final class Calendar {
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;
    public static final int SECONDS_PER_HOUR = 3600;
    public static final int SECONDS_PER_DAY = 86_400;
    /** The Unix time of 2000-01-01. */
    public static final long EPOCH_SECONDS = 946_684_800;
    /** The Julian day of 2000-01-01. */
    public static final int EPOCH_JULIAN_DAY = 2_451_545;

    private static final long END_DATE = 2_147_483_494L - EPOCH_JULIAN_DAY;
    private static final long END_TIMESTAMP = 9_223_371_331_200_000_000L;
    private static final int DAYS_PER_400_YEARS = 146_097;
    /** Enough 400-year cycles that no count of days in 32 bits is negative after the shift. */
    private static final long CYCLES_BEFORE_2000 = 20_000;

    private static final int JANUARY_AND_FEBRUARY_2000 = 60;

    /** A date by its parts, which count from 1. */
    public record Day(int year, int month, int day) {
        /**
         * Counts in years that begin in March, so that a leap day comes last. After the method of Neri and Schneider,
         * one product holds both the year of the century and the day of that year, and another the month and the day.
         */
        public static Day of(long days) {
            long quarters = 4 * (days - JANUARY_AND_FEBRUARY_2000 + CYCLES_BEFORE_2000 * DAYS_PER_400_YEARS) + 3;
            long century = quarters / DAYS_PER_400_YEARS;
            long yearAndDay = 2_939_745 * ((quarters - century * DAYS_PER_400_YEARS) | 3);
            int dayOfYear = (int) ((yearAndDay & 0xFFFF_FFFFL) / (4 * 2_939_745));
            int monthAndDay = 2141 * dayOfYear + 197_913;
            int nextYear = dayOfYear >= 306 ? 1 : 0;
            return new Day(
                    (int) (2000 + 100 * century - 400 * CYCLES_BEFORE_2000 + (yearAndDay >>> 32)) + nextYear,
                    (monthAndDay >>> 16) - 12 * nextYear,
                    (monthAndDay & 0xFFFF) / 2141 + 1);
        }
    }

    private Calendar() {}

    public static long days(long year, int month, int day) {
        long years = year - (month <= 2 ? 2001 : 2000);
        long leapDays = (years >> 2) - Math.floorDiv(years, 100) + Math.floorDiv(years, 400);
        int dayOfYear = (153 * (month <= 2 ? month + 9 : month - 3) + 2) / 5 + day - 1;
        return years * 365 + leapDays + dayOfYear + JANUARY_AND_FEBRUARY_2000;
    }

    public static int daysInMonth(long year, int month) {
        if (month == 2) {
            return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
        }
        return 30 + ((month + month / 8) & 1);
    }

    /** Sunday is 0. */
    public static int dayOfWeek(long days) {
        return Math.floorMod(days + 6, 7);
    }

    public static long dateOf(long timestamp) {
        return Math.floorDiv(timestamp, MICROS_PER_DAY);
    }

    public static long timeOf(long timestamp) {
        return Math.floorMod(timestamp, MICROS_PER_DAY);
    }

    public static long time(long hours, long minutes, long seconds) {
        return hours * MICROS_PER_HOUR + minutes * MICROS_PER_MINUTE + seconds * MICROS_PER_SECOND;
    }

    /** Gives an infinity, which {@link #checkTimestamp} refuses, if the result does not fit. */
    public static long timestamp(long days, long micros) {
        try {
            return Math.addExact(Math.multiplyExact(days, MICROS_PER_DAY), micros);
        } catch (ArithmeticException overflow) {
            return days < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
    }

    public static boolean isInfiniteDate(long days) {
        return days == Integer.MIN_VALUE || days == Integer.MAX_VALUE;
    }

    public static boolean isInfinite(long timestamp) {
        return timestamp == Long.MIN_VALUE || timestamp == Long.MAX_VALUE;
    }

    public static boolean isValidDate(long days) {
        return days >= -EPOCH_JULIAN_DAY && days < END_DATE;
    }

    public static boolean isValidTimestamp(long timestamp) {
        return timestamp >= -EPOCH_JULIAN_DAY * MICROS_PER_DAY && timestamp < END_TIMESTAMP;
    }

    public static long checkDate(long days) {
        if (!isValidDate(days)) {
            throw DataErrors.dateTimeOverflow("date out of range");
        }
        return days;
    }

    public static long checkTimestamp(long timestamp) {
        if (!isValidTimestamp(timestamp)) {
            throw timestampOutOfRange();
        }
        return timestamp;
    }

    public static DatabaseException timestampOutOfRange() {
        return DataErrors.dateTimeOverflow("timestamp out of range");
    }

    /** Keeps as many digits of a second as the precision says; all if it is negative. Halves go away from zero. */
    public static long round(long micros, int precision) {
        if (precision < 0 || precision >= 6 || isInfinite(micros)) {
            return micros;
        }
        long unit = Numeric.powerOfTen(6 - precision);
        long rest = micros % unit;
        return micros - rest + rest * 2 / unit * unit;
    }

    public static long timestampOf(Instant instant) {
        return (instant.getEpochSecond() - EPOCH_SECONDS) * MICROS_PER_SECOND + instant.getNano() / 1000;
    }

    /** The timestamp of this moment. */
    public static long now() {
        return timestampOf(Instant.now());
    }

    /** From microseconds since 1970. */
    public static long fromUnixMicros(long micros) {
        return micros - EPOCH_SECONDS * MICROS_PER_SECOND;
    }
}
