package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;

/** The OIDs of the catalog tables, by which {@code pg_depend} and {@code pg_description} tell kinds of objects apart. */
final class CatalogOids {
    static final int TYPE = 1247;
    static final int PROC = 1255;
    static final int CLASS = 1259;
    static final int AUTHID = 1260;
    static final int DATABASE = 1262;
    static final int ATTRDEF = 2604;
    static final int CONSTRAINT = 2606;
    static final int LANGUAGE = 2612;
    static final int NAMESPACE = 2615;
    static final int REWRITE = 2618;
    static final int TRIGGER = 2620;
    static final int EXTENSION = 3079;
    static final int PUBLICATION = 6104;

    private CatalogOids() {}

    /** The table that lists the object with this OID, which no two of a user's objects share; 0 if there is none. */
    static int of(Context context, int oid) {
        Catalog catalog = context.catalog();
        CatalogObject object = catalog.object(oid);
        if (object instanceof Schema) {
            return NAMESPACE;
        } else if (object instanceof UserRoutine) {
            return PROC;
        } else if (object instanceof InstalledExtension) {
            return EXTENSION;
        } else if (object instanceof Publication) {
            return PUBLICATION;
        } else if (RelationEntry.find(context, oid) != null) {
            return CLASS;
        } else if (catalog.type(oid) != null) {
            return TYPE;
        } else if (TriggerEntry.all(context).containsKey(oid)) {
            return TRIGGER;
        }
        return ConstraintEntry.all(context).containsKey(oid) ? CONSTRAINT : 0;
    }
}
