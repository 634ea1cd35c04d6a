package gajah.sql.type;

import gajah.sql.type.codec.Keys;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import java.util.Arrays;

/** A type whose value, stored form and binary form are the same bytes, ordered as unsigned. */
abstract class BytesType extends Type {
    BytesType(int oid, int arrayOid, String name, String displayName, char category) {
        super(oid, arrayOid, name, displayName, category, -1, false);
    }

    @Override
    public final void send(Values in, int slot, ByteSink out) {
        out.put((byte[]) in.object(slot));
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
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return Arrays.compareUnsigned((byte[]) left.object(leftSlot), (byte[]) right.object(rightSlot));
    }

    @Override
    public int hash(Values in, int slot) {
        byte[] value = (byte[]) in.object(slot);
        return Keys.hash(value, value.length);
    }

    @Override
    public final void loadOwned(byte[] bytes, Values out, int slot) {
        out.setObject(slot, bytes);
    }
}
