package gajah.sql.system;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.View;
import gajah.sql.command.Names;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.setting.Setting;
import gajah.storage.Storage;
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

    /** Holds the lock only while it looks, so that watching a table's size blocks nobody for long. */
    private static @Nullable Long size(Context context, int oid, ToLongFunction<Relation> pages) {
        LockOwner locks = context.transaction().locks();
        int mark = locks.mark();
        new Names(context).lock(oid, LockMode.ACCESS_SHARE);
        Relation relation = context.catalog().relation(oid);
        Long bytes = relation == null
                ? null
                : pages.applyAsLong(relation) * context.settings().integer(Setting.BLOCK_SIZE);
        locks.releaseTo(mark);
        return bytes;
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
