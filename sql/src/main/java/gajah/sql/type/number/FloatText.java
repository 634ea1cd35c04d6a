package gajah.sql.type.number;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.ByteSink;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** Floats to and from decimal text. */
public final class FloatText {
    private FloatText() {}

    public static double parse(String text, boolean single) {
        String typeName = single ? "real" : "double precision";
        NumberScanner scanner = new NumberScanner(text);
        boolean negative = scanner.sign();
        double magnitude;
        boolean wellFormed = !text.contains("_");
        if (scanner.accept("nan")) {
            magnitude = Double.NaN;
        } else if (scanner.accept("infinity") || scanner.accept("inf")) {
            magnitude = Double.POSITIVE_INFINITY;
        } else {
            int radix = scanner.accept("0x") ? 16 : 10;
            String mantissa = scanner.digits(radix) + "." + (scanner.accept(".") ? scanner.digits(radix) : "");
            String marker = radix == 16 ? "p" : "e";
            String exponent = scanner.accept(marker) ? (scanner.sign() ? "-" : "+") + scanner.digits(10) : "+0";
            if (mantissa.length() == 1 || exponent.length() == 1 || !scanner.atEnd() || !wellFormed) {
                throw DataErrors.invalidText(typeName, text);
            }
            String javaText = (radix == 16 ? "0x" : "") + mantissa + marker + exponent;
            magnitude = single ? Float.parseFloat(javaText) : Double.parseDouble(javaText);
            if (Double.isInfinite(magnitude)
                    || (magnitude == 0 && mantissa.replace("0", "").length() > 1)) {
                throw DataErrors.outOfRange("\"" + Ascii.trim(text) + "\" is out of range for type " + typeName);
            }
        }
        if (!wellFormed || !scanner.atEnd()) {
            throw DataErrors.invalidText(typeName, text);
        }
        return negative ? -magnitude : magnitude;
    }

    /** The shortest text that reads back exactly if {@code extraDigits} is positive, or else a rounded one. */
    public static void format(double value, boolean single, int extraDigits, ByteSink out) {
        if (Double.isNaN(value)) {
            out.putUtf8("NaN");
            return;
        }
        if (Double.doubleToRawLongBits(value) < 0) {
            out.put('-');
        }
        double magnitude = Math.abs(value);
        if (Double.isInfinite(value)) {
            out.putUtf8("Infinity");
        } else if (extraDigits <= 0) {
            int precision = Math.max(1, safeDigits(single) + extraDigits);
            layOut(rounded(magnitude, precision), precision, out);
        } else if (magnitude < (single ? 1e6 : 1e15) && magnitude == Math.rint(magnitude)) {
            out.putDecimal((long) magnitude);
        } else if (magnitude >= 1e-3 && magnitude < 1e6) {
            // Here Java writes no exponent.
            out.putUtf8(single ? Float.toString((float) magnitude) : Double.toString(magnitude));
        } else {
            layOut(shortest(magnitude, single), safeDigits(single), out);
        }
    }

    /** How many decimal digits always survive a round trip through the type. */
    public static int safeDigits(boolean single) {
        return single ? 6 : 15;
    }

    /** A finite value, rounded to at most 15 digits, without zeros at the end of its fraction. */
    public static Numeric toNumeric(double value, int precision) {
        double size = Math.abs(value);
        int scale = size == 0 ? -1 : precision - 1 - (int) Math.floor(Math.log10(size));
        double scaled = scale >= 0 && scale <= Numeric.MAX_POWER ? size * (double) Numeric.powerOfTen(scale) : 0;
        // The product's own rounding can have moved it onto a half, but not past one.
        if (scaled < (double) Numeric.powerOfTen(precision - 1)
                || scaled >= (double) Numeric.powerOfTen(precision)
                || scaled - Math.floor(scaled) == 0.5) {
            return Numeric.of(rounded(value, precision).stripTrailingZeros());
        }
        long digits = (long) Math.rint(scaled);
        for (; scale > 0 && digits % 10 == 0; scale--) {
            digits /= 10;
        }
        return Numeric.of(value < 0 ? -digits : digits, scale);
    }

    public static BigDecimal rounded(double value, int precision) {
        return new BigDecimal(value).round(new MathContext(precision, RoundingMode.HALF_EVEN));
    }

    private static BigDecimal shortest(double value, boolean single) {
        if (value >= (single ? Float.MIN_NORMAL : Double.MIN_NORMAL) && value < (single ? 0x1p24 : 0x1p53)) {
            return new BigDecimal(single ? Float.toString((float) value) : Double.toString(value));
        }
        // Out here Java differs from PostgreSQL: it prints at least two digits, and may land right between two floats.
        BigDecimal exact = new BigDecimal(value);
        BigDecimal half = new BigDecimal("0.5");
        double below = single ? Math.nextDown((float) value) : Math.nextDown(value);
        BigDecimal low = exact.add(new BigDecimal(below)).multiply(half);
        BigDecimal high = exact.add(new BigDecimal(single ? Math.ulp((float) value) : Math.ulp(value)).multiply(half));
        for (int precision = 1; ; precision++) {
            for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP)) {
                BigDecimal candidate = exact.round(new MathContext(precision, mode));
                if (candidate.compareTo(low) > 0 && candidate.compareTo(high) < 0) {
                    return candidate;
                }
            }
        }
    }

    /** As C's %g. */
    private static void layOut(BigDecimal value, int fixedBelowExponent, ByteSink out) {
        BigDecimal number = value.stripTrailingZeros();
        int exponent = number.precision() - number.scale() - 1;
        if (exponent >= -4 && exponent < fixedBelowExponent) {
            out.putUtf8(number.toPlainString());
        } else {
            out.putUtf8(number.scaleByPowerOfTen(-exponent).toPlainString())
                    .put('e')
                    .put(exponent < 0 ? '-' : '+');
            if (Math.abs(exponent) < 10) {
                out.put('0');
            }
            out.putDecimal(Math.abs(exponent));
        }
    }
}
