package gajah.sql.type.time;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.time.DateTimeLexer.Field;
import gajah.sql.type.time.DateTimeLexer.Shape;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one interval: amounts with units, the SQL standard's form, or ISO 8601's. */
public final class IntervalParser {
    /** Apart, so that the usual forms compile no pattern. */
    private static final class Iso {
        static final String NUMBER = "(-?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?+)";
        static final Pattern DESIGNATED = Pattern.compile(NUMBER + "([A-DF-Z])");
        static final Pattern DATE = Pattern.compile(NUMBER + "(?:-" + NUMBER + "(?:-" + NUMBER + ")?)?");
        static final Pattern TIME = Pattern.compile(NUMBER + "(?::" + NUMBER + "(?::" + NUMBER + ")?)?");
        static final Pattern BASIC_DATE = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d(?:\\.\\d*)?)");
        static final Pattern BASIC_TIME = Pattern.compile("(\\d\\d)(\\d\\d)(\\d\\d)");

        private Iso() {}
    }

    private final String text;
    private final Set<DateUnit> seen = EnumSet.noneOf(DateUnit.class);
    private int years;
    private int months;
    private int days;
    private long micros;
    /** In the standard's style a lone leading minus covers every field. */
    private boolean allNegative;

    public IntervalParser(String text) {
        this.text = text;
    }

    /** A last number without a unit has the unit of the type's last field. */
    public Interval parse(DateUnit lastField, boolean pairIsMinutes, boolean standardStyle) {
        try {
            if (text.startsWith("P")) {
                iso();
            } else {
                List<Field> fields = DateTimeLexer.fields(text);
                String only = fields.size() == 1 ? fields.getFirst().text() : "";
                if (only.equals("infinity") || only.equals("+infinity") || only.equals("-infinity")) {
                    return Interval.infinity(only.startsWith("-") ? -1 : 1);
                }
                allNegative = standardStyle && hasLoneLeadingMinus(fields);
                amounts(fields, lastField, pairIsMinutes);
            }
        } catch (ArithmeticException overflow) {
            throw fieldOutOfRange();
        }
        long allMonths = years * 12L + months;
        if (allMonths != (int) allMonths) {
            throw Interval.outOfRange();
        }
        return new Interval((int) allMonths, days, micros);
    }

    private static boolean hasLoneLeadingMinus(List<Field> fields) {
        for (int i = 1; i < fields.size(); i++) {
            if (fields.get(i).shape() == Shape.SIGNED) {
                return false;
            }
        }
        return !fields.isEmpty() && fields.getFirst().text().startsWith("-");
    }

    /** Goes from right to left, so that it meets each unit before its amount. */
    private void amounts(List<Field> fields, DateUnit lastField, boolean pairIsMinutes) {
        boolean ago = !fields.isEmpty() && fields.getLast().text().equals("ago");
        DateUnit unit = ago ? null : lastField;
        boolean amountIsDue = false;
        for (Field field : fields.subList(0, fields.size() - (ago ? 1 : 0)).reversed()) {
            if (field.shape() == Shape.WORD) {
                unit = DateUnit.byName(field.text());
                if (unit == null || amountIsDue) {
                    throw invalid();
                }
            } else if (field.text().contains(":")) {
                clock(field.text(), pairIsMinutes);
                unit = DateUnit.DAY;
            } else {
                unit = amount(field.text(), unit);
            }
            amountIsDue = field.shape() == Shape.WORD;
        }
        if (seen.isEmpty() || amountIsDue) {
            throw invalid();
        }
        if (ago) {
            years = Math.negateExact(years);
            months = Math.negateExact(months);
            days = Math.negateExact(days);
            micros = Math.negateExact(micros);
        }
    }

    private void clock(String field, boolean pairIsMinutes) {
        boolean signed = field.startsWith("-") || field.startsWith("+");
        ClockReading clock = Ascii.isLetter(field.charAt(0))
                ? null
                : ClockReading.parse(field.substring(signed ? 1 : 0), pairIsMinutes);
        if (clock == null || (signed && !clock.isInRange())) {
            throw invalid();
        }
        if (!clock.isInRange()) {
            throw fieldOutOfRange();
        }
        see(EnumSet.range(DateUnit.MICROSECOND, DateUnit.HOUR));
        int sign = allNegative || field.startsWith("-") ? -1 : 1;
        add(DateUnit.HOUR, sign * clock.hours(), 0);
        add(DateUnit.MICROSECOND, sign * (Calendar.time(0, clock.minutes(), clock.seconds()) + clock.micros()), 0);
    }

    /** Returns the unit of a bare number to the left. */
    private DateUnit amount(String field, @Nullable DateUnit givenUnit) {
        int end = field.startsWith("-") || field.startsWith("+") ? 1 : 0;
        while (end < field.length() && Ascii.isDigit(field.charAt(end))) {
            end++;
        }
        String rest = field.substring(end);
        int sign = field.startsWith("-") ? -1 : 1;
        long whole = end == 0 ? 0 : integer(field.substring(0, end));
        double fraction = rest.isEmpty() ? 0 : ClockReading.fraction("." + rest.substring(1));
        DateUnit unit = rest.startsWith("-") ? DateUnit.MONTH : givenUnit;
        if (unit == null
                || Double.isNaN(fraction)
                || !(rest.isEmpty() || rest.startsWith(".") || rest.startsWith("-"))) {
            throw invalid();
        }
        if (rest.startsWith("-")) {
            long monthsOfYear = integer("0" + rest.substring(1));
            if (monthsOfYear >= 12) {
                throw fieldOutOfRange();
            }
            whole = Math.addExact(Math.multiplyExact(whole, 12), sign * monthsOfYear);
            fraction = 0;
        }
        see(unit == DateUnit.SECOND && fraction != 0 ? EnumSet.range(DateUnit.MICROSECOND, unit) : EnumSet.of(unit));
        add(unit, allNegative && whole > 0 ? -whole : whole, allNegative ? -fraction : sign * fraction);
        return unit == DateUnit.HOUR ? DateUnit.DAY : unit;
    }

    private long integer(String digits) {
        try {
            return Long.parseLong(digits);
        } catch (NumberFormatException tooLarge) {
            throw fieldOutOfRange();
        }
    }

    private void see(Set<DateUnit> units) {
        for (DateUnit unit : units) {
            if (!seen.add(unit)) {
                throw invalid();
            }
        }
    }

    /** A fraction spills into the smaller parts, except that one of years goes no further than months. */
    private void add(DateUnit unit, long whole, double fraction) {
        switch (unit) {
            case MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR -> {
                micros = Math.addExact(micros, Math.multiplyExact(whole, unit.micros()));
                addMicros(fraction * unit.micros());
            }
            case DAY, WEEK -> {
                int length = unit == DateUnit.WEEK ? 7 : 1;
                days = Math.addExact(days, Math.multiplyExact(Math.toIntExact(whole), length));
                addDays(fraction * length);
            }
            case MONTH -> {
                months = Math.addExact(months, Math.toIntExact(whole));
                addDays(fraction * Interval.DAYS_PER_MONTH);
            }
            case YEAR, DECADE, CENTURY, MILLENNIUM -> {
                years = Math.addExact(years, Math.multiplyExact(Math.toIntExact(whole), unit.months() / 12));
                months = Math.addExact(months, (int) Math.rint(fraction * unit.months()));
            }
            default -> throw invalid();
        }
    }

    private void addDays(double amount) {
        days = Math.addExact(days, (int) amount);
        addMicros((amount - (int) amount) * Calendar.MICROS_PER_DAY);
    }

    /** An exact half goes toward zero. */
    private void addMicros(double amount) {
        micros = Math.addExact(micros, (long) amount + (long) Math.rint(amount - (long) amount));
    }

    private void iso() {
        if (text.length() == 1) {
            throw invalid();
        }
        int time = text.indexOf('T');
        isoHalf(
                text.substring(1, time < 0 ? text.length() : time),
                Iso.BASIC_DATE,
                Iso.DATE,
                "YMDW",
                List.of(DateUnit.YEAR, DateUnit.MONTH, DateUnit.DAY, DateUnit.WEEK));
        isoHalf(
                time < 0 ? "" : text.substring(time + 1),
                Iso.BASIC_TIME,
                Iso.TIME,
                "HMS",
                List.of(DateUnit.HOUR, DateUnit.MINUTE, DateUnit.SECOND));
    }

    private void isoHalf(String half, Pattern basic, Pattern extended, String letters, List<DateUnit> units) {
        Matcher positional = basic.matcher(half);
        if (positional.matches() || positional.usePattern(extended).matches()) {
            for (int group = 1; group <= 3 && positional.group(group) != null; group++) {
                isoAmount(positional.group(group), units.get(group - 1));
            }
            return;
        }
        Matcher designated = Iso.DESIGNATED.matcher(half);
        for (int at = 0; at < half.length(); at = designated.end()) {
            if (!designated.region(at, half.length()).lookingAt() || !letters.contains(designated.group(2))) {
                throw invalid();
            }
            isoAmount(designated.group(1), units.get(letters.indexOf(designated.group(2))));
        }
    }

    private void isoAmount(String number, DateUnit unit) {
        double amount = Double.parseDouble(number);
        if (Math.abs(amount) > 1e15) {
            throw fieldOutOfRange();
        }
        add(unit, (long) amount, amount - (long) amount);
    }

    private DatabaseException invalid() {
        return new DatabaseException(
                SqlState.INVALID_DATETIME_FORMAT, "invalid input syntax for type interval: \"" + text + "\"");
    }

    private DatabaseException fieldOutOfRange() {
        return new DatabaseException(
                SqlState.INTERVAL_FIELD_OVERFLOW, "interval field value out of range: \"" + text + "\"");
    }
}
