package gajah.storage.heap;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.storage.heap.TestTable.Row;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.TestEngine;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLongArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Threads move money under savepoints, beside readers and vacuum, on a pool smaller than the table. */
@Timeout(120)
class BankTest {
    private static final int ACCOUNTS = 2000;

    private final TestEngine engine = new TestEngine(40);
    private final TestTable table = new TestTable(engine, new Heaps(engine.transactions, 2000)).load(engine, ACCOUNTS);
    private final AtomicLongArray balances = new AtomicLongArray(ACCOUNTS);
    private volatile boolean finished;

    @Test
    void everySnapshotBalancesAndNoTransferIsLost() throws Exception {
        try (engine;
                ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Future<?>> writers = new ArrayList<>();
            for (int seed = 0; seed < 5; seed++) {
                Random random = new Random(seed);
                writers.add(threads.submit(() -> transfer(random)));
            }
            List<Future<?>> others =
                    List.of(threads.submit(this::audit), threads.submit(this::audit), threads.submit(this::clean));
            try {
                for (Future<?> writer : writers) {
                    writer.get();
                }
            } finally {
                finished = true;
            }
            for (Future<?> other : others) {
                other.get();
            }
            assertThat(table.scan(engine.begin().openView()))
                    .hasSize(ACCOUNTS)
                    .allMatch(row -> row.value() == balances.get(row.key()));
        }
    }

    private void transfer(Random random) {
        try (Transaction transaction = engine.session()) {
            for (int round = 0; round < 2000; round++) {
                int from = random.nextInt(3);
                int to = 3 + random.nextInt(random.nextBoolean() ? 5 : ACCOUNTS - 3);
                transaction.begin(Isolation.READ_COMMITTED);
                int level = transaction.beginLevel();
                if (random.nextInt(4) == 0) {
                    table.add(transaction, from, 1000, random.nextBoolean());
                    transaction.rollBackLevel(level);
                }
                table.add(transaction, from, -1, random.nextInt(3) == 0);
                transaction.beginLevel();
                table.add(transaction, to, 1, random.nextInt(3) == 0);
                if (random.nextInt(8) == 0) {
                    transaction.abort();
                } else {
                    transaction.commit(random.nextBoolean(), null);
                    balances.decrementAndGet(from);
                    balances.incrementAndGet(to);
                }
            }
        }
    }

    private void audit() {
        try (Transaction transaction = engine.session()) {
            while (!finished) {
                transaction.begin(Isolation.REPEATABLE_READ);
                List<Row> rows = table.scan(transaction.openView());
                assertThat(rows).hasSize(ACCOUNTS);
                assertThat(rows.stream().mapToLong(Row::value).sum()).isZero();
                assertThat(Set.copyOf(table.lookUp(transaction.openView(), 0, ACCOUNTS)))
                        .isEqualTo(Set.copyOf(rows));
                transaction.commit(true, null);
                transaction.waiter().sleep(1_000_000);
            }
        }
    }

    private void clean() {
        try (Transaction transaction = engine.session()) {
            while (!finished) {
                table.vacuum();
                engine.transactions.saveState();
                transaction.waiter().sleep(1_000_000);
            }
        }
    }
}
