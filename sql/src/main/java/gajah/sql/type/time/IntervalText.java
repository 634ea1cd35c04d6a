package gajah.sql.type.time;

import gajah.storage.bytes.ByteSink;

/** Prints one interval in any IntervalStyle. */
public final class IntervalText {
    private final Interval value;
    private final ByteSink out;
    private final int start;
    private final long years;
    private final long months;
    private final long hours;
    private final long minutes;
    private final long secondMicros;
    private boolean negative;

    private IntervalText(Interval value, ByteSink out) {
        this.value = value;
        this.out = out;
        start = out.length();
        years = value.months() / 12;
        months = value.months() % 12;
        hours = value.micros() / Calendar.MICROS_PER_HOUR;
        minutes = value.micros() / Calendar.MICROS_PER_MINUTE % 60;
        secondMicros = value.micros() % Calendar.MICROS_PER_MINUTE;
    }

    public static void append(Interval value, Formats.IntervalStyle style, ByteSink out) {
        if (value.infinitySign() != 0) {
            DateTimeText.appendInfinity(value.infinitySign(), out);
            return;
        }
        IntervalText text = new IntervalText(value, out);
        switch (style) {
            case POSTGRES -> text.postgres();
            case POSTGRES_VERBOSE -> text.verbose();
            case SQL_STANDARD -> text.standard();
            case ISO_8601 -> text.iso();
        }
    }

    private void postgres() {
        postgresPart(years, " year");
        postgresPart(months, " mon");
        postgresPart(value.days(), " day");
        if (value.micros() != 0 || out.length() == start) {
            out.putUtf8(out.length() == start ? "" : " ").putUtf8(value.micros() < 0 ? "-" : negative ? "+" : "");
            clock(Math.abs(hours) < 10 ? "0" : "");
        }
    }

    /** A positive part shows its sign if the one before was negative. */
    private void postgresPart(long amount, String unit) {
        if (amount != 0) {
            out.putUtf8(out.length() == start ? "" : " ").putUtf8(negative && amount > 0 ? "+" : "");
            out.putDecimal(amount).putUtf8(unit).putUtf8(amount == 1 ? "" : "s");
            negative = amount < 0;
        }
    }

    private void verbose() {
        negative = (value.months() != 0 ? value.months() : value.days() != 0 ? value.days() : value.micros()) < 0;
        int sign = negative ? -1 : 1;
        out.put('@');
        verbosePart(sign * years, " year");
        verbosePart(sign * months, " mon");
        verbosePart((long) sign * value.days(), " day");
        verbosePart(sign * hours, " hour");
        verbosePart(sign * minutes, " min");
        if (secondMicros != 0) {
            out.put(' ');
            seconds(sign * secondMicros);
            out.putUtf8(Math.abs(secondMicros) == Calendar.MICROS_PER_SECOND ? " sec" : " secs");
        }
        out.putUtf8(value.equals(Interval.ZERO) ? " 0" : negative ? " ago" : "");
    }

    private void verbosePart(long amount, String unit) {
        if (amount != 0) {
            out.put(' ').putDecimal(amount).putUtf8(unit).putUtf8(amount == 1 ? "" : "s");
        }
    }

    /** The standard has one sign, and either months or the rest. Other values show all parts, each with a sign. */
    private void standard() {
        boolean anyNegative = value.months() < 0 || value.days() < 0 || value.micros() < 0;
        boolean anyPositive = value.months() > 0 || value.days() > 0 || value.micros() > 0;
        boolean hasDayOrTime = value.days() != 0 || value.micros() != 0;
        long days = Math.abs((long) value.days());
        if ((anyNegative && anyPositive) || (value.months() != 0 && hasDayOrTime)) {
            out.put(value.months() < 0 ? '-' : '+');
            yearsAndMonths();
            out.put(' ')
                    .put(value.days() < 0 ? '-' : '+')
                    .putDecimal(days)
                    .put(' ')
                    .put(value.micros() < 0 ? '-' : '+');
            clock("");
            return;
        }
        out.putUtf8(anyNegative ? "-" : "");
        if (value.months() != 0) {
            yearsAndMonths();
        } else if (hasDayOrTime) {
            clock(days == 0 ? "" : days + " ");
        } else {
            out.put('0');
        }
    }

    private void yearsAndMonths() {
        out.putDecimal(Math.abs(years)).put('-').putDecimal(Math.abs(months));
    }

    private void iso() {
        out.put('P');
        isoPart(years, 'Y');
        isoPart(months, 'M');
        isoPart(value.days(), 'D');
        if (value.micros() != 0 || value.equals(Interval.ZERO)) {
            out.put('T');
            isoPart(hours, 'H');
            isoPart(minutes, 'M');
            if (secondMicros != 0 || value.micros() == 0) {
                seconds(secondMicros);
                out.put('S');
            }
        }
    }

    private void isoPart(long amount, char unit) {
        if (amount != 0) {
            out.putDecimal(amount).put(unit);
        }
    }

    /** Without a sign. */
    private void clock(String prefix) {
        out.putUtf8(prefix).putDecimal(Math.abs(hours));
        DateTimeText.appendTwoDigits((int) Math.abs(minutes), out.put(':'));
        out.putUtf8(Math.abs(secondMicros) < 10 * Calendar.MICROS_PER_SECOND ? ":0" : ":");
        seconds(Math.abs(secondMicros));
    }

    private void seconds(long micros) {
        out.putUtf8(micros < 0 ? "-" : "").putDecimal(Math.abs(micros) / Calendar.MICROS_PER_SECOND);
        DateTimeText.appendFraction(Math.abs(micros) % Calendar.MICROS_PER_SECOND, out);
    }
}
