package gajah.sql.type.time;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransitionRule;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads zones in the form of POSIX's TZ variable: a name and offset, and perhaps those of summer time and its dates.
 */
final class PosixZones {
    private static final String CLOCK = "\\d{1,3}(?::[0-5]?\\d){0,2}";
    private static final String CHANGE = "(M\\d\\d?\\.[1-5]\\.[0-6]|J\\d{1,3})(?:/(" + CLOCK + "))?";
    private static final Pattern ZONE = Pattern.compile("([A-Z]*|<[^>]*>)([+-]?" + CLOCK + ")"
            + "(?:([A-Z]+|<[^>]*>)([+-]?" + CLOCK + ")?(?:," + CHANGE + "," + CHANGE + ")?)?");
    /** Before any timestamp. */
    private static final int FIRST_YEAR = -5000;

    private PosixZones() {}

    static @Nullable Zone parse(String text) {
        Matcher parts = ZONE.matcher(text.toUpperCase(Locale.ROOT));
        try {
            return parts.matches() ? zone(parts) : null;
        } catch (DateTimeException outOfRange) {
            return null;
        }
    }

    private static Zone zone(Matcher parts) {
        ZoneOffset standard = ZoneOffset.ofTotalSeconds(-seconds(parts.group(2)));
        if (parts.group(3) == null) {
            return Zone.fixed(standard.getTotalSeconds(), name(parts.group(1)));
        }
        ZoneOffset summer = ZoneOffset.ofTotalSeconds(
                parts.group(4) == null
                        ? standard.getTotalSeconds() + Calendar.SECONDS_PER_HOUR
                        : -seconds(parts.group(4)));
        if (summer.equals(standard)) {
            return Zone.fixed(standard.getTotalSeconds(), name(parts.group(1)));
        }
        // Without dates, those of the United States apply.
        ZoneOffsetTransitionRule start =
                change(Objects.toString(parts.group(5), "M3.2.0"), parts.group(6), standard, standard, summer);
        ZoneOffsetTransitionRule end =
                change(Objects.toString(parts.group(7), "M11.1.0"), parts.group(8), standard, summer, standard);
        List<ZoneOffsetTransitionRule> yearly =
                start.createTransition(FIRST_YEAR).compareTo(end.createTransition(FIRST_YEAR)) < 0
                        ? List.of(start, end)
                        : List.of(end, start);
        ZoneRules rules = ZoneRules.of(
                standard,
                yearly.getLast().getOffsetBefore(),
                List.of(),
                List.of(yearly.getLast().createTransition(FIRST_YEAR)),
                yearly);
        return new Zone(rules, name(parts.group(1)), name(parts.group(3)));
    }

    private static String name(String written) {
        return written.startsWith("<") ? written.substring(1, written.length() - 1) : written;
    }

    /** The date is Mmonth.week.weekday, where week 5 is the last; or Jn, the day of a year without a leap day. */
    private static ZoneOffsetTransitionRule change(
            String date, @Nullable String time, ZoneOffset standard, ZoneOffset before, ZoneOffset after) {
        String[] numbers = date.substring(1).split("\\.", -1);
        Month month;
        int day;
        DayOfWeek weekday = null;
        if (date.startsWith("J")) {
            LocalDate inPlainYear = LocalDate.ofYearDay(2001, Integer.parseInt(numbers[0]));
            month = inPlainYear.getMonth();
            day = inPlainYear.getDayOfMonth();
        } else {
            month = Month.of(Integer.parseInt(numbers[0]));
            day = numbers[1].equals("5") ? -1 : 7 * Integer.parseInt(numbers[1]) - 6;
            weekday = DayOfWeek.SUNDAY.plus(Integer.parseInt(numbers[2]));
        }
        int second = seconds(time == null ? "2" : time);
        boolean endOfDay = second == Calendar.SECONDS_PER_DAY;
        return ZoneOffsetTransitionRule.of(
                month,
                day,
                weekday,
                LocalTime.ofSecondOfDay(endOfDay ? 0 : second),
                endOfDay,
                ZoneOffsetTransitionRule.TimeDefinition.WALL,
                standard,
                before,
                after);
    }

    private static int seconds(String clock) {
        String[] parts = clock.split(":", -1);
        int seconds = 0;
        for (int i = 0; i < 3; i++) {
            seconds = seconds * 60 + (i < parts.length ? Math.abs(Integer.parseInt(parts[i])) : 0);
        }
        return clock.startsWith("-") ? -seconds : seconds;
    }
}
