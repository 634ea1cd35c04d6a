package gajah.sql.type.time;

import gajah.sql.type.codec.Ascii;
import org.jspecify.annotations.Nullable;

/** Reads the ISO form that dumps and drivers write, without making objects. Anything else is left to the parser. */
public final class IsoInput {
    public static final long OTHER_FORM = Long.MIN_VALUE;

    private static final int DATE_LENGTH = "2000-01-01".length();
    private static final int TIMESTAMP_LENGTH = "2000-01-01 00:00:00".length();

    private IsoInput() {}

    public static long date(byte[] text, int offset, int length) {
        if (length != DATE_LENGTH || text[offset + 4] != '-' || text[offset + 7] != '-') {
            return OTHER_FORM;
        }
        int year = pair(text, offset) * 100 + pair(text, offset + 2);
        int month = pair(text, offset + 5);
        int day = pair(text, offset + 8);
        boolean valid = year >= 1 && month >= 1 && month <= 12 && day >= 1 && day <= Calendar.daysInMonth(year, month);
        return valid ? Calendar.days(year, month, day) : OTHER_FORM;
    }

    /** The zone is that of a text without an offset; null to ignore offsets. */
    public static long timestamp(byte[] text, int offset, int length, @Nullable Zone zone) {
        long days = length < TIMESTAMP_LENGTH ? OTHER_FORM : date(text, offset, DATE_LENGTH);
        if (days == OTHER_FORM || text[offset + 10] != ' ' || text[offset + 13] != ':' || text[offset + 16] != ':') {
            return OTHER_FORM;
        }
        int hour = pair(text, offset + 11);
        int minute = pair(text, offset + 14);
        int second = pair(text, offset + 17);
        if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
            return OTHER_FORM;
        }
        long local = days * Calendar.MICROS_PER_DAY + Calendar.time(hour, minute, second);
        int end = offset + length;
        int at = offset + TIMESTAMP_LENGTH;
        if (at < end && text[at] == '.') {
            at++;
            for (long unit = 100_000; unit > 0 && at < end && Ascii.isDigit(text[at]); unit /= 10) {
                local += (text[at++] - '0') * unit;
            }
        }
        if (at == end) {
            return zone == null ? local : zone.fromLocal(local);
        }
        int hours = end - at == 3 && (text[at] == '+' || text[at] == '-') ? pair(text, at + 1) : -1;
        if (hours < 0 || hours > 15) {
            return OTHER_FORM;
        }
        return zone == null ? local : local + (text[at] == '-' ? hours : -hours) * Calendar.MICROS_PER_HOUR;
    }

    /** Two digits, or a number so far below zero that a year made with it is too. */
    private static int pair(byte[] text, int at) {
        return Ascii.isDigit(text[at]) && Ascii.isDigit(text[at + 1])
                ? (text[at] - '0') * 10 + text[at + 1] - '0'
                : -10_000;
    }
}
