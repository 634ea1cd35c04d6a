package gajah.sql.largeobject;

import gajah.sql.catalog.Cluster;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.context.Context;
import gajah.sql.table.RowReader;
import gajah.sql.type.Values;
import gajah.storage.Storage;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapScan;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import org.jspecify.annotations.Nullable;

/** The large objects of another database, which no statement of this session could name. */
public final class ForeignLargeObjects {
    private static final int[] COLUMNS = {0, 1, 2};

    private ForeignLargeObjects() {}

    /** How many of them the role owns, or is named in a grant of. */
    public static int countInvolving(Context context, int databaseOid, int roleOid) {
        Table listed = table(context, databaseOid);
        if (listed == null) {
            return 0;
        }
        Storage storage = context.instance().storage();
        // Locks belong to a database, so a stand-in takes this one.
        try (Transaction standIn = storage.newTransaction(context.sessionId(), databaseOid)) {
            standIn.begin(Isolation.READ_COMMITTED);
            standIn.lock(LockSpace.RELATION, listed.oid(), LockMode.ACCESS_SHARE);
            Table table = table(context, databaseOid);
            if (table == null) {
                return 0;
            }
            try (ReadView view = standIn.openLatestView()) {
                Heap heap = storage.heap(table.fileId());
                return count(RowReader.of(storage, table, COLUMNS), heap.scan(view, 0, heap.pageCount()), roleOid);
            }
        }
    }

    private static @Nullable Table table(Context context, int databaseOid) {
        Cluster cluster = context.instance().service(CatalogStore.class).committed();
        return cluster.shared().object(databaseOid) == null
                ? null
                : LargeObjectTables.objects(cluster.catalog(databaseOid));
    }

    private static int count(RowReader reader, HeapScan scan, int roleOid) {
        Values object = new Values(COLUMNS.length);
        int count = 0;
        for (int rows = reader.nextBatch(scan, false); rows > 0; rows = reader.nextBatch(scan, false)) {
            for (int row = 0; row < rows; row++) {
                for (int column : COLUMNS) {
                    reader.load(column, row, object, column);
                }
                if (LargeObjects.involves(LargeObjects.securable(object, COLUMNS), roleOid)) {
                    count++;
                }
            }
        }
        return count;
    }
}
