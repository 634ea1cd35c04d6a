package gajah.sql.command;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.command.maintenance.AutomaticAnalysis;
import gajah.sql.type.Types;
import gajah.storage.Storage;
import gajah.storage.file.MemoryFileSystem;
import gajah.storage.heap.RowBatch;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AutomaticAnalysisTest {
    private final CatalogStore catalogs = new CatalogStore();
    private final Storage storage =
            Storage.open(new MemoryFileSystem(), new Storage.Options(1 << 22, 1 << 26, 600_000, false), catalogs);
    private final Transaction transaction = storage.newTransaction(1, Database.POSTGRES_OID);
    private long seconds;
    private final AutomaticAnalysis analysis =
            new AutomaticAnalysis(storage, catalogs.statistics(), 100, () -> TimeUnit.SECONDS.toNanos(seconds));
    private final Table table = newTable();

    private Table newTable() {
        transaction.begin(Isolation.READ_COMMITTED);
        return Table.empty(20_000, Schema.PUBLIC_OID, "t", true)
                .withColumn(0, Column.of("id", Types.INT4, -1))
                .withFiles(storage.createHeap(transaction, true).fileId(), 0);
    }

    @AfterEach
    void close() {
        transaction.close();
        storage.close();
    }

    private void insert(int count) {
        RowBatch rows = new RowBatch();
        for (int row = 0; row < count; row++) {
            rows.payloads().putShort(1).putInt(row % 7);
            rows.endRow();
        }
        try (ReadView view = transaction.openView()) {
            storage.heap(table.fileId()).insert(view, rows, true);
        }
    }

    private boolean isDueAfter(long delaySeconds) {
        seconds += delaySeconds;
        return analysis.isDue(table.fileId(), false);
    }

    @Test
    void aTableIsAnalyzedOnceItStopsGrowing() {
        insert(10);
        assertThat(isDueAfter(0) || isDueAfter(100)).isFalse();
        for (int round = 0; round < 5; round++) {
            insert(500);
            assertThat(isDueAfter(2)).isFalse();
        }
        assertThat(isDueAfter(2)).isTrue();
        analysis.run(table, transaction);
        assertThat(catalogs.statistics().column(table, 0).commonValues().size()).isEqualTo(7);
        insert(100);
        assertThat(isDueAfter(0) || isDueAfter(100)).isFalse();
    }

    @Test
    void aTableThatKeepsGrowingIsAnalyzedWithinAMinute() {
        insert(500);
        assertThat(isDueAfter(0)).isFalse();
        insert(500);
        assertThat(isDueAfter(60)).isTrue();
    }
}
