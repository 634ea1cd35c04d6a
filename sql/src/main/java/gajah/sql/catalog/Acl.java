package gajah.sql.catalog;

import gajah.sql.type.AclItem;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;

/** The grants on one object: at most one item for each grantee and grantor, in the order they were first made. */
public record Acl(List<AclItem> items) {
    public static final Acl EMPTY = new Acl(List.of());

    public Acl {
        items = List.copyOf(items);
    }

    /** What is granted to everyone or to one of the roles. */
    public int privilegesOf(Set<Integer> roleOids) {
        int privileges = 0;
        for (AclItem item : items) {
            if (item.granteeOid() == AclItem.PUBLIC || roleOids.contains(item.granteeOid())) {
                privileges |= item.privileges();
            }
        }
        return privileges;
    }

    /** What one of the roles may pass on. An owner always may. */
    public int optionsOf(Set<Integer> roleOids, int ownerOid) {
        int options = roleOids.contains(ownerOid) ? -1 : 0;
        for (AclItem item : items) {
            options |= roleOids.contains(item.granteeOid()) ? item.options() : 0;
        }
        return options;
    }

    public Acl plus(AclItem grant) {
        List<AclItem> changed = new ArrayList<>(items);
        int place = placeOf(grant);
        if (place >= 0) {
            AclItem old = items.get(place);
            changed.set(place, like(old, old.privileges() | grant.privileges(), old.options() | grant.options()));
        } else if (grant.privileges() != 0) {
            changed.add(grant);
        }
        return new Acl(changed);
    }

    public Acl plus(Acl other) {
        Acl merged = this;
        for (AclItem item : other.items) {
            merged = merged.plus(item);
        }
        return merged;
    }

    /**
     * Without the item's privileges and options, and without what the grantee granted by an option that it thereby
     * loses. Unless it cascades, there must be none of that.
     */
    public Acl minus(AclItem revoked, boolean cascade, Catalog catalog, int ownerOid) {
        int place = placeOf(revoked);
        if (place < 0) {
            return this;
        }
        AclItem old = items.get(place);
        int privileges = old.privileges() & ~revoked.privileges();
        int options = old.options() & ~revoked.options() & privileges;
        List<AclItem> changed = new ArrayList<>(items);
        changed.set(place, like(old, privileges, options));
        changed.removeIf(item -> item.privileges() == 0);
        Acl result = new Acl(changed);
        int lost = old.options()
                & ~options
                & ~result.optionsOf(catalog.rights(old.granteeOid()).inherited(), ownerOid);
        for (AclItem dependent : changed) {
            if (dependent.grantorOid() == old.granteeOid() && (dependent.privileges() & lost) != 0) {
                if (!cascade) {
                    throw dependentPrivileges();
                }
                result = result.minus(like(dependent, lost, lost), true, catalog, ownerOid);
            }
        }
        return result;
    }

    public static DatabaseException dependentPrivileges() {
        return new DatabaseException(SqlState.DEPENDENT_OBJECTS_STILL_EXIST, "dependent privileges exist")
                .hint("Use CASCADE to revoke them too.");
    }

    /** Whether the grantor has an option of the grant only by way of its grantee. */
    public boolean wouldBeCircular(AclItem grant, Catalog catalog, int ownerOid) {
        Acl rest = this;
        for (AclItem item : items) {
            if (item.granteeOid() == grant.granteeOid() && item.options() != 0) {
                rest = rest.minus(item, true, catalog, ownerOid);
            }
        }
        return (grant.options()
                        & ~rest.optionsOf(catalog.rights(grant.grantorOid()).inherited(), ownerOid))
                != 0;
    }

    /** A new owner takes the old one's place, as grantee and as grantor. */
    Acl withOwner(int oldOid, int newOid) {
        IntUnaryOperator replace = oid -> oid == oldOid ? newOid : oid;
        Acl changed = EMPTY;
        for (AclItem item : items) {
            changed = changed.plus(new AclItem(
                    replace.applyAsInt(item.granteeOid()),
                    replace.applyAsInt(item.grantorOid()),
                    item.privileges(),
                    item.options()));
        }
        return changed;
    }

    /** In order of grantee and grantor, so that lists with the same meaning are equal. */
    public Acl sorted() {
        List<AclItem> ordered = new ArrayList<>(items);
        ordered.sort(Comparator.comparingInt(AclItem::granteeOid).thenComparingInt(AclItem::grantorOid));
        return new Acl(ordered);
    }

    /** As the catalogs show it. */
    public ArrayValue toArray(Environment environment) {
        return ArrayValue.of(
                Types.ACLITEM,
                items.stream().map(item -> item.text(environment)).toList());
    }

    /** The grantees and grantors. */
    public Set<Integer> roleOids() {
        Set<Integer> oids = new TreeSet<>();
        for (AclItem item : items) {
            oids.add(item.granteeOid());
            oids.add(item.grantorOid());
        }
        oids.remove(AclItem.PUBLIC);
        return oids;
    }

    private int placeOf(AclItem wanted) {
        for (int place = 0; place < items.size(); place++) {
            if (items.get(place).isBetween(wanted.granteeOid(), wanted.grantorOid())) {
                return place;
            }
        }
        return -1;
    }

    private static AclItem like(AclItem item, int privileges, int options) {
        return new AclItem(item.granteeOid(), item.grantorOid(), privileges, options);
    }
}
