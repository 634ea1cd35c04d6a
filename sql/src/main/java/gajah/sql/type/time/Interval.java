package gajah.sql.type.time;

import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;

/**
 * An interval. Its three parts are kept apart, because months and days vary in length; comparisons take them as 30
 * days and 24 hours. All parts at their smallest or largest value make an infinity.
 */
public record Interval(int months, int days, long micros) implements Comparable<Interval> {
    public static final int DAYS_PER_MONTH = 30;
    public static final Interval ZERO = new Interval(0, 0, 0);
    public static final Interval INFINITY = new Interval(Integer.MAX_VALUE, Integer.MAX_VALUE, Long.MAX_VALUE);
    public static final Interval NEGATIVE_INFINITY = new Interval(Integer.MIN_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE);

    /** Fails with 22008 if a part does not fit, or the result would read as an infinity. */
    public static Interval finite(long months, long days, long micros) {
        Interval interval = new Interval((int) months, (int) days, micros);
        if (interval.months != months || interval.days != days || interval.infinitySign() != 0) {
            throw outOfRange();
        }
        return interval;
    }

    public static Interval infinity(long sign) {
        return sign < 0 ? NEGATIVE_INFINITY : INFINITY;
    }

    public static DatabaseException outOfRange() {
        return DataErrors.dateTimeOverflow("interval out of range");
    }

    /** 0 for a finite interval. */
    public int infinitySign() {
        if (micros == Long.MAX_VALUE && days == Integer.MAX_VALUE && months == Integer.MAX_VALUE) {
            return 1;
        }
        return micros == Long.MIN_VALUE && days == Integer.MIN_VALUE && months == Integer.MIN_VALUE ? -1 : 0;
    }

    /** Drops what is smaller than the unit, which is a day or has a length in microseconds or months. */
    public Interval truncate(DateUnit unit) {
        if (unit.months() != 0) {
            return new Interval(months - months % unit.months(), 0, 0);
        }
        return new Interval(months, days, unit == DateUnit.DAY ? 0 : micros - micros % unit.micros());
    }

    /** The whole days of the length that comparisons use. */
    public long spanDays() {
        return (long) months * DAYS_PER_MONTH + days + Calendar.dateOf(micros);
    }

    /** The rest of that length, which is never negative. */
    public long spanMicros() {
        return Calendar.timeOf(micros);
    }

    @Override
    public int compareTo(Interval other) {
        int order = Long.compare(spanDays(), other.spanDays());
        return order != 0 ? order : Long.compare(spanMicros(), other.spanMicros());
    }
}
