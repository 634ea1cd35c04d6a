package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Keys;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;

/** A type passed by value. Unless it says otherwise, it is held, stored, sent and ordered as a signed integer. */
abstract class LongType extends Type {
    LongType(int oid, int arrayOid, String name, String displayName, char category, int storedLength) {
        super(oid, arrayOid, name, displayName, category, storedLength, true);
    }

    abstract long parse(byte[] text, int offset, int length, int typmod, Environment environment);

    abstract void format(long value, Environment environment, ByteSink out);

    /** The value of the sign-extended stored or received bits. */
    long fromBits(long bits) {
        return bits;
    }

    long toBits(long value) {
        return value;
    }

    /** Checks a value that came in binary, and applies the typmod. */
    long received(long value, int typmod) {
        return value;
    }

    @Override
    public final void parse(
            byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        out.setLong(slot, parse(text, offset, length, typmod, environment));
    }

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {
        format(in.longs[slot], environment, out);
    }

    @Override
    public void formatStored(byte[] bytes, int offset, int length, Environment environment, ByteSink out) {
        format(fromBits(storedBits(bytes, offset)), environment, out);
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        DataErrors.checkBinaryLength(length, declaredLength());
        long bits = bytes[offset];
        for (int i = 1; i < length; i++) {
            bits = bits << Byte.SIZE | (bytes[offset + i] & 0xFF);
        }
        out.setLong(slot, received(fromBits(bits), typmod));
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        int length = declaredLength();
        int end = out.length() + length;
        out.putLongBigEndian(toBits(in.longs[slot]) << (Long.SIZE - length * Byte.SIZE))
                .truncate(end);
    }

    @Override
    public final void store(Values in, int slot, ByteSink out) {
        long bits = toBits(in.longs[slot]);
        switch (storedLength()) {
            case Long.BYTES -> out.putLong(bits);
            case Integer.BYTES -> out.putInt((int) bits);
            case Short.BYTES -> out.putShort((int) bits);
            default -> out.put((int) bits);
        }
    }

    @Override
    public final void load(byte[] bytes, int offset, int length, Values out, int slot) {
        out.setLong(slot, fromBits(storedBits(bytes, offset)));
    }

    final long storedBits(byte[] bytes, int offset) {
        return switch (storedLength()) {
            case Long.BYTES -> Bytes.getLong(bytes, offset);
            case Integer.BYTES -> Bytes.getInt(bytes, offset);
            case Short.BYTES -> Bytes.getShort(bytes, offset);
            default -> bytes[offset];
        };
    }

    /** A signed number with the value's order, equal for equal values. */
    long rank(long value) {
        return value;
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return Long.compare(rank(left.longs[leftSlot]), rank(right.longs[rightSlot]));
    }

    @Override
    public int hash(Values in, int slot) {
        return Keys.hash(rank(in.longs[slot]));
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        Keys.appendSigned(rank(in.longs[slot]), out);
    }
}
