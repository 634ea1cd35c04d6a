package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.jdbc.Gajah;
import gajah.server.Engines;
import gajah.sql.session.Engine;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An application may interrupt its threads at any moment. A file channel would close for everyone. */
class InterruptTest {
    private static final int WRITERS = 3;
    private static final int COMMITS = 120;

    @Test
    @Timeout(120)
    void noStatementFailsAndNoCommitIsLost(@TempDir Path directory) throws Exception {
        Map<String, String> tiny = Map.of("shared_buffers", "256kB", "max_wal_size", "2MB", "work_mem", "64kB");
        Thread.currentThread().interrupt();
        try (Gajah database = Gajah.open(directory, tiny)) {
            assertThat(Thread.interrupted())
                    .as("the caller keeps its interrupt")
                    .isTrue();
            try (Connection connection = database.connect()) {
                connection
                        .createStatement()
                        .execute(
                                "create table t (id serial primary key, pad text); create table turns as select 0 as n");
            }
            List<FutureTask<Boolean>> writers = new ArrayList<>();
            List<Thread> threads = new ArrayList<>();
            for (int i = 0; i < WRITERS; i++) {
                writers.add(new FutureTask<>(() -> write(database)));
                threads.add(Thread.ofPlatform().start(writers.getLast()));
            }
            while (!writers.stream().allMatch(Future::isDone)) {
                threads.forEach(Thread::interrupt);
                LockSupport.parkNanos(200_000);
            }
            for (Future<Boolean> writer : writers) {
                writer.get();
            }
            Thread.currentThread().interrupt();
        }
        assertThat(Thread.interrupted()).isTrue();
        try (Engine engine = Engines.open(directory, tiny);
                Client client = new Client(engine)) {
            assertThat(client.value("select count(*), max(n) from t, turns"))
                    .isEqualTo(WRITERS * COMMITS * 5 + "|" + WRITERS * COMMITS);
            assertThat(client.problems()).isEmpty();
        }
    }

    private static boolean write(Gajah database) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            for (int commit = 0; commit < COMMITS; commit++) {
                statement.execute(
                        "insert into t (pad) select repeat(md5(i::text), 15) from generate_series(1, 5) i; update turns set n = n + 1");
                if (commit % 20 == 0) {
                    statement.execute("select count(*) from (select * from t order by pad || id offset 1) spilled");
                    statement.execute("checkpoint");
                }
            }
        }
        return true;
    }
}
