package gajah.streams;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Clients that keep changing two tables, with savepoints, rollbacks, large values and large transactions, through crashes. */
final class Writers implements AutoCloseable {
    static final String TABLES = """
            create table accounts (id int primary key, balance bigint, story text);
            create table ledger (id bigint primary key, amount int)""";

    static final String FILL = """
            alter table accounts alter story set storage external;
            create sequence entries;
            insert into accounts select n, 0, case when n % 50 = 0 then repeat(md5(n::text), 300) end from generate_series(0, 1999) n""";

    private static final int COUNT = 2;

    private final ExecutorService threads = Executors.newFixedThreadPool(COUNT);
    private final List<Future<Boolean>> running = new ArrayList<>();
    private volatile boolean stopping;

    Writers(Site site) {
        for (int n = 0; n < COUNT; n++) {
            int writer = n;
            running.add(threads.submit(() -> write(site, writer)));
        }
    }

    private boolean write(Site site, int writer) throws SQLException, InterruptedException {
        SplittableRandom random = new SplittableRandom(writer);
        while (!stopping) {
            try (Connection connection = site.connect();
                    Statement statement = connection.createStatement()) {
                while (!stopping) {
                    statement.execute(transaction(random, writer));
                    Thread.sleep(10);
                }
            } catch (SQLException e) {
                if (!e.getSQLState().startsWith("08")) {
                    throw e;
                }
                Thread.sleep(50);
            }
        }
        return true;
    }

    /** Each writer has rows of its own, so none deadlocks. */
    private static String transaction(SplittableRandom random, int writer) {
        String entries = "insert into ledger select nextval('entries') * %d + %d, n from generate_series(1, %d) n;"
                .formatted(COUNT, writer, random.nextInt(60) == 0 ? 700 : 2);
        String account = " where id = " + (random.nextInt(2000 / COUNT) * COUNT + writer) + ";";
        return "begin; update accounts set balance = balance + " + random.nextInt(100) + account + "savepoint part;"
                + entries
                + (random.nextInt(4) == 0 ? "rollback to part;" : "")
                + (random.nextInt(10) == 0
                        ? "update accounts set story = repeat(md5(balance::text), 200)" + account
                        : "")
                + "delete from ledger where id = " + (random.nextInt(2000) * COUNT + writer) + ";"
                + (random.nextInt(8) == 0 ? "rollback" : "commit");
    }

    @Override
    public void close() throws InterruptedException, ExecutionException {
        stopping = true;
        threads.close();
        for (Future<Boolean> writer : running) {
            writer.get();
        }
    }
}
