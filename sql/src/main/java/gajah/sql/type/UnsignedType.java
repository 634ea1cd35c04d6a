package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.number.NumberScanner;
import gajah.storage.bytes.ByteSink;

/** oid, xid, cid and xid8. The 32-bit ones are held zero-extended. */
class UnsignedType extends LongType {
    UnsignedType(int oid, int arrayOid, String name, char category, int length) {
        super(oid, arrayOid, name, name, category, length);
    }

    @Override
    public boolean isPreferred() {
        return this == Types.OID;
    }

    @Override
    final long fromBits(long bits) {
        return storedLength() == Long.BYTES ? bits : bits & 0xFFFFFFFFL;
    }

    @Override
    final long rank(long value) {
        return storedLength() == Long.BYTES ? value ^ Long.MIN_VALUE : value;
    }

    /** As C's strtoul, which PostgreSQL uses: a leading zero means octal, and a negative number wraps around. */
    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        String written = Utf8.decode(text, offset, length);
        NumberScanner scanner = new NumberScanner(written);
        boolean negative = scanner.sign();
        int radix = scanner.accept("0x") ? 16 : scanner.accept("0") ? 8 : 10;
        String digits = (radix == 8 ? "0" : "") + scanner.digits(radix);
        if (digits.isEmpty() || !scanner.atEnd() || written.contains("_")) {
            throw DataErrors.invalidText(name(), written);
        }
        try {
            long magnitude = Long.parseUnsignedLong(digits, radix);
            long value = negative ? -magnitude : magnitude;
            if (fromBits(value) == value || value == (int) value) {
                return fromBits(value);
            }
        } catch (NumberFormatException tooLarge) {
            // Reported below, like any other value out of range.
        }
        throw DataErrors.textOutOfRange(name(), written);
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        if (value >= 0) {
            out.putDecimal(value);
        } else {
            out.putUtf8(Long.toUnsignedString(value));
        }
    }
}
