package gajah.sql.catalog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A database, as an entry of the cluster-wide catalog. A connection limit of -1 means none. */
public record Database(
        int oid,
        String name,
        boolean isTemplate,
        boolean allowsConnections,
        int connectionLimit,
        List<UserRoutine.LocalSetting> settings)
        implements CatalogObject {
    public static final int TEMPLATE1_OID = 1;
    public static final int TEMPLATE0_OID = 4;
    public static final int POSTGRES_OID = 5;

    public Database(int oid, String name, boolean isTemplate, boolean allowsConnections, int connectionLimit) {
        this(oid, name, isTemplate, allowsConnections, connectionLimit, List.of());
    }

    /** What a session starts with: the settings of ALTER DATABASE, and then those that its client asks for. */
    public Map<String, String> settingsUnder(Map<String, String> requested) {
        Map<String, String> all = new LinkedHashMap<>();
        for (UserRoutine.LocalSetting setting : settings) {
            all.put(setting.name(), setting.value());
        }
        all.putAll(requested);
        return all;
    }
}
