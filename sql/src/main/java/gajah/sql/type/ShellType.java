package gajah.sql.type;

/** A name that is to become a type, so that the type's own functions can be declared first. */
public final class ShellType extends PseudoType {
    public ShellType(TypeIdentity identity) {
        super(identity.oid(), identity.arrayOid(), identity.name(), true);
    }

    @Override
    public boolean isPolymorphic() {
        return false;
    }
}
