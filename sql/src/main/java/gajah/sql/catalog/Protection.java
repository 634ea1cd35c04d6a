package gajah.sql.catalog;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object's owner and grants. The catalog keeps it under the object's OID, negated, and removes it with the object.
 * An object that has none belongs to the first superuser and has its default privileges.
 *
 * @param acl null until the first GRANT or REVOKE
 * @param columns the grants on single columns, by their numbers from 1; none is empty
 * @param rowSecurity whether a table's policies are in force
 * @param forcesRowSecurity whether they bind its owner too
 */
public record Protection(
        int subjectOid,
        int ownerOid,
        @Nullable Acl acl,
        Map<Integer, Acl> columns,
        boolean rowSecurity,
        boolean forcesRowSecurity)
        implements AccessObject {
    public static Protection of(int subjectOid, int ownerOid, @Nullable Acl acl) {
        return new Protection(subjectOid, ownerOid, acl, Map.of(), false, false);
    }

    @Override
    public int oid() {
        return -subjectOid;
    }

    @Override
    public String name() {
        return "";
    }

    @Override
    public int group() {
        return oid();
    }

    public Acl column(int number) {
        return columns.getOrDefault(number, Acl.EMPTY);
    }

    public Protection withAcl(Acl newAcl) {
        return new Protection(subjectOid, ownerOid, newAcl, columns, rowSecurity, forcesRowSecurity);
    }

    public Protection withColumn(int number, Acl columnAcl) {
        Map<Integer, Acl> changed = new HashMap<>(columns);
        changed.put(number, columnAcl);
        changed.values().removeIf(each -> each.items().isEmpty());
        return new Protection(subjectOid, ownerOid, acl, Map.copyOf(changed), rowSecurity, forcesRowSecurity);
    }

    public Protection withOwner(int newOwnerOid) {
        Map<Integer, Acl> changed = new HashMap<>(columns);
        changed.replaceAll((number, each) -> each.withOwner(ownerOid, newOwnerOid));
        return new Protection(
                subjectOid,
                newOwnerOid,
                acl == null ? null : acl.withOwner(ownerOid, newOwnerOid),
                Map.copyOf(changed),
                rowSecurity,
                forcesRowSecurity);
    }

    public Protection withRowSecurity(boolean enabled, boolean forced) {
        return new Protection(subjectOid, ownerOid, acl, columns, enabled, forced);
    }
}
