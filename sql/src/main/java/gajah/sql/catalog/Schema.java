package gajah.sql.catalog;

/** A namespace. */
public record Schema(int oid, String name) implements CatalogObject {
    public static final int PG_CATALOG_OID = 11;
    public static final int PUBLIC_OID = 2200;
}
