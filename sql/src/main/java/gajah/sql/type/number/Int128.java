package gajah.sql.type.number;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The digits of a numeric that is a little too long for a {@code long}, as most quotients are. In two's complement,
 * and of a magnitude below 2^126, so that no sum wraps around. An operation whose result is larger gives null.
 */
record Int128(long high, long low) {
    private static final int MAX_BITS = 126;
    private static final int BYTES = 2 * Long.BYTES;
    private static final long LOW_HALF = 0xFFFF_FFFFL;

    static Int128 of(long value) {
        return new Int128(value >> 63, value);
    }

    static @Nullable Int128 of(BigInteger value) {
        return value.bitLength() > MAX_BITS
                ? null
                : checked(value.shiftRight(Long.SIZE).longValue(), value.longValue());
    }

    /** From big-endian two's complement. */
    static @Nullable Int128 of(byte[] bytes, int offset, int length) {
        if (length > BYTES) {
            return null;
        }
        long high = bytes[offset] >> 7;
        long low = high;
        for (int at = offset; at < offset + length; at++) {
            high = high << Byte.SIZE | low >>> (Long.SIZE - Byte.SIZE);
            low = low << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return checked(high, low);
    }

    private static @Nullable Int128 checked(long high, long low) {
        long limit = 1L << (MAX_BITS - Long.SIZE);
        return high < limit && (high > -limit || (high == -limit && low != 0)) ? new Int128(high, low) : null;
    }

    boolean fitsLong() {
        return high == low >> 63;
    }

    int signum() {
        return high != 0 ? Long.signum(high) : low != 0 ? 1 : 0;
    }

    Int128 negate() {
        return new Int128(low == 0 ? -high : ~high, -low);
    }

    private Int128 abs() {
        return high < 0 ? negate() : this;
    }

    int compare(Int128 other) {
        return high != other.high ? Long.compare(high, other.high) : Long.compareUnsigned(low, other.low);
    }

    @Nullable
    Int128 add(Int128 other) {
        long sum = low + other.low;
        return checked(high + other.high + (Long.compareUnsigned(sum, low) < 0 ? 1 : 0), sum);
    }

    /** The factor is not the smallest long. */
    @Nullable
    Int128 multiply(long factor) {
        Int128 size = abs();
        long by = Math.abs(factor);
        long upper = size.high * by;
        long top = upper + Math.unsignedMultiplyHigh(size.low, by);
        if (Math.multiplyHigh(size.high, by) != 0 || (upper | top) >>> (MAX_BITS - Long.SIZE) != 0) {
            return null;
        }
        Int128 product = new Int128(top, size.low * by);
        return (high ^ factor) < 0 ? product.negate() : product;
    }

    /** Times a power of ten that is not negative. */
    @Nullable
    Int128 shifted(int places) {
        Int128 result = this;
        for (int left = places; left > 0 && result != null && signum() != 0; left -= Numeric.MAX_POWER) {
            result = result.multiply(Numeric.powerOfTen(Math.min(left, Numeric.MAX_POWER)));
        }
        return result;
    }

    /** The divisor is neither zero nor the smallest long. */
    Int128 divide(long divisor, RoundingMode rounding) {
        Int128 size = abs();
        long by = Math.abs(divisor);
        long upper = size.high < by ? 0 : size.high / by;
        long lower = quotient(size.high - upper * by, size.low, by);
        boolean negative = (high ^ divisor) < 0;
        if (Numeric.roundsAway(rounding, negative, lower, size.low - lower * by, by) && ++lower == 0) {
            upper++;
        }
        Int128 result = new Int128(upper, lower);
        return negative ? result.negate() : result;
    }

    /** Unsigned long division in two steps of 32 bits. The divisor is positive, and larger than {@code high}. */
    private static long quotient(long high, long low, long divisor) {
        if (high == 0) {
            return Long.divideUnsigned(low, divisor);
        }
        int shift = Long.numberOfLeadingZeros(divisor);
        long by = divisor << shift;
        long top = high << shift | low >>> (Long.SIZE - shift);
        long rest = low << shift;
        long first = quotientDigit(top, rest >>> Integer.SIZE, by);
        long remainder = (top << Integer.SIZE | rest >>> Integer.SIZE) - first * by;
        return first << Integer.SIZE | quotientDigit(remainder, rest & LOW_HALF, by);
    }

    /** With the divisor's top bit set, a guess from its upper half is at most two too large. */
    private static long quotientDigit(long top, long next, long divisor) {
        long upper = divisor >>> Integer.SIZE;
        long guess = Long.divideUnsigned(top, upper);
        long rest = top - guess * upper;
        while (rest <= LOW_HALF
                && (guess > LOW_HALF
                        || Long.compareUnsigned(guess * (divisor & LOW_HALF), rest << Integer.SIZE | next) > 0)) {
            guess--;
            rest += upper;
        }
        return guess;
    }

    /** To the nearest whole number, of a value that is positive; -1 if it is too large for this method. */
    long squareRoot() {
        if (high >>> 56 != 0) {
            return -1;
        }
        long root = (long) Math.sqrt(high * 0x1p64 + (low >>> 1) * 2.0 + (low & 1));
        // One step of Newton's method mends the last bits.
        Int128 square = new Int128(Math.multiplyHigh(root, root), root * root);
        Int128 excess = Objects.requireNonNull(add(square.negate()));
        root += excess.divide(2 * root, RoundingMode.FLOOR).low;
        // The root is right when the rest lies above -root, and not above root.
        for (long rest = low - root * root; rest <= -root || rest > root; rest = low - root * root) {
            root += Long.signum(rest);
        }
        return root;
    }

    int digitCount() {
        Int128 size = abs();
        return size.fitsLong()
                ? Numeric.digitCount(size.low)
                : Numeric.MAX_POWER + size.withoutLastDigits().digitCount();
    }

    private Int128 withoutLastDigits() {
        return divide(Numeric.powerOfTen(Numeric.MAX_POWER), RoundingMode.DOWN);
    }

    /** The magnitude, with zeros in front if it has fewer digits than asked for. */
    void appendDigits(int minDigits, ByteSink out) {
        Int128 size = abs();
        if (size.fitsLong()) {
            out.putDigits(size.low, Math.max(1, minDigits));
        } else {
            Int128 first = size.withoutLastDigits();
            first.appendDigits(minDigits - Numeric.MAX_POWER, out);
            out.putDigits(size.low - first.low * Numeric.powerOfTen(Numeric.MAX_POWER), Numeric.MAX_POWER);
        }
    }

    /** As {@link BigInteger#toByteArray} gives them. */
    void appendBytes(ByteSink out) {
        long sign = high >> 63;
        int unused = high != sign
                ? Long.numberOfLeadingZeros(high ^ sign)
                : Long.SIZE + Long.numberOfLeadingZeros(low ^ sign);
        out.put(bytes(), (unused - 1) / Byte.SIZE, BYTES - (unused - 1) / Byte.SIZE);
    }

    private byte[] bytes() {
        byte[] bytes = new byte[BYTES];
        Bytes.putLong(bytes, 0, Long.reverseBytes(high));
        Bytes.putLong(bytes, Long.BYTES, Long.reverseBytes(low));
        return bytes;
    }

    BigInteger toBigInteger() {
        return new BigInteger(bytes());
    }
}
