package gajah.sql.function.format;

import static gajah.sql.type.time.Calendar.MICROS_PER_HOUR;
import static gajah.sql.type.time.Calendar.MICROS_PER_MINUTE;
import static gajah.sql.type.time.Calendar.MICROS_PER_SECOND;

import gajah.sql.function.format.DateTemplate.Item;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Interval;
import gajah.sql.type.time.Zone;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a timestamp or an interval by a template. */
final class DateWriter {
    private static final int LONGEST_NAME = 9;
    private static final int LONGEST_ROMAN_MONTH = 4;

    private final ByteSink out = new ByteSink(32);
    private final boolean interval;
    private final Calendar.Day day;
    private final long date;
    private final long time;
    private final long moment;
    private final @Nullable Zone zone;
    private final int offset;

    DateWriter(long moment, @Nullable Zone zone) {
        this.moment = moment;
        this.zone = zone;
        interval = false;
        offset = zone == null ? 0 : zone.offsetAt(moment);
        date = Calendar.dateOf(moment + offset * MICROS_PER_SECOND);
        time = Calendar.timeOf(moment + offset * MICROS_PER_SECOND);
        day = Calendar.Day.of(date);
    }

    DateWriter(Interval value) {
        interval = true;
        day = new Calendar.Day(value.months() / 12, value.months() % 12, value.days());
        date = Calendar.days(Math.floorDiv(value.months() - 1, 12), Math.floorMod(value.months() - 1, 12) + 1, 1)
                + value.days()
                - 1;
        time = value.micros();
        moment = 0;
        zone = null;
        offset = 0;
    }

    byte[] write(DateTemplate template) {
        List<Item> items = template.items();
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            DateField field = item.field();
            int start = out.length();
            if (field == null && item.text().charAt(0) < 0x80) {
                out.put(item.text().charAt(0));
            } else if (field == null || field.digits == 0) {
                out.putUtf8(field == null ? item.text() : word(field, item));
            } else if (number(field, item).length() > start && !item.ordinal().isEmpty()) {
                String digits = Utf8.decode(out.array(), start, out.length() - start);
                out.putUtf8(TemplateText.inCaseOf(item.ordinal(), TemplateText.ordinalSuffix(digits)));
            }
        }
        return out.toByteArray();
    }

    private void refuseInterval() {
        if (interval) {
            throw new DatabaseException(
                            SqlState.INVALID_DATETIME_FORMAT, "invalid format specification for an interval value")
                    .hint("An interval has no place in the calendar.");
        }
    }

    private ByteSink number(DateField field, Item item) {
        int digits = item.digits(field);
        int width = item.unpadded() ? 0 : digits;
        long hours = time / MICROS_PER_HOUR;
        return switch (field) {
            case HOUR -> padded(hours, width);
            case CLOCK_HOUR -> padded(hours % 12 == 0 ? 12 : hours % 12, width);
            case MINUTE -> padded(time / MICROS_PER_MINUTE % 60, width);
            case SECOND -> padded(time / MICROS_PER_SECOND % 60, width);
            case SECOND_OF_DAY -> padded(time / MICROS_PER_SECOND, 0);
            case FRACTION, MILLISECOND, MICROSECOND ->
                paddedWithSign(time % MICROS_PER_SECOND / Numeric.powerOfTen(6 - digits), digits);
            case CENTURY ->
                padded(
                        interval
                                ? day.year() / 100
                                : day.year() > 0 ? (day.year() - 1) / 100 + 1 : day.year() / 100 - 1,
                        width);
            case YEAR, ISO_YEAR -> {
                long year = yearOfEra(field == DateField.YEAR ? day.year() : IsoWeeks.year(date));
                yield padded(digits == 4 ? year : year % Numeric.powerOfTen(digits), width);
            }
            case GROUPED_YEAR -> {
                out.putDecimal(yearOfEra(day.year()) / 1000).put(',');
                yield paddedWithSign(yearOfEra(day.year()) % 1000, 3);
            }
            case QUARTER -> day.month() == 0 ? out : padded((day.month() - 1) / 3 + 1, 0);
            case MONTH -> padded(day.month(), width);
            case DAY -> paddedWithSign(day.day(), width);
            case DAY_OF_YEAR -> paddedWithSign(dayOfYear(), width);
            case WEEK -> paddedWithSign((dayOfYear() - 1) / 7 + 1, width);
            case WEEK_OF_MONTH -> padded((day.day() - 1) / 7 + 1, 0);
            case ISO_DAY_OF_YEAR -> padded(IsoWeeks.dayOfYear(date), width);
            case ISO_WEEK -> padded((IsoWeeks.dayOfYear(date) - 1) / 7 + 1, width);
            case JULIAN_DAY -> padded(date + Calendar.EPOCH_JULIAN_DAY, 0);
            default -> {
                refuseInterval();
                yield switch (field) {
                    case DAY_OF_WEEK -> padded(Calendar.dayOfWeek(date) + 1, 0);
                    case ISO_DAY_OF_WEEK -> padded(IsoWeeks.dayOfWeek(date), 0);
                    default -> padded(Math.abs(offset) / 60 % 60, 2);
                };
            }
        };
    }

    private long yearOfEra(long year) {
        return interval || year > 0 ? year : 1 - year;
    }

    private long dayOfYear() {
        return interval
                ? (day.year() * 12L + day.month()) * Interval.DAYS_PER_MONTH + day.day()
                : date - Calendar.days(day.year(), 1, 1) + 1;
    }

    private ByteSink padded(long number, int digits) {
        return (number < 0 ? out.put('-') : out).putDigits(Math.abs(number), Math.max(1, digits));
    }

    private static String digits(int number, int width) {
        return new ByteSink(8).putDigits(number, Math.max(1, width)).toString();
    }

    private ByteSink paddedWithSign(long number, int width) {
        return padded(number, number < 0 ? width - 1 : width);
    }

    private String word(DateField field, Item item) {
        boolean afternoon = time / MICROS_PER_HOUR % 24 >= 12;
        String word = switch (field) {
            case FIXED -> "";
            case MERIDIEM -> afternoon ? "PM" : "AM";
            case MERIDIEM_DOTTED -> afternoon ? "P.M." : "A.M.";
            case ROMAN_MONTH -> {
                int month = day.month() != 0 ? Math.floorMod(day.month(), 13) : day.year() < 0 ? 1 : 12;
                yield day.month() == 0 && day.year() == 0
                        ? ""
                        : filled(TemplateText.roman(month), item.unpadded() ? 0 : LONGEST_ROMAN_MONTH);
            }
            default -> calendarWord(field, item);
        };
        return TemplateText.inCaseOf(item.text(), word);
    }

    private String calendarWord(DateField field, Item item) {
        refuseInterval();
        int width = item.unpadded() || item.translated() ? 0 : LONGEST_NAME;
        return switch (field) {
            case ERA -> day.year() > 0 ? "AD" : "BC";
            case ERA_DOTTED -> day.year() > 0 ? "A.D." : "B.C.";
            case MONTH_NAME -> filled(Month.of(day.month()).name(), width);
            case SHORT_MONTH_NAME -> Month.of(day.month()).name().substring(0, 3);
            case DAY_NAME -> filled(DayOfWeek.of(IsoWeeks.dayOfWeek(date)).name(), width);
            case SHORT_DAY_NAME -> DayOfWeek.of(IsoWeeks.dayOfWeek(date)).name().substring(0, 3);
            case OFFSET_HOURS -> offsetHours(2);
            case OFFSET -> offset(item.unpadded() ? 0 : 2, ":");
            default -> {
                String name = zone == null ? "" : zone.abbreviationAt(moment);
                yield name != null ? name : offset(2, zone != null && zone.isFixed() ? ":" : "");
            }
        };
    }

    private String offsetHours(int digits) {
        return (offset < 0 ? "-" : "+") + digits(Math.abs(offset) / Calendar.SECONDS_PER_HOUR, digits);
    }

    private String offset(int hourDigits, String separator) {
        return offsetHours(hourDigits)
                + (offset % Calendar.SECONDS_PER_HOUR == 0 ? "" : separator + digits(Math.abs(offset) / 60 % 60, 2));
    }

    private static String filled(String word, int width) {
        return word + " ".repeat(Math.max(0, width - word.length()));
    }
}
