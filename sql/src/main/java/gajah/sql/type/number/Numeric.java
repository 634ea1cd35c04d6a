package gajah.sql.type.number;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Keys;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A numeric value. One whose digits fit a {@code long} is always held in one, and its everyday arithmetic never leaves
 * it; up to 37 digits they are an {@link Int128}. The scale is the number of digits shown after the point, and is never
 * negative. NaN and the infinities are singletons; NaN equals itself and is the largest value.
 */
public final class Numeric implements Comparable<Numeric> {
    public static final int MAX_SCALE = 16_383;
    public static final int MAX_INTEGER_DIGITS = 131_072;
    /** The limit on the scale that division and the inexact functions choose. */
    public static final int MAX_CHOSEN_SCALE = 1000;
    /** How many significant digits those functions give at least. */
    public static final int MIN_SIGNIFICANT_DIGITS = 16;

    public static final Numeric ZERO = new Numeric(0, 0, null);
    public static final Numeric ONE = new Numeric(1, 0, null);
    public static final Numeric NAN = new Numeric(2, -1, Double.NaN);
    public static final Numeric INFINITY = new Numeric(1, -1, Double.POSITIVE_INFINITY);
    public static final Numeric NEGATIVE_INFINITY = new Numeric(-1, -1, Double.NEGATIVE_INFINITY);

    public static final int MAX_POWER = 18;
    /** No small value has these digits, so that each can be negated. Also stands for an overflow. */
    private static final long TOO_LARGE = Long.MIN_VALUE;

    private static final long[] POWERS_OF_TEN = new long[MAX_POWER + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i <= MAX_POWER; i++) {
            POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
        }
    }

    /** For a value that is not finite, its rank among those; 0 for a big one. */
    private final long unscaled;
    /** Negative marks a value that is not finite. */
    private final int scale;
    /**
     * Null marks a small value. A large one is its digits as an Int128, or else a BigDecimal. The three that are not
     * finite have neither: BigDecimal is slow to initialize, and most work never needs it.
     */
    private final @Nullable Object big;

    private Numeric(long unscaled, int scale, @Nullable Object big) {
        this.unscaled = unscaled;
        this.scale = scale;
        this.big = big;
    }

    public static Numeric of(long value) {
        return of(value, 0);
    }

    public static Numeric of(long unscaled, int scale) {
        assert scale >= 0 && scale <= MAX_SCALE;
        return unscaled == TOO_LARGE ? of(Int128.of(unscaled), scale) : new Numeric(unscaled, scale, null);
    }

    static Numeric of(Int128 digits, int scale) {
        return digits.fitsLong() && digits.low() != TOO_LARGE
                ? new Numeric(digits.low(), scale, null)
                : new Numeric(0, scale, digits);
    }

    /** Fails with 22003 if the value has too many digits on either side of the point. */
    public static Numeric of(BigDecimal value) {
        BigInteger given = value.unscaledValue();
        // A number has fewer digits than a third of its bits, and counting them exactly is slow.
        boolean mayBeTooLarge = given.bitLength() / 3 + 1L - value.scale() > MAX_INTEGER_DIGITS;
        if (value.scale() > MAX_SCALE
                || (mayBeTooLarge
                        && value.signum() != 0
                        && (long) value.precision() - value.scale() > MAX_INTEGER_DIGITS)) {
            throw overflow();
        }
        BigDecimal plain = value.scale() < 0 ? value.setScale(0) : value;
        BigInteger digits = value.scale() < 0 ? plain.unscaledValue() : given;
        if (digits.bitLength() < Long.SIZE) {
            return of(digits.longValue(), plain.scale());
        }
        Int128 wide = Int128.of(digits);
        return new Numeric(0, plain.scale(), wide != null ? wide : plain);
    }

    public static Numeric infinity(int sign) {
        return sign > 0 ? INFINITY : NEGATIVE_INFINITY;
    }

    public static DatabaseException overflow() {
        return DataErrors.outOfRange("value overflows numeric format");
    }

    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** How many digits a number has; none for zero. */
    static int digitCount(long magnitude) {
        // 1233 / 4096 is just below the decimal digits that a bit is worth.
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 1233) >>> 12;
        return magnitude >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate;
    }

    /** Whether the value is finite and {@link #unscaled} holds its digits. */
    public boolean isSmall() {
        return big == null;
    }

    /** Null if the value is not finite, or has too many digits. */
    @Nullable
    Int128 wideDigits() {
        return big == null ? Int128.of(unscaled) : big instanceof Int128 digits ? digits : null;
    }

    /** At a scale no less than its own. */
    private @Nullable Int128 wideDigitsAt(int newScale) {
        Int128 digits = wideDigits();
        return digits == null ? null : digits.shifted(newScale - scale);
    }

    public long unscaled() {
        return unscaled;
    }

    public int scale() {
        return scale;
    }

    public boolean isFinite() {
        return scale >= 0;
    }

    public boolean isNaN() {
        return this == NAN;
    }

    /** 1 for NaN. */
    public int signum() {
        if (big instanceof Int128 digits) {
            return digits.signum();
        }
        return big == null || scale < 0 ? Long.signum(unscaled) : toBigDecimal().signum();
    }

    /** Zero for a value that is not finite. */
    public BigDecimal toBigDecimal() {
        if (big == null) {
            return BigDecimal.valueOf(unscaled, scale);
        }
        if (big instanceof Int128 digits) {
            return new BigDecimal(digits.toBigInteger(), scale);
        }
        return big instanceof BigDecimal finite ? finite : BigDecimal.ZERO;
    }

    /** Fails with 22003 if a double cannot hold it. */
    public double toDouble() {
        // Both sides are exact as doubles, so their quotient is rounded correctly.
        if (big == null && Math.abs(unscaled) < 1L << 53 && scale <= MAX_POWER) {
            return (double) unscaled / (double) POWERS_OF_TEN[scale];
        }
        return FloatText.parse(toString(), false);
    }

    /** The n for which 10^(n-1) &lt;= |value| &lt; 10^n. Only for a finite value other than zero. */
    public int magnitude() {
        if (big instanceof Int128 digits) {
            return digits.digitCount() - scale;
        }
        return (big == null ? digitCount(Math.abs(unscaled)) : toBigDecimal().precision()) - scale;
    }

    private static long multiplied(long left, long right) {
        long low = left * right;
        return Math.multiplyHigh(left, right) == low >> 63 ? low : TOO_LARGE;
    }

    /** The digits of a small value at a scale no less than its own. */
    private long unscaledAt(int newScale) {
        int shift = newScale - scale;
        if (shift == 0) {
            return unscaled;
        }
        return shift > MAX_POWER ? TOO_LARGE : multiplied(unscaled, POWERS_OF_TEN[shift]);
    }

    /** Whether a quotient's magnitude goes up by one. The remainder and the divisor are magnitudes too. */
    static boolean roundsAway(RoundingMode rounding, boolean negative, long quotient, long rest, long divisor) {
        if (rounding == RoundingMode.HALF_UP) {
            return rest >= divisor - rest;
        }
        if (rounding == RoundingMode.HALF_EVEN) {
            return rest + (quotient & 1) > divisor - rest;
        }
        assert rounding != RoundingMode.HALF_DOWN && rounding != RoundingMode.UNNECESSARY;
        return rest != 0
                && (rounding == RoundingMode.UP || rounding == (negative ? RoundingMode.FLOOR : RoundingMode.CEILING));
    }

    private static long roundedQuotient(long dividend, long divisor, RoundingMode rounding) {
        long quotient = dividend / divisor;
        long rest = Math.abs(dividend - quotient * divisor);
        return roundsAway(rounding, (dividend ^ divisor) < 0, quotient, rest, Math.abs(divisor))
                ? quotient + ((dividend ^ divisor) >> 63 | 1)
                : quotient;
    }

    public Numeric negate() {
        if (big == null) {
            return new Numeric(-unscaled, scale, null);
        }
        if (isFinite()) {
            return big instanceof Int128 digits
                    ? of(digits.negate(), scale)
                    : of(toBigDecimal().negate());
        }
        return isNaN() ? NAN : infinity(-signum());
    }

    public Numeric abs() {
        return signum() < 0 ? negate() : this;
    }

    public Numeric add(Numeric other) {
        if (big == null && other.big == null) {
            int common = Math.max(scale, other.scale);
            long left = unscaledAt(common);
            long right = other.unscaledAt(common);
            long sum = left + right;
            if (left != TOO_LARGE && right != TOO_LARGE && ((left ^ sum) & (right ^ sum)) >= 0) {
                return of(sum, common);
            }
        }
        return addLarge(other);
    }

    private Numeric addLarge(Numeric other) {
        if (isFinite() && other.isFinite()) {
            int common = Math.max(scale, other.scale);
            Int128 left = wideDigitsAt(common);
            Int128 right = other.wideDigitsAt(common);
            Int128 sum = left == null || right == null ? null : left.add(right);
            return sum != null ? of(sum, common) : of(toBigDecimal().add(other.toBigDecimal()));
        }
        if (isFinite() || other.isFinite()) {
            return isFinite() ? other : this;
        }
        return this == other ? this : NAN;
    }

    public Numeric subtract(Numeric other) {
        return add(other.negate());
    }

    public Numeric multiply(Numeric other) {
        if (big == null && other.big == null) {
            long product = multiplied(unscaled, other.unscaled);
            if (product != TOO_LARGE && scale + other.scale <= MAX_SCALE) {
                return new Numeric(product, scale + other.scale, null);
            }
        }
        return big == null ? other.multiplyLarge(this) : multiplyLarge(other);
    }

    private Numeric multiplyLarge(Numeric other) {
        Int128 digits = other.big == null ? wideDigits() : null;
        digits = digits == null ? null : digits.multiply(other.unscaled);
        if (digits != null && scale + other.scale <= MAX_SCALE) {
            return of(digits, scale + other.scale);
        }
        if (isFinite() && other.isFinite()) {
            BigDecimal product = toBigDecimal().multiply(other.toBigDecimal());
            return of(product.setScale(Math.min(product.scale(), MAX_SCALE), RoundingMode.HALF_UP));
        }
        int sign = signum() * other.signum();
        return isNaN() || other.isNaN() || sign == 0 ? NAN : infinity(sign);
    }

    /** With at least 16 significant digits, and no fewer decimals than either side. */
    public Numeric divide(Numeric divisor) {
        if (!isFinite() || !divisor.isFinite() || divisor.signum() == 0) {
            return divide(divisor, 0, RoundingMode.HALF_UP);
        }
        return divide(divisor, quotientScale(divisor), RoundingMode.HALF_UP);
    }

    /** PostgreSQL estimates a quotient's size in its own digits, each of which is four decimal ones. */
    public int quotientScale(Numeric divisor) {
        int weight = groupWeight();
        int divisorWeight = divisor.groupWeight();
        weight -= divisorWeight + (leadingGroup(weight) <= divisor.leadingGroup(divisorWeight) ? 1 : 0);
        int wanted = Math.max(MIN_SIGNIFICANT_DIGITS - weight * 4, Math.max(scale, divisor.scale));
        return Math.min(wanted, MAX_CHOSEN_SCALE);
    }

    /** The power of 10,000 of the first group of four digits that is not zero. */
    public int groupWeight() {
        return signum() == 0 ? 0 : Math.floorDiv(magnitude() - 1, 4);
    }

    private long leadingGroup(int weight) {
        int shift = 4 * weight + scale;
        if (big == null && shift <= MAX_POWER) {
            return Math.abs(shift >= 0 ? unscaled / POWERS_OF_TEN[shift] : unscaled * POWERS_OF_TEN[-shift]);
        }
        if (big instanceof Int128 digits) {
            return Math.abs(withoutDigits(digits, shift, RoundingMode.DOWN).low());
        }
        return toBigDecimal().abs().scaleByPowerOfTen(-4 * weight).longValue();
    }

    /** Not for rounding half to even, which would have to see all the digits at once. */
    private static Int128 withoutDigits(Int128 digits, int count, RoundingMode rounding) {
        Int128 rest = digits;
        int left = count;
        for (; left > MAX_POWER; left -= MAX_POWER) {
            rest = rest.divide(
                    POWERS_OF_TEN[MAX_POWER], rounding == RoundingMode.HALF_UP ? RoundingMode.DOWN : rounding);
        }
        return rest.divide(POWERS_OF_TEN[left], rounding);
    }

    public Numeric divide(Numeric divisor, int resultScale, RoundingMode rounding) {
        if (isNaN() || divisor.isNaN()) {
            return NAN;
        }
        if (divisor.signum() == 0) {
            throw DataErrors.divisionByZero();
        }
        if (!divisor.isFinite()) {
            return isFinite() ? ZERO : NAN;
        }
        if (!isFinite()) {
            return infinity(signum() * divisor.signum());
        }
        int dividendScale = resultScale + divisor.scale;
        if (divisor.big == null && dividendScale >= scale && resultScale >= 0 && resultScale <= MAX_SCALE) {
            long small = big == null ? unscaledAt(dividendScale) : TOO_LARGE;
            if (small != TOO_LARGE) {
                return of(roundedQuotient(small, divisor.unscaled, rounding), resultScale);
            }
            Int128 digits = wideDigitsAt(dividendScale);
            if (digits != null) {
                return of(digits.divide(divisor.unscaled, rounding), resultScale);
            }
        }
        return of(toBigDecimal().divide(divisor.toBigDecimal(), resultScale, rounding));
    }

    /** Of a finite value that is not negative, rounded to the scale. */
    public Numeric squareRoot(int resultScale) {
        Int128 digits = 2 * resultScale >= scale && signum() > 0 ? wideDigitsAt(2 * resultScale) : null;
        long root = digits == null ? -1 : digits.squareRoot();
        if (root >= 0) {
            return of(root, resultScale);
        }
        BigInteger longer =
                toBigDecimal().scaleByPowerOfTen(2 * (resultScale + 1)).toBigInteger();
        return of(new BigDecimal(longer.sqrt(), resultScale + 1).setScale(resultScale, RoundingMode.HALF_UP));
    }

    public Numeric remainder(Numeric divisor) {
        if (divisor.signum() == 0 && !isNaN()) {
            throw DataErrors.divisionByZero();
        }
        if (!isFinite() || !divisor.isFinite()) {
            return isFinite() && !divisor.isNaN() ? this : NAN;
        }
        int common = Math.max(scale, divisor.scale);
        if (big == null
                && divisor.big == null
                && unscaledAt(common) != TOO_LARGE
                && divisor.unscaledAt(common) != TOO_LARGE) {
            return of(unscaledAt(common) % divisor.unscaledAt(common), common);
        }
        BigInteger dividend = toBigDecimal().setScale(common).unscaledValue();
        return of(new BigDecimal(
                dividend.remainder(divisor.toBigDecimal().setScale(common).unscaledValue()), common));
    }

    /** Halves go away from zero. A negative scale rounds before the point. */
    public Numeric round(int newScale) {
        return round(newScale, RoundingMode.HALF_UP);
    }

    public Numeric round(int newScale, RoundingMode rounding) {
        if (newScale == scale || !isFinite()) {
            return this;
        }
        if (big == null && newScale >= 0 && newScale <= MAX_SCALE) {
            if (newScale > scale) {
                long widened = unscaledAt(newScale);
                if (widened != TOO_LARGE) {
                    return new Numeric(widened, newScale, null);
                }
            } else if (scale - newScale <= MAX_POWER) {
                return new Numeric(
                        roundedQuotient(unscaled, POWERS_OF_TEN[scale - newScale], rounding), newScale, null);
            }
        }
        return roundLarge(newScale, rounding);
    }

    private Numeric roundLarge(int newScale, RoundingMode rounding) {
        Int128 digits = newScale < 0 || newScale > MAX_SCALE ? null : wideDigitsAt(Math.max(scale, newScale));
        if (digits != null && rounding != RoundingMode.HALF_EVEN) {
            return of(newScale > scale ? digits : withoutDigits(digits, scale - newScale, rounding), newScale);
        }
        return of(toBigDecimal().setScale(Math.clamp(newScale, -MAX_INTEGER_DIGITS - 1, MAX_SCALE), rounding));
    }

    @Override
    public int compareTo(Numeric other) {
        if (big == null && other.big == null) {
            int common = Math.max(scale, other.scale);
            long left = unscaledAt(common);
            long right = other.unscaledAt(common);
            if (left != TOO_LARGE && right != TOO_LARGE) {
                return Long.compare(left, right);
            }
        }
        return compareLarge(other);
    }

    private int compareLarge(Numeric other) {
        if (isFinite() && other.isFinite()) {
            int common = Math.max(scale, other.scale);
            Int128 left = wideDigitsAt(common);
            Int128 right = other.wideDigitsAt(common);
            return left != null && right != null
                    ? left.compare(right)
                    : toBigDecimal().compareTo(other.toBigDecimal());
        }
        return Long.compare(isFinite() ? 0 : unscaled, other.isFinite() ? 0 : other.unscaled);
    }

    /** Identity of content, not SQL's equality: 1.0 differs from 1.00. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Numeric that
                && unscaled == that.unscaled
                && scale == that.scale
                && Objects.equals(big, that.big);
    }

    @Override
    public int hashCode() {
        return big == null ? Keys.hash(unscaled, scale) : big.hashCode();
    }

    @Override
    public String toString() {
        if (isFinite()) {
            ByteSink text = new ByteSink(32);
            NumericText.format(this, text);
            return text.toString();
        }
        return isNaN() ? "NaN" : signum() > 0 ? "Infinity" : "-Infinity";
    }
}
