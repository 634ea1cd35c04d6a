package gajah.sql.type;

import gajah.sql.type.json.JsonParser;
import gajah.sql.type.json.Jsonb;
import gajah.storage.bytes.ByteSink;

/** jsonb, whose values are the bytes that {@link Jsonb} reads. */
final class JsonbType extends VersionedTextType {
    JsonbType() {
        super(3802, 3807, "jsonb");
    }

    @Override
    byte[] fromText(byte[] text, int offset, int length) {
        return JsonParser.toJsonb(text, offset, length);
    }

    @Override
    void toText(byte[] bytes, int offset, int length, ByteSink out) {
        new Jsonb(bytes, offset, offset + length).format(out);
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return Jsonb.compare((byte[]) left.object(leftSlot), (byte[]) right.object(rightSlot));
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        Jsonb value = Jsonb.of((byte[]) in.object(slot));
        value.appendKey(out.put(value.isEmptyArray() ? 0 : 1));
    }
}
