package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that keeps a role from being dropped: a row of {@code pg_shdepend}.
 *
 * @param databaseOid {@link Catalog#SHARED} for an object that all databases share
 * @param objectOid for a membership, its own OID
 * @param column its number for a grant on a column; else 0
 */
public record RoleUse(int roleOid, Kind kind, int databaseOid, int objectOid, int column) {
    public enum Kind {
        OWNER,
        PRIVILEGES,
        POLICY,
        GRANTOR
    }

    /** Those of the built-in roles are left out. Takes time in proportion to all catalogs. */
    public static List<RoleUse> all(Cluster cluster) {
        List<RoleUse> uses = new ArrayList<>();
        for (Catalog catalog : cluster.catalogs()) {
            for (CatalogObject object : catalog.all(CatalogObject.class)) {
                add(catalog, object, uses);
            }
        }
        uses.removeIf(use -> use.roleOid < Catalog.FIRST_USER_OID);
        uses.sort(Comparator.comparingInt(RoleUse::objectOid).thenComparingInt(RoleUse::column));
        return uses;
    }

    private static void add(Catalog catalog, CatalogObject object, List<RoleUse> uses) {
        int databaseOid = catalog.databaseOid();
        switch (object) {
            case Protection protection -> {
                int oid = protection.subjectOid();
                addOwned(protection.ownerOid(), protection.acl(), databaseOid, oid, uses);
                protection
                        .columns()
                        .forEach(
                                (number, acl) -> addGrants(acl, protection.ownerOid(), databaseOid, oid, number, uses));
            }
            case DefaultPrivileges defaults ->
                addOwned(defaults.roleOid(), defaults.acl(), databaseOid, defaults.oid(), uses);
            case ParameterPrivileges parameter -> addGrants(parameter.acl(), 0, databaseOid, parameter.oid(), 0, uses);
            case Policy policy ->
                policy.roleOids()
                        .forEach(role -> uses.add(new RoleUse(role, Kind.POLICY, databaseOid, policy.oid(), 0)));
            case Role member ->
                member.memberships()
                        .forEach(each ->
                                uses.add(new RoleUse(each.grantorOid(), Kind.GRANTOR, databaseOid, each.oid(), 0)));
            default -> {}
        }
    }

    private static void addOwned(int ownerOid, @Nullable Acl acl, int databaseOid, int oid, List<RoleUse> uses) {
        uses.add(new RoleUse(ownerOid, Kind.OWNER, databaseOid, oid, 0));
        addGrants(acl == null ? Acl.EMPTY : acl, ownerOid, databaseOid, oid, 0, uses);
    }

    private static void addGrants(Acl acl, int ownerOid, int databaseOid, int oid, int column, List<RoleUse> uses) {
        for (int roleOid : acl.roleOids()) {
            if (roleOid != ownerOid) {
                uses.add(new RoleUse(roleOid, Kind.PRIVILEGES, databaseOid, oid, column));
            }
        }
    }
}
