package gajah.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills the server under concurrent writes, again and again. {@code -Dkills=N} makes it longer. */
class KillTest {
    private static final int WRITERS = 4;
    private static final int ROWS_PER_COMMIT = 2;
    private static final Pattern INSERT = Pattern.compile(
            "table public.entry: INSERT: id\\[bigint]:\\d+ writer\\[integer]:(\\d+) turn\\[integer]:(\\d+) fate\\[text]:'(\\w+)'.*");
    private static final Pattern TICK =
            Pattern.compile("table public.clock: UPDATE: id\\[integer]:1 ticks\\[integer]:(\\d+)");

    /** The last turn that each writer was told had committed. */
    private final int[] acknowledged = new int[WRITERS];

    /** The last turn of each writer in the stream, and how many commits the stream has had. */
    private final int[] streamed = new int[WRITERS];

    private int streamedCommits;

    @Test
    @Timeout(3000)
    void everyAcknowledgedCommitSurvivesInTablesIndexesAndTheStream(@TempDir Path data) throws Exception {
        Random random = new Random(7);
        int kills = Integer.getInteger("kills", 6);
        for (int round = 0; round <= kills; round++) {
            try (ExecutorService threads = Executors.newCachedThreadPool();
                    GajahProcess server = new GajahProcess(
                            "serve",
                            "--data",
                            data,
                            "--port",
                            0,
                            "--auth",
                            "trust",
                            "-c",
                            "shared_buffers=512kB",
                            "-c",
                            "max_wal_size=2MB",
                            "-c",
                            "logical_decoding_work_mem=64kB");
                    Connection connection = server.connect("");
                    Statement statement = connection.createStatement()) {
                if (round == 0) {
                    statement.execute("""
                            create table entry (id bigserial primary key, writer int, turn int, fate text, pad text);
                            create index on entry (writer, turn);
                            create table clock (id int primary key, ticks int);
                            insert into clock values (1, 0)""");
                    statement.execute("select from pg_create_logical_replication_slot('feed', 'test_decoding')");
                }
                checkTables(statement);
                checkStream(statement);
                if (round < kills) {
                    writeAndKill(server, statement, threads, random);
                }
            }
        }
        assertThat(streamedCommits).isGreaterThan(kills * WRITERS);
    }

    private void writeAndKill(GajahProcess server, Statement statement, ExecutorService threads, Random random)
            throws Exception {
        CountDownLatch warm = new CountDownLatch(20 * WRITERS);
        List<Future<SQLException>> writers = new ArrayList<>();
        for (int i = 0; i < WRITERS; i++) {
            int writer = i;
            Connection connection = server.connect("");
            writers.add(threads.submit(() -> write(connection, writer, warm)));
        }
        assertThat(warm.await(60, TimeUnit.SECONDS)).isTrue();
        if (random.nextBoolean()) {
            statement.execute(random.nextBoolean() ? "checkpoint" : "vacuum");
        }
        Thread.sleep(random.nextInt(600));
        server.close();
        for (Future<SQLException> writer : writers) {
            assertThat(writer.get().getSQLState()).as(writer.get().toString()).startsWith("08");
        }
    }

    /** Returns the error that stopped it. */
    private SQLException write(Connection connection, int writer, CountDownLatch warm) {
        try (connection;
                Statement statement = connection.createStatement()) {
            while (true) {
                int turn = acknowledged[writer] + 1;
                String insert = "insert into entry (writer, turn, fate, pad) values (%d, %d, '%%s', repeat('p', %d));"
                        .formatted(writer, turn, turn * 37 % 900);
                statement.execute("begin;" + insert.formatted("aborted") + "rollback");
                statement.execute("begin;" + insert.formatted("kept") + "savepoint a;" + insert.formatted("undone")
                        + "delete from entry where writer = " + writer + " and turn = " + (turn - 1)
                        + "; rollback to a;"
                        + "savepoint b;" + insert.formatted("kept") + "release b");
                statement.execute("update clock set ticks = ticks + 1 where id = 1; commit");
                acknowledged[writer] = turn;
                warm.countDown();
            }
        } catch (SQLException e) {
            return e;
        }
    }

    private void checkTables(Statement statement) throws SQLException {
        assertThat(column(statement, "select id from entry where fate <> 'kept'"))
                .isEmpty();
        for (int writer = 0; writer < WRITERS; writer++) {
            List<String> turns =
                    column(statement, "select turn from entry where writer + 0 = " + writer + " order by turn + 0");
            // The commit that was in flight may have made it.
            int last = turns.size() / ROWS_PER_COMMIT;
            assertThat(last).isBetween(acknowledged[writer], acknowledged[writer] + 1);
            assertThat(turns)
                    .isEqualTo(IntStream.range(0, last * ROWS_PER_COMMIT)
                            .mapToObj(i -> "" + (1 + i / ROWS_PER_COMMIT))
                            .toList());
            assertThat(throughIndex(
                            statement, "select turn from entry where writer = " + writer + " order by writer, turn"))
                    .isEqualTo(turns);
            acknowledged[writer] = last;
        }
        assertThat(throughIndex(statement, "select id from entry order by id"))
                .isEqualTo(column(statement, "select id from entry order by id + 0"));
        assertThat(column(statement, "select ticks from clock where id = 1"))
                .containsExactly("" + IntStream.of(acknowledged).sum());
    }

    private static List<String> throughIndex(Statement statement, String query) throws SQLException {
        statement.execute("set enable_seqscan = off");
        assertThat(String.join("\n", column(statement, "explain " + query))).contains("Index");
        List<String> values = column(statement, query);
        statement.execute("reset enable_seqscan");
        return values;
    }

    /** The clock's row is locked until commit, so its ticks give the order of commits. */
    private void checkStream(Statement statement) throws SQLException {
        Iterator<String> lines = column(
                        statement,
                        "select data from pg_logical_slot_get_changes('feed', null, null, 'include-xids', '0', 'skip-empty-xacts', '1')")
                .iterator();
        while (lines.hasNext()) {
            assertThat(lines.next()).isEqualTo("BEGIN");
            for (int row = 0; row < ROWS_PER_COMMIT; row++) {
                Matcher insert = match(INSERT, lines.next());
                int writer = Integer.parseInt(insert.group(1));
                streamed[writer] += row == 0 ? 1 : 0;
                assertThat(insert.group(2) + insert.group(3)).isEqualTo(streamed[writer] + "kept");
            }
            assertThat(match(TICK, lines.next()).group(1)).isEqualTo("" + ++streamedCommits);
            assertThat(lines.next()).isEqualTo("COMMIT");
        }
        assertThat(streamed).isEqualTo(acknowledged);
    }

    private static Matcher match(Pattern pattern, String line) {
        Matcher matcher = pattern.matcher(line);
        assertThat(matcher.matches()).as(line).isTrue();
        return matcher;
    }

    private static List<String> column(Statement statement, String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
