package gajah.sql.type;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * numeric. Its typmod is 4 + (precision &lt;&lt; 16 | an 11-bit signed scale). The stored form begins with a tag:
 *
 * <pre>
 * 0 to 251   the scale; then the digits as a little-endian signed integer of 1 to 8 bytes
 * 252        a 16-bit scale, then the digits as a big-endian signed integer of any length
 * 253 to 255 -Infinity, Infinity, NaN
 * </pre>
 */
public final class NumericType extends Type {
    private static final int TYPMOD_BASE = 4;
    private static final int MAX_PRECISION = 1000;
    private static final int LONG_FORM = 252;
    private static final int NEGATIVE_INFINITY = 253;
    private static final int INFINITY = 254;
    private static final int NAN = 255;

    NumericType() {
        super(1700, 1231, "numeric", "numeric", 'N', -1, false);
    }

    private static int precisionOf(int typmod) {
        return (typmod - TYPMOD_BASE) >> 16;
    }

    private static int scaleOf(int typmod) {
        return (typmod - TYPMOD_BASE) << 21 >> 21;
    }

    @Override
    public String displayName(int typmod) {
        return typmod < TYPMOD_BASE ? name() : "numeric(" + precisionOf(typmod) + "," + scaleOf(typmod) + ")";
    }

    @Override
    public int typmod(int[] modifiers) {
        if (modifiers.length == 0) {
            return NO_TYPMOD;
        }
        if (modifiers.length > 2) {
            throw DataErrors.invalidParameter("invalid NUMERIC type modifier");
        }
        int precision = modifiers[0];
        int scale = modifiers.length == 2 ? modifiers[1] : 0;
        if (precision < 1 || precision > MAX_PRECISION) {
            throw DataErrors.invalidParameter("NUMERIC precision " + precision + " must be between 1 and 1000");
        }
        if (scale < -MAX_PRECISION || scale > MAX_PRECISION) {
            throw DataErrors.invalidParameter("NUMERIC scale " + scale + " must be between -1000 and 1000");
        }
        return (precision << 16 | (scale & 0x7FF)) + TYPMOD_BASE;
    }

    /** Rounds to the typmod's scale, and fails with 22003 if the result exceeds its precision. */
    public static Numeric fit(Numeric value, int typmod) {
        if (typmod < TYPMOD_BASE || value.isNaN()) {
            return value;
        }
        Numeric rounded = value.round(scaleOf(typmod));
        if (!rounded.isFinite()
                || (rounded.signum() != 0 && rounded.magnitude() > precisionOf(typmod) - scaleOf(typmod))) {
            throw fieldOverflow(rounded, precisionOf(typmod), scaleOf(typmod));
        }
        return rounded;
    }

    private static DatabaseException fieldOverflow(Numeric value, int precision, int scale) {
        String limit = precision == scale ? "1" : "10^" + (precision - scale);
        return DataErrors.outOfRange("numeric field overflow")
                .detail("A field with precision " + precision + ", scale " + scale
                        + (value.isFinite()
                                ? " must round to an absolute value less than " + limit + "."
                                : " cannot hold an infinite value."));
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        out.setObject(slot, fit(NumericText.parse(text, offset, length, typmod), typmod));
    }

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {
        NumericText.format((Numeric) in.object(slot), out);
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        out.setObject(slot, fit(NumericWire.receive(bytes, offset, length), typmod));
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        NumericWire.send((Numeric) in.object(slot), out);
    }

    @Override
    public void store(Values in, int slot, ByteSink out) {
        store((Numeric) in.object(slot), out);
    }

    static void store(Numeric value, ByteSink out) {
        if (value.isSmall() && value.scale() < LONG_FORM) {
            long digits = value.unscaled();
            int end = out.length() + 2 + (Long.SIZE - Long.numberOfLeadingZeros(digits ^ digits >> 63)) / Byte.SIZE;
            out.put(value.scale()).putLong(digits).truncate(end);
        } else if (value.isFinite()) {
            out.put(LONG_FORM)
                    .putShort(value.scale())
                    .put(value.toBigDecimal().unscaledValue().toByteArray());
        } else {
            out.put(value.isNaN() ? NAN : value.signum() > 0 ? INFINITY : NEGATIVE_INFINITY);
        }
    }

    private static long shortFormDigits(byte[] bytes, int offset, int length) {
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

    static Numeric load(byte[] bytes, int offset, int length) {
        int tag = bytes[offset] & 0xFF;
        if (tag < LONG_FORM) {
            return Numeric.of(shortFormDigits(bytes, offset, length), tag);
        }
        if (tag == LONG_FORM) {
            return Numeric.of(
                    new BigDecimal(new BigInteger(bytes, offset + 3, length - 3), Bytes.getShort(bytes, offset + 1)));
        }
        return tag == NAN ? Numeric.NAN : Numeric.infinity(tag == INFINITY ? 1 : -1);
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        out.setObject(slot, load(bytes, offset, length));
    }

    @Override
    public void formatStored(byte[] bytes, int offset, int length, Environment environment, ByteSink out) {
        int tag = bytes[offset] & 0xFF;
        if (tag < LONG_FORM) {
            NumericText.format(shortFormDigits(bytes, offset, length), tag, out);
        } else {
            NumericText.format(load(bytes, offset, length), out);
        }
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return ((Numeric) left.object(leftSlot)).compareTo((Numeric) right.object(rightSlot));
    }

    /** The digits of a finite value, without sign, point, or zeros at either end. */
    public static String significantDigits(Numeric value) {
        String digits = value.isSmall()
                ? Long.toString(Math.abs(value.unscaled()))
                : value.toBigDecimal().unscaledValue().abs().toString();
        int end = digits.length();
        while (end > 0 && digits.charAt(end - 1) == '0') {
            end--;
        }
        return digits.substring(0, end);
    }

    /** Hashes the significant digits modulo 2^64, which a small value and an equal big one share. */
    @Override
    public int hash(Values in, int slot) {
        Numeric value = (Numeric) in.object(slot);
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
    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        Numeric value = (Numeric) in.object(slot);
        int sign = value.signum();
        out.put(value.isNaN() ? 5 : 2 + (value.isFinite() ? sign : 2 * sign));
        if (!value.isFinite() || sign == 0) {
            return;
        }
        Keys.appendSigned((long) sign * value.magnitude(), out);
        // The digits are written as text, and then packed in place.
        int start = out.length();
        if (value.isSmall()) {
            out.putDigits(Math.abs(value.unscaled()), 1);
        } else {
            out.putUtf8(significantDigits(value));
        }
        byte[] key = out.array();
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
