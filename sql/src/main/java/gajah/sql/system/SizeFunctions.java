package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Cluster;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PredefinedRole;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.View;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Volatility;
import gajah.sql.setting.Setting;
import gajah.sql.type.Privilege;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.Storage;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockOwner;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** How many bytes relations take. Each is NULL for an OID that no relation has. */
public final class SizeFunctions {
    private SizeFunctions() {}

    @Builtin("pg_relation_size(regclass) #2325")
    public static @Nullable Long relationSize(Context context, int oid) {
        return size(context, oid, relation -> mainPages(context.instance().storage(), relation));
    }

    @Builtin("pg_table_size(regclass) #2997")
    public static @Nullable Long tableSize(Context context, int oid) {
        return size(context, oid, relation -> tablePages(context.instance().storage(), relation));
    }

    @Builtin("pg_indexes_size(regclass) #2998")
    public static @Nullable Long indexesSize(Context context, int oid) {
        return size(context, oid, relation -> indexPages(context.instance().storage(), relation));
    }

    @Builtin("pg_total_relation_size(regclass) #2286")
    public static @Nullable Long totalSize(Context context, int oid) {
        Storage storage = context.instance().storage();
        return size(context, oid, relation -> tablePages(storage, relation) + indexPages(storage, relation));
    }

    @Builtin("pg_relation_size(regclass, text) #2332")
    public static @Nullable Long forkSize(Context context, int oid, String fork) {
        if (!List.of("main", "fsm", "vm", "init").contains(fork)) {
            throw new DatabaseException(SqlState.INVALID_PARAMETER_VALUE, "invalid fork name")
                    .hint("Valid fork names are \"main\", \"fsm\", \"vm\", and \"init\".");
        }
        return size(
                context,
                oid,
                relation -> fork.equals("main") ? mainPages(context.instance().storage(), relation) : 0);
    }

    @Builtin("pg_database_size(name) #2168")
    public static @Nullable Long namedDatabaseSize(Context context, String name) {
        return databaseSize(context, ObjectNames.database(context, name).oid());
    }

    @Builtin("pg_database_size(oid) #2324")
    public static @Nullable Long databaseSize(Context context, int oid) {
        Cluster cluster = context.sessionCatalog().cluster();
        if (!(cluster.shared().object(oid) instanceof Database database)) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_OBJECT,
                    "database with OID " + Integer.toUnsignedString(oid) + " does not exist");
        }
        if (!context.access().has(PredefinedRole.READ_ALL_STATS)) {
            context.access().require(database, Privilege.CONNECT);
        }
        Storage storage = context.instance().storage();
        long pages = 0;
        for (Table table : cluster.catalog(oid).all(Table.class)) {
            pages += pagesIfStillThere(storage, table);
        }
        return pages * context.settings().integer(Setting.BLOCK_SIZE);
    }

    private static long pagesIfStillThere(Storage storage, Table table) {
        try {
            return tablePages(storage, table) + indexPages(storage, table);
        } catch (DatabaseException dropped) {
            return 0;
        }
    }

    @Builtin(value = "pg_relation_filenode(regclass) -> oid #2999", volatility = Volatility.STABLE)
    public static @Nullable Long fileNode(Context context, int oid) {
        Relation relation = context.catalog().relation(oid);
        if (relation instanceof TableIndex index) {
            return index.index().fileId();
        }
        return relation instanceof Table table ? table.fileId() : null;
    }

    /** A temporary relation is not found, as in PostgreSQL. */
    @Builtin(value = "pg_filenode_relation(oid, oid) -> regclass #3454", volatility = Volatility.STABLE)
    public static @Nullable Long relationOfFile(Context context, int tablespaceOid, int fileId) {
        Catalog catalog = context.catalog();
        Table owner = catalog.tableByFile(fileId);
        for (Table table : owner == null ? catalog.all(Table.class) : List.of(owner)) {
            int oid = table == owner
                    ? table.oid()
                    : table.indexes().stream()
                            .filter(index -> index.fileId() == fileId)
                            .map(Index::oid)
                            .findFirst()
                            .orElse(0);
            if (oid != 0 && fileId != 0 && !catalog.isTemporary(table.schemaOid())) {
                return Integer.toUnsignedLong(oid);
            }
        }
        return null;
    }

    /** The size of the stored form before any compression, with PostgreSQL's four bytes for a length that varies. */
    @Builtin(value = "pg_column_size(any) #1269", volatility = Volatility.STABLE)
    public static int valueSize(CallTypes types, Object value) {
        Type type = types.arguments().getFirst();
        if (type.declaredLength() > 0) {
            return type.declaredLength();
        }
        ByteSink stored = new ByteSink();
        type.store(Values.ofBoxed(value), 0, stored);
        return stored.length() + Integer.BYTES;
    }

    /** Holds the lock only while it looks, so that watching a table's size blocks nobody for long. */
    private static @Nullable Long size(Context context, int oid, ToLongFunction<Relation> pages) {
        LockOwner locks = context.transaction().locks();
        int mark = locks.mark();
        new Names(context).lock(oid, LockMode.ACCESS_SHARE);
        Relation relation = context.catalog().relation(oid);
        long count = relation == null ? 0 : pages.applyAsLong(relation);
        locks.releaseTo(mark);
        return RelationEntry.find(context, oid) == null
                ? null
                : count * context.settings().integer(Setting.BLOCK_SIZE);
    }

    static long mainPages(Storage storage, Relation relation) {
        return switch (relation) {
            case Table table -> storage.heap(table.fileId()).pageCount();
            case TableIndex index -> storage.btree(index.index().fileId()).pageCount();
            case Sequence sequence -> 0;
            case View view -> 0;
        };
    }

    private static long tablePages(Storage storage, Relation relation) {
        long largeValues = relation instanceof Table table ? table.largeValueFileId() : 0;
        return mainPages(storage, relation)
                + (largeValues == 0 ? 0 : storage.heap(largeValues).pageCount());
    }

    private static long indexPages(Storage storage, Relation relation) {
        long pages = 0;
        for (Index index : relation instanceof Table table ? table.indexes() : List.<Index>of()) {
            pages += storage.btree(index.fileId()).pageCount();
        }
        return pages;
    }
}
