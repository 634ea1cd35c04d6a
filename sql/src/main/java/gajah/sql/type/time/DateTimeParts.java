package gajah.sql.type.time;

import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** The parts that {@link DateTimeParser} has found in a text, and the value of each type that they make. */
public final class DateTimeParts {
    static final int YEAR = 1;
    static final int MONTH = 1 << 1;
    static final int DAY = 1 << 2;
    static final int DATE = YEAR | MONTH | DAY;
    static final int TIME = 1 << 3;
    static final int ZONE = 1 << 4;
    static final int MERIDIEM = 1 << 5;
    static final int ERA = 1 << 6;
    static final int WEEKDAY = 1 << 7;
    static final int SUMMER = 1 << 8;

    private final String text;
    private final String typeName;
    private final TimeContext session;

    /** A bit for each part that the text has given. */
    int filled;

    long year;
    int month;
    int day;
    int dayOfYear;
    boolean shortYear;
    boolean beforeChrist;
    boolean afternoon;
    long hour;
    long microsOfHour;

    /** The sign of an infinity, or 0. */
    int infinity;

    private boolean exactYear;
    private @Nullable Zone zone;

    DateTimeParts(String text, String typeName, TimeContext session) {
        this.text = text;
        this.typeName = typeName;
        this.session = session;
    }

    public long date() {
        if (infinity != 0) {
            return infinity < 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        }
        if (!Calendar.isValidDate(days())) {
            throw outOfRange("date");
        }
        return days();
    }

    public long time() {
        boolean needsDate = zone != null && !zone.isFixed();
        if (!has(TIME) || ((needsDate || (filled & DATE) != 0) && !has(DATE))) {
            throw invalid();
        }
        if (microsOfDay() > Calendar.MICROS_PER_DAY) {
            throw fieldOutOfRange();
        }
        return microsOfDay();
    }

    public long zonedTime() {
        long time = time();
        long local = Calendar.timestamp(has(DATE) ? days() : Calendar.dateOf(localNow()), time);
        return ZonedTimes.of(time, zone().offsetOfLocal(local));
    }

    private Zone zone() {
        return zone == null ? session.formats().zone() : zone;
    }

    public long timestamp(boolean withZone) {
        if (infinity != 0) {
            return infinity < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        long timestamp = Calendar.timestamp(days(), microsOfDay());
        if (withZone) {
            timestamp = zone().fromLocal(timestamp);
        }
        if (!Calendar.isValidTimestamp(timestamp)) {
            throw outOfRange("timestamp");
        }
        return timestamp;
    }

    private long days() {
        return dayOfYear > 0 ? Calendar.days(year, 1, dayOfYear) : Calendar.days(year, month, day);
    }

    private long microsOfDay() {
        return hour * Calendar.MICROS_PER_HOUR + microsOfHour;
    }

    /** Once all fields are read: checks the parts, and applies the era, the century, AM or PM and summer time. */
    void resolve(boolean needsDate) {
        if (infinity != 0) {
            return;
        }
        if (has(YEAR) && !exactYear) {
            if (year == 0 && (beforeChrist || !shortYear)) {
                throw fieldOutOfRange();
            }
            year = beforeChrist ? 1 - year : !shortYear ? year : year + (year < 70 ? 2000 : 1900);
        }
        if (dayOfYear == 0) {
            if ((has(MONTH) && (month < 1 || month > 12)) || (has(DAY) && (day < 1 || day > 31))) {
                throw fieldOutOfRange().hint("Perhaps you need a different \"DateStyle\" setting.");
            }
            if (has(DATE) && day > Calendar.daysInMonth(year, month)) {
                throw fieldOutOfRange();
            }
        }
        if (has(MERIDIEM)) {
            if (hour > 12) {
                throw fieldOutOfRange();
            }
            hour = hour % 12 + (afternoon ? 12 : 0);
        }
        if (has(SUMMER)) {
            if (zone == null || !zone.isFixed() || Math.abs(zone.offsetAt(0)) > 16 * Calendar.SECONDS_PER_HOUR) {
                throw invalid();
            }
            zone = Zone.fixed(zone.offsetAt(0) + Calendar.SECONDS_PER_HOUR, "");
        }
        if (needsDate && !has(DATE)) {
            throw invalid();
        }
    }

    boolean has(int parts) {
        return (filled & parts) == parts;
    }

    void fill(int parts) {
        if ((filled & parts) != 0) {
            throw invalid();
        }
        filled |= parts;
    }

    long localNow() {
        return session.formats().zone().toLocal(session.transactionTimestamp());
    }

    void setDate(long days) {
        fill(DATE);
        Calendar.Day date = Calendar.Day.of(days);
        year = date.year();
        month = date.month();
        day = date.day();
        exactYear = true;
    }

    void setTime(long micros) {
        fill(TIME);
        hour = micros / Calendar.MICROS_PER_HOUR;
        microsOfHour = micros % Calendar.MICROS_PER_HOUR;
    }

    void setZone(@Nullable Zone newZone) {
        if (newZone == null) {
            throw invalid();
        }
        fill(ZONE);
        zone = newZone;
    }

    DatabaseException invalid() {
        return new DatabaseException(
                SqlState.INVALID_DATETIME_FORMAT, "invalid input syntax for type " + typeName + ": \"" + text + "\"");
    }

    DatabaseException fieldOutOfRange() {
        return outOfRange("date/time field value");
    }

    private DatabaseException outOfRange(String what) {
        return DataErrors.dateTimeOverflow(what + " out of range: \"" + text + "\"");
    }
}
