package gajah.sql.type;

import gajah.storage.bytes.ByteSink;

/** A type whose values are those of another one, in every form. */
abstract class DelegatingType extends Type {
    final Type underlying;

    DelegatingType(TypeIdentity identity, char category, Type underlying) {
        super(
                identity.oid(),
                identity.arrayOid(),
                identity.name(),
                identity.displayName(),
                category,
                underlying.storedLength(),
                underlying.byValue());
        this.underlying = underlying;
    }

    /** The typmod that the underlying type's input gets. */
    int inputTypmod(int typmod) {
        return typmod;
    }

    @Override
    public final int declaredLength() {
        return underlying.declaredLength();
    }

    @Override
    public final void parse(
            byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        underlying.parse(text, offset, length, inputTypmod(typmod), environment, out, slot);
    }

    @Override
    public final void format(Values in, int slot, Environment environment, ByteSink out) {
        underlying.format(in, slot, environment, out);
    }

    @Override
    public final void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        underlying.receive(bytes, offset, length, inputTypmod(typmod), out, slot);
    }

    @Override
    public final void send(Values in, int slot, ByteSink out) {
        underlying.send(in, slot, out);
    }

    @Override
    public final void store(Values in, int slot, ByteSink out) {
        underlying.store(in, slot, out);
    }

    @Override
    public final void load(byte[] bytes, int offset, int length, Values out, int slot) {
        underlying.load(bytes, offset, length, out, slot);
    }

    @Override
    public final void formatStored(byte[] bytes, int offset, int length, Environment environment, ByteSink out) {
        underlying.formatStored(bytes, offset, length, environment, out);
    }

    @Override
    public final boolean isOrdered() {
        return underlying.isOrdered();
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return underlying.compare(left, leftSlot, right, rightSlot);
    }

    @Override
    public int hash(Values in, int slot) {
        return underlying.hash(in, slot);
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        underlying.appendKey(in, slot, out);
    }
}
