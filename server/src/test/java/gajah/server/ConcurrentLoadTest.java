package gajah.server;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.server.auth.Authentication;
import gajah.server.listener.Listener;
import gajah.sql.session.Engine;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Many clients at once on a durable engine with a tiny pool. {@code -Drounds=N} makes it longer. */
@Timeout(600)
class ConcurrentLoadTest {
    private static final int ACCOUNTS = 300;
    private static final int BALANCE = 1000;

    private Engine engine;
    private Listener listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @BeforeEach
    void start(@TempDir Path directory) {
        engine = Engines.open(
                directory,
                Map.of(
                        "shared_buffers",
                        "512kB",
                        "max_wal_size",
                        "4MB",
                        "deadlock_timeout",
                        "20ms",
                        "max_connections",
                        "1100"));
        listener = Listener.start(
                engine, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), Authentication.TRUST);
    }

    @AfterEach
    void stop() {
        listener.close();
        threads.close();
        engine.close();
    }

    private Statement connect() throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + listener.port() + "/postgres?user=postgres")
                .createStatement();
    }

    private static long number(Statement statement, String query) throws SQLException {
        try (ResultSet rows = statement.executeQuery(query)) {
            assertThat(rows.next()).as(query).isTrue();
            return rows.getLong(1);
        }
    }

    @Test
    void waitingAndBusySessionsHoldUpNobodyElse() throws Exception {
        Statement holder = connect();
        holder.execute("create table gate (n int); insert into gate values (0)");
        holder.execute("begin; update gate set n = n + 1");
        List<Future<Integer>> waiters = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            Statement waiter = connect();
            waiters.add(threads.submit(() -> waiter.executeUpdate("update gate set n = n + 1")));
        }
        // One for each core; only the shutdown ends them.
        for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
            Statement busy = connect();
            assertThat(threads.submit(() -> busy.execute("select count(*) from generate_series(1, 9000000000000)")))
                    .isNotDone();
        }
        assertThat(number(connect(), "select n from gate")).isZero();
        holder.execute("commit");
        for (Future<Integer> waiter : waiters) {
            assertThat(waiter.get()).isOne();
        }
        assertThat(number(holder, "select n from gate")).isEqualTo(201);
    }

    @Test
    void aResultLargerThanTheSocketsBuffersArrivesWhole() throws SQLException {
        long bytes = 0;
        try (ResultSet rows = connect().executeQuery("select repeat('x', 1000 * n) from generate_series(1, 300) n")) {
            while (rows.next()) {
                bytes += rows.getString(1).length();
            }
        }
        assertThat(bytes).isEqualTo(1000L * 300 * 301 / 2);
    }

    @Test
    void moneyIsConservedInEverySnapshotAndThroughEveryIndex() throws Exception {
        Statement auditor = connect();
        auditor.execute("create table account (id int primary key, balance int, tag int unique, note text)");
        auditor.execute(
                "insert into account select n, %d, n from generate_series(1, %d) n".formatted(BALANCE, ACCOUNTS));
        Statement historian = connect();
        historian.execute("begin isolation level repeatable read");
        audit(historian);
        List<Future<Integer>> tellers = new ArrayList<>();
        for (int seed = 0; seed < 8; seed++) {
            Random random = new Random(seed);
            Statement teller = connect();
            tellers.add(threads.submit(() -> transfer(teller, random)));
        }
        while (!tellers.stream().allMatch(Future::isDone)) {
            auditor.execute("begin isolation level repeatable read");
            audit(auditor);
            auditor.execute("commit");
            assertThat(number(historian, "select count(*) from account where balance = " + BALANCE + " and tag = id"))
                    .isEqualTo(ACCOUNTS);
        }
        for (Future<Integer> teller : tellers) {
            assertThat(teller.get()).isPositive();
        }
        audit(historian);
        audit(auditor);
    }

    private static void audit(Statement statement) throws SQLException {
        for (String order : List.of("id + 0", "id", "tag desc")) {
            statement.execute("set enable_seqscan = " + order.contains("+"));
            String query = "select sum(balance), count(note || 'x') from (select * from account order by " + order
                    + " limit 9999) ordered";
            assertThat(number(statement, query)).as(order).isEqualTo(ACCOUNTS * BALANCE);
        }
    }

    /** Returns how many transfers committed. */
    private static int transfer(Statement teller, Random random) throws SQLException {
        int committed = 0;
        for (int round = Integer.getInteger("rounds", 300); round > 0; round--) {
            int from = 1 + random.nextInt(random.nextBoolean() ? 5 : ACCOUNTS);
            int to = 1 + random.nextInt(random.nextBoolean() ? 5 : ACCOUNTS);
            String extra = switch (random.nextInt(8)) {
                case 0 -> ", tag = " + random.nextInt(3 * ACCOUNTS);
                case 1 -> ", note = repeat('n', " + random.nextInt(1500) + ")";
                case 2 -> ", note = (select string_agg(md5(random()::text), '') from generate_series(1, 300))";
                default -> "";
            };
            try {
                teller.execute(
                        "begin isolation level " + (random.nextInt(4) == 0 ? "repeatable read" : "read committed"));
                teller.execute("update account set balance = balance - 7" + extra + " where id = " + from);
                teller.execute("savepoint s; delete from account where id = " + to + "; rollback to s");
                teller.execute("update account set balance = balance + 7 where id = " + to);
                teller.execute(random.nextInt(10) == 0 ? "rollback" : "commit");
                committed++;
                if (random.nextInt(100) == 0) {
                    teller.execute("vacuum account");
                }
            } catch (SQLException e) {
                assertThat(e.getSQLState()).as(e.toString()).isIn("40001", "40P01", "23505");
                teller.execute("rollback");
            }
        }
        return committed;
    }
}
