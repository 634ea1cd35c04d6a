package gajah.sql.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The grants on a setting, whose name is in lower case. Only in the shared catalog. */
public record ParameterPrivileges(int oid, String name, Acl acl) implements AccessObject {
    public static List<ParameterPrivileges> all(Catalog catalog) {
        return catalog.shared().group(PARAMETERS, ParameterPrivileges.class);
    }

    public static @Nullable ParameterPrivileges find(Catalog catalog, String name) {
        for (ParameterPrivileges each : all(catalog)) {
            if (each.name.equalsIgnoreCase(name)) {
                return each;
            }
        }
        return null;
    }

    @Override
    public int group() {
        return PARAMETERS;
    }
}
