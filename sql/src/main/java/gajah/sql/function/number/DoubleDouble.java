package gajah.sql.function.number;

import gajah.sql.type.number.Numeric;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * The unrounded sum of two doubles, which holds 31 digits: enough for most logarithms and powers, and far cheaper than
 * BigDecimal.
 */
record DoubleDouble(double high, double low) {
    /** How many digits the results have, of which the last may be off. */
    static final int DIGITS = 29;

    private static final int MOST_SCALE = 80;
    private static final int SIGNIFICAND_BITS = 53;
    private static final int HALVINGS = 7;
    private static final int SERIES_TERMS = 11;
    private static final DoubleDouble ONE = new DoubleDouble(1, 0);
    private static final DoubleDouble LN_2 = new DoubleDouble(0.6931471805599453, 2.3190468138462996e-17);

    /** Whether the value is far from the ends of a double's range. */
    static boolean holds(BigDecimal value) {
        return value.scale() >= 0
                && value.scale() <= MOST_SCALE
                && value.unscaledValue().bitLength() <= 3 * MOST_SCALE;
    }

    static DoubleDouble of(BigDecimal value) {
        BigInteger digits = value.unscaledValue();
        int shift = Math.max(0, digits.bitLength() - 2 * SIGNIFICAND_BITS);
        BigInteger kept = digits.shiftRight(shift);
        double upper = Math.scalb((double) kept.shiftRight(SIGNIFICAND_BITS).longValue(), SIGNIFICAND_BITS);
        double lower = (double) (kept.longValue() & ((1L << SIGNIFICAND_BITS) - 1));
        return sum(upper, lower).timesPowerOfTwo(shift).dividedBy(powerOfTen(value.scale()));
    }

    /** Cut to that many decimals, which leave it at most 31 digits. */
    BigDecimal toBigDecimal(int decimals) {
        DoubleDouble whole = times(powerOfTen(decimals));
        long upper = (long) Math.scalb(whole.high, -SIGNIFICAND_BITS);
        long lower = (long) (whole.high - Math.scalb((double) upper, SIGNIFICAND_BITS)) + Math.round(whole.low);
        return new BigDecimal(
                BigInteger.valueOf(upper).shiftLeft(SIGNIFICAND_BITS).add(BigInteger.valueOf(lower)), decimals);
    }

    /** Takes out a power of two, sums the series of e^x - 1 for a fraction of the rest, and squares that back. */
    DoubleDouble exp() {
        double twos = Math.rint(high / LN_2.high);
        DoubleDouble small = plus(LN_2.times(new DoubleDouble(-twos, 0))).timesPowerOfTwo(-HALVINGS);
        // The sum is kept times n!, whose values a double holds exactly.
        DoubleDouble series = ONE;
        double factorial = 1;
        for (int n = SERIES_TERMS; n > 1; n--) {
            factorial *= n;
            series = series.times(small).plus(new DoubleDouble(factorial, 0));
        }
        DoubleDouble excess = series.times(small).dividedBy(new DoubleDouble(factorial, 0));
        for (int i = 0; i < HALVINGS; i++) {
            excess = excess.timesPowerOfTwo(1).plus(excess.times(excess));
        }
        return ONE.plus(excess).timesPowerOfTwo((int) twos);
    }

    /** Corrects a double's logarithm by that of the ratio that it leaves, which is next to 1. */
    DoubleDouble ln() {
        double guess = Math.log(high);
        DoubleDouble excess = times(new DoubleDouble(-guess, 0).exp()).plus(new DoubleDouble(-1, 0));
        return sum(guess, -excess.high * excess.high / 2).plus(excess);
    }

    private static DoubleDouble powerOfTen(int exponent) {
        DoubleDouble power = ONE;
        for (int left = exponent; left > 0; left -= Numeric.MAX_POWER) {
            power = power.times(new DoubleDouble((double) Numeric.powerOfTen(Math.min(left, Numeric.MAX_POWER)), 0));
        }
        return power;
    }

    private static DoubleDouble sum(double left, double right) {
        double rounded = left + right;
        double ofRight = rounded - left;
        return new DoubleDouble(rounded, (left - (rounded - ofRight)) + (right - ofRight));
    }

    private DoubleDouble plus(DoubleDouble other) {
        DoubleDouble highs = sum(high, other.high);
        return sum(highs.high, highs.low + low + other.low);
    }

    private DoubleDouble times(DoubleDouble other) {
        double rounded = high * other.high;
        return sum(rounded, Math.fma(high, other.high, -rounded) + high * other.low + low * other.high);
    }

    private DoubleDouble dividedBy(DoubleDouble divisor) {
        double first = high / divisor.high;
        return sum(first, plus(divisor.times(new DoubleDouble(-first, 0))).high / divisor.high);
    }

    private DoubleDouble timesPowerOfTwo(int exponent) {
        double factor = Math.scalb(1.0, exponent);
        return new DoubleDouble(high * factor, low * factor);
    }
}
