package gajah.sql.catalog;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A user or a group.
 *
 * @param connectionLimit -1 for none
 * @param verifier as {@link Passwords} makes it; without one no password is accepted
 * @param validUntil the timestamp at which the password expires
 * @param memberships the roles that this one is a direct member of, once for each grantor
 */
public record Role(
        int oid,
        String name,
        Set<Attribute> attributes,
        int connectionLimit,
        @Nullable String verifier,
        @Nullable Long validUntil,
        List<Membership> memberships)
        implements CatalogObject {
    public static final int SUPERUSER_OID = 10;
    public static final String SUPERUSER_NAME = "postgres";

    /** Each is named as CREATE ROLE spells it. None is inherited. */
    public enum Attribute {
        SUPERUSER,
        INHERIT,
        CREATEROLE,
        CREATEDB,
        LOGIN,
        REPLICATION,
        BYPASSRLS
    }

    /**
     * One grant of a role to a member.
     *
     * @param admin whether the member may grant the role to others
     * @param inherit whether it has the role's privileges
     * @param set whether it may SET ROLE to it
     */
    public record Membership(int oid, int roleOid, int grantorOid, boolean admin, boolean inherit, boolean set) {}

    /** What CREATE ROLE makes when it is given no options. */
    public static Role plain(int oid, String name) {
        return new Role(oid, name, Set.of(Attribute.INHERIT), -1, null, null, List.of());
    }

    static Role firstSuperuser() {
        return new Role(SUPERUSER_OID, SUPERUSER_NAME, Set.of(Attribute.values()), -1, null, null, List.of());
    }

    public boolean is(Attribute attribute) {
        return attributes.contains(attribute);
    }

    /** Whether it came with the data directory, and so cannot be dropped. */
    public boolean isBuiltIn() {
        return oid < Catalog.FIRST_USER_OID;
    }

    /** An MD5 hash is salted with the name, and so is lost. */
    public Role withName(String newName) {
        return new Role(
                oid,
                newName,
                attributes,
                connectionLimit,
                Passwords.isMd5(verifier) ? null : verifier,
                validUntil,
                memberships);
    }

    public Role withMemberships(List<Membership> changed) {
        return new Role(oid, name, attributes, connectionLimit, verifier, validUntil, List.copyOf(changed));
    }
}
