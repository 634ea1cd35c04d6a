package gajah.storage.heap;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.storage.heap.TestTable.Row;
import gajah.storage.lock.RowLockMode;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.TestEngine;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Interleaves sessions, savepoints, old views and vacuum on a tiny pool, and compares every view with maps. */
class HeapModelTest {
    private static final long DELETED = -1;

    /** What a level wrote and locked, and the number of the first view that it may open. */
    private record Level(Map<Integer, Long> writes, Set<Integer> locks, long firstView) {
        Level(long firstView) {
            this(new HashMap<>(), new HashSet<>(), firstView);
        }
    }

    private record View(ReadView view, long serial, Map<Integer, Long> rows) {}

    private static final class Session {
        final Transaction transaction;
        final List<Level> levels = new ArrayList<>();
        final List<View> views = new ArrayList<>();
        Map<Integer, Long> snapshot = Map.of();

        Session(Transaction transaction) {
            this.transaction = transaction;
        }

        Map<Integer, Long> writes() {
            Map<Integer, Long> all = new HashMap<>();
            levels.forEach(level -> all.putAll(level.writes()));
            return all;
        }

        boolean holds(int key) {
            return levels.stream().anyMatch(level -> level.locks().contains(key));
        }
    }

    private final TestEngine engine = new TestEngine(16);
    private final TestTable table = new TestTable(engine);
    private final List<Session> sessions = new ArrayList<>();
    private final Map<Integer, Long> committed = new HashMap<>();
    private final Random random = new Random(0);

    /** Every key, value and view gets a number of its own. */
    private int counter;

    @AfterEach
    void close() {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void everyViewSeesWhatTheModelSees(long seed) {
        random.setSeed(seed);
        for (int i = 0; i < 6; i++) {
            sessions.add(new Session(engine.session()));
        }
        for (int step = 0; step < 12_000; step++) {
            // The first sessions seldom move, so their views grow old.
            int number = random.ints(3, 0, sessions.size()).max().orElseThrow();
            step(sessions.get(number));
        }
        sessions.forEach(session -> session.transaction.close());
        table.vacuum();
        assertThat(TestTable.values(table.scan(engine.begin().openView()))).isEqualTo(committed);
        assertThat(table.slots(HeapPage.VERSION)).isEqualTo(committed.size());
        assertThat(table.slots(HeapPage.DEAD) + table.slots(HeapPage.STUB)).isZero();
        assertThat(table.index.check()).isEqualTo(committed.size());
        assertThat(table.heap.estimatedRows()).isEqualTo(committed.size());
    }

    private void step(Session session) {
        Transaction transaction = session.transaction;
        if (!transaction.isActive()) {
            transaction.begin(random.nextInt(4) == 0 ? Isolation.REPEATABLE_READ : Isolation.READ_COMMITTED);
            session.levels.add(new Level(counter));
            session.snapshot = Map.copyOf(committed);
        }
        int choice = session.views.isEmpty() ? 0 : random.nextInt(100);
        int level = 1 + random.nextInt(Math.max(1, transaction.level()));
        if (choice < 18) {
            openView(session);
        } else if (choice < 24) {
            session.views.remove(random.nextInt(session.views.size())).view().close();
        } else if (choice < 32) {
            check(session.views.get(random.nextInt(session.views.size())));
        } else if (choice < 37) {
            insert(session);
        } else if (choice < 74) {
            change(session, session.views.getLast());
        } else if (choice < 80) {
            transaction.beginLevel();
            session.levels.add(new Level(counter));
        } else if (choice < 83 && transaction.level() > 0) {
            transaction.releaseLevel(level);
            while (session.levels.size() > level) {
                Level released = session.levels.remove(level);
                session.levels.get(level - 1).writes().putAll(released.writes());
                session.levels.get(level - 1).locks().addAll(released.locks());
            }
        } else if (choice < 86 && transaction.level() > 0) {
            transaction.rollBackLevel(level);
            long firstView = session.levels.get(level).firstView();
            session.levels.subList(level, session.levels.size()).clear();
            session.levels.add(new Level(firstView));
            session.views.removeIf(view -> view.serial() >= firstView);
        } else if (choice < 98) {
            end(session, choice < 96);
        } else if (random.nextBoolean()) {
            table.heap.vacuum(List.of(table.index), new Waiter(), 1 + random.nextInt(40));
        }
    }

    private void openView(Session session) {
        boolean latest = session.transaction.isolation() == Isolation.READ_COMMITTED;
        Map<Integer, Long> rows = new HashMap<>(latest ? committed : session.snapshot);
        apply(session.writes(), rows);
        session.views.add(new View(session.transaction.openView(), counter++, rows));
    }

    private void check(View view) {
        assertThat(TestTable.values(table.scan(view.view()))).isEqualTo(view.rows());
        assertThat(TestTable.values(table.lookUp(view.view(), 0, counter))).isEqualTo(view.rows());
    }

    private void insert(Session session) {
        if (committed.size() < 60) {
            int key = counter++;
            table.insert(session.views.getLast().view(), key, key, padding());
            session.levels.getLast().writes().put(key, (long) key);
        }
    }

    private void change(Session session, View view) {
        if (view.rows().isEmpty()) {
            return;
        }
        int key = List.copyOf(view.rows().keySet())
                .get(random.nextInt(1 + random.nextInt(view.rows().size())));
        Row row = table.get(view.view(), key);
        assertThat(row.value()).isEqualTo(view.rows().get(key));
        Long own = session.writes().get(key);
        long current = own != null ? own : committed.getOrDefault(key, DELETED);
        boolean isTaken = sessions.stream().anyMatch(other -> other != session && other.holds(key));
        if (current != row.value() || isTaken) {
            RowBuffer newest = new RowBuffer();
            WriteResult result = table.heap.lockNewest(view.view(), row.address(), RowLockMode.UPDATE, false, newest);
            if (own != null) {
                // Past another's update, the transaction's own delete counts as any other.
                if (own != DELETED || result != WriteResult.DELETED) {
                    assertThat(result).isIn(WriteResult.CHANGED_BY_SAME_COMMAND, WriteResult.CHANGED_BY_LATER_COMMAND);
                }
                return;
            }
            if (isTaken || current == DELETED) {
                assertThat(result).isEqualTo(isTaken ? WriteResult.WOULD_BLOCK : WriteResult.DELETED);
                return;
            }
            assertThat(result).isEqualTo(WriteResult.DONE);
            assertThat(table.update(view.view(), row, 0)).isEqualTo(WriteResult.UPDATED);
            session.levels.getLast().locks().add(key);
            row = Row.of(newest);
            assertThat(row.value()).isEqualTo(current);
            if (session.transaction.isolation() == Isolation.REPEATABLE_READ) {
                return;
            }
        }
        long value = random.nextInt(15) == 0 ? DELETED : counter++;
        WriteResult result = value == DELETED
                ? table.heap.delete(view.view(), row.address(), null)
                : table.update(view.view(), row, value, padding(), random.nextInt(4) == 0, false);
        assertThat(result).isEqualTo(WriteResult.DONE);
        session.levels.getLast().writes().put(key, value);
        session.levels.getLast().locks().add(key);
    }

    private void end(Session session, boolean commit) {
        if (commit) {
            session.transaction.commit(random.nextBoolean(), null);
            apply(session.writes(), committed);
        } else {
            session.transaction.abort();
        }
        session.levels.clear();
        session.views.clear();
    }

    private int padding() {
        return random.nextInt(random.nextInt(20) == 0 ? Heap.MAX_PAYLOAD_BYTES - 11 : 1200);
    }

    private static void apply(Map<Integer, Long> writes, Map<Integer, Long> rows) {
        rows.putAll(writes);
        rows.values().removeIf(value -> value == DELETED);
    }
}
