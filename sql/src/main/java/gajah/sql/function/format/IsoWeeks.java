package gajah.sql.function.format;

import gajah.sql.type.time.Calendar;

/** ISO 8601's week dates. Days count from 2000-01-01. */
final class IsoWeeks {
    private IsoWeeks() {}

    /** From 1 for Monday. */
    static int dayOfWeek(long date) {
        return (Calendar.dayOfWeek(date) + 6) % 7 + 1;
    }

    static int year(long date) {
        return Calendar.Day.of(date - dayOfWeek(date) + 4).year();
    }

    static long firstDay(long year) {
        long fourth = Calendar.days(year, 1, 4);
        return fourth - dayOfWeek(fourth) + 1;
    }

    static long dayOfYear(long date) {
        return date - firstDay(year(date)) + 1;
    }
}
