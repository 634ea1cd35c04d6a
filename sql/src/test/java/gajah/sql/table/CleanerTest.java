package gajah.sql.table;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.command.maintenance.AutomaticAnalysis;
import gajah.sql.type.Types;
import gajah.storage.Storage;
import gajah.storage.btree.BTree;
import gajah.storage.file.MemoryFileSystem;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowBatch;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class CleanerTest {
    private static final int ROWS = 1000;

    private final CatalogStore catalogs = new CatalogStore();
    private final Storage storage =
            Storage.open(new MemoryFileSystem(), new Storage.Options(1 << 22, 1 << 26, 600_000, false), catalogs);
    private final Transaction transaction = storage.newTransaction(1, Database.POSTGRES_OID);
    private final Cleaner cleaner =
            new Cleaner(storage, catalogs, new AutomaticAnalysis(storage, catalogs.statistics(), 100, () -> 0));

    @AfterEach
    void close() {
        cleaner.close();
        transaction.close();
        storage.close();
    }

    /** Commits a table whose rows are all deleted, and returns its index. */
    private BTree tableOfDeadRows(int oid) {
        transaction.begin(Isolation.READ_COMMITTED);
        Heap heap = storage.createHeap(transaction, true);
        BTree tree = storage.createBTree(transaction, true);
        List<Index.Key> keys = List.of(new Index.Key(0, false, false));
        SessionCatalog catalog = new SessionCatalog(catalogs, Database.POSTGRES_OID, transaction);
        catalog.put(Table.empty(oid, Schema.PUBLIC_OID, "t" + oid, true)
                .withColumn(0, Column.of("id", Types.INT4, -1))
                .withFiles(heap.fileId(), 0)
                .withIndex(new Index(oid + 1, "i" + oid, tree.fileId(), keys, false, Index.Purpose.INDEX)));
        RowBatch rows = new RowBatch();
        for (int row = 0; row < ROWS; row++) {
            rows.payloads().putShort(1).putInt(0);
            rows.endRow();
        }
        heap.insert(transaction.openView(), rows, true);
        ReadView view = transaction.openView();
        for (int row = 0; row < ROWS; row++) {
            tree.insert(new byte[1], 0, 1, rows.address(row));
            heap.delete(view, rows.address(row), null);
        }
        transaction.commit(true, catalog.attachment());
        return tree;
    }

    private static void awaitEmpty(BTree tree) {
        while (tree.check() > 0) {
            new Waiter().sleep(TimeUnit.MILLISECONDS.toNanos(5));
        }
    }

    @Test
    void passesOverALockedTableAndReturnsToItWithNoFurtherWrite() {
        BTree locked = tableOfDeadRows(20_000);
        BTree free = tableOfDeadRows(20_010);
        transaction.begin(Isolation.READ_COMMITTED);
        transaction.lock(LockSpace.RELATION, 20_000, LockMode.SHARE);
        cleaner.noteWrite();
        awaitEmpty(free);
        assertThat(locked.check()).isEqualTo(ROWS);
        transaction.abort();
        awaitEmpty(locked);
    }
}
