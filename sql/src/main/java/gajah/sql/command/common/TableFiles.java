package gajah.sql.command.common;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.catalog.store.Statistics;
import gajah.sql.context.Context;
import gajah.sql.table.PredicateLocks;
import gajah.sql.table.TableCopier;
import gajah.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes and drops the files behind tables. A new file goes away if its level is rolled back. */
public final class TableFiles {
    private TableFiles() {}

    /** The table with new, empty files for its rows, its large values and its indexes. */
    public static Table create(Context context, Table table) {
        List<Index> indexes = new ArrayList<>();
        for (Index index : table.indexes()) {
            indexes.add(index.withFile(createIndexFile(context, table)));
        }
        long fileId = createHeap(context, table);
        Statistics statistics = statistics(context);
        context.transaction().onOutcome(false, () -> statistics.forget(fileId));
        return withRoomForLargeValues(context, table.withFiles(fileId, 0).withIndexes(indexes));
    }

    /** Adds the file for large values, if a column may need it and the table has none yet. */
    public static Table withRoomForLargeValues(Context context, Table table) {
        for (Column column : table.columns()) {
            if (table.largeValueFileId() == 0
                    && !column.dropped()
                    && column.type().storedLength() < 0) {
                return table.withFiles(table.fileId(), createHeap(context, table));
            }
        }
        return table;
    }

    public static long createIndexFile(Context context, Table table) {
        return context.instance()
                .storage()
                .createBTree(context.transaction(), table.logged())
                .fileId();
    }

    public static void dropAtCommit(Context context, Table table) {
        Storage storage = context.instance().storage();
        for (long fileId : table.fileIds()) {
            storage.dropAtCommit(context.transaction(), fileId);
        }
        Statistics statistics = statistics(context);
        PredicateLocks.writeTable(context.transaction(), table);
        context.transaction().onOutcome(true, () -> statistics.forget(table.fileId()));
    }

    /** Gives an exclusively locked table new, empty files. */
    public static Table empty(Context context, Table table) {
        dropAtCommit(context, table);
        Table emptied = create(context, table);
        context.sessionCatalog().put(emptied);
        return emptied;
    }

    /** The table with new files that hold the same rows, and no dead ones. The caller keeps all others out. */
    public static Table copy(Context context, Table table) {
        return copy(context, table, null);
    }

    /** The same, with the rows in the order of an index. */
    public static Table copy(Context context, Table table, @Nullable Index order) {
        Table copy = create(context, table);
        TableCopier.copy(context, table, copy, order);
        statistics(context).copy(table.fileId(), copy.fileId());
        return copy;
    }

    /**
     * A copy for another database. It goes page by page, since the keys of an index may need that database's functions.
     */
    public static Table copyPages(Context context, Table table) {
        Storage storage = context.instance().storage();

        List<Index> indexes = new ArrayList<>();
        for (Index index : table.indexes()) {
            indexes.add(index.withFile(storage.copyFile(context.transaction(), index.fileId())));
        }
        long rows = storage.copyFile(context.transaction(), table.fileId());
        long largeValues =
                table.largeValueFileId() == 0 ? 0 : storage.copyFile(context.transaction(), table.largeValueFileId());
        statistics(context).copy(table.fileId(), rows);
        return table.withFiles(rows, largeValues).withIndexes(indexes);
    }

    private static Statistics statistics(Context context) {
        return context.instance().service(CatalogStore.class).statistics();
    }

    private static long createHeap(Context context, Table table) {
        return context.instance()
                .storage()
                .createHeap(context.transaction(), table.logged())
                .fileId();
    }
}
