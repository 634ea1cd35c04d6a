package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonParser;
import gajah.storage.bytes.ByteSink;

/** json: valid JSON text, kept as it was written. */
final class JsonType extends BytesType {
    JsonType() {
        super(114, 199, "json", "json", TypeCategory.USER);
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        JsonParser.validate(text, offset, length);
        load(text, offset, length, out, slot);
    }

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {
        send(in, slot, out);
    }

    @Override
    public void formatStored(byte[] bytes, int offset, int length, Environment environment, ByteSink out) {
        out.put(bytes, offset, length);
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        Utf8.validate(bytes, offset, length);
        JsonParser.validate(bytes, offset, length);
        load(bytes, offset, length, out, slot);
    }

    @Override
    public boolean isOrdered() {
        return false;
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        throw unordered();
    }
}
