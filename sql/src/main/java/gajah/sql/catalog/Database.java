package gajah.sql.catalog;

import java.util.List;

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
}
