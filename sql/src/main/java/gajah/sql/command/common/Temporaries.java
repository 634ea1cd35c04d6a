package gajah.sql.command.common;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.catalog.store.SessionTemporaries;
import gajah.sql.context.Context;
import gajah.sql.type.Privilege;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The life of temporary objects. They are ordinary, unlogged objects in a schema that only one session uses, and that
 * is dropped when the session ends or, after a crash, when the engine opens.
 */
public final class Temporaries {
    private Temporaries() {}

    /** The session's schema, made if need be. */
    public static int schemaOid(Context context) {
        context.access().refuseInMaintenance("create temporary table");
        context.access().requireOnDatabase(Privilege.TEMPORARY);
        String name = Schema.temporaryName(context.sessionId());
        if (!context.sessionCatalog().temporaries().isUsed()) {
            // An earlier session with this id may have left one behind.
            drop(context, name);
        }
        Schema schema = context.catalog().schema(name);
        if (schema == null) {
            schema = new Schema(new Names(context).newOid(), name);
            context.sessionCatalog().put(schema);
            context.sessionCatalog().temporaries().markUsed();
            context.settings().useTemporarySchema(name);
        }
        return schema.oid();
    }

    /** Carries out ON COMMIT. */
    public static void beforeCommit(Context context) {
        Map<Integer, SessionTemporaries.AtCommit> actions =
                context.sessionCatalog().temporaries().actions();
        if (actions.isEmpty()) {
            return;
        }
        Catalog committed =
                context.instance().service(CatalogStore.class).committed().catalog(context.databaseOid());
        // A table that this transaction dropped comes back if the commit fails.
        actions.keySet().removeIf(oid -> context.catalog().table(oid) == null && committed.table(oid) == null);
        Names names = new Names(context);
        List<Integer> dropped = new ArrayList<>();
        for (Map.Entry<Integer, SessionTemporaries.AtCommit> action : actions.entrySet()) {
            Table table = context.catalog().table(action.getKey());
            if (table == null) {
                continue;
            }
            if (action.getValue() == SessionTemporaries.AtCommit.DROP) {
                names.lock(table.oid(), LockMode.ACCESS_EXCLUSIVE);
                dropped.add(table.oid());
                continue;
            }
            requireReferrersEmptied(table, actions);
            if (context.instance().storage().heap(table.fileId()).pageCount() > 0) {
                names.lock(table.oid(), LockMode.ACCESS_EXCLUSIVE);
                TableFiles.empty(context, table);
            }
        }
        Removal.dropQuietly(context, dropped);
    }

    private static void requireReferrersEmptied(Table table, Map<Integer, SessionTemporaries.AtCommit> actions) {
        for (ForeignKey key : table.inboundKeys()) {
            if (!actions.containsKey(key.tableOid())) {
                throw new DatabaseException(
                                SqlState.FEATURE_NOT_SUPPORTED, "unsupported ON COMMIT and foreign key combination")
                        .detail("A table that refers to " + Errors.quote(table.name()) + " keeps its rows at commit.");
            }
        }
    }

    /** Drops a temporary schema with all that is in it. */
    public static void drop(Context context, String schemaName) {
        Schema schema = new Names(context).findAndLockSchema(schemaName, LockMode.ACCESS_EXCLUSIVE);
        if (schema != null) {
            Removal.dropQuietly(context, List.of(schema.oid()));
        }
    }
}
