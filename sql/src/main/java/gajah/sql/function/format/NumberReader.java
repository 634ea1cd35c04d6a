package gajah.sql.function.format;

import gajah.sql.function.format.NumberTemplate.Item;
import gajah.sql.function.format.NumberTemplate.Symbol;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.Numeric;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.math.BigDecimal;

/** Picks a number's digits and sign out of a text. Each place of the template takes one character, whatever it is. */
final class NumberReader {
    private final NumberTemplate template;
    private final int[] text;
    private final StringBuilder digits = new StringBuilder();
    private int at;
    private int sign;
    private int count;
    /** -1 before the point. */
    private int scale = -1;

    NumberReader(NumberTemplate template, String text) {
        this.template = template;
        this.text = text.codePoints().toArray();
    }

    Numeric read() {
        if (template.has(Symbol.EXPONENT)) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "\"EEEE\" not supported for input");
        }
        for (Item item : template.items) {
            if (at >= text.length) {
                break;
            }
            switch (item.symbol()) {
                case DIGIT, ZERO, POINT -> readPlace(item.symbol() != Symbol.POINT);
                case GROUP -> at += peek() == ',' && !template.has(Symbol.UNPADDED) ? 1 : 0;
                case CURRENCY -> skipDecoration(1);
                case ORDINAL -> skipDecoration(template.has(Symbol.POINT) ? 0 : 2);
                case MINUS -> readPlacedSign("-");
                case PLUS -> readPlacedSign("+");
                case PLACED_SIGN -> readPlacedSign("+-");
                case ROMAN -> readRoman();
                case TEXT -> at += item.text().codePointCount(0, item.text().length());
                default -> {}
            }
        }
        if (count == 0) {
            throw DataErrors.invalidText("numeric", sign == 0 ? " " : Character.toString(sign));
        }
        if (count > Numeric.MAX_INTEGER_DIGITS) {
            throw Numeric.overflow();
        }
        Numeric value = Numeric.of(new BigDecimal(digits.toString()));
        if (!template.has(Symbol.ROMAN)
                && value.signum() != 0
                && value.toBigDecimal().precision() - value.scale() > template.integerDigits + template.shift) {
            throw DataErrors.outOfRange("numeric field overflow");
        }
        if (template.has(Symbol.SHIFT)) {
            value = value.multiply(
                    Numeric.of(1, template.shift).round(Numeric.MIN_SIGNIFICANT_DIGITS + template.shift));
        }
        return sign == '-' ? value.negate() : value;
    }

    private int peek() {
        return at < text.length ? text[at] : -1;
    }

    private boolean seesSign() {
        return peek() == '-' || peek() == '+';
    }

    private void readPlace(boolean forDigit) {
        at += peek() == ' ' ? 1 : 0;
        if (sign == 0 && forDigit && count == 0 && (seesSign() || (peek() == '<' && template.has(Symbol.BRACKETS)))) {
            sign = text[at++] == '+' ? '+' : '-';
        }
        boolean taken = Ascii.isDigit(peek())
                ? scale < template.fractionDigits
                : peek() == '.' && scale < 0 && template.has(Symbol.POINT);
        if (taken) {
            digits.appendCodePoint(peek());
            count += peek() == '.' ? 0 : 1;
            scale += peek() == '.' || scale >= 0 ? 1 : 0;
        }
        if (sign == 0 && count > 0 && !taken && template.placesSign() && seesSign()) {
            sign = peek();
        }
        at++;
        if (sign == 0 && count > 0 && taken && template.has(Symbol.ANCHORED_SIGN) && seesSign()) {
            sign = text[at++];
        }
    }

    private void readPlacedSign(String signs) {
        if (signs.indexOf(peek()) >= 0) {
            sign = text[at++];
        } else {
            skipDecoration(1);
        }
    }

    private void skipDecoration(int most) {
        for (int i = 0; i < most && at < text.length && "0123456789.,+-".indexOf(peek()) < 0; i++) {
            at++;
        }
    }

    private void readRoman() {
        while (Ascii.isSpace(peek())) {
            at++;
        }
        StringBuilder numeral = new StringBuilder();
        while (numeral.length() < NumberWriter.ROMAN_WIDTH && "IVXLCDMivxlcdm".indexOf(peek()) >= 0) {
            numeral.appendCodePoint(Character.toUpperCase(text[at++]));
        }
        int number = TemplateText.fromRoman(numeral.toString());
        if (number == 0 || number > NumberWriter.MAX_ROMAN) {
            throw new DatabaseException(SqlState.INVALID_TEXT_REPRESENTATION, "invalid Roman numeral");
        }
        digits.append(number);
        count++;
    }
}
