package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;

/** A type whose value is its stored bytes, and whose binary form is a version number and then its text. */
abstract class VersionedTextType extends Type {
    private static final int VERSION = 1;

    VersionedTextType(int oid, int arrayOid, String name) {
        super(oid, arrayOid, name, name, TypeCategory.USER, -1, false);
    }

    abstract byte[] fromText(byte[] text, int offset, int length);

    abstract void toText(byte[] bytes, int offset, int length, ByteSink out);

    @Override
    public final void parse(
            byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        out.setObject(slot, fromText(text, offset, length));
    }

    @Override
    public final void format(Values in, int slot, Environment environment, ByteSink out) {
        byte[] value = (byte[]) in.object(slot);
        toText(value, 0, value.length, out);
    }

    @Override
    public final void formatStored(byte[] bytes, int offset, int length, Environment environment, ByteSink out) {
        toText(bytes, offset, length, out);
    }

    @Override
    public final void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        if (length == 0 || bytes[offset] != VERSION) {
            throw DataErrors.invalidBinary("unsupported " + name() + " version number");
        }
        Utf8.validate(bytes, offset + 1, length - 1);
        out.setObject(slot, fromText(bytes, offset + 1, length - 1));
    }

    @Override
    public final void send(Values in, int slot, ByteSink out) {
        byte[] value = (byte[]) in.object(slot);
        toText(value, 0, value.length, out.put(VERSION));
    }

    @Override
    public final void store(Values in, int slot, ByteSink out) {
        out.put((byte[]) in.object(slot));
    }

    @Override
    public final void load(byte[] bytes, int offset, int length, Values out, int slot) {
        out.setObject(slot, HeapRoom.copyOfRange(bytes, offset, offset + length));
    }

    @Override
    public final int hash(Values in, int slot) {
        return hashOfKey(in, slot);
    }
}
