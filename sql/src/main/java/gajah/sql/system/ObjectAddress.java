package gajah.sql.system;

/**
 * An object or a column, as {@code pg_depend} names it.
 *
 * @param catalogOid that of the catalog table that lists it
 * @param column counts from 1, and is 0 for the whole object
 */
record ObjectAddress(int catalogOid, int oid, int column) {
    ObjectAddress(int catalogOid, int oid) {
        this(catalogOid, oid, 0);
    }

    static ObjectAddress column(int relationOid, int position) {
        return new ObjectAddress(CatalogOids.CLASS, relationOid, position + 1);
    }

    static ObjectAddress relation(int oid) {
        return new ObjectAddress(CatalogOids.CLASS, oid);
    }
}
