package gajah.sql.catalog;

import static gajah.sql.type.Privilege.mask;

import gajah.sql.type.Privilege;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What one role may do in one catalog. Immutable. A role that does not exist has what everyone has. */
public final class Rights {
    private final Catalog catalog;
    private final int roleOid;
    private final @Nullable Role role;
    private final boolean superuser;

    /** Made on first use, which a superuser seldom needs. */
    private volatile @Nullable Set<Integer> inherited;

    Rights(Catalog catalog, int roleOid) {
        this.catalog = catalog;
        this.roleOid = roleOid;
        role = catalog.shared().object(roleOid) instanceof Role found ? found : null;
        superuser = role != null && role.is(Role.Attribute.SUPERUSER);
    }

    public Catalog catalog() {
        return catalog;
    }

    public int roleOid() {
        return roleOid;
    }

    public boolean isSuperuser() {
        return superuser;
    }

    /** A superuser counts as having every attribute. */
    public boolean has(Role.Attribute attribute) {
        return superuser || (role != null && role.is(attribute));
    }

    public boolean has(PredefinedRole predefined) {
        return inherits(predefined.oid());
    }

    /** The role itself, and then those whose privileges it has, nearest first. Being a superuser adds none. */
    public Set<Integer> inherited() {
        Set<Integer> known = inherited;
        if (known == null) {
            known = reachable(true, false);
            inherited = known;
        }
        return known;
    }

    public boolean inherits(int otherOid) {
        return superuser || inherited().contains(otherOid);
    }

    /** Whether a chain of memberships of any kind leads there. Being a superuser does not count. */
    public boolean isMemberOf(int otherOid) {
        return reachable(false, false).contains(otherOid);
    }

    public boolean canBecome(int otherOid) {
        return superuser || reachable(false, true).contains(otherOid);
    }

    public boolean administers(int otherOid) {
        return superuser || administrator(otherOid, reachable(false, false)) != 0;
    }

    /** The role in whose name this one would grant the other; 0 if there is none. */
    public int bestAdministrator(int otherOid) {
        return administrator(otherOid, inherited());
    }

    private int administrator(int otherOid, Set<Integer> candidates) {
        for (int oid : otherOid == roleOid ? Set.<Integer>of() : candidates) {
            for (Role.Membership membership : membershipsOf(oid)) {
                if (membership.roleOid() == otherOid && membership.admin()) {
                    return oid;
                }
            }
        }
        return 0;
    }

    /** Also for an index, which has its table's owner. */
    public boolean owns(int objectOid) {
        return superuser || inherited().contains(catalog.ownerOid(objectOid));
    }

    public boolean owns(Securable object) {
        return inherits(object.ownerOid());
    }

    public boolean has(Securable object, Privilege privilege) {
        return (privilegesOn(object) & privilege.bit()) != 0;
    }

    /** On the object as a whole. */
    public int privilegesOn(Securable object) {
        ObjectClass kind = object.objectClass();
        return superuser
                ? kind.privileges()
                : (object.acl().privilegesOf(inherited()) | implied(object)) & kind.privileges();
    }

    /** What it may grant on the object as a whole. */
    public int optionsOn(Securable object) {
        return superuser ? -1 : object.acl().optionsOf(inherited(), object.ownerOid());
    }

    /** The column is numbered from 1. */
    public boolean hasOnColumn(Securable table, int column, Privilege privilege) {
        return has(table, privilege)
                || (table.protection().column(column).privilegesOf(inherited()) & privilege.bit()) != 0;
    }

    public boolean hasOnAnyColumn(Securable table, Privilege privilege) {
        return has(table, privilege) || anyColumn(table, acl -> (acl.privilegesOf(inherited()) & privilege.bit()) != 0);
    }

    private static boolean anyColumn(Securable table, Predicate<Acl> test) {
        return table.protection().columns().values().stream().anyMatch(test);
    }

    public boolean mayUse(Schema schema) {
        return superuser || schema.isTemporary() || has(Securable.of(catalog, schema), Privilege.USAGE);
    }

    /** The owner of the database may maintain all that is in it. */
    public boolean mayMaintain(Tabular relation) {
        return has(Securable.of(catalog, relation), Privilege.MAINTAIN) || has(PredefinedRole.DATABASE_OWNER);
    }

    /** Whether the table's policies decide which rows this role sees. */
    public boolean isBoundByPolicies(int tableOid) {
        Protection protection = catalog.protection(tableOid);
        return protection.rowSecurity()
                && !has(Role.Attribute.BYPASSRLS)
                && (protection.forcesRowSecurity() || !inherits(protection.ownerOid()));
    }

    /**
     * Whether statistics and error messages may show a column's values. With the number 0 that asks for all columns.
     */
    public boolean seesAllValues(Tabular table, int column) {
        return superuser
                || (hasOnColumn(Securable.of(catalog, table), column, Privilege.SELECT)
                        && !isBoundByPolicies(table.oid()));
    }

    /** What comes with a predefined role. */
    private int implied(Securable object) {
        boolean reads = has(PredefinedRole.READ_ALL_DATA);
        boolean writes = has(PredefinedRole.WRITE_ALL_DATA);
        ObjectClass kind = object.objectClass();
        if (kind == ObjectClass.SCHEMA) {
            return reads || writes ? Privilege.USAGE.bit() : 0;
        }
        if (kind != ObjectClass.TABLE && kind != ObjectClass.SEQUENCE) {
            return 0;
        }
        boolean isSystem = object.schemaOid() == Schema.PG_CATALOG_OID;
        return (reads ? Privilege.SELECT.bit() : 0)
                | (writes && !isSystem ? mask(Privilege.INSERT, Privilege.UPDATE, Privilege.DELETE) : 0)
                | (has(PredefinedRole.MAINTAIN) ? Privilege.MAINTAIN.bit() : 0);
    }

    private Set<Integer> reachable(boolean needsInherit, boolean needsSet) {
        List<Integer> queue = new ArrayList<>(List.of(roleOid));
        Set<Integer> found = new LinkedHashSet<>(queue);
        int databaseOwner = catalog.shared().ownerOid(catalog.databaseOid());
        for (int next = 0; next < queue.size(); next++) {
            int member = queue.get(next);
            for (Role.Membership membership : membershipsOf(member)) {
                if ((membership.inherit() || !needsInherit)
                        && (membership.set() || !needsSet)
                        && found.add(membership.roleOid())) {
                    queue.add(membership.roleOid());
                }
            }
            if (member == databaseOwner) {
                found.add(PredefinedRole.DATABASE_OWNER.oid());
            }
        }
        return Collections.unmodifiableSet(found);
    }

    private List<Role.Membership> membershipsOf(int oid) {
        return catalog.shared().object(oid) instanceof Role member ? member.memberships() : List.of();
    }
}
