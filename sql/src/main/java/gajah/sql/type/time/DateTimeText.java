package gajah.sql.type.time;

import gajah.storage.bytes.ByteSink;

/** Prints dates, times and timestamps in each DateStyle. */
public final class DateTimeText {
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final String WEEKDAYS = "SunMonTueWedThuFriSat";

    private DateTimeText() {}

    public static void appendDate(long days, Formats formats, ByteSink out) {
        if (Calendar.isInfiniteDate(days)) {
            appendInfinity(days, out);
        } else {
            appendEra(appendDay(days, formats, out), out);
        }
    }

    public static void appendTimestamp(long timestamp, boolean withZone, Formats formats, ByteSink out) {
        if (Calendar.isInfinite(timestamp)) {
            appendInfinity(timestamp, out);
            return;
        }
        int offset = withZone ? formats.zone().offsetAt(timestamp) : 0;
        long local = timestamp + offset * Calendar.MICROS_PER_SECOND;
        long days = Calendar.dateOf(local);
        long time = local - days * Calendar.MICROS_PER_DAY;
        int year;
        if (formats.dateStyle() == Formats.DateStyle.POSTGRES) {
            year = appendWithNames(days, time, formats, out);
        } else {
            year = appendDay(days, formats, out);
            appendTime(time, out.put(' '));
        }
        if (withZone) {
            String name = null;
            if (formats.dateStyle() != Formats.DateStyle.ISO) {
                name = formats.zone().abbreviationAt(timestamp);
                out.put(' ');
            }
            if (name == null) {
                appendOffset(offset, out);
            } else {
                out.putUtf8(name);
            }
        }
        appendEra(year, out);
    }

    public static void appendInfinity(long sign, ByteSink out) {
        out.putUtf8(sign < 0 ? "-infinity" : "infinity");
    }

    /** Returns the year. */
    private static int appendDay(long days, Formats formats, ByteSink out) {
        Calendar.Day date = Calendar.Day.of(days);
        Formats.DateStyle style = formats.dateStyle();
        if (style == Formats.DateStyle.ISO) {
            int year = yearOfEra(date.year());
            appendTwoDigitsOrMore(year / 100, out);
            appendThreePairs(year % 100, date.month(), date.day(), '-', out);
        } else {
            char separator = style == Formats.DateStyle.SQL ? '/' : style == Formats.DateStyle.GERMAN ? '.' : '-';
            boolean dayFirst = style == Formats.DateStyle.GERMAN || formats.dateOrder() == Formats.DateOrder.DMY;
            appendTwoDigits(dayFirst ? date.day() : date.month(), out);
            appendTwoDigits(dayFirst ? date.month() : date.day(), out.put(separator));
            appendYear(date.year(), out.put(separator));
        }
        return date.year();
    }

    /** As in Wed Dec 17 07:37:16 1997. Returns the year. */
    private static int appendWithNames(long days, long time, Formats formats, ByteSink out) {
        Calendar.Day date = Calendar.Day.of(days);
        int weekday = Calendar.dayOfWeek(days);
        String month = MONTHS.substring(3 * date.month() - 3, 3 * date.month());
        out.putUtf8(WEEKDAYS.substring(3 * weekday, 3 * weekday + 3)).put(' ');
        if (formats.dateOrder() == Formats.DateOrder.DMY) {
            appendTwoDigits(date.day(), out);
            out.put(' ').putUtf8(month);
        } else {
            appendTwoDigits(date.day(), out.putUtf8(month).put(' '));
        }
        appendTime(time, out.put(' '));
        appendYear(date.year(), out.put(' '));
        return date.year();
    }

    private static void appendYear(int year, ByteSink out) {
        out.putDigits(yearOfEra(year), 4);
    }

    private static int yearOfEra(int year) {
        return year > 0 ? year : 1 - year;
    }

    private static void appendTwoDigitsOrMore(int value, ByteSink out) {
        if (value < 100) {
            appendTwoDigits(value, out);
        } else {
            out.putDigits(value, 2);
        }
    }

    /** As in 07:37:16. The three numbers are split into digits at once, each in its own place of one word. */
    private static void appendThreePairs(int first, int second, int third, char separator, ByteSink out) {
        long numbers = first | (long) second << 24 | (long) third << 48;
        long tens = ((numbers * 103) >>> 10) & 0x000F_0000_0F00_000FL;
        long frame = 0x3030_0030_3000_3030L | (long) separator << 16 | (long) separator << 40;
        out.putLong(frame | tens | (numbers - 10 * tens) << 8);
    }

    private static void appendEra(int year, ByteSink out) {
        if (year <= 0) {
            out.putUtf8(" BC");
        }
    }

    /** A time of day, up to 24:00:00. */
    public static void appendTime(long micros, ByteSink out) {
        int seconds = (int) (micros / Calendar.MICROS_PER_SECOND);
        appendThreePairs(seconds / Calendar.SECONDS_PER_HOUR, seconds / 60 % 60, seconds % 60, ':', out);
        appendFraction(micros - seconds * Calendar.MICROS_PER_SECOND, out);
    }

    /** The point and the digits of part of a second, without trailing zeros; nothing for zero. */
    static void appendFraction(long micros, ByteSink out) {
        if (micros != 0) {
            out.put('.').putDigits(micros, 6);
            while (out.array()[out.length() - 1] == '0') {
                out.truncate(out.length() - 1);
            }
        }
    }

    public static void appendOffset(int offsetSeconds, ByteSink out) {
        int seconds = Math.abs(offsetSeconds);
        appendTwoDigits(seconds / Calendar.SECONDS_PER_HOUR, out.put(offsetSeconds < 0 ? '-' : '+'));
        if (seconds % Calendar.SECONDS_PER_HOUR != 0) {
            appendTwoDigits(seconds / 60 % 60, out.put(':'));
            if (seconds % 60 != 0) {
                appendTwoDigits(seconds % 60, out.put(':'));
            }
        }
    }

    public static void appendTwoDigits(int value, ByteSink out) {
        int tens = value / 10;
        out.putShort(('0' + tens) | ('0' + value - 10 * tens) << Byte.SIZE);
    }
}
