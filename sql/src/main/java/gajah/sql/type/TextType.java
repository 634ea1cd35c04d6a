package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import org.jspecify.annotations.Nullable;

/** text and unknown, and what the other string types share with them. */
class TextType extends BytesType {
    TextType(int oid, int arrayOid, String name, String displayName, char category) {
        super(oid, arrayOid, name, displayName, category);
    }

    @Override
    public final boolean isPreferred() {
        return this == Types.TEXT;
    }

    @Override
    public int declaredLength() {
        return this == Types.UNKNOWN ? -2 : -1;
    }

    @Override
    public final boolean isCollatable() {
        return category() == TypeCategory.STRING;
    }

    @Override
    public final Type withCollation(@Nullable Collation collation) {
        return collation == null || !isCollatable() || collation.equals(Collation.DEFAULT)
                ? this
                : new CollatedType(this, collation);
    }

    /** The value for input text. */
    byte[] accept(byte[] text, int offset, int length, int typmod) {
        return HeapRoom.copyOfRange(text, offset, offset + length);
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        out.setObject(slot, accept(text, offset, length, typmod));
    }

    @Override
    public final void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        Utf8.validate(bytes, offset, length);
        out.setObject(slot, accept(bytes, offset, length, typmod));
    }

    @Override
    public final void format(Values in, int slot, Environment environment, ByteSink out) {
        out.put((byte[]) in.object(slot));
    }

    @Override
    public final void formatStored(byte[] bytes, int offset, int length, Environment environment, ByteSink out) {
        out.put(bytes, offset, length);
    }

    @Override
    public final void appendKey(Values in, int slot, ByteSink out) {
        byte[] text = (byte[]) in.object(slot);
        appendKey(text, 0, text.length, out);
    }

    @Override
    public final void appendStoredKey(byte[] bytes, int offset, int length, Values scratch, ByteSink out) {
        appendKey(bytes, offset, length, out);
    }

    void appendKey(byte[] text, int offset, int length, ByteSink out) {
        out.put(text, offset, length).put(0);
    }
}
