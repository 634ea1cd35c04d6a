package gajah.jdbc;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a subscription follows. One is known by its OID if it is renamed, and by its name if it is made anew.
 */
final class TableChoice {
    private final Set<Integer> oids = new HashSet<>();
    private final Set<Change.Table> names = new HashSet<>();

    /** No names means all tables. */
    TableChoice(Context context, List<String> sqlNames) {
        for (String sqlName : sqlNames) {
            Table table = context.catalog().table(context.objectOid(Types.REGCLASS, sqlName));
            if (table == null || !Publication.canPublish(table)) {
                throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, "\"" + sqlName + "\" is not a logged table");
            }
            oids.add(table.oid());
            names.add(name(context.catalog(), table));
        }
    }

    static Change.Table name(Catalog catalog, Table table) {
        return new Change.Table(catalog.schemaName(table.schemaOid()), table.name());
    }

    /**
     * The name that the table's changes get: a partition takes that of the chosen table above it. Null if it is not
     * followed.
     */
    Change.@Nullable Table shownAs(Catalog catalog, Table table) {
        if (!Publication.canPublish(table)) {
            return null;
        }
        for (Table level = table; level != null; level = Publication.partitionParent(catalog, level)) {
            Change.Table name = name(catalog, level);
            if (oids.isEmpty() || oids.contains(level.oid()) || names.contains(name)) {
                return name;
            }
        }
        return null;
    }
}
