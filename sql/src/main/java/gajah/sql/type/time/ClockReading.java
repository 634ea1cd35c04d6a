package gajah.sql.type.time;

import gajah.sql.type.codec.Ascii;
import org.jspecify.annotations.Nullable;

/** A field with colons in it: hours:minutes[:seconds[.fraction]] or minutes:seconds.fraction. */
record ClockReading(long hours, long minutes, long seconds, long micros) {
    /** Null if the field has some other form. The parts are not checked, and one that is too long is -1. */
    static @Nullable ClockReading parse(String field, boolean pairIsMinutes) {
        int point = field.indexOf('.');
        String[] parts = (point < 0 ? field : field.substring(0, point)).split(":", -1);
        if (parts.length < 2 || parts.length > 3 || field.indexOf('-') >= 0) {
            return null;
        }
        double fraction = point < 0 ? 0 : fraction(field.substring(point));
        if (Double.isNaN(fraction)) {
            return null;
        }
        long micros = (long) Math.rint(fraction * Calendar.MICROS_PER_SECOND);
        if (parts.length == 2 && (point >= 0 || pairIsMinutes)) {
            return new ClockReading(0, number(parts[0]), number(parts[1]), micros);
        }
        return new ClockReading(number(parts[0]), number(parts[1]), parts.length == 3 ? number(parts[2]) : 0, micros);
    }

    private static long number(String digits) {
        try {
            return digits.isEmpty() ? 0 : Long.parseLong(digits);
        } catch (NumberFormatException tooLong) {
            return -1;
        }
    }

    /** The value of a point and the digits after it; NaN for anything else. */
    static double fraction(String text) {
        for (int i = 1; i < text.length(); i++) {
            if (!Ascii.isDigit(text.charAt(i))) {
                return Double.NaN;
            }
        }
        return Double.parseDouble("0" + text);
    }

    /** Allows any number of hours, and a leap second. */
    boolean isInRange() {
        return hours >= 0 && minutes >= 0 && minutes < 60 && seconds >= 0 && seconds <= 60;
    }
}
