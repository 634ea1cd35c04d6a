package gajah.sql.function.format;

import gajah.sql.function.format.DateField.Convention;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Zone;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** The fields that a template found in a text, and the date and time that they add up to. A field of 0 is absent. */
final class DateReading {
    private static final int MAX_OFFSET_HOURS = 15;
    private static final int MAX_YEAR = 5_874_898;
    private static final int FIELDS = DateField.values().length;

    private final String text;
    private final int[] values = new int[FIELDS];
    private Convention convention = Convention.NONE;
    boolean twelveHours;
    boolean shortYear;
    int precision = 6;
    int offsetSign;

    @Nullable
    Zone namedZone;

    DateReading(String text) {
        this.text = text;
    }

    void follow(Convention next) {
        if (next != Convention.NONE && convention != Convention.NONE && next != convention) {
            throw DateReader.invalid("invalid combination of date conventions")
                    .hint("A template takes either Gregorian fields or ISO week fields.");
        }
        convention = next == Convention.NONE ? convention : next;
    }

    void set(DateField field, int value, String spelling) {
        if (get(field) != 0 && get(field) != value) {
            throw DateReader.invalid("conflicting values for \"" + spelling + "\" field in formatting string");
        }
        values[field.ordinal()] = value;
    }

    private int get(DateField field) {
        return values[field.ordinal()];
    }

    private long getOr(DateField field, long absent) {
        return get(field) != 0 ? get(field) : absent;
    }

    private void check(boolean inRange) {
        if (!inRange) {
            throw DataErrors.dateTimeOverflow("date/time field value out of range: \"" + text + "\"");
        }
    }

    long time() {
        int ofDay = get(DateField.SECOND_OF_DAY);
        long hour = getOr(DateField.HOUR, ofDay / Calendar.SECONDS_PER_HOUR);
        long minute = getOr(DateField.MINUTE, ofDay / 60 % 60);
        long second = getOr(DateField.SECOND, ofDay % 60);
        long micros = get(DateField.MILLISECOND) * 1000L + get(DateField.MICROSECOND);
        if (twelveHours) {
            if (hour < 1 || hour > 12) {
                throw DateReader.invalid("hour \"" + hour + "\" is invalid for the 12-hour clock");
            }
            hour = hour % 12 + 12L * get(DateField.MERIDIEM);
        }
        check(hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second < 60);
        check(micros >= 0 && micros < Calendar.MICROS_PER_SECOND);
        return Calendar.time(hour, minute, second) + micros;
    }

    /** With 0 for 1 BC. */
    private long year() {
        int sign = get(DateField.ERA) == 0 ? 1 : -1;
        long year = get(DateField.YEAR);
        long century = (long) sign * get(DateField.CENTURY);
        if (century == 0 || (year != 0 && !shortYear)) {
            return sign * year + (sign * year < 0 ? 1 : 0);
        }
        if (year == 0) {
            return (century > 0 ? century - 1 : century) * 100 + 1;
        }
        long within = year % 100 == 0 ? 100 : year % 100;
        return century > 0 ? (century - 1) * 100 + within : (century + 1) * 100 - within + 1;
    }

    /** May lie outside the range of dates. */
    long date() {
        long year = year();
        check(Math.abs(year) <= MAX_YEAR);
        Calendar.Day day = get(DateField.JULIAN_DAY) != 0
                ? Calendar.Day.of((long) get(DateField.JULIAN_DAY) - Calendar.EPOCH_JULIAN_DAY)
                : new Calendar.Day((int) year, 1, 1);
        long dayOfYear = get(DateField.DAY_OF_YEAR);
        long week = get(DateField.WEEK);
        if (week != 0 && convention == Convention.ISO) {
            long weekday = (getOr(DateField.DAY_OF_WEEK, 2) + 5) % 7;
            day = Calendar.Day.of(IsoWeeks.firstDay(day.year()) + (week - 1) * 7 + weekday);
        } else if (week != 0) {
            dayOfYear = (week - 1) * 7 + 1;
        }
        long month = getOr(DateField.MONTH, day.month());
        long weekOfMonth = get(DateField.WEEK_OF_MONTH);
        long dayOfMonth = weekOfMonth != 0 ? (weekOfMonth - 1) * 7 + 1 : getOr(DateField.DAY, day.day());
        if (dayOfYear != 0 && (month <= 1 || dayOfMonth <= 1)) {
            if (day.year() == 0 && get(DateField.ERA) == 0) {
                throw DateReader.invalid("cannot calculate day of year without year information");
            }
            if (convention == Convention.ISO) {
                return IsoWeeks.firstDay(day.year()) + dayOfYear - 1;
            }
            Calendar.Day counted = Calendar.Day.of(Calendar.days(day.year(), 1, 1) + dayOfYear - 1);
            check(counted.year() == day.year());
            month = month <= 1 ? counted.month() : month;
            dayOfMonth = dayOfMonth <= 1 ? counted.day() : dayOfMonth;
        }
        check(month >= 1
                && month <= 12
                && dayOfMonth >= 1
                && dayOfMonth <= Calendar.daysInMonth(day.year(), (int) month));
        return Calendar.days(day.year(), (int) month, (int) dayOfMonth);
    }

    /** In seconds east of Greenwich; null if the text gave none. */
    @Nullable
    Integer offset() {
        int hours = get(DateField.OFFSET_HOURS);
        int minutes = get(DateField.OFFSET_MINUTES);
        if (hours < 0 || hours > MAX_OFFSET_HOURS || minutes < 0 || minutes >= 60) {
            throw new DatabaseException(
                    SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE,
                    "time zone displacement out of range: \"" + text + "\"");
        }
        if (offsetSign != 0 || minutes != 0) {
            return (offsetSign < 0 ? -60 : 60) * (hours * 60 + minutes);
        }
        return namedZone == null ? null : Integer.valueOf(namedZone.offsetOfLocal(Calendar.timestamp(date(), time())));
    }
}
