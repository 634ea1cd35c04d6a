package gajah.sql.catalog;

import gajah.sql.routine.Builtins;

/** A namespace. A session's temporary objects are in one of its own, made when it first needs it. */
public record Schema(int oid, String name) implements CatalogObject {
    public static final int PG_CATALOG_OID = Builtins.PG_CATALOG_OID;
    public static final int INFORMATION_SCHEMA_OID = Builtins.INFORMATION_SCHEMA_OID;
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

    /** Whether it holds built-in objects, and no others. */
    public boolean isSystem() {
        return oid == PG_CATALOG_OID || oid == INFORMATION_SCHEMA_OID;
    }

    public boolean isTemporary() {
        return isTemporary(name);
    }

    public boolean belongsToOtherThan(int sessionId) {
        return isTemporary() && !name.equals(temporaryName(sessionId));
    }
}
