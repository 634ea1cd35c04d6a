package gajah.sql.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The grants that a role's new objects of one class start with.
 *
 * @param schemaOid 0 if the list replaces the built-in default everywhere; else it is added to that in one schema
 */
public record DefaultPrivileges(int oid, int roleOid, int schemaOid, ObjectClass objectClass, Acl acl)
        implements AccessObject {
    public static List<DefaultPrivileges> all(Catalog catalog) {
        return catalog.group(DEFAULT_PRIVILEGES, DefaultPrivileges.class);
    }

    public static @Nullable DefaultPrivileges find(Catalog catalog, int roleOid, int schemaOid, ObjectClass kind) {
        for (DefaultPrivileges each : all(catalog)) {
            if (each.roleOid == roleOid && each.schemaOid == schemaOid && each.objectClass == kind) {
                return each;
            }
        }
        return null;
    }

    /** Null if a new object has just the built-in default. */
    public static @Nullable Acl forNew(Catalog catalog, int ownerOid, int schemaOid, ObjectClass kind) {
        DefaultPrivileges general = find(catalog, ownerOid, 0, kind);
        DefaultPrivileges inSchema = schemaOid == 0 ? null : find(catalog, ownerOid, schemaOid, kind);
        if (general == null && inSchema == null) {
            return null;
        }
        Acl builtIn = kind.defaultAcl(ownerOid);
        Acl acl = (general == null ? builtIn : general.acl)
                .plus(inSchema == null ? Acl.EMPTY : inSchema.acl)
                .sorted();
        return acl.equals(builtIn.sorted()) ? null : acl;
    }

    @Override
    public String name() {
        return "";
    }

    @Override
    public int group() {
        return DEFAULT_PRIVILEGES;
    }

    @Override
    public List<Integer> references() {
        return schemaOid == 0 ? List.of() : List.of(schemaOid);
    }
}
