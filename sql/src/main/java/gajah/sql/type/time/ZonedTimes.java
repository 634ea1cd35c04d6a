package gajah.sql.type.time;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/**
 * Values of time with time zone. One packs the time in UTC, not wrapped at midnight, above 17 bits of offset, so that
 * it sorts as a signed number: by the moment, and then from east to west.
 */
public final class ZonedTimes {
    private static final int OFFSET_BITS = 17;
    private static final int OFFSET_BIAS = 1 << (OFFSET_BITS - 1);

    private ZonedTimes() {}

    /** The offset is in seconds east of Greenwich. */
    public static long of(long time, long offset) {
        if (Math.abs(offset) >= OFFSET_BIAS) {
            throw offsetOutOfRange();
        }
        return (time - offset * Calendar.MICROS_PER_SECOND) << OFFSET_BITS | (OFFSET_BIAS - offset);
    }

    public static DatabaseException offsetOutOfRange() {
        return new DatabaseException(
                SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE, "time zone displacement out of range");
    }

    public static int offset(long value) {
        return OFFSET_BIAS - (int) (value & (2 * OFFSET_BIAS - 1));
    }

    /** May be negative, or more than a day. */
    public static long timeInUtc(long value) {
        return value >> OFFSET_BITS;
    }

    public static long time(long value) {
        return timeInUtc(value) + offset(value) * Calendar.MICROS_PER_SECOND;
    }

    public static long fit(long value, int precision) {
        return of(Calendar.round(time(value), precision), offset(value));
    }
}
