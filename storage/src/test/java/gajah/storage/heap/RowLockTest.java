package gajah.storage.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.storage.error.DatabaseException;
import gajah.storage.heap.Heap.Liveness;
import gajah.storage.heap.TestTable.Row;
import gajah.storage.lock.RowLockMode;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.TestEngine;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RowLockTest {
    private final TestEngine engine = new TestEngine(256);
    private final TestTable table = new TestTable(engine).load(engine, 200);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Transaction first = engine.begin();
    private final Transaction second = engine.begin();

    @AfterEach
    void close() {
        threads.shutdownNow();
        engine.close();
    }

    @Test
    void strengthsConflictAsInPostgreSql() {
        StringBuilder matrix = new StringBuilder();
        int key = 0;
        for (RowLockMode held : RowLockMode.values()) {
            for (RowLockMode wanted : RowLockMode.values()) {
                assertThat(tryLock(first, key, held)).isEqualTo(WriteResult.DONE);
                matrix.append(tryLock(second, key++, wanted) == WriteResult.DONE ? '.' : 'X');
            }
            matrix.append(' ');
        }
        assertThat(matrix).hasToString("...X ..XX .XXX XXXX ");
    }

    @Test
    void twoLevelsAreTwoHolders() {
        tryLock(first, 0, RowLockMode.KEY_SHARE);
        int level = first.beginLevel();
        tryLock(first, 0, RowLockMode.UPDATE);
        assertThat(tryLock(second, 0, RowLockMode.KEY_SHARE)).isEqualTo(WriteResult.WOULD_BLOCK);
        first.rollBackLevel(level);
        assertThat(tryLock(second, 0, RowLockMode.NO_KEY_UPDATE)).isEqualTo(WriteResult.DONE);
        assertThat(tryLock(second, 0, RowLockMode.UPDATE)).isEqualTo(WriteResult.WOULD_BLOCK);
    }

    @Test
    void aKeyShareLockCoversUpdatesThatCameBeforeAndAfterIt() {
        tryLock(first, 0, RowLockMode.KEY_SHARE);
        table.add(second, 0, 1, false);
        table.add(second, 1, 1, true);
        table.add(second, 1, 1, false);
        assertThat(tryLock(first, 1, RowLockMode.KEY_SHARE)).isEqualTo(WriteResult.DONE);
        second.commit(true, null);
        table.vacuum();
        Transaction third = engine.begin();
        assertThat(tryLock(third, 0, RowLockMode.UPDATE)).isEqualTo(WriteResult.WOULD_BLOCK);
        assertThat(tryLock(third, 1, RowLockMode.UPDATE)).isEqualTo(WriteResult.WOULD_BLOCK);
    }

    @Test
    void aKeyChangeIsRememberedAfterItsVersionIsPruned() {
        ReadView old = first.openView();
        table.add(second, 0, 1, false);
        table.add(second, 1, 1, true);
        ReadView view = second.openView();
        table.update(view, table.get(view, 0), 2, 0, true, true);
        table.add(second, 0, 1, true);
        table.add(second, 1, 1, true);
        second.commit(true, null);
        table.vacuum();
        assertThat(table.heap.lock(old, table.get(old, 0).address(), RowLockMode.KEY_SHARE, false))
                .isEqualTo(WriteResult.UPDATED);
        assertThat(table.heap.lock(old, table.get(old, 1).address(), RowLockMode.KEY_SHARE, false))
                .isEqualTo(WriteResult.DONE);
    }

    @Test
    void locksTakeMemoryByThePageAndGiveItBack() {
        for (int key = 0; key < 200; key++) {
            tryLock(first, key, RowLockMode.UPDATE);
        }
        assertThat(table.heap.rowLocks.lockedPages()).isEqualTo(table.heap.pageCount());
        first.commit(true, null);
        table.heap.needsVacuum();
        assertThat(table.heap.rowLocks.lockedPages()).isZero();
    }

    @Test
    void waitersGetAHotRowInTheOrderThatTheyCame() throws Exception {
        table.add(first, 0, 1, false);
        List<Future<Long>> values = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            Transaction waiter = engine.begin();
            values.add(threads.submit(() -> {
                table.add(waiter, 0, 1, false);
                long value = table.get(waiter.openView(), 0).value();
                waiter.commit(true, null);
                return value;
            }));
            awaitBlocked(waiter);
        }
        first.commit(true, null);
        for (int i = 0; i < values.size(); i++) {
            assertThat(values.get(i).get()).isEqualTo(i + 2);
        }
    }

    @Test
    void rollingBackALevelWakesWhoeverWaitsForItsRow() throws Exception {
        int level = first.beginLevel();
        long address = table.insert(first.openView(), 500, 0, 0);
        ReadView view = second.openView();
        assertThat(table.heap.liveness(first.openView(), address)).isEqualTo(Liveness.LIVE);
        assertThat(table.heap.liveness(view, address)).isEqualTo(Liveness.IN_DOUBT);
        Future<?> waiting = threads.submit(() -> table.heap.awaitOutcome(view, address));
        awaitBlocked(second);
        first.rollBackLevel(level);
        waiting.get();
        assertThat(table.heap.liveness(view, address)).isEqualTo(Liveness.GONE);
    }

    @Test
    void crossedUpdatesEndInADeadlockError() throws Exception {
        second.waiter().setTimeouts(0, 1);
        first.waiter().setTimeouts(0, 60_000);
        table.add(first, 0, 1, false);
        table.add(second, 1, 1, false);
        Future<?> survivor = threads.submit(() -> table.add(first, 1, 1, false));
        awaitBlocked(first);
        assertThatThrownBy(() -> table.add(second, 0, 1, false))
                .isInstanceOfSatisfying(
                        DatabaseException.class, e -> assertThat(e.code()).isEqualTo("40P01"));
        second.abort();
        survivor.get();
        assertThat(table.get(first.openView(), 1).value()).isOne();
    }

    @Test
    void aStatementLearnsWhichOfItsCommandsChangedARow() {
        ReadView view = first.openView();
        Row own = table.get(view, 0);
        Row nested = table.get(view, 1);
        table.update(view, own, 1);
        table.add(first, 1, 1, false);
        assertThat(table.scan(view)).hasSize(200).allMatch(row -> row.value() == 0);
        assertThat(table.update(view, own, 2)).isEqualTo(WriteResult.CHANGED_BY_SAME_COMMAND);
        assertThat(table.update(view, nested, 2)).isEqualTo(WriteResult.CHANGED_BY_LATER_COMMAND);
        assertThatThrownBy(() -> table.insert(view, 500, 0, Heap.MAX_PAYLOAD_BYTES))
                .hasMessageContaining("row is too big");
    }

    private WriteResult tryLock(Transaction transaction, int key, RowLockMode mode) {
        try (ReadView view = transaction.openView()) {
            return table.heap.lock(view, table.get(view, key).address(), mode, false);
        }
    }

    private void awaitBlocked(Transaction transaction) throws InterruptedException {
        while (engine.locks.blockingSessions(transaction.locks().sessionId()).isEmpty()) {
            Thread.sleep(1);
        }
    }
}
