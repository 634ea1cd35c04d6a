package gajah.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.jdbc.Gajah;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code backup}, {@code check} and {@code top}, against a server in this JVM. */
@Timeout(120)
class UpkeepTest {
    @TempDir
    Path directory;

    private static String run(Map<String, String> variables, Object... arguments) throws Exception {
        try (GajahProcess gajah = new GajahProcess(variables, arguments)) {
            return gajah.finish();
        }
    }

    @Test
    void aBackupUnderLoadOpensAndItsDamageIsFound() throws Exception {
        Path copy = directory.resolve("a copy");
        AtomicBoolean done = new AtomicBoolean();
        try (Gajah database = Gajah.open(directory.resolve("data"), Map.of("max_wal_size", "4MB"));
                Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ExecutorService thread = Executors.newSingleThreadExecutor()) {
            statement.execute("create table account as select id, 0 as balance from generate_series(1, 20000) id;"
                    + "alter table account add primary key (id); create role visitor login");
            Future<Boolean> transfers = thread.submit(() -> {
                for (int id = 1; !done.get(); id = id * 31 % 9973) {
                    statement.execute(
                            "update account set balance = balance + sign(id - 9999) where id in (%d, %<d + 10000)"
                                    .formatted(id));
                }
                return true;
            });
            Map<String, String> server =
                    Map.of("PGPORT", "" + database.listenWithoutPassword(0).port());
            try {
                assertThat(run(server, "backup", copy)).startsWith("Copied ").endsWith("exit 0");
                assertThat(run(server, "backup", copy))
                        .contains("already holds a database")
                        .endsWith("exit 1");
                assertThat(run(server, "backup", "-U", "visitor", directory.resolve("denied")))
                        .contains("permission denied")
                        .endsWith("exit 1");
                assertThat(run(server, "check")).isEqualTo("Checked 1 table: no damage\nexit 0");
            } finally {
                done.set(true);
            }
            transfers.get();
        }
        assertThat(run(
                        Map.of(),
                        "sql",
                        "--data",
                        copy,
                        "--format",
                        "plain",
                        "-c",
                        "select count(*), sum(balance), max(balance) > 0 from account"))
                .isEqualTo("20000|0|t\nexit 0");
        try (RandomAccessFile heap = new RandomAccessFile(copy.resolve("data/4").toFile(), "rw")) {
            heap.seek(3 * 8192 + 100);
            heap.writeLong(-1);
        }
        assertThat(run(Map.of(), "check", "--data", copy)).isEqualTo("""
                database postgres, table public.account: invalid page in block 3 of file "data/4"
                Checked 1 table: 1 problem
                exit 4""");
    }

    @Test
    void topShowsWhoBlocksWhom() throws Exception {
        try (ExecutorService thread = Executors.newSingleThreadExecutor();
                Gajah database = Gajah.inMemory();
                Connection holder = database.connect();
                Connection waiter = database.connect()) {
            holder.createStatement().execute("create table t ()");
            holder.createStatement().execute("begin; lock t");
            Future<Boolean> blocked =
                    thread.submit(() -> waiter.createStatement().execute("table t"));
            int pid = holder.unwrap(org.postgresql.PGConnection.class).getBackendPID();
            assertThat(run(
                            Map.of(),
                            "top",
                            "--port",
                            database.listenWithoutPassword(0).port(),
                            "--interval",
                            0.2))
                    .contains("Sessions: 2, of which 1 active and 1 blocked")
                    .containsPattern("(?s)idle in transaction.*lock t.*relation +\\| " + pid + " +\\| table t")
                    .endsWith("exit 0");
            holder.createStatement().execute("commit");
            blocked.get();
        }
    }

    @Test
    void mistakesGetOneLineAndTheirOwnStatus() throws Exception {
        assertThat(run(Map.of(), "check", "--data", directory.resolve("typo")))
                .hasLineCount(2)
                .endsWith("is not a Gajah data directory\nexit 3");
        assertThat(directory.resolve("typo")).doesNotExist();
        assertThat(run(Map.of(), "bakup"))
                .hasLineCount(2)
                .contains("Did you mean backup?")
                .endsWith("exit 2");
        try (Gajah other = Gajah.inMemory()) {
            int port = other.listen(0).port();
            assertThat(run(Map.of(), "serve", "--data", directory.resolve("data"), "--port", port))
                    .hasLineCount(2)
                    .contains("--port")
                    .endsWith("exit 1");
            assertThat(run(Map.of(), "sql", "--port", port, "-c", "select"))
                    .hasLineCount(2)
                    .contains("PGPASSWORD")
                    .endsWith("exit 3");
        }
    }
}
