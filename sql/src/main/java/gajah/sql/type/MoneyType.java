package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.TextReader;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.time.DateTimeText;
import gajah.storage.bytes.ByteSink;

/** money: a count of cents, written as in the C locale. */
final class MoneyType extends LongType {
    MoneyType() {
        super(790, 791, "money", "money", TypeCategory.NUMERIC, Long.BYTES);
    }

    /** The sign may come first or last, or be parentheses. Digits past the cents are rounded. */
    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        TextReader in = new TextReader(text, offset, length, "money");
        in.skipSpace().accept('$');
        boolean negative = in.skipSpace().accept('-') || in.accept('(');
        if (!negative) {
            in.accept('+');
        }
        in.skipSpace().accept('$');
        in.skipSpace();
        StringBuilder whole = new StringBuilder("0");
        StringBuilder fraction = new StringBuilder();
        StringBuilder part = whole;
        while (Ascii.isDigit(in.peek()) || in.peek() == ',' || (in.peek() == '.' && part == whole)) {
            if (in.accept('.')) {
                part = fraction;
            } else if (!in.accept(',')) {
                part.append((char) in.next());
            }
        }
        while (in.skipSpace().peek() != TextReader.END) {
            int symbol = in.next();
            if ("-+)$".indexOf(symbol) < 0) {
                throw DataErrors.invalidText(name(), Utf8.decode(text, offset, length));
            }
            negative |= symbol == '-';
        }
        fraction.append("000");
        try {
            long cents = Long.parseLong((negative ? "-" : "") + whole + fraction.substring(0, 2));
            return fraction.charAt(2) < '5' ? cents : Math.addExact(cents, negative ? -1 : 1);
        } catch (NumberFormatException | ArithmeticException tooLarge) {
            throw DataErrors.textOutOfRange(name(), Utf8.decode(text, offset, length));
        }
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        String whole = Long.toString(Math.abs(value / 100));
        out.putUtf8(value < 0 ? "-$" : "$");
        for (int i = 0; i < whole.length(); i++) {
            if (i > 0 && (whole.length() - i) % 3 == 0) {
                out.put(',');
            }
            out.put(whole.charAt(i));
        }
        DateTimeText.appendTwoDigits((int) Math.abs(value % 100), out.put('.'));
    }
}
