package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import gajah.sql.type.number.FloatText;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.number.NumericText;
import gajah.storage.bytes.ByteSink;

/** real and double precision, both held as the bits of a double. NaN equals itself and is the largest; -0 equals 0. */
final class FloatType extends LongType {
    private final boolean single;

    FloatType(int oid, int arrayOid, String name, String displayName, int length) {
        super(oid, arrayOid, name, displayName, TypeCategory.NUMERIC, length);
        single = length == Float.BYTES;
    }

    @Override
    public boolean isPreferred() {
        return !single;
    }

    @Override
    long fromBits(long bits) {
        return single ? Double.doubleToRawLongBits(Float.intBitsToFloat((int) bits)) : bits;
    }

    @Override
    long toBits(long value) {
        return single ? Float.floatToIntBits((float) Double.longBitsToDouble(value)) : value;
    }

    @Override
    long rank(long value) {
        // Adding zero turns -0 into 0, and doubleToLongBits gives every NaN the same bits.
        long bits = Double.doubleToLongBits(Double.longBitsToDouble(value) + 0.0);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        out.putLongBigEndian(rank(in.longs[slot]) ^ Long.MIN_VALUE);
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        Numeric plain = single ? null : NumericText.parsePlain(text, offset, length);
        // A numeric has no minus zero.
        return Double.doubleToRawLongBits(
                plain != null && plain.signum() != 0
                        ? plain.toDouble()
                        : FloatText.parse(Utf8.decode(text, offset, length), single));
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        FloatText.format(
                Double.longBitsToDouble(value), single, environment.formats().extraFloatDigits(), out);
    }
}
