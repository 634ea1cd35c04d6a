package gajah.sql.catalog;

/** A database, as an entry of the cluster-wide catalog. A connection limit of -1 means none. */
public record Database(int oid, String name, boolean isTemplate, boolean allowsConnections, int connectionLimit)
        implements CatalogObject {
    public static final int TEMPLATE1_OID = 1;
    public static final int TEMPLATE0_OID = 4;
    public static final int POSTGRES_OID = 5;
}
