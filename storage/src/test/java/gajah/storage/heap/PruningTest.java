package gajah.storage.heap;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.storage.heap.TestTable.Row;
import gajah.storage.lock.RowLockMode;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.TestEngine;
import gajah.storage.transaction.Transaction;
import gajah.storage.transaction.TransactionStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PruningTest {
    private final TestEngine engine = new TestEngine(256);
    private final Heaps heaps = new Heaps(engine.transactions, 1000);
    private final TestTable table = new TestTable(engine, heaps);
    private final Transaction writer = engine.session();

    @AfterEach
    void close() {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void vacuumKeepsExactlyTheVersionsThatSomeSnapshotSees(long seed) {
        Random random = new Random(seed);
        table.load(engine, 100);
        Transaction reader = engine.begin();
        List<ReadView> views = new ArrayList<>();
        for (int round = 0; round < 60; round++) {
            for (int update = random.nextInt(80); update >= 0; update--) {
                increment(random.nextInt(1 + random.nextInt(100)), random.nextInt(3) == 0);
            }
            views.add(reader.openView());
            if (random.nextInt(6) < views.size()) {
                views.remove(random.nextInt(views.size())).close();
            }
            table.vacuum();
            try (ReadView newest = reader.openView()) {
                Set<Row> seen = new HashSet<>(table.scan(newest));
                views.forEach(view -> seen.addAll(table.scan(view)));
                assertThat(table.slots(HeapPage.VERSION)).isEqualTo(seen.size());
            }
        }
    }

    @Test
    void hotRowsOnFullPagesStopGrowingBesideAnOldSnapshotWithNoVacuum() {
        table.load(engine, 1000);
        ReadView old = engine.begin(Isolation.REPEATABLE_READ).openView();
        Random random = new Random(1);
        int settled = 0;
        for (int update = 0; update < 40_000; update++) {
            increment(random.nextInt(1000), false);
            settled = update == 20_000 ? table.heap.pageCount() : settled;
        }
        assertThat(table.heap.pageCount()).isEqualTo(settled).isLessThan(42);
        assertThat(table.index.check()).isLessThan(2100);
        assertThat(table.scan(old)).hasSize(1000).allMatch(row -> row.value() == 0);
        Map<String, Long> counters = new HashMap<>();
        heaps.addCounters(counters);
        assertThat(counters.get("versions_pruned_between_snapshots")).isGreaterThan(35_000);
    }

    @Test
    void updatesOfIndexedColumnsLeaveNoStubsBehindAnOldSnapshot() {
        table.load(engine, 10);
        ReadView old = engine.begin().openView();
        for (int update = 0; update < 10_000; update++) {
            increment(update % 10, true);
            vacuumIfDue();
        }
        assertThat(table.heap.pageCount()).isLessThan(5);
        assertThat(table.slots(HeapPage.STUB)).isLessThan(100);
        RowBuffer newest = new RowBuffer();
        assertThat(table.heap.lockNewest(old, table.get(old, 3).address(), RowLockMode.UPDATE, false, newest))
                .isEqualTo(WriteResult.DONE);
        assertThat(Row.of(newest)).extracting(Row::key, Row::value).containsExactly(3, 1000L);
    }

    @Test
    void aQueueStopsGrowingBesideAnOldSnapshot() {
        table.load(engine, 100);
        ReadView old = engine.begin(Isolation.REPEATABLE_READ).openView();
        for (int key = 0; key < 10_000; key++) {
            writer.begin(Isolation.READ_COMMITTED);
            ReadView view = writer.openView();
            table.insert(view, key + 100, 1, 88);
            assertThat(table.heap.delete(view, table.get(view, key).address(), null))
                    .isEqualTo(WriteResult.DONE);
            writer.commit(true, null);
            vacuumIfDue();
        }
        assertThat(table.heap.pageCount()).isLessThan(8);
        assertThat(table.index.check()).isLessThan(300);
        assertThat(table.scan(old)).hasSize(100).allMatch(row -> row.value() == 0);
    }

    @Test
    void vacuumComesBackForWhatASnapshotMadeItKeep() {
        table.load(engine, 500);
        table.vacuum();
        assertThat(table.heap.needsVacuum()).isFalse();
        assertThat(table.heap.pages.isClean(0)).isTrue();
        ReadView old = engine.begin().openView();
        for (int key = 0; key < 500; key++) {
            increment(key, false);
        }
        table.vacuum();
        assertThat(table.heap.needsVacuum()).isFalse();
        old.close();
        assertThat(table.heap.needsVacuum()).isTrue();
        table.vacuum();
        assertThat(table.slots(HeapPage.VERSION)).isEqualTo(500);
    }

    @Test
    void statusesAreForgottenOnlyOnceEveryHeapIsRidOfAbortedWrites() {
        TestTable idle = new TestTable(engine, heaps).load(engine, 3);
        table.load(engine, 1);
        writer.begin(Isolation.READ_COMMITTED);
        long aborted = writer.xid();
        idle.insert(writer.openView(), 9, 9, 0);
        idle.add(writer, 0, 5, false);
        writer.abort();
        for (int update = 0; update < 1500; update++) {
            increment(0, false);
            vacuumIfDue();
        }
        assertThat(engine.transactions.status(aborted)).isEqualTo(TransactionStatus.ABORTED);
        assertThat(idle.heap.needsVacuum()).isTrue();
        idle.vacuum();
        increment(0, false);
        engine.transactions.saveState();
        engine.transactions.checkpointCompleted();
        assertThat(engine.transactions.status(aborted)).isEqualTo(TransactionStatus.FORGOTTEN);
        ReadView view = engine.begin().openView();
        assertThat(TestTable.values(idle.scan(view))).isEqualTo(Map.of(0, 0L, 1, 0L, 2, 0L));
        assertThat(table.get(view, 0).value()).isEqualTo(1501);
    }

    @Test
    void anIndexBuildGetsTheLastVersionOfEachChainUnderItsRoot() {
        table.load(engine, 3);
        ReadView old = engine.begin().openView();
        long root = table.get(old, 0).address();
        increment(0, false);
        increment(1, true);
        writer.begin(Isolation.READ_COMMITTED);
        table.insert(writer.openView(), 3, 0, 0);
        table.add(writer, 2, 7, false);
        writer.abort();
        List<String> fed = new ArrayList<>();
        table.heap.feedIndex(engine.begin().openView(), (address, live, bytes, offset, length) -> {
            Row row = Row.at(address, bytes, offset);
            fed.add(row.key() + "=" + row.value() + (live ? "" : " dead") + (address == root ? " first" : ""));
        });
        assertThat(fed).containsExactly("0=1 first", "1=0 dead", "2=0", "1=1");
    }

    @Test
    void aRewriteKeepsWhatOldSnapshotsSee() {
        table.load(engine, 3);
        ReadView old = engine.begin().openView();
        increment(0, false);
        increment(0, true);
        writer.begin(Isolation.READ_COMMITTED);
        table.add(writer, 1, 7, false);
        writer.abort();
        TestTable copy = new TestTable(engine, heaps);
        ReadView view = engine.begin().openView();
        table.heap.feedVersions(view, (life, bytes, at, length) -> copy.heap.insertCopy(view, life, bytes, at, length));
        assertThat(TestTable.values(copy.scan(old))).isEqualTo(Map.of(0, 0L, 1, 0L, 2, 0L));
        assertThat(TestTable.values(copy.scan(view))).isEqualTo(Map.of(0, 2L, 1, 0L, 2, 0L));
        assertThat(copy.slots(HeapPage.VERSION)).isEqualTo(4);
    }

    @Test
    void aTransactionThatUpdatesOneRowInALoopKeepsOnlyWhatItCanStillSee() {
        table.load(engine, 3);
        writer.begin(Isolation.READ_COMMITTED);
        List<ReadView> cursors = new ArrayList<>();
        for (int savepoint = 0; savepoint < 3; savepoint++) {
            writer.beginLevel();
            for (int update = 0; update < 1000; update++) {
                int block = writer.beginLevel();
                table.add(writer, 0, 1, false);
                writer.releaseLevel(block);
                if (update == 499) {
                    cursors.add(writer.openView());
                }
            }
        }
        assertThat(table.heap.pageCount()).isOne();
        assertThat(cursors).extracting(view -> table.get(view, 0).value()).containsExactly(500L, 1500L, 2500L);
        for (int level = 3; level > 0; level--) {
            writer.rollBackLevel(level);
            assertThat(TestTable.values(table.scan(writer.openView()))).containsEntry(0, 1000L * (level - 1));
        }
    }

    private void increment(int key, boolean indexed) {
        writer.begin(Isolation.READ_COMMITTED);
        writer.beginLevel();
        table.add(writer, key, 1, indexed);
        writer.commit(true, null);
    }

    private void vacuumIfDue() {
        if (table.heap.needsVacuum()) {
            table.vacuum();
        }
    }
}
