package gajah.sql.type;

import gajah.storage.bytes.ByteSink;

/**
 * A domain. Its values are those of the type under it, in every form. Its constraints are in the catalog, and input
 * does not check them: {@link #checkDomains} does.
 */
public final class DomainType extends Type {
    private final Type underlying;
    private final int underlyingTypmod;

    public DomainType(TypeIdentity identity, Type underlying, int underlyingTypmod) {
        super(
                identity.oid(),
                identity.arrayOid(),
                identity.name(),
                identity.displayName(),
                underlying.category(),
                underlying.storedLength(),
                underlying.byValue());
        this.underlying = underlying;
        this.underlyingTypmod = underlyingTypmod;
    }

    /** What it was declared over, which may be another domain. */
    public Type underlying() {
        return underlying;
    }

    public int underlyingTypmod() {
        return underlyingTypmod;
    }

    @Override
    public Type baseType() {
        return underlying.baseType();
    }

    @Override
    public int baseTypmod(int typmod) {
        return underlying.baseTypmod(underlyingTypmod);
    }

    @Override
    public boolean containsDomain() {
        return true;
    }

    @Override
    public void checkDomains(Values in, int slot, Environment environment) {
        baseType().checkDomains(in, slot, environment);
        environment.checkDomain(this, in, slot);
    }

    @Override
    public int declaredLength() {
        return underlying.declaredLength();
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        underlying.parse(text, offset, length, underlyingTypmod, environment, out, slot);
    }

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {
        underlying.format(in, slot, environment, out);
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        underlying.receive(bytes, offset, length, underlyingTypmod, out, slot);
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        underlying.send(in, slot, out);
    }

    @Override
    public void store(Values in, int slot, ByteSink out) {
        underlying.store(in, slot, out);
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        underlying.load(bytes, offset, length, out, slot);
    }

    @Override
    public void formatStored(byte[] bytes, int offset, int length, Environment environment, ByteSink out) {
        underlying.formatStored(bytes, offset, length, environment, out);
    }

    @Override
    public boolean isOrdered() {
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
