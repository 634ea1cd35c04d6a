package gajah.sql.type;

import gajah.sql.type.codec.BinaryText;
import gajah.storage.bytes.ByteSink;

/** bytea. */
final class ByteaType extends BytesType {
    ByteaType() {
        super(17, 1001, "bytea", "bytea", TypeCategory.USER);
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        boolean hex = length >= 2 && text[offset] == '\\' && text[offset + 1] == 'x';
        int end = offset + length;
        out.setObject(slot, hex ? BinaryText.fromHex(text, offset + 2, end) : BinaryText.unescape(text, offset, end));
    }

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {
        byte[] value = (byte[]) in.object(slot);
        formatStored(value, 0, value.length, environment, out);
    }

    @Override
    public void formatStored(byte[] bytes, int offset, int length, Environment environment, ByteSink out) {
        if (environment.formats().byteaHex()) {
            BinaryText.appendHex(bytes, offset, length, out.put('\\').put('x'));
        } else {
            BinaryText.appendEscaped(bytes, offset, length, true, out);
        }
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        load(bytes, offset, length, out, slot);
    }

    /** A zero byte becomes 0 1, and the key ends with 0 0. */
    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        for (byte value : (byte[]) in.object(slot)) {
            out.put(value);
            if (value == 0) {
                out.put(1);
            }
        }
        out.putShort(0);
    }
}
