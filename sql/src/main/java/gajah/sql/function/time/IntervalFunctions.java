package gajah.sql.function.time;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;
import static gajah.sql.routine.Cast.Context.IMPLICIT;
import static gajah.sql.type.time.Calendar.MICROS_PER_DAY;
import static gajah.sql.type.time.Calendar.MICROS_PER_SECOND;
import static gajah.sql.type.time.Interval.DAYS_PER_MONTH;

import gajah.sql.function.number.FloatFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.IntervalType;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Interval;

/** Arithmetic on intervals and times of day. */
public final class IntervalFunctions {
    private static final double SECONDS_PER_DAY = 86_400;

    private IntervalFunctions() {}

    @Comparisons("interval_")
    public static int compare(Interval left, Interval right) {
        return left.compareTo(right);
    }

    @Builtin(value = "interval", cast = IMPLICIT)
    public static Interval fit(Interval value, int typmod) {
        return IntervalType.fit(value, typmod);
    }

    @Builtin("isfinite")
    public static boolean isFinite(Interval value) {
        return value.infinitySign() == 0;
    }

    @Builtin(value = "interval_um", operator = "-")
    public static Interval negate(Interval value) {
        return subtract(Interval.ZERO, value);
    }

    @Builtin(value = "interval_pl", operator = "+")
    public static Interval add(Interval left, Interval right) {
        if (!isFinite(left) || !isFinite(right)) {
            return infiniteSum(left.infinitySign(), right.infinitySign());
        }
        return Interval.finite(
                (long) left.months() + right.months(),
                (long) left.days() + right.days(),
                sum(left.micros(), right.micros()));
    }

    @Builtin(value = "interval_mi", operator = "-")
    public static Interval subtract(Interval left, Interval right) {
        if (!isFinite(left) || !isFinite(right)) {
            return infiniteSum(left.infinitySign(), -right.infinitySign());
        }
        return Interval.finite(
                (long) left.months() - right.months(),
                (long) left.days() - right.days(),
                difference(left.micros(), right.micros()));
    }

    /** The sum of two values by the signs of their infinities, of which at most one is 0. */
    static Interval infiniteSum(int leftSign, int rightSign) {
        if (leftSign + rightSign == 0) {
            throw Interval.outOfRange();
        }
        return Interval.infinity(leftSign + rightSign);
    }

    private static long sum(long left, long right) {
        try {
            return Math.addExact(left, right);
        } catch (ArithmeticException overflow) {
            throw Interval.outOfRange();
        }
    }

    static long difference(long left, long right) {
        try {
            return Math.subtractExact(left, right);
        } catch (ArithmeticException overflow) {
            throw Interval.outOfRange();
        }
    }

    @Builtin(value = "mul_d_interval", operator = "*")
    public static Interval multiply(double factor, Interval value) {
        return multiply(value, factor);
    }

    @Builtin(value = "interval_mul", operator = "*")
    public static Interval multiply(Interval value, double factor) {
        if (!isFinite(value) || !Double.isFinite(factor)) {
            return infiniteSum(Integer.signum(value.compareTo(Interval.ZERO)) * (int) Math.signum(factor), 0);
        }
        return cascade(value.months() * factor, value.days() * factor, (double) value.micros() * factor);
    }

    @Builtin(value = "interval_div", operator = "/")
    public static Interval divide(Interval value, double divisor) {
        if (divisor == 0) {
            throw DataErrors.divisionByZero();
        }
        if (!isFinite(value)) {
            return multiply(value, Double.isInfinite(divisor) ? 0 : divisor);
        }
        return cascade(value.months() / divisor, value.days() / divisor, (double) value.micros() / divisor);
    }

    /** Moves a fraction of a month into the days, and a fraction of a day into the time. Nothing moves up. */
    private static Interval cascade(double months, double days, double micros) {
        long wholeMonths = whole(months, 0x1p31);
        long wholeDays = whole(days, 0x1p31);
        double daysOfMonth = toMicroPrecision((months - (double) wholeMonths) * DAYS_PER_MONTH);
        double seconds =
                toMicroPrecision((days - (double) wholeDays + daysOfMonth - (int) daysOfMonth) * SECONDS_PER_DAY);
        int daysOfSeconds = (int) (seconds / SECONDS_PER_DAY);
        seconds -= daysOfSeconds * SECONDS_PER_DAY;
        return Interval.finite(
                wholeMonths,
                wholeDays + daysOfSeconds + (int) daysOfMonth,
                whole(Math.rint(micros + seconds * MICROS_PER_SECOND), 0x1p63));
    }

    private static double toMicroPrecision(double value) {
        return Math.rint(value * 1e6) / 1e6;
    }

    private static long whole(double value, double limit) {
        if (value >= -limit && value < limit) {
            return (long) value;
        }
        throw Interval.outOfRange();
    }

    @Builtin("justify_hours")
    public static Interval justifyHours(Interval value) {
        if (!isFinite(value)) {
            return value;
        }
        long days = value.days() + value.micros() / MICROS_PER_DAY;
        long micros = value.micros() % MICROS_PER_DAY;
        int borrowed = borrow(days, micros);
        return Interval.finite(value.months(), days - borrowed, micros + borrowed * MICROS_PER_DAY);
    }

    @Builtin("justify_days")
    public static Interval justifyDays(Interval value) {
        if (!isFinite(value)) {
            return value;
        }
        long months = (long) value.months() + value.days() / DAYS_PER_MONTH;
        int days = value.days() % DAYS_PER_MONTH;
        int borrowed = borrow(months, days);
        return Interval.finite(months - borrowed, days + (long) borrowed * DAYS_PER_MONTH, value.micros());
    }

    @Builtin("justify_interval")
    public static Interval justify(Interval value) {
        if (!isFinite(value)) {
            return value;
        }
        long days = (long) value.months() * DAYS_PER_MONTH + value.days() + value.micros() / MICROS_PER_DAY;
        long micros = value.micros() % MICROS_PER_DAY;
        int borrowed = borrow(days, micros);
        days -= borrowed;
        return Interval.finite(days / DAYS_PER_MONTH, days % DAYS_PER_MONTH, micros + borrowed * MICROS_PER_DAY);
    }

    /** What the smaller part takes from the larger, so that they have the same sign. */
    private static int borrow(long larger, long smaller) {
        return Long.signum(larger) == -Long.signum(smaller) ? Long.signum(larger) : 0;
    }

    @Builtin(
            "make_interval(years int4 = 0, months int4 = 0, weeks int4 = 0, days int4 = 0, hours int4 = 0, mins int4 = 0, secs float8 = 0.0)")
    public static Interval make(int years, int months, int weeks, int days, int hours, int minutes, double seconds) {
        long micros = whole(Math.rint(FloatFunctions.multiply(seconds, (double) MICROS_PER_SECOND)), 0x1p63);
        return Interval.finite(years * 12L + months, weeks * 7L + days, sum(Calendar.time(hours, minutes, 0), micros));
    }

    @Builtin(value = "interval(time)", cast = IMPLICIT)
    public static Interval fromTime(long time) {
        return new Interval(0, 0, time);
    }

    @Builtin(value = "time(interval) -> time", cast = ASSIGNMENT)
    public static long toTime(Interval value) {
        return Calendar.timeOf(finiteMicros(value, "cannot convert infinite interval to time"));
    }

    @Builtin(value = "time_mi_time(time, time)", operator = "-")
    public static Interval subtractTimes(long left, long right) {
        return fromTime(left - right);
    }

    @Builtin(value = "time_pl_interval(time, interval) -> time", operator = "+")
    public static long addToTime(long time, Interval value) {
        return Calendar.timeOf(time + finiteMicros(value, "cannot add infinite interval to time") % MICROS_PER_DAY);
    }

    @Builtin(value = "interval_pl_time(interval, time) -> time", operator = "+")
    public static long addToTime(Interval value, long time) {
        return addToTime(time, value);
    }

    @Builtin(value = "time_mi_interval(time, interval) -> time", operator = "-")
    public static long subtractFromTime(long time, Interval value) {
        return Calendar.timeOf(
                time - finiteMicros(value, "cannot subtract infinite interval from time") % MICROS_PER_DAY);
    }

    private static long finiteMicros(Interval value, String refusal) {
        if (!isFinite(value)) {
            throw DataErrors.dateTimeOverflow(refusal);
        }
        return value.micros();
    }
}
