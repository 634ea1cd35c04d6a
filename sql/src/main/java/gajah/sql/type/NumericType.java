package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.number.NumericForms;
import gajah.sql.type.number.NumericText;
import gajah.sql.type.number.NumericWire;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;

/** numeric. Its typmod is 4 + (precision &lt;&lt; 16 | an 11-bit signed scale). */
public final class NumericType extends Type {
    private static final int TYPMOD_BASE = 4;
    private static final int MAX_PRECISION = 1000;

    NumericType() {
        super(1700, 1231, "numeric", "numeric", TypeCategory.NUMERIC, -1, false);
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
        out.setObject(slot, fit(NumericText.parse(text, offset, length, typmod >= 0), typmod));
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
        NumericForms.store((Numeric) in.object(slot), out);
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        out.setObject(slot, NumericForms.load(bytes, offset, length));
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return ((Numeric) left.object(leftSlot)).compareTo((Numeric) right.object(rightSlot));
    }

    @Override
    public void formatStored(byte[] bytes, int offset, int length, Environment environment, ByteSink out) {
        NumericForms.formatStored(bytes, offset, length, out);
    }

    @Override
    public int hash(Values in, int slot) {
        return NumericForms.hash((Numeric) in.object(slot));
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        NumericForms.appendKey((Numeric) in.object(slot), out);
    }
}
