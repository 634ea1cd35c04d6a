package gajah.sql.type;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A domain. Its values are those of the type under it, in every form. Its constraints are in the catalog, and input
 * does not check them: {@link #checkDomains} does.
 */
public final class DomainType extends DelegatingType {
    private final int underlyingTypmod;

    /** The domain as it was declared, of which this may be a copy under another collation. */
    private final DomainType declared;

    public DomainType(TypeIdentity identity, Type underlying, int underlyingTypmod) {
        this(identity, underlying, underlyingTypmod, null);
    }

    private DomainType(TypeIdentity identity, Type underlying, int underlyingTypmod, @Nullable DomainType declared) {
        super(identity, underlying.category(), underlying);
        this.underlyingTypmod = underlyingTypmod;
        this.declared = declared == null ? this : declared;
    }

    /** What it was declared over, which may be another domain. */
    public Type underlying() {
        return underlying;
    }

    public int underlyingTypmod() {
        return underlyingTypmod;
    }

    @Override
    int inputTypmod(int typmod) {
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
        environment.checkDomain(declared, in, slot);
    }

    @Override
    public boolean isCollatable() {
        return underlying.isCollatable();
    }

    @Override
    public @Nullable Collation collation() {
        return underlying.collation();
    }

    @Override
    public Type withCollation(@Nullable Collation collation) {
        Type collated = declared.underlying.withCollation(collation);
        return collated.equals(declared.underlying)
                ? declared
                : new DomainType(identity(), collated, underlyingTypmod, declared);
    }

    @Override
    public Type bare() {
        return declared;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Type that && that.bare() == bare() && Objects.equals(collation(), that.collation());
    }

    @Override
    public int hashCode() {
        return oid();
    }
}
