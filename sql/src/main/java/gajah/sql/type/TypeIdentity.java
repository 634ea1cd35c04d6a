package gajah.sql.type;

/**
 * What names a type that is not one of a kind. Such a type is immutable like any other: when its definition changes,
 * the catalog makes a new one with the same OID, and so anew whatever is built on it.
 *
 * @param displayName as SQL, quoted where it must be
 */
public record TypeIdentity(int oid, int arrayOid, String name, String displayName) {
    static TypeIdentity builtin(int oid, int arrayOid, String name) {
        return new TypeIdentity(oid, arrayOid, name, name);
    }
}
