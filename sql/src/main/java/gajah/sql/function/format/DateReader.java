package gajah.sql.function.format;

import static gajah.sql.function.format.DateField.DAY_OF_WEEK;
import static gajah.sql.function.format.DateField.OFFSET_HOURS;
import static gajah.sql.function.format.DateField.OFFSET_MINUTES;

import gajah.sql.function.format.DateTemplate.Item;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.time.TimeZones;
import gajah.sql.type.time.Zone;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the fields of a text by a template. Unless the template says FX, separators and spaces need not match. In the
 * SQL standard's mode, which jsonpath uses, everything must.
 */
final class DateReader {
    private static final int LONGEST_ABBREVIATION = 6;

    private final Environment environment;
    private final String text;
    private final List<Item> items;
    private final boolean standard;
    private final DateReading reading;
    private boolean fixed;
    private int at;
    private int index;
    /** How many more characters were passed over since the last field than the template has there. */
    private int surplus;

    DateReader(Environment environment, String text, DateTemplate template, boolean standard) {
        this.environment = environment;
        this.text = text;
        this.items = template.items();
        this.standard = standard;
        fixed = standard;
        reading = new DateReading(text);
    }

    static DatabaseException invalid(String message) {
        return new DatabaseException(SqlState.INVALID_DATETIME_FORMAT, message);
    }

    DateReading read() {
        for (; index < items.size() && at < text.length(); index++) {
            Item item = items.get(index);
            DateField field = item.field();
            fixed |= field == DateField.FIXED;
            if (!fixed && (field != null || index == 0)) {
                surplus += skipSpaces();
            }
            if (field == null) {
                literal(item);
            } else {
                reading.follow(field.convention);
                field(field, item);
                surplus = fixed ? 0 : skipSpaces();
            }
        }
        skipSpaces();
        if (standard && (index < items.size() || at < text.length())) {
            throw invalid(
                    index < items.size()
                            ? "input string is too short for datetime format"
                            : "trailing characters remain in input string after datetime format");
        }
        return reading;
    }

    private int peek() {
        return at < text.length() ? text.charAt(at) : -1;
    }

    private int skipSpaces() {
        int start = at;
        while (Ascii.isSpace(peek())) {
            at++;
        }
        return at - start;
    }

    private void skipCharacter() {
        at = at < text.length() ? text.offsetByCodePoints(at, 1) : at;
    }

    private static boolean separates(int c) {
        return Ascii.isSpace(c) || (c > ' ' && c < 0x7F && !Ascii.isLetter(c) && !Ascii.isDigit(c));
    }

    private void literal(Item item) {
        if (standard && !item.quoted() && !"-./,':; ".contains(item.text())) {
            throw invalid("invalid datetime format separator: \"" + item.text() + "\"");
        }
        if (standard && !text.startsWith(item.text(), at)) {
            throw invalid("unmatched format character \"" + item.text() + "\"");
        }
        if (!fixed && !item.quoted() && separates(item.text().charAt(0))) {
            if (separates(peek())) {
                at++;
            } else {
                surplus--;
            }
        } else if (!fixed && surplus > 0) {
            surplus--;
        } else {
            skipCharacter();
        }
    }

    private void field(DateField field, Item item) {
        switch (field) {
            case FIXED -> {}
            case ERA -> set(DateField.ERA, choice(List.of("AD", "BC")));
            case ERA_DOTTED -> set(DateField.ERA, choice(List.of("A.D.", "B.C.")));
            case MERIDIEM, MERIDIEM_DOTTED -> {
                set(
                        DateField.MERIDIEM,
                        choice(field == DateField.MERIDIEM ? List.of("AM", "PM") : List.of("A.M.", "P.M.")));
                reading.twelveHours = true;
            }
            case MONTH_NAME, SHORT_MONTH_NAME ->
                set(DateField.MONTH, 1 + name(Month.values(), field == DateField.MONTH_NAME));
            case DAY_NAME, SHORT_DAY_NAME ->
                set(DAY_OF_WEEK, (1 + name(DayOfWeek.values(), field == DateField.DAY_NAME)) % 7 + 1);
            case ROMAN_MONTH ->
                set(
                        DateField.MONTH,
                        12 - choice(List.of("XII", "XI", "X", "IX", "VIII", "VII", "VI", "V", "IV", "III", "II", "I")));
            case ZONE, OFFSET, OFFSET_HOURS -> zone(field);
            default -> {
                number(field, item);
                for (int i = 0; i < item.ordinal().length(); i++) {
                    skipCharacter();
                }
            }
        }
    }

    private void set(DateField field, int value) {
        reading.set(field, value, items.get(index).text());
    }

    private void number(DateField field, Item item) {
        int start = at;
        int digits = item.digits(field);
        int value = integer(digits, field == DateField.GROUPED_YEAR);
        int length = at - start;
        switch (field) {
            case QUARTER -> {}
            case CLOCK_HOUR -> {
                set(DateField.HOUR, value);
                reading.twelveHours = true;
            }
            case FRACTION, MICROSECOND, MILLISECOND -> {
                boolean millis = field == DateField.MILLISECOND;
                long scaled = value * Numeric.powerOfTen(Math.max(0, (millis ? 3 : 6) - length));
                set(millis ? field : DateField.MICROSECOND, (int) scaled);
                reading.precision = field == DateField.FRACTION ? digits : reading.precision;
            }
            case ISO_DAY_OF_WEEK -> set(DAY_OF_WEEK, value >= 7 ? 1 : value + 1);
            case ISO_DAY_OF_YEAR -> set(DateField.DAY_OF_YEAR, value);
            case ISO_WEEK -> set(DateField.WEEK, value);
            case GROUPED_YEAR -> set(DateField.YEAR, thousands(value));
            case YEAR, ISO_YEAR -> {
                set(DateField.YEAR, digits < 4 && length < 4 ? nearestTo2020(value) : value);
                reading.shortYear = digits <= 2;
            }
            default -> set(field, value);
        }
    }

    private static int nearestTo2020(int year) {
        return year + (year >= 70 && year < 100 ? 1900 : year < 520 ? 2000 : 1000);
    }

    private int thousands(int thousands) {
        int end = peek() == ',' ? endOfInteger(at + 1, Math.min(text.length(), at + 4)) : at;
        if (end <= at + 1) {
            throw invalidValue();
        }
        long year = thousands * 1000L + Integer.parseInt(text, at + 1, end, 10);
        at = end;
        if (year != (int) year) {
            throw outOfRange();
        }
        return (int) year;
    }

    /** Takes just so many characters if another number follows in the template, and otherwise all the digits. */
    private int integer(int digits, boolean anyLength) {
        skipSpaces();
        boolean delimited = anyLength || isDelimited();
        if (!delimited && at + digits > text.length()) {
            throw invalid("source string too short for \"" + items.get(index).text() + "\" formatting field");
        }
        int end = endOfInteger(at, delimited ? text.length() : at + digits);
        if (end == at || (!delimited && end < at + digits)) {
            throw invalidValue();
        }
        try {
            int value = Integer.parseInt(text, at, end, 10);
            at = end;
            return value;
        } catch (NumberFormatException e) {
            throw outOfRange();
        }
    }

    private int endOfInteger(int start, int limit) {
        int first = text.startsWith("-", start) || text.startsWith("+", start) ? start + 1 : start;
        int end = first;
        while (end < limit && Ascii.isDigit(text.charAt(end))) {
            end++;
        }
        return end > first ? end : start;
    }

    private boolean isDelimited() {
        Item item = items.get(index);
        if (item.unpadded() || !item.ordinal().isEmpty() || index + 1 == items.size()) {
            return true;
        }
        Item next = items.get(index + 1);
        DateField field = next.field();
        return field == null ? !Ascii.isDigit(next.text().charAt(0)) : field.digits == 0;
    }

    private int name(Enum<?>[] names, boolean whole) {
        List<String> words = new ArrayList<>();
        for (Enum<?> name : names) {
            words.add(whole ? name.name() : name.name().substring(0, 3));
        }
        return choice(words);
    }

    private int choice(List<String> words) {
        for (int i = 0; i < words.size(); i++) {
            if (text.regionMatches(true, at, words.get(i), 0, words.get(i).length())) {
                at += words.get(i).length();
                return i;
            }
        }
        throw invalidValue();
    }

    private void zone(DateField field) {
        for (int end = Math.min(text.length(), at + LONGEST_ABBREVIATION); field == DateField.ZONE && end > at; end--) {
            Zone named = TimeZones.abbreviation(
                    Ascii.toLower(text.substring(at, end)),
                    environment.formats().zone());
            if (named != null) {
                reading.namedZone = named;
                at = end;
                return;
            }
        }
        // The minus sign may have been taken for a separator.
        reading.offsetSign = peek() == '-' || (peek() != '+' && surplus > 0 && text.charAt(at - 1) == '-') ? -1 : 1;
        at += peek() == '-' || peek() == '+' || peek() == ' ' ? 1 : 0;
        set(OFFSET_HOURS, integer(2, false));
        if (field != OFFSET_HOURS && peek() == ':') {
            at++;
            set(OFFSET_MINUTES, integer(2, false));
        }
    }

    private DatabaseException invalidValue() {
        int end = at;
        while (end < text.length() && !Ascii.isSpace(text.charAt(end))) {
            end++;
        }
        return invalid("invalid value \"" + text.substring(at, end) + "\" for \""
                + items.get(index).text() + "\"");
    }

    private DatabaseException outOfRange() {
        return DataErrors.dateTimeOverflow(
                "value for \"" + items.get(index).text() + "\" in source string is out of range");
    }
}
