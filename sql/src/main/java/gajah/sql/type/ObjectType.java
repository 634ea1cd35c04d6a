package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;

/** A type off the hot paths whose values are of one class. It stores its binary form, and hashes its key. */
abstract class ObjectType<T> extends Type {
    private final Class<T> valueClass;

    ObjectType(Class<T> valueClass, TypeIdentity identity, char category, int storedLength) {
        super(
                identity.oid(),
                identity.arrayOid(),
                identity.name(),
                identity.displayName(),
                category,
                storedLength,
                false);
        this.valueClass = valueClass;
    }

    abstract T parse(String text, int typmod, Environment environment);

    abstract void format(T value, Environment environment, ByteSink out);

    abstract T receive(ByteReader in, int typmod);

    abstract void send(T value, ByteSink out);

    abstract int compare(T left, T right);

    abstract void appendKey(T value, ByteSink out);

    final int compareKeys(T left, T right) {
        ByteSink leftKey = new ByteSink();
        ByteSink rightKey = new ByteSink();
        appendKey(left, leftKey);
        appendKey(right, rightKey);
        return Arrays.compareUnsigned(leftKey.array(), 0, leftKey.length(), rightKey.array(), 0, rightKey.length());
    }

    final T get(Values in, int slot) {
        return valueClass.cast(in.object(slot));
    }

    @Override
    public final void parse(
            byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        out.setObject(slot, parse(Utf8.decode(text, offset, length), typmod, environment));
    }

    @Override
    public final void format(Values in, int slot, Environment environment, ByteSink out) {
        format(get(in, slot), environment, out);
    }

    @Override
    public final void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        ByteReader in = new ByteReader(bytes, offset, length);
        out.setObject(slot, receive(in, typmod));
        in.expectEnd();
    }

    @Override
    public final void send(Values in, int slot, ByteSink out) {
        send(get(in, slot), out);
    }

    @Override
    public void store(Values in, int slot, ByteSink out) {
        send(in, slot, out);
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        receive(bytes, offset, length, NO_TYPMOD, out, slot);
    }

    @Override
    public final int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return compare(get(left, leftSlot), get(right, rightSlot));
    }

    @Override
    public final int hash(Values in, int slot) {
        return hashOfKey(in, slot);
    }

    @Override
    public final void appendKey(Values in, int slot, ByteSink out) {
        appendKey(get(in, slot), out);
    }
}
