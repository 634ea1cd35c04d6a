package gajah.sql.type.time;

import static gajah.sql.type.time.DateTimeParts.DATE;
import static gajah.sql.type.time.DateTimeParts.DAY;
import static gajah.sql.type.time.DateTimeParts.ERA;
import static gajah.sql.type.time.DateTimeParts.MERIDIEM;
import static gajah.sql.type.time.DateTimeParts.MONTH;
import static gajah.sql.type.time.DateTimeParts.SUMMER;
import static gajah.sql.type.time.DateTimeParts.TIME;
import static gajah.sql.type.time.DateTimeParts.WEEKDAY;
import static gajah.sql.type.time.DateTimeParts.YEAR;
import static gajah.sql.type.time.DateTimeParts.ZONE;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.time.DateTimeLexer.Field;
import gajah.sql.type.time.DateTimeLexer.Shape;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads one date, time or timestamp in any of PostgreSQL's styles. Each field fills some parts, chosen by its shape,
 * by the parts still missing and by the DateStyle; no part may be filled twice.
 */
public final class DateTimeParser {
    /** What a word says about the field after it. */
    private enum Prefix {
        NONE,
        TIME,
        JULIAN
    }

    private final String text;
    private final TimeContext session;
    private final boolean timeOnly;
    private final DateTimeParts parts;

    private Prefix prefix = Prefix.NONE;
    private boolean namedMonth;

    private DateTimeParser(String text, String typeName, boolean timeOnly, TimeContext session) {
        this.text = text;
        this.timeOnly = timeOnly;
        this.session = session;
        parts = new DateTimeParts(text, typeName, session);
    }

    /** The type's name is for errors. */
    public static DateTimeParts parse(String text, String typeName, boolean timeOnly, TimeContext session) {
        DateTimeParser parser = new DateTimeParser(text, typeName, timeOnly, session);
        parser.read();
        parser.parts.resolve(!timeOnly);
        return parser.parts;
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
            throw parts.invalid();
        }
    }

    private void joined(String field, boolean mayBeDate) {
        if (prefix == Prefix.NONE && mayBeDate && !parts.has(MONTH | DAY)) {
            joinedDate(field);
        } else if (prefix == Prefix.NONE && !Ascii.isDigit(field.charAt(0))) {
            parts.setZone(TimeZones.require(field));
        } else {
            int minus = field.indexOf('-');
            if (minus <= 0 || (prefix != Prefix.JULIAN && parts.has(TIME))) {
                throw parts.invalid();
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
                throw parts.invalid();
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
                parts.month = DateTimeWords.month(field.substring(start, at));
                if (parts.month == 0) {
                    throw parts.invalid();
                }
                parts.fill(MONTH);
                monthIsNamed = true;
            }
        }
        for (String number : numbers) {
            datePart(number, monthIsNamed);
        }
        if ((parts.filled & ~ZONE) != DATE) {
            throw parts.invalid();
        }
    }

    private void number(String field, boolean mayBeDate) {
        int point = field.indexOf('.');
        if (prefix == Prefix.JULIAN) {
            julian(field);
        } else if (prefix == Prefix.TIME) {
            runTogether(field, false);
        } else if (point >= 0 && mayBeDate && (parts.filled & DATE) == 0) {
            joinedDate(field);
        } else if (timeOnly || point > 2 || (field.length() >= 6 && ((parts.filled & DATE) == 0 || !parts.has(TIME)))) {
            runTogether(field, !timeOnly);
        } else {
            datePart(field, namedMonth);
        }
        prefix = Prefix.NONE;
    }

    /** A number that stands alone. */
    private void datePart(String field, boolean monthIsNamed) {
        if (parts.has(DATE)) {
            runTogether(field, false);
            return;
        }
        int value = integer(splitFraction(field));
        boolean yearFirst = field.length() >= 3 || session.formats().dateOrder() == Formats.DateOrder.YMD;
        int part = switch (parts.filled & DATE) {
            case 0 -> yearFirst ? YEAR : session.formats().dateOrder() == Formats.DateOrder.DMY ? DAY : MONTH;
            case YEAR -> field.length() == 3 && value >= 1 && value <= 366 ? MONTH | DAY : MONTH;
            case DAY -> MONTH;
            case MONTH -> monthIsNamed && yearFirst ? YEAR : DAY;
            case YEAR | MONTH -> DAY;
            case MONTH | DAY -> YEAR;
            default -> throw parts.invalid();
        };
        parts.fill(part);
        if (part == YEAR) {
            parts.year = value;
            parts.shortYear = field.length() <= 2;
        } else if (part == MONTH) {
            parts.month = value;
        } else if (part != DAY) {
            parts.dayOfYear = value;
        } else if (monthIsNamed && parts.shortYear && field.length() >= 3) {
            // What was taken for the year was the day, as in 08-Jan-1999.
            parts.day = (int) parts.year;
            parts.year = value;
            parts.shortYear = false;
        } else {
            parts.day = value;
        }
    }

    /** Digits without separators: 19990108, or 040506.789. */
    private void runTogether(String field, boolean mayBeDate) {
        String digits = splitFraction(field);
        int length = digits.length();
        if (mayBeDate && !parts.has(DATE) && length >= 6 && length == field.length()) {
            parts.fill(DATE);
            parts.year = integer(digits.substring(0, length - 4));
            parts.month = integer(digits.substring(length - 4, length - 2));
            parts.day = integer(digits.substring(length - 2));
            parts.shortYear = length == 6;
        } else if (length == 4 || length == 6) {
            parts.fill(TIME);
            int packed = integer(length == 4 ? digits + "00" : digits);
            if (timeOnly && (packed / 100 % 100 > 59 || packed % 100 > 60)) {
                throw parts.fieldOutOfRange();
            }
            parts.hour = packed / 10_000;
            parts.microsOfHour += Calendar.time(0, packed / 100 % 100, packed % 100);
        } else {
            throw parts.invalid();
        }
    }

    /** Takes what follows a point as part of a second, and returns what is before it. */
    private String splitFraction(String field) {
        int point = field.indexOf('.');
        if (point < 0) {
            return field;
        }
        parts.microsOfHour += (long) Math.rint(fraction(field.substring(point)) * Calendar.MICROS_PER_SECOND);
        return field.substring(0, point);
    }

    private double fraction(String digits) {
        double fraction = ClockReading.fraction(digits);
        if (Double.isNaN(fraction)) {
            throw parts.invalid();
        }
        return fraction;
    }

    private void julian(String field) {
        int point = field.indexOf('.');
        parts.setDate((long) integer(point < 0 ? field : field.substring(0, point)) - Calendar.EPOCH_JULIAN_DAY);
        if (point >= 0) {
            parts.setTime((long) (fraction(field.substring(point)) * Calendar.MICROS_PER_DAY));
        }
    }

    private void clock(String field) {
        ClockReading clock = ClockReading.parse(field, false);
        if (clock == null || prefix == Prefix.JULIAN) {
            throw parts.invalid();
        }
        long micros = Calendar.time(clock.hours(), clock.minutes(), clock.seconds()) + clock.micros();
        if (!clock.isInRange() || clock.hours() > 24 || micros > Calendar.MICROS_PER_DAY) {
            throw parts.fieldOutOfRange();
        }
        prefix = Prefix.NONE;
        parts.setTime(micros);
    }

    /** A sign, and then h, hhmm, h:m or h:m:s. */
    private void offset(String field) {
        String[] pieces = field.substring(1).split(":", -1);
        long[] values = new long[3];
        boolean junk = pieces.length > values.length;
        for (int i = 0; i < Math.min(pieces.length, values.length); i++) {
            for (int at = 0; at < pieces[i].length() && !junk; at++) {
                junk = !Ascii.isDigit(pieces[i].charAt(at));
                values[i] =
                        junk ? values[i] : Math.min(Integer.MAX_VALUE, values[i] * 10 + (pieces[i].charAt(at) - '0'));
            }
        }
        if (pieces.length == 1 && field.length() > 3 && !junk) {
            values[1] = values[0] % 100;
            values[0] /= 100;
        }
        if (values[0] > 15 || values[1] > 59 || values[2] > 59) {
            throw new DatabaseException(
                    SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE,
                    "time zone displacement out of range: \"" + text + "\"");
        }
        if (junk) {
            throw parts.invalid();
        }
        int seconds = (int) (values[0] * Calendar.SECONDS_PER_HOUR + values[1] * 60 + values[2]);
        parts.setZone(Zone.fixed(field.charAt(0) == '-' ? -seconds : seconds, ""));
    }

    private void word(String word) {
        switch (word) {
            case "at", "on" -> {}
            case "dst" -> parts.fill(SUMMER);
            case "am", "pm" -> {
                parts.fill(MERIDIEM);
                parts.afternoon = word.equals("pm");
            }
            case "ad", "bc" -> {
                parts.fill(ERA);
                parts.beforeChrist = word.equals("bc");
            }
            case "t", "j", "jd", "julian" -> {
                if (prefix != Prefix.NONE || (word.equals("t") && !timeOnly && !parts.has(DATE))) {
                    throw parts.invalid();
                }
                prefix = word.equals("t") ? Prefix.TIME : Prefix.JULIAN;
            }
            case "allballs" -> {
                parts.setTime(0);
                parts.setZone(Formats.DEFAULT.zone());
            }
            case "now" -> {
                long now = session.transactionTimestamp();
                parts.setDate(Calendar.dateOf(parts.localNow()));
                parts.setTime(Calendar.timeOf(parts.localNow()));
                parts.setZone(Zone.fixed(session.formats().zone().offsetAt(now), ""));
            }
            default -> {
                if (timeOnly || !dateWord(word)) {
                    Zone named = TimeZones.abbreviation(word, session.formats().zone());
                    parts.setZone(named != null ? named : TimeZones.parse(word));
                }
            }
        }
    }

    private boolean dateWord(String word) {
        switch (word) {
            case "today" -> parts.setDate(Calendar.dateOf(parts.localNow()));
            case "tomorrow" -> parts.setDate(Calendar.dateOf(parts.localNow()) + 1);
            case "yesterday" -> parts.setDate(Calendar.dateOf(parts.localNow()) - 1);
            case "epoch" -> {
                parts.setDate(Calendar.days(1970, 1, 1));
                parts.setTime(0);
                parts.setZone(Formats.DEFAULT.zone());
            }
            case "infinity", "+infinity", "-infinity" -> {
                parts.fill(DATE | TIME | ZONE);
                parts.infinity = word.charAt(0) == '-' ? -1 : 1;
            }
            default -> {
                if (DateTimeWords.isWeekday(word)) {
                    parts.fill(WEEKDAY);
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
        boolean wasDay = parts.has(MONTH) && !namedMonth && !parts.has(DAY) && parts.month >= 1 && parts.month <= 31;
        parts.fill(wasDay ? DAY : MONTH);
        parts.day = wasDay ? parts.month : parts.day;
        parts.month = number;
        namedMonth = true;
    }

    private int integer(String digits) {
        if (digits.isEmpty() || Double.isNaN(ClockReading.fraction("." + digits))) {
            throw parts.invalid();
        }
        try {
            return Integer.parseInt(digits);
        } catch (NumberFormatException tooLarge) {
            throw parts.fieldOutOfRange();
        }
    }
}
