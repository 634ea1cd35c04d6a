package gajah.jdbc.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.jdbc.Gajah;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Looks for the anomalies that each level forbids. {@code -Dcommits=1000000} makes it longer, {@code -Dseed} other. */
class HistoryTest {
    private static final int COMMITS = Integer.getInteger("commits", 3000);
    private static final long SEED = Long.getLong("seed", 1);
    private static final int COMMITS_PER_HISTORY = 20_000;
    private static final int CLIENTS = 8;

    @ParameterizedTest
    @CsvSource({
        "read committed, WITHOUT_MISSED_WRITES, WITHOUT_TWO_MISSED_WRITES_IN_A_ROW",
        "repeatable read, WITHOUT_TWO_MISSED_WRITES_IN_A_ROW, ALL",
        "serializable, ALL,"
    })
    void aLevelHasOnlyTheAnomaliesThatItAllows(
            String level, Dependencies.Cycles forbidden, Dependencies.@Nullable Cycles allowed) throws Exception {
        Map<String, String> settings = Map.of(
                "shared_buffers", "128kB", "max_prepared_transactions", "8", "max_pred_locks_per_transaction", "10");
        try (Gajah database = Gajah.inMemory(settings);
                Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            boolean foundAllowed = allowed == null;
            // What is allowed depends on the threads' luck, so it gets a few more histories to show up in.
            for (int done = 0; done < COMMITS || (!foundAllowed && done < COMMITS + 5 * COMMITS_PER_HISTORY); ) {
                statement.execute(ListClient.TABLE);
                List<Committed> history = run(database, level, Math.min(COMMITS, COMMITS_PER_HISTORY), SEED + done);
                Dependencies dependencies = new Dependencies(
                        history, ListClient.lists(statement.executeQuery("select key, items from lists")));
                assertThat(dependencies.find(forbidden))
                        .as("seed %d", SEED + done)
                        .isEmpty();
                foundAllowed = foundAllowed || !dependencies.find(allowed).isEmpty();
                done += history.size();
            }
            assertThat(foundAllowed)
                    .as("the checker finds what the next level forbids")
                    .isTrue();
            assertThat(counter(statement, "versions_pruned")).isPositive();
            assertThat(counter(statement, "pool_heap_reads")).isPositive();
            if (COMMITS > COMMITS_PER_HISTORY && !level.equals("read committed")) {
                assertThat(counter(statement, "versions_pruned_between_snapshots"))
                        .isPositive();
            }
        }
    }

    @Test
    void theCheckerTellsAnomaliesApart() {
        Map<Integer, List<Integer>> both = Map.of(1, List.of(10), 2, List.of(20));
        Dependencies writeSkew = new Dependencies(List.of(one(0, 1, 10, 2), one(1, 2, 20, 1)), both);
        assertThat(writeSkew.find(Dependencies.Cycles.ALL)).hasSize(2);
        assertThat(writeSkew.find(Dependencies.Cycles.WITHOUT_TWO_MISSED_WRITES_IN_A_ROW))
                .isEmpty();

        Dependencies lostUpdate =
                new Dependencies(List.of(one(0, 1, 10, 1), one(1, 1, 20, 1)), Map.of(1, List.of(10, 20)));
        assertThat(lostUpdate.find(Dependencies.Cycles.WITHOUT_TWO_MISSED_WRITES_IN_A_ROW))
                .hasSize(2);
        assertThat(lostUpdate.find(Dependencies.Cycles.WITHOUT_MISSED_WRITES)).isEmpty();

        Dependencies circular = new Dependencies(List.of(one(0, 1, 10, 2, 20), one(1, 2, 20, 1, 10)), both);
        assertThat(circular.find(Dependencies.Cycles.WITHOUT_MISSED_WRITES)).hasSize(2);

        assertThatThrownBy(() -> new Dependencies(List.of(one(0, 1, 10, 2, 99)), Map.of(1, List.of(10))))
                .hasMessageContaining("never committed");
    }

    /** A transaction that reads one list and then appends to one. */
    private static Committed one(int client, int key, int value, int readKey, Integer... seen) {
        return new Committed(
                client,
                List.of(new Committed.Append(key, value)),
                List.of(new Committed.Read(readKey, List.of(seen), List.of())));
    }

    private static List<Committed> run(Gajah database, String level, int commits, long seed) throws Exception {
        AtomicInteger started = new AtomicInteger();
        AtomicInteger values = new AtomicInteger();
        AtomicInteger left = new AtomicInteger(commits);
        List<Callable<List<Committed>>> clients = new ArrayList<>();
        for (int n = 0; n < CLIENTS; n++) {
            int number = n;
            clients.add(() -> {
                try (Connection connection = database.connect()) {
                    ListClient client =
                            new ListClient(connection, number, level, seed * CLIENTS + number, started, values);
                    List<Committed> own = new ArrayList<>();
                    while (left.get() > 0) {
                        if (client.runOne() instanceof Committed committed) {
                            own.add(committed);
                            left.decrementAndGet();
                        }
                    }
                    return own;
                }
            });
        }
        List<Committed> history = new ArrayList<>();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<List<Committed>> client : threads.invokeAll(clients)) {
                history.addAll(client.get());
            }
        }
        return history;
    }

    private static long counter(Statement statement, String name) throws Exception {
        try (ResultSet row =
                statement.executeQuery("select value from gajah_stat_storage where name = '" + name + "'")) {
            row.next();
            return row.getLong(1);
        }
    }
}
