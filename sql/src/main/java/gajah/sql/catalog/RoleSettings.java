package gajah.sql.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What ALTER ROLE has set for the sessions of a role. Only in the shared catalog.
 *
 * @param roleOid 0 for all roles, in which case the database is 0 too: a {@link Database} has its own settings
 * @param databaseOid 0 for all databases
 */
public record RoleSettings(int oid, int roleOid, int databaseOid, List<UserRoutine.LocalSetting> settings)
        implements AccessObject {
    public static List<RoleSettings> all(Catalog catalog) {
        return catalog.shared().group(ROLE_SETTINGS, RoleSettings.class);
    }

    public static @Nullable RoleSettings find(Catalog catalog, int roleOid, int databaseOid) {
        for (RoleSettings each : all(catalog)) {
            if (each.roleOid == roleOid && each.databaseOid == databaseOid) {
                return each;
            }
        }
        return null;
    }

    public static List<UserRoutine.LocalSetting> of(Catalog catalog, int roleOid, int databaseOid) {
        RoleSettings found = find(catalog, roleOid, databaseOid);
        return found == null ? List.of() : found.settings;
    }

    @Override
    public String name() {
        return "";
    }

    @Override
    public int group() {
        return ROLE_SETTINGS;
    }

    @Override
    public List<Integer> references() {
        return List.of(roleOid, databaseOid);
    }
}
