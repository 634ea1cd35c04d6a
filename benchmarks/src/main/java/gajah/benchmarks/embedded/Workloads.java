package gajah.benchmarks.embedded;

import static gajah.benchmarks.harness.Target.number;
import static gajah.benchmarks.harness.Target.run;

import gajah.jdbc.GajahTemplate;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;

/** Runs one workload on one engine, and prints its figure. */
public final class Workloads {
    private static final int ACCOUNTS = 200_000;
    private static final int BRANCHES = 8;
    private static final int TELLERS = 10 * BRANCHES;
    private static final int BATCH_ROWS = 1000;
    private static final int THREADS = 4;
    private static final long WARM_UP_MILLIS = 4000;
    private static final long TIMED_MILLIS = 3000;
    private static final int MIGRATIONS = 100;

    private interface Step {
        void run() throws SQLException;
    }

    private final String url;
    private final Connection connection;

    /** How often steps have run, warm-up included. */
    private final LongAdder done = new LongAdder();

    private Workloads(String url) throws SQLException {
        this.url = url;
        this.connection = DriverManager.getConnection(url);
    }

    /** The arguments are a URL without the database's name, and the workload. */
    public static void main(String[] arguments) throws Exception {
        String url = arguments[0] + "benchmark";
        double figure = switch (arguments[1]) {
            case "launch" -> (double) number(DriverManager.getConnection(url), "select 1");
            case "first-migration" -> Migrations.migrate(url);
            case "warm-migration" -> warm(MIGRATIONS, () -> Migrations.migrate(url));
            case "copy" -> {
                GajahTemplate template = Migrations.template();
                yield warm(MIGRATIONS, () -> Migrations.copy(template));
            }
            case "select" -> new Workloads(url).selects();
            case "insert" -> new Workloads(url).inserts(1);
            case "batch" -> new Workloads(url).inserts(BATCH_ROWS);
            case "tpcb" -> new Workloads(url).transfers();
            case "join" -> new Workloads(url).join();
            default -> throw new IllegalArgumentException(arguments[1]);
        };
        System.out.println(figure);
    }

    private double selects() throws Exception {
        createBank();
        PreparedStatement select = connection.prepareStatement("select branch, name from accounts where id = ?");
        return rate(List.of(() -> {
            int id = ThreadLocalRandom.current().nextInt(ACCOUNTS);
            select.setInt(1, id);
            try (ResultSet row = select.executeQuery()) {
                require(row.next()
                        && row.getInt(1) == id % BRANCHES
                        && !row.getString(2).isEmpty());
            }
        }));
    }

    /** Each row, or each batch, is a transaction. */
    private double inserts(int batchRows) throws Exception {
        run(connection, "create table events (id bigint primary key, kind int, note varchar(40))");
        PreparedStatement insert = connection.prepareStatement("insert into events values (?, ?, ?)");
        connection.setAutoCommit(batchRows == 1);
        long[] next = {0};
        double rate = rate(List.of(() -> {
            for (int row = 0; row < batchRows; row++) {
                insert.setLong(1, next[0]++);
                insert.setInt(2, row);
                insert.setString(3, "something happened");
                if (batchRows == 1) {
                    insert.executeUpdate();
                    return;
                }
                insert.addBatch();
            }
            insert.executeBatch();
            connection.commit();
        }));
        expect(connection, "select count(*) from events", done.sum() * batchRows);
        return rate * batchRows;
    }

    private double transfers() throws Exception {
        createBank();
        run(connection, "create table history (teller int, branch int, account int, delta int, at timestamp)");
        List<Step> clients = new ArrayList<>();
        for (int n = 0; n < THREADS; n++) {
            clients.add(transfer(DriverManager.getConnection(url)));
        }
        double rate = rate(clients);
        expect(connection, "select count(*) from history", done.sum());
        for (String table : List.of("accounts", "tellers", "branches")) {
            expect(
                    connection,
                    "select sum(balance) from " + table,
                    number(connection, "select sum(delta) from history"));
        }
        return rate;
    }

    private static Step transfer(Connection client) throws SQLException {
        client.setAutoCommit(false);
        PreparedStatement account = client.prepareStatement("update accounts set balance = balance + ? where id = ?");
        PreparedStatement balance = client.prepareStatement("select balance from accounts where id = ?");
        PreparedStatement teller = client.prepareStatement("update tellers set balance = balance + ? where id = ?");
        PreparedStatement branch = client.prepareStatement("update branches set balance = balance + ? where id = ?");
        PreparedStatement history =
                client.prepareStatement("insert into history values (?, ?, ?, ?, current_timestamp)");
        return () -> {
            ThreadLocalRandom random = ThreadLocalRandom.current();
            int accountId = random.nextInt(ACCOUNTS);
            int tellerId = random.nextInt(TELLERS);
            int branchId = random.nextInt(BRANCHES);
            int delta = random.nextInt(-5000, 5000);
            change(account, delta, accountId);
            balance.setInt(1, accountId);
            try (ResultSet row = balance.executeQuery()) {
                require(row.next());
            }
            change(teller, delta, tellerId);
            change(branch, delta, branchId);
            change(history, tellerId, branchId, accountId, delta);
            client.commit();
        };
    }

    /** The parameter changes, so that no engine can answer from a cache of results. */
    private double join() throws Exception {
        createBank();
        PreparedStatement report = connection.prepareStatement("select t.name, count(*), sum(a.balance) from accounts a"
                + " join tellers t on t.id = a.teller where a.balance > ? group by t.name order by 1");
        int[] bound = {0};
        return warm(20, () -> {
            long start = System.nanoTime();
            long accounts = 0;
            report.setInt(1, --bound[0]);
            try (ResultSet rows = report.executeQuery()) {
                while (rows.next()) {
                    accounts += rows.getLong(2);
                }
            }
            require(accounts == ACCOUNTS);
            return millisSince(start);
        });
    }

    private void createBank() throws SQLException {
        for (Map.Entry<String, Integer> table : Map.of("branches", BRANCHES, "tellers", TELLERS, "accounts", ACCOUNTS)
                .entrySet()) {
            run(
                    connection,
                    "create table " + table.getKey()
                            + " (id int primary key, branch int, teller int, balance int, name varchar(40))");
            try (PreparedStatement insert =
                    connection.prepareStatement("insert into " + table.getKey() + " values (?, ?, ?, 0, ?)")) {
                for (int id = 0; id < table.getValue(); id++) {
                    insert.setString(4, "number " + id);
                    change(insert, id, id % BRANCHES, id % TELLERS);
                }
            }
        }
    }

    private static void change(PreparedStatement statement, int... parameters) throws SQLException {
        for (int n = 0; n < parameters.length; n++) {
            statement.setInt(n + 1, parameters[n]);
        }
        require(statement.executeUpdate() == 1);
    }

    /** Repeats each step on a thread of its own, and returns how many ran a second once warm. */
    private double rate(List<Step> steps) throws InterruptedException, ExecutionException {
        AtomicBoolean stopping = new AtomicBoolean();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Future<Boolean>> running = new ArrayList<>();
            for (Step step : steps) {
                running.add(threads.submit(() -> {
                    while (!stopping.get()) {
                        step.run();
                        done.increment();
                    }
                    return true;
                }));
            }
            Thread.sleep(WARM_UP_MILLIS);
            long before = done.sum();
            long start = System.nanoTime();
            Thread.sleep(TIMED_MILLIS);
            double rate = (double) (done.sum() - before) * 1000 / millisSince(start);
            stopping.set(true);
            for (Future<Boolean> client : running) {
                client.get();
            }
            return rate;
        }
    }

    /** The median of so many runs, after as many to warm up. */
    private static double warm(int runs, Callable<Double> millis) throws Exception {
        double[] figures = new double[runs];
        for (int run = 0; run < 2 * runs; run++) {
            figures[run % runs] = millis.call();
        }
        return median(figures);
    }

    static double median(double[] figures) {
        Arrays.sort(figures);
        return figures[figures.length / 2];
    }

    static double millisSince(long startNanos) {
        return (double) (System.nanoTime() - startNanos) / 1e6;
    }

    static void expect(Connection connection, String query, long wanted) throws SQLException {
        require(number(connection, query) == wanted);
    }

    private static void require(boolean right) {
        if (!right) {
            throw new IllegalStateException("a wrong answer");
        }
    }
}
