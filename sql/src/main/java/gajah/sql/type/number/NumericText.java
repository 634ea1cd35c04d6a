package gajah.sql.type.number;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Numerics to and from text. */
public final class NumericText {
    /** Past this, a run of digits is read by halves, because BigInteger takes quadratic time over it. */
    private static final int MAX_DIRECT_DIGITS = 1000;
    /** Rounding to a typmod cannot bring a longer run of digits into range. */
    private static final int MAX_BITS = 4 * (Numeric.MAX_INTEGER_DIGITS + Numeric.MAX_SCALE);

    private NumericText() {}

    public static Numeric parse(byte[] text, int offset, int length, boolean willBeRounded) {
        Numeric plain = parsePlain(text, offset, length);
        return plain != null ? plain : parseAnyForm(Utf8.decode(text, offset, length), willBeRounded);
    }

    public static Numeric parse(byte[] text, int offset, int length) {
        return parse(text, offset, length, false);
    }

    /** Null unless the text is a few digits, perhaps with a minus and a point. */
    public static @Nullable Numeric parsePlain(byte[] text, int offset, int length) {
        int end = offset + length;
        boolean negative = length > 0 && text[offset] == '-';
        int start = negative ? offset + 1 : offset;
        if (end - start <= Numeric.MAX_POWER) {
            long unscaled = 0;
            int point = -1;
            int at = start;
            for (; at < end; at++) {
                if (Ascii.isDigit(text[at])) {
                    unscaled = unscaled * 10 + (text[at] - '0');
                } else if (text[at] == '.' && point < 0) {
                    point = at;
                } else {
                    break;
                }
            }
            if (at == end && end - start > (point < 0 ? 0 : 1)) {
                return Numeric.of(negative ? -unscaled : unscaled, point < 0 ? 0 : end - point - 1);
            }
        }
        return null;
    }

    private static Numeric parseAnyForm(String text, boolean willBeRounded) {
        NumberScanner scanner = new NumberScanner(text);
        if (scanner.accept("nan")) {
            return finish(scanner, text, Numeric.NAN);
        }
        int sign = scanner.sign() ? -1 : 1;
        if (scanner.accept("infinity") || scanner.accept("inf")) {
            return finish(scanner, text, Numeric.infinity(sign));
        }
        int radix = scanner.radix();
        String whole = scanner.digits(radix);
        String fraction = radix == 10 && scanner.accept(".") ? scanner.digits(10) : "";
        String exponent = radix == 10 && scanner.accept("e") ? (scanner.sign() ? "-" : "+") + scanner.digits(10) : "+0";
        if ((whole.isEmpty() && fraction.isEmpty()) || exponent.length() == 1 || !scanner.atEnd()) {
            throw DataErrors.invalidText("numeric", text);
        }
        double scale = fraction.length() - Double.parseDouble(exponent);
        if (Math.abs(scale) > 0x1p30) {
            throw Numeric.overflow();
        }
        String digits = whole + fraction;
        if (willBeRounded && scale > Numeric.MAX_SCALE) {
            // The typmod will round far before these digits.
            digits = "0" + digits.substring(0, (int) Math.max(0, digits.length() - (scale - Numeric.MAX_SCALE)));
            scale = Numeric.MAX_SCALE;
        }
        int start = 0;
        while (start < digits.length() - 1 && digits.charAt(start) == '0') {
            start++;
        }
        if (digits.length() - start > MAX_BITS) {
            throw Numeric.overflow();
        }
        BigInteger unscaled = toInteger(digits.substring(start), radix);
        return Numeric.of(new BigDecimal(sign < 0 ? unscaled.negate() : unscaled, (int) scale));
    }

    private static Numeric finish(NumberScanner scanner, String text, Numeric value) {
        if (!scanner.atEnd()) {
            throw DataErrors.invalidText("numeric", text);
        }
        return value;
    }

    static BigInteger toInteger(String digits, int radix) {
        if (digits.length() <= MAX_DIRECT_DIGITS) {
            return new BigInteger(digits, radix);
        }
        int half = digits.length() / 2;
        return toInteger(digits.substring(0, half), radix)
                .multiply(BigInteger.valueOf(radix).pow(digits.length() - half))
                .add(toInteger(digits.substring(half), radix));
    }

    public static void format(Numeric value, ByteSink out) {
        if (value.isSmall()) {
            format(value.unscaled(), value.scale(), out);
        } else if (value.wideDigits() instanceof Int128 digits) {
            digits.appendDigits(value.scale() + 1, digits.signum() < 0 ? out.put('-') : out);
            insertPoint(value.scale(), out);
        } else {
            out.putUtf8(value.isFinite() ? value.toBigDecimal().toPlainString() : value.toString());
        }
    }

    static void format(long unscaled, int scale, ByteSink out) {
        if (unscaled < 0) {
            out.put('-');
        }
        out.putDigits(Math.abs(unscaled), scale + 1);
        insertPoint(scale, out);
    }

    private static void insertPoint(int scale, ByteSink out) {
        if (scale > 0) {
            int at = out.reserve(1);
            byte[] target = out.array();
            for (int point = at - scale; at > point; at--) {
                target[at] = target[at - 1];
            }
            target[at] = '.';
        }
    }
}
