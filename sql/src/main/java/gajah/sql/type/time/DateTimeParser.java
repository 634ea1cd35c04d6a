package gajah.sql.type.time;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.time.DateTimeLexer.Field;
import gajah.sql.type.time.DateTimeLexer.Shape;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one date, time or timestamp in any of PostgreSQL's styles. Each field fills some parts, chosen by its shape,
 * by the parts still missing and by the DateStyle; no part may be filled twice.
 */
public final class DateTimeParser {
    private static final int YEAR = 1;
    private static final int MONTH = 1 << 1;
    private static final int DAY = 1 << 2;
    private static final int DATE = YEAR | MONTH | DAY;
    private static final int TIME = 1 << 3;
    private static final int ZONE = 1 << 4;
    private static final int MERIDIEM = 1 << 5;
    private static final int ERA = 1 << 6;
    private static final int WEEKDAY = 1 << 7;
    private static final int SUMMER = 1 << 8;

    /** What a word says about the field after it. */
    private enum Prefix {
        NONE,
        TIME,
        JULIAN
    }

    private final String text;
    private final String typeName;
    private final TimeContext session;
    private final boolean timeOnly;

    private int filled;
    private Prefix prefix = Prefix.NONE;
    private long year;
    private int month;
    private int day;
    private int dayOfYear;
    private boolean shortYear;
    private boolean exactYear;
    private boolean namedMonth;
    private boolean beforeChrist;
    private boolean afternoon;
    private long hour;
    private long microsOfHour;
    private @Nullable Zone zone;
    /** The sign of an infinity, or 0. */
    private int infinity;

    public DateTimeParser(String text, String typeName, boolean timeOnly, TimeContext session) {
        this.text = text;
        this.typeName = typeName;
        this.timeOnly = timeOnly;
        this.session = session;
    }

    public long date() {
        read();
        if (infinity != 0) {
            return infinity < 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        }
        if (!Calendar.isValidDate(days())) {
            throw outOfRange("date");
        }
        return days();
    }

    public long time() {
        read();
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
        read();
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

    private void read() {
        List<Field> fields = DateTimeLexer.fields(text);
        for (int i = 0; i < fields.size(); i++) {
            String field = fields.get(i).text();
            // A time may have a date before it, but only where nothing else would make sense.
            boolean mayBeDate = !timeOnly
                    || (i == 0
                            && fields.size() > 1
                            && (fields.getLast().shape() == Shape.JOINED
                                    || fields.get(1).shape() == Shape.TIME));
            switch (fields.get(i).shape()) {
                case NUMBER -> number(field, mayBeDate);
                case TIME -> clock(field);
                case JOINED -> joined(field, mayBeDate);
                case SIGNED -> offset(field);
                case WORD -> word(field);
            }
        }
        if (prefix != Prefix.NONE) {
            throw invalid();
        }
        if (infinity == 0) {
            resolve();
        }
    }

    private void resolve() {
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
        if (!timeOnly && !has(DATE)) {
            throw invalid();
        }
    }

    private boolean has(int parts) {
        return (filled & parts) == parts;
    }

    private void fill(int parts) {
        if ((filled & parts) != 0) {
            throw invalid();
        }
        filled |= parts;
    }

    private void joined(String field, boolean mayBeDate) {
        if (prefix == Prefix.NONE && mayBeDate && !has(MONTH | DAY)) {
            joinedDate(field);
        } else if (prefix == Prefix.NONE && !Ascii.isDigit(field.charAt(0))) {
            setZone(TimeZones.require(field));
        } else {
            int minus = field.indexOf('-');
            if (minus <= 0 || (prefix != Prefix.JULIAN && has(TIME))) {
                throw invalid();
            }
            offset(field.substring(minus));
            if (prefix == Prefix.JULIAN) {
                julian(field.substring(0, minus));
            } else {
                runTogether(field.substring(0, minus), !timeOnly);
            }
            prefix = Prefix.NONE;
        }
    }

    private void joinedDate(String field) {
        List<String> numbers = new ArrayList<>();
        boolean monthIsNamed = false;
        for (int at = 0; at < field.length(); at++) {
            while (at < field.length() && !Ascii.isDigit(field.charAt(at)) && !Ascii.isLetter(field.charAt(at))) {
                at++;
            }
            if (at == field.length()) {
                throw invalid();
            }
            int start = at;
            boolean numeric = Ascii.isDigit(field.charAt(at));
            while (at < field.length()
                    && (numeric ? Ascii.isDigit(field.charAt(at)) : Ascii.isLetter(field.charAt(at)))) {
                at++;
            }
            if (numeric) {
                numbers.add(field.substring(start, at));
            } else {
                month = DateTimeWords.month(field.substring(start, at));
                if (month == 0) {
                    throw invalid();
                }
                fill(MONTH);
                monthIsNamed = true;
            }
        }
        for (String number : numbers) {
            datePart(number, monthIsNamed);
        }
        if ((filled & ~ZONE) != DATE) {
            throw invalid();
        }
    }

    private void number(String field, boolean mayBeDate) {
        int point = field.indexOf('.');
        if (prefix == Prefix.JULIAN) {
            julian(field);
        } else if (prefix == Prefix.TIME) {
            runTogether(field, false);
        } else if (point >= 0 && mayBeDate && (filled & DATE) == 0) {
            joinedDate(field);
        } else if (timeOnly || point > 2 || (field.length() >= 6 && ((filled & DATE) == 0 || !has(TIME)))) {
            runTogether(field, !timeOnly);
        } else {
            datePart(field, namedMonth);
        }
        prefix = Prefix.NONE;
    }

    /** A number that stands alone. */
    private void datePart(String field, boolean monthIsNamed) {
        if (has(DATE)) {
            runTogether(field, false);
            return;
        }
        int value = integer(splitFraction(field));
        boolean yearFirst = field.length() >= 3 || session.formats().dateOrder() == Formats.DateOrder.YMD;
        int part = switch (filled & DATE) {
            case 0 -> yearFirst ? YEAR : session.formats().dateOrder() == Formats.DateOrder.DMY ? DAY : MONTH;
            case YEAR -> field.length() == 3 && value >= 1 && value <= 366 ? MONTH | DAY : MONTH;
            case DAY -> MONTH;
            case MONTH -> monthIsNamed && yearFirst ? YEAR : DAY;
            case YEAR | MONTH -> DAY;
            case MONTH | DAY -> YEAR;
            default -> throw invalid();
        };
        fill(part);
        if (part == YEAR) {
            year = value;
            shortYear = field.length() <= 2;
        } else if (part == MONTH) {
            month = value;
        } else if (part != DAY) {
            dayOfYear = value;
        } else if (monthIsNamed && shortYear && field.length() >= 3) {
            // What was taken for the year was the day, as in 08-Jan-1999.
            day = (int) year;
            year = value;
            shortYear = false;
        } else {
            day = value;
        }
    }

    /** Digits without separators: 19990108, or 040506.789. */
    private void runTogether(String field, boolean mayBeDate) {
        String digits = splitFraction(field);
        int length = digits.length();
        if (mayBeDate && !has(DATE) && length >= 6 && length == field.length()) {
            fill(DATE);
            year = integer(digits.substring(0, length - 4));
            month = integer(digits.substring(length - 4, length - 2));
            day = integer(digits.substring(length - 2));
            shortYear = length == 6;
        } else if (length == 4 || length == 6) {
            fill(TIME);
            int packed = integer(length == 4 ? digits + "00" : digits);
            if (timeOnly && (packed / 100 % 100 > 59 || packed % 100 > 60)) {
                throw fieldOutOfRange();
            }
            hour = packed / 10_000;
            microsOfHour += Calendar.time(0, packed / 100 % 100, packed % 100);
        } else {
            throw invalid();
        }
    }

    /** Takes what follows a point as part of a second, and returns what is before it. */
    private String splitFraction(String field) {
        int point = field.indexOf('.');
        if (point < 0) {
            return field;
        }
        microsOfHour += (long) Math.rint(fraction(field.substring(point)) * Calendar.MICROS_PER_SECOND);
        return field.substring(0, point);
    }

    private double fraction(String digits) {
        double fraction = ClockReading.fraction(digits);
        if (Double.isNaN(fraction)) {
            throw invalid();
        }
        return fraction;
    }

    private void julian(String field) {
        int point = field.indexOf('.');
        setDate((long) integer(point < 0 ? field : field.substring(0, point)) - Calendar.EPOCH_JULIAN_DAY);
        if (point >= 0) {
            setTime((long) (fraction(field.substring(point)) * Calendar.MICROS_PER_DAY));
        }
    }

    private void clock(String field) {
        ClockReading clock = ClockReading.parse(field, false);
        if (clock == null || prefix == Prefix.JULIAN) {
            throw invalid();
        }
        long micros = Calendar.time(clock.hours(), clock.minutes(), clock.seconds()) + clock.micros();
        if (!clock.isInRange() || clock.hours() > 24 || micros > Calendar.MICROS_PER_DAY) {
            throw fieldOutOfRange();
        }
        prefix = Prefix.NONE;
        setTime(micros);
    }

    /** A sign, and then h, hhmm, h:m or h:m:s. */
    private void offset(String field) {
        String[] parts = field.substring(1).split(":", -1);
        long[] values = new long[3];
        boolean junk = parts.length > values.length;
        for (int i = 0; i < Math.min(parts.length, values.length); i++) {
            for (int at = 0; at < parts[i].length() && !junk; at++) {
                junk = !Ascii.isDigit(parts[i].charAt(at));
                values[i] =
                        junk ? values[i] : Math.min(Integer.MAX_VALUE, values[i] * 10 + (parts[i].charAt(at) - '0'));
            }
        }
        if (parts.length == 1 && field.length() > 3 && !junk) {
            values[1] = values[0] % 100;
            values[0] /= 100;
        }
        if (values[0] > 15 || values[1] > 59 || values[2] > 59) {
            throw new DatabaseException(
                    SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE,
                    "time zone displacement out of range: \"" + text + "\"");
        }
        if (junk) {
            throw invalid();
        }
        int seconds = (int) (values[0] * Calendar.SECONDS_PER_HOUR + values[1] * 60 + values[2]);
        setZone(Zone.fixed(field.charAt(0) == '-' ? -seconds : seconds, ""));
    }

    private void word(String word) {
        switch (word) {
            case "at", "on" -> {}
            case "dst" -> fill(SUMMER);
            case "am", "pm" -> {
                fill(MERIDIEM);
                afternoon = word.equals("pm");
            }
            case "ad", "bc" -> {
                fill(ERA);
                beforeChrist = word.equals("bc");
            }
            case "t", "j", "jd", "julian" -> {
                if (prefix != Prefix.NONE || (word.equals("t") && !timeOnly && !has(DATE))) {
                    throw invalid();
                }
                prefix = word.equals("t") ? Prefix.TIME : Prefix.JULIAN;
            }
            case "allballs" -> {
                setTime(0);
                setZone(Formats.DEFAULT.zone());
            }
            case "now" -> {
                long now = session.transactionTimestamp();
                setDate(Calendar.dateOf(localNow()));
                setTime(Calendar.timeOf(localNow()));
                setZone(Zone.fixed(session.formats().zone().offsetAt(now), ""));
            }
            default -> {
                if (timeOnly || !dateWord(word)) {
                    Zone named = TimeZones.abbreviation(word, session.formats().zone());
                    setZone(named != null ? named : TimeZones.parse(word));
                }
            }
        }
    }

    private boolean dateWord(String word) {
        switch (word) {
            case "today" -> setDate(Calendar.dateOf(localNow()));
            case "tomorrow" -> setDate(Calendar.dateOf(localNow()) + 1);
            case "yesterday" -> setDate(Calendar.dateOf(localNow()) - 1);
            case "epoch" -> {
                setDate(Calendar.days(1970, 1, 1));
                setTime(0);
                setZone(Formats.DEFAULT.zone());
            }
            case "infinity", "+infinity", "-infinity" -> {
                fill(DATE | TIME | ZONE);
                infinity = word.charAt(0) == '-' ? -1 : 1;
            }
            default -> {
                if (DateTimeWords.isWeekday(word)) {
                    fill(WEEKDAY);
                } else if (DateTimeWords.month(word) != 0) {
                    monthName(DateTimeWords.month(word));
                } else {
                    return false;
                }
            }
        }
        return true;
    }

    private void monthName(int number) {
        // What was taken for the month was the day, as in 8 January.
        boolean wasDay = has(MONTH) && !namedMonth && !has(DAY) && month >= 1 && month <= 31;
        fill(wasDay ? DAY : MONTH);
        day = wasDay ? month : day;
        month = number;
        namedMonth = true;
    }

    private long localNow() {
        return session.formats().zone().toLocal(session.transactionTimestamp());
    }

    private void setDate(long days) {
        fill(DATE);
        Calendar.Day date = Calendar.Day.of(days);
        year = date.year();
        month = date.month();
        day = date.day();
        exactYear = true;
    }

    private void setTime(long micros) {
        fill(TIME);
        hour = micros / Calendar.MICROS_PER_HOUR;
        microsOfHour = micros % Calendar.MICROS_PER_HOUR;
    }

    private void setZone(@Nullable Zone newZone) {
        if (newZone == null) {
            throw invalid();
        }
        fill(ZONE);
        zone = newZone;
    }

    private int integer(String digits) {
        if (digits.isEmpty() || Double.isNaN(ClockReading.fraction("." + digits))) {
            throw invalid();
        }
        try {
            return Integer.parseInt(digits);
        } catch (NumberFormatException tooLarge) {
            throw fieldOutOfRange();
        }
    }

    private DatabaseException invalid() {
        return new DatabaseException(
                SqlState.INVALID_DATETIME_FORMAT, "invalid input syntax for type " + typeName + ": \"" + text + "\"");
    }

    private DatabaseException fieldOutOfRange() {
        return outOfRange("date/time field value");
    }

    private DatabaseException outOfRange(String what) {
        return DataErrors.dateTimeOverflow(what + " out of range: \"" + text + "\"");
    }
}
