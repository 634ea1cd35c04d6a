package gajah.sql.type.number;

import gajah.sql.type.codec.Keys;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * How a numeric is stored, hashed and made a key. The stored form begins with a tag:
 *
 * <pre>
 * 0 to 251   the scale; then the digits as a little-endian signed integer of 1 to 8 bytes
 * 252        a 16-bit scale, then the digits as a big-endian signed integer of any length
 * 253 to 255 -Infinity, Infinity, NaN
 * </pre>
 */
public final class NumericForms {
    private static final int LONG_FORM = 252;
    private static final int NEGATIVE_INFINITY = 253;
    private static final int INFINITY = 254;
    private static final int NAN = 255;

    private NumericForms() {}

    public static void store(Numeric value, ByteSink out) {
        if (value.isSmall() && value.scale() < LONG_FORM) {
            long digits = value.unscaled();
            int end = out.length() + 2 + (Long.SIZE - Long.numberOfLeadingZeros(digits ^ digits >> 63)) / Byte.SIZE;
            out.put(value.scale()).putLong(digits).truncate(end);
        } else if (value.wideDigits() instanceof Int128 digits) {
            digits.appendBytes(out.put(LONG_FORM).putShort(value.scale()));
        } else if (value.isFinite()) {
            out.put(LONG_FORM)
                    .putShort(value.scale())
                    .put(value.toBigDecimal().unscaledValue().toByteArray());
        } else {
            out.put(value.isNaN() ? NAN : value.signum() > 0 ? INFINITY : NEGATIVE_INFINITY);
        }
    }

    /** Of a stored form whose digits {@link #shortFormDigits} can read; negative for another. */
    public static int shortFormScale(byte[] bytes, int offset) {
        int tag = bytes[offset] & 0xFF;
        return tag < LONG_FORM ? tag : -1;
    }

    public static long shortFormDigits(byte[] bytes, int offset, int length) {
        int end = offset + length;
        if (end >= Long.BYTES) {
            return Bytes.getLong(bytes, end - Long.BYTES) >> (Long.SIZE - (length - 1) * Byte.SIZE);
        }
        long digits = bytes[end - 1];
        for (int at = end - 2; at > offset; at--) {
            digits = digits << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return digits;
    }

    public static Numeric load(byte[] bytes, int offset, int length) {
        int tag = bytes[offset] & 0xFF;
        if (tag < LONG_FORM) {
            return Numeric.of(shortFormDigits(bytes, offset, length), tag);
        }
        if (tag == LONG_FORM) {
            int scale = Bytes.getShort(bytes, offset + 1);
            return Int128.of(bytes, offset + 3, length - 3) instanceof Int128 digits
                    ? Numeric.of(digits, scale)
                    : Numeric.of(new BigDecimal(new BigInteger(bytes, offset + 3, length - 3), scale));
        }
        return tag == NAN ? Numeric.NAN : Numeric.infinity(tag == INFINITY ? 1 : -1);
    }

    public static void formatStored(byte[] bytes, int offset, int length, ByteSink out) {
        int tag = bytes[offset] & 0xFF;
        if (tag < LONG_FORM) {
            NumericText.format(shortFormDigits(bytes, offset, length), tag, out);
        } else {
            NumericText.format(load(bytes, offset, length), out);
        }
    }

    /** The digits of a finite value, without sign, point, or zeros at either end. */
    public static String significantDigits(Numeric value) {
        String digits = value.isSmall()
                ? Long.toString(Math.abs(value.unscaled()))
                : appendDigits(value, new ByteSink()).toString();
        int end = digits.length();
        while (end > 0 && digits.charAt(end - 1) == '0') {
            end--;
        }
        return digits.substring(0, end);
    }

    private static ByteSink appendDigits(Numeric value, ByteSink out) {
        if (value.isSmall()) {
            out.putDigits(Math.abs(value.unscaled()), 1);
        } else if (value.wideDigits() instanceof Int128 digits) {
            digits.appendDigits(1, out);
        } else {
            out.putUtf8(value.toBigDecimal().unscaledValue().abs().toString());
        }
        return out;
    }

    /** Hashes the significant digits modulo 2^64, which a small value and an equal big one share. */
    public static int hash(Numeric value) {
        if (!value.isFinite() || value.signum() == 0) {
            return value.signum();
        }
        long digits = 0;
        if (value.isSmall()) {
            digits = Math.abs(value.unscaled());
            while (digits % 10 == 0) {
                digits /= 10;
            }
        } else {
            String text = significantDigits(value);
            for (int i = 0; i < text.length(); i++) {
                digits = digits * 10 + (text.charAt(i) - '0');
            }
        }
        return Keys.hash(digits * value.signum(), value.magnitude());
    }

    /**
     * A byte for the class of value; then the magnitude, the significant digits plus one in half-bytes, and a zero
     * half-byte. All but the class is inverted for a negative value.
     */
    public static void appendKey(Numeric value, ByteSink out) {
        int sign = value.signum();
        out.put(value.isNaN() ? 5 : 2 + (value.isFinite() ? sign : 2 * sign));
        if (!value.isFinite() || sign == 0) {
            return;
        }
        Keys.appendSigned((long) sign * value.magnitude(), out);
        // The digits are written as text, and then packed in place.
        int start = out.length();
        byte[] key = appendDigits(value, out).array();
        int end = out.length();
        while (key[end - 1] == '0') {
            end--;
        }
        int packed = start;
        for (int at = start; at <= end; at += 2) {
            int pair = halfByte(key, at, end) << 4 | halfByte(key, at + 1, end);
            key[packed++] = (byte) (sign < 0 ? ~pair : pair);
        }
        out.truncate(packed);
    }

    private static int halfByte(byte[] digits, int at, int end) {
        return at < end ? digits[at] - '0' + 1 : 0;
    }
}
