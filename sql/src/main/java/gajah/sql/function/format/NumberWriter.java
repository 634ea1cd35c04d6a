package gajah.sql.function.format;

import gajah.sql.function.format.NumberTemplate.Item;
import gajah.sql.function.format.NumberTemplate.Symbol;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.number.Numeric;
import gajah.storage.bytes.ByteSink;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Lays a number's digits into the places of a template. */
final class NumberWriter {
    static final int MAX_ROMAN = 3999;
    static final int ROMAN_WIDTH = 15;

    private final NumberTemplate template;
    private final ByteSink out = new ByteSink(24);
    private final boolean unpadded;
    private final boolean startsWithZero;
    private final boolean negative;
    /** The digits and the point. */
    private final String digits;
    /** How many places come before the first digit. */
    private final int blanks;
    /** The offset of the last character of {@link #digits} that must be shown. */
    private final int lastShown;

    private final int lastPlace;
    private boolean signed;
    private boolean afterDigit;
    private int place;

    /** The number is already rounded to the scale, which the template has places for. */
    private NumberWriter(NumberTemplate template, String number, int scale) {
        this.template = template;
        unpadded = template.has(Symbol.UNPADDED);
        negative = number.startsWith("-");
        String unsigned = negative ? number.substring(1) : number;
        int point = unsigned.indexOf('.');
        int places = template.integerDigits + template.shift;
        int needed = point < 0 ? unsigned.length() : point;
        blanks = Math.max(0, places - needed);
        digits = needed <= places ? unsigned : "#".repeat(places) + "." + "#".repeat(scale);
        startsWithZero = digits.startsWith("0.");
        int last = digits.length() - 1;
        while (unpadded && point >= 0 && digits.charAt(last) == '0' && last > template.placesToLastZero - blanks) {
            last--;
        }
        lastShown = last;
        lastPlace = places + scale - (template.has(Symbol.POINT) ? 0 : 1);
        signed = template.placesSign()
                ? template.placesMinus()
                : unpadded && !negative && !template.has(Symbol.ANCHORED_SIGN);
    }

    /** @param safeDigits how many digits of the value mean something */
    static byte[] write(NumberTemplate template, Numeric value, boolean isFloat, int safeDigits) {
        if (template.has(Symbol.EXPONENT)) {
            return Utf8.encode(scientific(template, value));
        }
        if (!value.isFinite()) {
            int scale = Math.clamp((long) safeDigits - value.abs().toString().length(), 0, template.fractionDigits);
            return new NumberWriter(template, value.toString(), scale).write();
        }
        if (safeDigits == Integer.MAX_VALUE && template.shift == 0 && !template.has(Symbol.ROMAN)) {
            return new NumberWriter(
                            template, value.round(template.fractionDigits).toString(), template.fractionDigits)
                    .write();
        }
        BigDecimal shifted = value.toBigDecimal().movePointRight(template.shift);
        int scale = Math.clamp(
                (long) safeDigits - Math.max(1, shifted.precision() - shifted.scale()), 0, template.fractionDigits);
        BigDecimal rounded = shifted.setScale(scale, isFloat ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP);
        String sign = isFloat && shifted.signum() < 0 && rounded.signum() == 0 ? "-" : "";
        if (template.has(Symbol.ROMAN)) {
            boolean fits = rounded.signum() > 0 && rounded.compareTo(BigDecimal.valueOf(MAX_ROMAN)) <= 0;
            return roman(template, fits ? TemplateText.roman(rounded.intValue()) : "#".repeat(ROMAN_WIDTH));
        }
        return new NumberWriter(template, sign + rounded.toPlainString(), scale).write();
    }

    private static byte[] roman(NumberTemplate template, String numeral) {
        StringBuilder out = new StringBuilder();
        for (Item item : template.items) {
            if (item.symbol() == Symbol.ROMAN) {
                out.repeat(' ', template.has(Symbol.UNPADDED) ? 0 : ROMAN_WIDTH - numeral.length());
                out.append(TemplateText.inCaseOf(item.text(), numeral));
            } else if (item.symbol() == Symbol.TEXT) {
                out.append(item.text());
            }
        }
        return Utf8.encode(out.toString());
    }

    private static String scientific(NumberTemplate template, Numeric value) {
        if (!value.isFinite()) {
            return " " + "#".repeat(template.integerDigits) + "." + "#".repeat(template.fractionDigits + 4);
        }
        BigDecimal number = value.toBigDecimal();
        int exponent = number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
        BigDecimal mantissa = number.movePointLeft(exponent).setScale(template.fractionDigits, RoundingMode.HALF_UP);
        return (number.signum() < 0 ? "" : " ")
                + mantissa.toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private byte[] write() {
        if (template.has(Symbol.ROMAN)) {
            return roman(template, "#".repeat(ROMAN_WIDTH));
        }
        String padding = unpadded ? "" : " ";
        for (Item item : template.items) {
            switch (item.symbol()) {
                case DIGIT, ZERO, POINT -> {
                    boolean endsAll = !unpadded && item.symbol() == Symbol.POINT && place - blanks == digits.length();
                    // PostgreSQL ends the text at a point that the number does not have.
                    if (endsAll) {
                        return out.toByteArray();
                    }
                    writePlace(item.symbol() == Symbol.ZERO, padding);
                }
                case GROUP -> out.putUtf8(afterDigit ? "," : padding);
                case CURRENCY -> out.put(' ');
                case MINUS -> out.putUtf8(negative ? "-" : padding);
                case PLUS -> out.putUtf8(negative ? padding : "+");
                case PLACED_SIGN -> out.put(negative ? '-' : '+');
                case ORDINAL -> {
                    if (!negative && digits.charAt(0) != '#' && !template.has(Symbol.POINT)) {
                        out.putUtf8(TemplateText.inCaseOf(item.text(), TemplateText.ordinalSuffix(digits)));
                    }
                }
                case TEXT -> out.putUtf8(item.text());
                default -> {}
            }
        }
        return out.toByteArray();
    }

    private void writePlace(boolean forced, String padding) {
        int at = place - blanks;
        boolean zeroFilled = template.firstZero >= 0 && place >= template.firstZero;
        // The zero of 0.5 is left out, unless nothing else would be shown.
        boolean bareZero = at <= 0 && template.firstZero < 0 && startsWithZero;
        boolean onlyDigit = digits.charAt(lastShown) == '.' && unpadded;
        if (!signed && (at >= 0 || zeroFilled) && (!bareZero || onlyDigit)) {
            writeLeadingSign(padding);
        }
        afterDigit = false;
        if (at < 0 || (bareZero && !onlyDigit)) {
            afterDigit = zeroFilled;
            if (zeroFilled || !unpadded) {
                out.put(zeroFilled ? '0' : ' ');
            }
        } else if (at < digits.length() && (at <= lastShown || forced)) {
            afterDigit = digits.charAt(at) != '.' && !bareZero;
            out.put(digits.charAt(at));
        }
        if (place++ == lastPlace) {
            writeTrailingSign();
        }
    }

    private void writeLeadingSign(String padding) {
        signed = true;
        if (template.has(Symbol.ANCHORED_SIGN)) {
            out.putUtf8(!template.signLeads() ? "" : negative ? "-" : "+");
        } else {
            out.putUtf8(!negative ? padding : template.has(Symbol.BRACKETS) ? "<" : "-");
        }
    }

    private void writeTrailingSign() {
        if (template.has(Symbol.BRACKETS)) {
            out.putUtf8(negative ? ">" : unpadded ? "" : " ");
        } else if (template.has(Symbol.ANCHORED_SIGN) && !template.signLeads()) {
            out.put(negative ? '-' : '+');
        }
    }
}
