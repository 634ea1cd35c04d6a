package gajah.sql.function.number;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.Numeric;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Roots, powers and logarithms of numeric. Each estimates the size of its result, and from that chooses PostgreSQL's
 * scale: 16 significant digits, and no fewer decimals than an argument has. Long computations run a check for a cancel
 * between their steps.
 */
public final class NumericMath {
    private static final int GUARD_DIGITS = 12;
    private static final int GUARD_BITS = 16;
    private static final double LOG10_OF_2 = 0.3010299956639812;
    private static final double LOG10_OF_E = 0.434294481903252;
    /** PostgreSQL's limit on the argument of exp. */
    private static final int MAX_EXPONENT = 6000;

    /** Below this, errors in the exponent do not reach the digits of a {@link DoubleDouble} that count. */
    private static final int MODEST_EXPONENT = 40;

    private NumericMath() {}

    private static int scaleFor(int decimalWeight, Numeric first, Numeric second) {
        int wanted = Math.max(Numeric.MIN_SIGNIFICANT_DIGITS - decimalWeight, Math.max(first.scale(), second.scale()));
        return Math.min(wanted, Numeric.MAX_CHOSEN_SCALE);
    }

    private static Numeric rounded(BigDecimal value, int scale) {
        return Numeric.of(value.setScale(scale, RoundingMode.HALF_UP));
    }

    @Builtin({"sqrt", "numeric_sqrt"})
    public static Numeric squareRoot(Numeric value) {
        MathFunctions.checkRoot(value.signum());
        if (!value.isFinite()) {
            return value;
        }
        return value.squareRoot(scaleFor(2 * value.groupWeight() + 1, value, value));
    }

    @Builtin(
            value = {"exp", "numeric_exp"},
            volatility = Volatility.IMMUTABLE)
    public static Numeric exp(Environment environment, Numeric value) {
        if (!value.isFinite()) {
            return value.signum() < 0 ? Numeric.ZERO : value;
        }
        return exp(environment::checkInterrupt, value.toBigDecimal(), value, value);
    }

    private static Numeric exp(Runnable check, BigDecimal exponent, Numeric first, Numeric second) {
        double estimate = exponent.doubleValue();
        if (Math.abs(estimate) >= MAX_EXPONENT) {
            return beyondRange(estimate);
        }
        int weight = (int) (estimate * LOG10_OF_E);
        int scale = scaleFor(weight, first, second);
        return rounded(exp(check, exponent, Math.max(0, scale + weight) + GUARD_DIGITS), scale);
    }

    private static Numeric beyondRange(double logarithm) {
        if (logarithm > 0) {
            throw Numeric.overflow();
        }
        return Numeric.of(0, Numeric.MAX_CHOSEN_SCALE);
    }

    /** Sums the series for x / 2^n, and squares that n times; in binary, where rounding is only a shift. */
    static BigDecimal exp(Runnable check, BigDecimal x, int precision) {
        if (precision <= DoubleDouble.DIGITS
                && DoubleDouble.holds(x)
                && DoubleDouble.of(x) instanceof DoubleDouble exponent
                && Math.abs(exponent.high()) < MODEST_EXPONENT) {
            return exponent.exp().toBigDecimal(DoubleDouble.DIGITS - (int) Math.floor(exponent.high() * LOG10_OF_E));
        }
        int halvings = Math.max(0, Math.getExponent(x.doubleValue()) + (int) Math.sqrt(precision) + 1);
        int bits = (int) (precision / LOG10_OF_2) + halvings + GUARD_BITS;
        BigInteger small = scaled(x.unscaledValue(), bits - halvings, -x.scale());
        // With m terms the sum is kept times m!, so that it takes one division in all.
        BigInteger sum = BigInteger.ONE.shiftLeft(bits);
        BigInteger factorial = BigInteger.ONE;
        for (int n = termsFor(bits - small.bitLength(), bits); n > 0; n--) {
            check.run();
            factorial = factorial.multiply(BigInteger.valueOf(n));
            sum = factorial.shiftLeft(bits).add(sum.multiply(small).shiftRight(bits));
        }
        sum = sum.divide(factorial);
        int twos = -bits;
        for (int i = 0; i < halvings; i++) {
            check.run();
            sum = sum.multiply(sum);
            int excess = sum.bitLength() - bits;
            sum = sum.shiftRight(excess);
            twos = 2 * twos + excess;
        }
        int scale = precision + 2 - (int) ((sum.bitLength() + twos) * LOG10_OF_2);
        return new BigDecimal(scaled(sum, twos, scale), scale);
    }

    /** How many terms of the series matter, for an argument below 2^-smallness. */
    private static int termsFor(int smallness, int bits) {
        int terms = 0;
        for (int lost = 0; lost < bits; lost += smallness + Integer.SIZE - 1 - Integer.numberOfLeadingZeros(terms)) {
            terms++;
        }
        return terms;
    }

    /** The value times 2^twos times 10^tens, cut to a whole number. */
    private static BigInteger scaled(BigInteger value, int twos, int tens) {
        BigDecimal widened = new BigDecimal(value.shiftLeft(Math.max(0, twos)), -tens);
        return widened.toBigInteger().shiftRight(Math.max(0, -twos));
    }

    @Builtin(
            value = {"ln", "numeric_ln"},
            volatility = Volatility.IMMUTABLE)
    public static Numeric ln(Environment environment, Numeric value) {
        MathFunctions.checkLogarithm(value.signum());
        if (!value.isFinite()) {
            return value;
        }
        int scale = scaleFor(lnWeight(value), value, value);
        return rounded(ln(environment::checkInterrupt, value, scale + GUARD_DIGITS), scale);
    }

    /** By Halley's method, which triples the number of correct decimals with each step. */
    static BigDecimal ln(Runnable check, Numeric value, int decimals) {
        if (value.compareTo(Numeric.ONE) == 0) {
            return BigDecimal.ZERO;
        }
        BigDecimal x = value.toBigDecimal();
        if (decimals <= DoubleDouble.DIGITS
                && DoubleDouble.holds(x)
                && Math.abs(value.magnitude()) < MODEST_EXPONENT * LOG10_OF_E) {
            return DoubleDouble.of(x).ln().toBigDecimal(DoubleDouble.DIGITS);
        }
        BigDecimal result = BigDecimal.valueOf(estimateLog10(value) / LOG10_OF_E);
        int correct = Math.abs(value.magnitude()) < GUARD_DIGITS ? 13 : 8;
        do {
            correct = Math.min(3 * correct, Math.max(correct, decimals));
            BigDecimal guess = exp(check, result, correct + 2);
            BigDecimal half = x.subtract(guess).divide(x.add(guess), correct + 2, RoundingMode.HALF_UP);
            result = result.add(half.add(half));
        } while (correct < decimals);
        return result;
    }

    private static double estimateLog10(Numeric value) {
        int shift = 4 * value.groupWeight();
        if (value.isSmall()) {
            return Math.log10(Math.abs((double) value.unscaled()) / Math.pow(10, shift + value.scale())) + shift;
        }
        return Math.log10(
                        Math.abs(value.toBigDecimal().scaleByPowerOfTen(-shift).doubleValue()))
                + shift;
    }

    /** About the power of ten of the logarithm's first digit. */
    private static int lnWeight(Numeric value) {
        Numeric distance = value.subtract(Numeric.ONE).abs();
        if (distance.compareTo(Numeric.of(1, 1)) <= 0) {
            return distance.signum() == 0 ? 0 : distance.magnitude() - 1;
        }
        return (int) Math.log10(Math.abs(estimateLog10(value) / LOG10_OF_E));
    }

    @Builtin(
            value = {"log", "log10"},
            volatility = Volatility.IMMUTABLE)
    public static Numeric log10(Environment environment, Numeric value) {
        return log(environment, Numeric.of(10), value);
    }

    @Builtin(
            value = {"log", "numeric_log"},
            volatility = Volatility.IMMUTABLE)
    public static Numeric log(Environment environment, Numeric base, Numeric value) {
        if (base.isNaN() || value.isNaN()) {
            return Numeric.NAN;
        }
        MathFunctions.checkLogarithm(base.signum());
        MathFunctions.checkLogarithm(value.signum());
        if (!base.isFinite() || !value.isFinite()) {
            return base.isFinite() ? value : value.isFinite() ? Numeric.ZERO : Numeric.NAN;
        }
        int weight = lnWeight(value) - lnWeight(base);
        int scale = scaleFor(weight, base, value);
        int decimals = scale + Math.max(0, weight) + Math.max(0, -lnWeight(base)) + GUARD_DIGITS;
        BigDecimal divisor = ln(environment::checkInterrupt, base, decimals);
        if (divisor.signum() == 0) {
            throw DataErrors.divisionByZero();
        }
        return Numeric.of(
                ln(environment::checkInterrupt, value, decimals).divide(divisor, scale, RoundingMode.HALF_UP));
    }

    @Builtin(value = "numeric_power", operator = "^", volatility = Volatility.IMMUTABLE)
    @Builtin(
            value = {"power", "pow"},
            volatility = Volatility.IMMUTABLE)
    public static Numeric power(Environment environment, Numeric base, Numeric exponent) {
        if (base.isNaN() || exponent.isNaN()) {
            return exponent.signum() == 0 || base.compareTo(Numeric.ONE) == 0 ? Numeric.ONE : Numeric.NAN;
        }
        Numeric whole = exponent.round(0);
        boolean isWhole = whole.compareTo(exponent) == 0;
        MathFunctions.checkPower(base.signum() == 0, base.signum() < 0, exponent.signum() < 0, isWhole);
        boolean negative = base.signum() < 0
                && whole.isFinite()
                && whole.remainder(Numeric.of(2)).signum() != 0;
        Numeric size = base.abs();
        Numeric result;
        if (!size.isFinite() || !exponent.isFinite()) {
            int growth = Integer.signum(size.compareTo(Numeric.ONE)) * exponent.signum();
            result = growth == 0 ? Numeric.ONE : growth > 0 ? Numeric.INFINITY : Numeric.ZERO;
        } else if (isWhole && whole.isSmall() && whole.unscaled() == (int) whole.unscaled()) {
            result = wholePower(environment::checkInterrupt, size, whole.unscaled(), exponent);
        } else if (size.signum() == 0) {
            result = Numeric.of(0, Numeric.MIN_SIGNIFICANT_DIGITS);
        } else {
            result = anyPower(environment::checkInterrupt, size, exponent);
        }
        return negative ? result.negate() : result;
    }

    private static Numeric wholePower(Runnable check, Numeric base, long count, Numeric exponent) {
        double weight = base.signum() == 0 ? 0 : (double) count * estimateLog10(base);
        if (weight > Numeric.MAX_INTEGER_DIGITS || weight + 1 < -Numeric.MAX_CHOSEN_SCALE) {
            return beyondRange(weight);
        }
        int scale = scaleFor((int) weight, base, exponent);
        MathContext context = new MathContext(Math.max(0, scale + (int) weight) + 2 * GUARD_DIGITS);
        BigDecimal result = BigDecimal.ONE;
        for (long bit = Long.highestOneBit(Math.abs(count)); bit != 0; bit >>= 1) {
            check.run();
            result = result.multiply(result, context);
            if ((Math.abs(count) & bit) != 0) {
                result = result.multiply(base.toBigDecimal(), context);
            }
        }
        return count < 0
                ? Numeric.of(BigDecimal.ONE.divide(result, scale, RoundingMode.HALF_UP))
                : rounded(result, scale);
    }

    private static Numeric anyPower(Runnable check, Numeric base, Numeric exponent) {
        BigDecimal factor = exponent.toBigDecimal();
        double estimate =
                ln(check, base, GUARD_DIGITS - lnWeight(base)).multiply(factor).doubleValue();
        if (Math.abs(estimate) >= MAX_EXPONENT) {
            return beyondRange(estimate);
        }
        int weight = (int) (estimate * LOG10_OF_E);
        int digits = Math.max(0, scaleFor(weight, base, exponent) + weight) + Math.max(0, exponent.magnitude());
        return exp(check, ln(check, base, digits + GUARD_DIGITS).multiply(factor), base, exponent);
    }
}
