package gajah.storage.lock;

import static gajah.storage.lock.LockMode.ACCESS_EXCLUSIVE;
import static gajah.storage.lock.LockMode.ACCESS_SHARE;
import static gajah.storage.lock.LockMode.EXCLUSIVE;
import static gajah.storage.lock.LockMode.ROW_EXCLUSIVE;
import static gajah.storage.lock.LockMode.SHARE;
import static gajah.storage.lock.LockSpace.ADVISORY;
import static gajah.storage.lock.LockSpace.RELATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LockManagerTest {
    private final LockManager manager = new LockManager();
    private final LockOwner a = manager.newOwner(1, 5);
    private final LockOwner b = manager.newOwner(2, 5);
    private final LockOwner c = manager.newOwner(3, 5);

    private static CompletableFuture<Void> start(Runnable action) {
        return CompletableFuture.runAsync(action, task -> new Thread(task).start());
    }

    private static CompletableFuture<Void> blocked(LockOwner owner, Runnable action) {
        owner.waiter().setTimeouts(0, 600_000);
        CompletableFuture<Void> result = start(action);
        while (owner.currentWait() == null) {
            assertThat(result).isNotDone();
            new Waiter().sleep(100_000);
        }
        return result;
    }

    private static void assertFails(String code, Runnable action) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        DatabaseException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    @Test
    void modesConflictAsInPostgres() {
        String[] table = {".......X", "......XX", "....XXXX", "...XXXXX", "..XX.XXX", "..XXXXXX", ".XXXXXXX", "XXXXXXXX"
        };
        for (LockMode held : LockMode.values()) {
            for (LockMode wanted : LockMode.values()) {
                a.lock(RELATION, 7, held);
                assertThat(b.tryLock(RELATION, 7, wanted))
                        .isEqualTo(table[held.ordinal()].charAt(wanted.ordinal()) == '.');
                b.releaseTo(0);
                assertThat(a.tryLock(RELATION, 7, wanted)).isTrue();
                a.releaseTo(0);
            }
        }
        assertThat(manager.list()).isEmpty();
    }

    @Test
    void rollingBackALevelKeepsEarlierLocks() {
        a.lock(RELATION, 1, ROW_EXCLUSIVE);
        int mark = a.mark();
        for (int key = 1; key < 500; key++) {
            a.lock(RELATION, key, ROW_EXCLUSIVE);
        }
        assertThat(b.tryLock(RELATION, 300, SHARE)).isFalse();
        a.releaseTo(mark);
        assertThat(b.tryLock(RELATION, 300, SHARE)).isTrue();
        assertThat(b.tryLock(RELATION, 1, SHARE)).isFalse();
        assertThat(manager.newOwner(4, 6).tryLock(RELATION, 1, ACCESS_EXCLUSIVE))
                .isTrue();
    }

    @Test
    void weakRequestsQueueBehindAStrongOneButAHolderGoesAhead() {
        a.lock(RELATION, 1, ACCESS_SHARE);
        var strong = blocked(b, () -> b.lock(RELATION, 1, ACCESS_EXCLUSIVE));
        var weak = blocked(c, () -> c.lock(RELATION, 1, ACCESS_SHARE));
        assertThat(manager.blockingSessions(3)).containsExactly(2);
        a.lock(RELATION, 1, ROW_EXCLUSIVE);
        a.releaseTo(0);
        strong.join();
        assertThat(weak).isNotDone();
        b.releaseTo(0);
        weak.join();
    }

    @Test
    void findsADeadlockAcrossBothKindsOfWait() {
        AtomicBoolean ended = new AtomicBoolean();
        a.lock(RELATION, 1, ROW_EXCLUSIVE);
        var survivor = blocked(a, () -> a.awaitTransaction(b, 99, ended::get));
        b.waiter().setTimeouts(0, 1);
        assertFails("40P01", () -> b.lock(RELATION, 1, SHARE));
        ended.set(true);
        b.wakeWaiters();
        survivor.join();
        assertThat(manager.list()).hasSize(1);
    }

    @Test
    void aCycleThroughAQueueIsResolvedWithoutAVictim() {
        a.lock(RELATION, 1, ACCESS_SHARE);
        c.lock(RELATION, 2, ACCESS_EXCLUSIVE);
        var strong = blocked(b, () -> b.lock(RELATION, 1, ACCESS_EXCLUSIVE));
        var behindC = blocked(a, () -> a.lock(RELATION, 2, ACCESS_SHARE));
        c.waiter().setTimeouts(0, 1);
        c.lock(RELATION, 1, ACCESS_SHARE);
        c.releaseTo(0);
        behindC.join();
        a.releaseTo(0);
        strong.join();
    }

    @Test
    void aTimeoutLeavesTheQueueAndKeepsTheThreadsInterruptFlag() {
        a.lock(RELATION, 1, ACCESS_SHARE);
        b.waiter().setTimeouts(5, 1);
        Thread.currentThread().interrupt();
        assertFails("55P03", () -> b.lock(RELATION, 1, ACCESS_EXCLUSIVE));
        assertFails("55P03", () -> b.awaitTransaction(a, 1, () -> false));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(c.tryLock(RELATION, 1, ACCESS_SHARE)).isTrue();
    }

    @Test
    void backgroundWorkIsCancelledByWhoeverItBlocks() {
        a.waiter().yieldToOthers();
        a.lock(RELATION, 1, LockMode.SHARE_UPDATE_EXCLUSIVE);
        var drop = blocked(b, () -> b.lock(RELATION, 1, ACCESS_EXCLUSIVE));
        assertFails("57014", () -> a.waiter().sleep(Waiter.FOREVER));
        a.releaseTo(0);
        drop.join();
    }

    @Test
    void sessionLocksAreCountedAndOutliveTransactions() {
        a.lockForSession(ADVISORY, -1, EXCLUSIVE, true);
        a.lockForSession(ADVISORY, -1, EXCLUSIVE, true);
        a.lock(ADVISORY, -1, EXCLUSIVE);
        a.releaseTo(0);
        assertThat(a.unlockForSession(ADVISORY, -1, EXCLUSIVE)).isTrue();
        assertThat(b.tryLock(ADVISORY, -1, SHARE)).isFalse();
        assertThat(a.unlockForSession(ADVISORY, -1, EXCLUSIVE)).isTrue();
        assertThat(a.unlockForSession(ADVISORY, -1, EXCLUSIVE)).isFalse();
        assertThat(b.tryLock(ADVISORY, -1, SHARE)).isTrue();
    }

    @Test
    void randomSessionsNeverHoldConflictingModesAndAllFinish() {
        AtomicIntegerArray holders = new AtomicIntegerArray(3 * 8);
        List<CompletableFuture<Void>> sessions = new ArrayList<>();
        for (int seed = 0; seed < 4; seed++) {
            Random random = new Random(seed);
            LockOwner owner = manager.newOwner(10 + seed, 5);
            owner.waiter().setTimeouts(0, 1);
            sessions.add(start(() -> {
                for (int round = 0; round < 1000; round++) {
                    int key = random.nextInt(3);
                    LockMode mode = LockMode.values()[random.nextInt(random.nextInt(3) == 0 ? 8 : 3)];
                    try {
                        owner.lock(RELATION, random.nextInt(3), LockMode.values()[random.nextInt(5)]);
                        owner.lock(RELATION, key, mode);
                        holders.incrementAndGet(key * 8 + mode.ordinal());
                        for (LockMode other : LockMode.values()) {
                            if (mode.conflictsWith(other)) {
                                assertThat(holders.get(key * 8 + other.ordinal()))
                                        .isEqualTo(other == mode ? 1 : 0);
                            }
                        }
                        holders.decrementAndGet(key * 8 + mode.ordinal());
                    } catch (DatabaseException e) {
                        assertThat(e.code()).isEqualTo("40P01");
                    } finally {
                        owner.releaseTo(0);
                    }
                }
            }));
        }
        sessions.forEach(CompletableFuture::join);
        assertThat(manager.list()).isEmpty();
    }
}
