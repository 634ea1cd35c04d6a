package gajah.sql.catalog;

import gajah.sql.setting.SearchPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns the names in search_path into the schemas that a {@link Catalog} searches, in order. */
public final class SearchPaths {
    private SearchPaths() {}

    /**
     * The OIDs of the named schemas that exist. Unless the names say where pg_catalog goes, only a temporary schema
     * comes before it.
     */
    public static int[] resolve(Catalog catalog, SearchPath written) {
        Rights rights = catalog.rights(written.roleOid());
        List<String> usable = written.schemaNames();
        if (!rights.isSuperuser()) {
            usable = new ArrayList<>(usable);
            usable.removeIf(name -> catalog.schema(name) instanceof Schema schema && !rights.mayUse(schema));
        }
        return resolve(catalog, usable);
    }

    /** The same, for any role. */
    public static int[] resolve(Catalog catalog, List<String> schemaNames) {
        int[] path = new int[schemaNames.size() + 1];
        int length = 0;
        boolean systemPlaced = schemaNames.contains("pg_catalog");
        for (int n = 0; n < schemaNames.size(); n++) {
            Schema schema = catalog.schema(schemaNames.get(n));
            if (schema != null && schemaNames.indexOf(schema.name()) == n) {
                if (!systemPlaced && !schema.isTemporary()) {
                    path[length++] = Schema.PG_CATALOG_OID;
                    systemPlaced = true;
                }
                path[length++] = schema.oid();
            }
        }
        if (!systemPlaced) {
            path[length++] = Schema.PG_CATALOG_OID;
        }
        return Arrays.copyOf(path, length);
    }

    /** A temporary routine is found only by its qualified name. */
    public static int[] withoutTemporary(Catalog catalog, int[] searchPath) {
        int[] path = new int[searchPath.length];
        int length = 0;
        for (int oid : searchPath) {
            if (!catalog.isTemporary(oid)) {
                path[length++] = oid;
            }
        }
        return Arrays.copyOf(path, length);
    }
}
