package gajah.sql.catalog;

/** A namespace. A session's temporary objects are in one of its own, made when it first needs it. */
public record Schema(int oid, String name) implements CatalogObject {
    public static final int PG_CATALOG_OID = 11;
    public static final int PUBLIC_OID = 2200;

    /** What a session calls its own temporary schema. */
    public static final String TEMPORARY_ALIAS = "pg_temp";

    private static final String TEMPORARY_PREFIX = "pg_temp_";

    public static String temporaryName(int sessionId) {
        return TEMPORARY_PREFIX + sessionId;
    }

    /** Users cannot name a schema like this. */
    public static boolean isTemporary(String name) {
        return name.startsWith(TEMPORARY_PREFIX);
    }

    public boolean isTemporary() {
        return isTemporary(name);
    }

    public boolean belongsToOtherThan(int sessionId) {
        return isTemporary() && !name.equals(temporaryName(sessionId));
    }
}
