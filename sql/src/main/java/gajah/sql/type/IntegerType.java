package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Keys;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.number.NumberScanner;
import gajah.storage.bytes.ByteSink;

/** smallint, integer and bigint. */
final class IntegerType extends LongType {
    private static final int MAX_SAFE_DIGITS = 18;

    private final long max;

    IntegerType(int oid, int arrayOid, String name, String displayName, int length) {
        super(oid, arrayOid, name, displayName, TypeCategory.NUMERIC, length);
        max = Long.MAX_VALUE >> (Long.SIZE - length * Byte.SIZE);
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        int end = offset + length;
        boolean negative = length > 0 && text[offset] == '-';
        int at = negative ? offset + 1 : offset;
        if (at < end && end - at <= MAX_SAFE_DIGITS) {
            long value = 0;
            for (; at < end && Ascii.isDigit(text[at]); at++) {
                value = value * 10 + (text[at] - '0');
            }
            if (at == end && value <= max) {
                return negative ? -value : value;
            }
        }
        return parseAnyForm(Utf8.decode(text, offset, length));
    }

    private long parseAnyForm(String text) {
        NumberScanner scanner = new NumberScanner(text);
        boolean negative = scanner.sign();
        int radix = scanner.radix();
        String digits = scanner.digits(radix);
        if (digits.isEmpty() || !scanner.atEnd()) {
            throw DataErrors.invalidText(displayName(), text);
        }
        try {
            long value = Long.parseLong(negative ? "-" + digits : digits, radix);
            if (value <= max && value >= -max - 1) {
                return value;
            }
        } catch (NumberFormatException tooLarge) {
            // Reported below, like any other value out of range.
        }
        throw DataErrors.textOutOfRange(displayName(), text);
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        out.putDecimal(value);
    }

    // These repeat the inherited methods without their virtual calls, which the hottest types should not pay for.

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {
        out.putDecimal(in.longs[slot]);
    }

    @Override
    public void formatStored(byte[] bytes, int offset, int length, Environment environment, ByteSink out) {
        out.putDecimal(storedBits(bytes, offset));
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        Keys.appendSigned(in.longs[slot], out);
    }
}
