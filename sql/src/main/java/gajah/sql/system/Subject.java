package gajah.sql.system;

import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import java.util.List;
import java.util.Set;

/**
 * The objects whose rows a query can be asking for: all, the one with an OID, or those with a name or its beginning.
 */
record Subject(int oid, String name, boolean isPrefix) {
    static final Subject ALL = new Subject(0, "", true);

    /** In a system relation that is filled object by object, each of these says which object a row came from. */
    private static final Set<String> COLUMNS = Set.of(
            "adrelid",
            "attrelid",
            "conrelid",
            "indexrelid",
            "indrelid",
            "relname",
            "table_name",
            "tablename",
            "tgrelid");

    static boolean isNamedBy(Routine view, int column) {
        String columnName = view.outputs().get(column).name();
        return COLUMNS.contains(columnName)
                || (columnName.equals("oid") && (view.oid() == CatalogOids.CLASS || view.oid() == CatalogOids.TYPE));
    }

    /** The constraints of domains have 0 for their table. */
    static Subject withOid(int oid) {
        return oid == 0 ? ALL : new Subject(oid, "", false);
    }

    static Subject named(String name) {
        return new Subject(0, name, false);
    }

    static Subject startingWith(String prefix) {
        return new Subject(0, prefix, true);
    }

    boolean includes(int objectOid, String objectName) {
        return oid != 0 ? oid == objectOid : isPrefix ? objectName.startsWith(name) : objectName.equals(name);
    }

    List<RelationEntry> relations(Context context) {
        if (oid != 0) {
            RelationEntry entry = RelationEntry.find(context, oid);
            return entry == null ? List.of() : List.of(entry);
        }
        return this == ALL ? RelationEntry.all(context) : RelationEntry.list(context, this);
    }
}
