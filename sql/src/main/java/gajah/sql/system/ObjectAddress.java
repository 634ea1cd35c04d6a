package gajah.sql.system;

import java.util.Set;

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

    /** For a column, its table if that is among them. */
    ObjectAddress within(Set<ObjectAddress> wholes) {
        ObjectAddress whole = new ObjectAddress(catalogOid, oid);
        return wholes.contains(whole) ? whole : this;
    }

    static ObjectAddress relation(int oid) {
        return new ObjectAddress(CatalogOids.CLASS, oid);
    }
}
