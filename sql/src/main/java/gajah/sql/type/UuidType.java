package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Keys;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.UUID;

/** uuid. Its stored form, binary form and key are the same 16 bytes. */
public final class UuidType extends Type {
    private static final int LENGTH = 16;

    UuidType() {
        super(2950, 2951, "uuid", "uuid", TypeCategory.USER, LENGTH, false);
    }

    /** Braces are optional, and so is a hyphen after any four digits. */
    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        int braces = length >= 2 && text[offset] == '{' && text[offset + length - 1] == '}' ? 1 : 0;
        int at = offset + braces;
        int end = offset + length - braces;
        byte[] bytes = new byte[LENGTH];
        int invalid = 0;
        for (int i = 0; i < LENGTH; i++) {
            if (i > 0 && i % 2 == 0 && at < end && text[at] == '-') {
                at++;
            }
            int value = at + 2 <= end ? Ascii.digit(text[at], 16) << 4 | Ascii.digit(text[at + 1], 16) : -1;
            bytes[i] = (byte) value;
            invalid |= value;
            at += 2;
        }
        if (invalid < 0 || at != end) {
            throw DataErrors.invalidText(name(), Utf8.decode(text, offset, length));
        }
        load(bytes, 0, LENGTH, out, slot);
    }

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {
        out.putUtf8(in.object(slot).toString());
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        DataErrors.checkBinaryLength(length, LENGTH);
        load(bytes, offset, length, out, slot);
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        store(in, slot, out);
    }

    @Override
    public void store(Values in, int slot, ByteSink out) {
        UUID value = (UUID) in.object(slot);
        out.putLongBigEndian(value.getMostSignificantBits()).putLongBigEndian(value.getLeastSignificantBits());
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        out.setObject(slot, new UUID(Bytes.getLongBigEndian(bytes, offset), Bytes.getLongBigEndian(bytes, offset + 8)));
    }

    /** Unlike {@link UUID#compareTo}, unsigned. */
    public static int compare(UUID left, UUID right) {
        int order = Long.compareUnsigned(left.getMostSignificantBits(), right.getMostSignificantBits());
        return order != 0
                ? order
                : Long.compareUnsigned(left.getLeastSignificantBits(), right.getLeastSignificantBits());
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return compare((UUID) left.object(leftSlot), (UUID) right.object(rightSlot));
    }

    @Override
    public int hash(Values in, int slot) {
        UUID value = (UUID) in.object(slot);
        return Keys.hash(value.getMostSignificantBits(), value.getLeastSignificantBits());
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        store(in, slot, out);
    }
}
