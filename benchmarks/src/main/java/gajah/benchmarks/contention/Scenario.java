package gajah.benchmarks.contention;

import gajah.benchmarks.harness.Load;
import gajah.benchmarks.harness.Target;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.ThreadLocalRandom;

/** One workload, which warms up and is then timed. */
enum Scenario {
    QUEUE("SKIP LOCKED job queue, 16 clients"),
    QUEUE_OLD_SNAPSHOT("The same beside an old snapshot"),
    ONE_PARENT("64 clients insert children of one row"),
    TRANSFERS("Transfers at serializable, 16 clients");

    private static final int BACKLOG = 1000;
    private static final int ACCOUNTS = 10_000;
    private static final int OPENING_BALANCE = 1000;

    /** How long to run before and while timing. */
    record Timing(long warmMillis, long timedMillis) {}

    private record Result(double rate, long transactions) {}

    final String title;

    Scenario(String title) {
        this.title = title;
    }

    /** Transactions a second. */
    double run(Target target, Timing timing) throws Exception {
        return switch (this) {
            case QUEUE -> queue(target, timing, false);
            case QUEUE_OLD_SNAPSHOT -> queue(target, timing, true);
            case ONE_PARENT -> oneParent(target, timing);
            case TRANSFERS -> transfers(target, timing);
        };
    }

    /** Each transaction takes the oldest free job, and adds a new one. */
    private static double queue(Target target, Timing timing, boolean oldSnapshot) throws Exception {
        target.run("""
                drop table if exists jobs;
                create table jobs (id bigserial primary key, payload text not null);
                insert into jobs (payload) select 'job ' || n from generate_series(1, %d) n;
                analyze jobs""".formatted(BACKLOG));
        String take = """
                delete from jobs where id = (select id from jobs order by id for update skip locked limit 1)
                returning payload;
                insert into jobs (payload) values ('a new job')""";
        try (Connection report = target.connect()) {
            if (oldSnapshot) {
                Target.run(report, "begin isolation level repeatable read; select count(*) from jobs");
            }
            Result result =
                    measure(new Load(target, 16, take, (statement, client, random) -> statement.execute()), timing);
            target.expect("select count(*) from jobs", BACKLOG);
            target.expect("select max(id) from jobs", BACKLOG + result.transactions());
            return result.rate();
        }
    }

    private static double oneParent(Target target, Timing timing) throws Exception {
        target.run("""
                create table parents (id int primary key, name text);
                create table children (id bigserial primary key, parent int not null references parents, size int);
                insert into parents values (1, 'the only one')""");
        Load load = new Load(
                target, 64, "insert into children (parent, size) values (1, ?)", (statement, client, random) -> {
                    statement.setInt(1, client);
                    statement.execute();
                });
        Result result = measure(load, timing);
        target.expect("select count(*) from children", result.transactions());
        return result.rate();
    }

    private static double transfers(Target target, Timing timing) throws Exception {
        target.run("""
                create table accounts (id int primary key, balance bigint not null);
                insert into accounts select n, %d from generate_series(0, %d) n;
                analyze accounts""".formatted(OPENING_BALANCE, ACCOUNTS - 1));
        String read = """
                begin isolation level serializable;
                select (select balance from accounts where id = ?), (select balance from accounts where id = ?)""";
        Result result =
                measure(new Load(target, 16, read, (statement, client, random) -> transfer(statement, random)), timing);
        target.expect("select sum(balance) from accounts", (long) ACCOUNTS * OPENING_BALANCE);
        return result.rate();
    }

    /** The client computes the new balances, so only the isolation level keeps the total. Failures are retried. */
    private static void transfer(PreparedStatement read, ThreadLocalRandom random) throws SQLException {
        int first = random.nextInt(ACCOUNTS - 1);
        int second = random.nextInt(first + 1, ACCOUNTS);
        int amount = random.nextInt(-50, 51);
        Connection connection = read.getConnection();
        while (true) {
            try (PreparedStatement write = connection.prepareStatement("""
                    update accounts set balance = ? where id = ?;
                    update accounts set balance = ? where id = ?;
                    commit""")) {
                read.setInt(1, first);
                read.setInt(2, second);
                read.execute();
                read.getMoreResults();
                ResultSet balances = read.getResultSet();
                balances.next();
                write.setLong(1, balances.getLong(1) - amount);
                write.setInt(2, first);
                write.setLong(3, balances.getLong(2) + amount);
                write.setInt(4, second);
                write.execute();
                return;
            } catch (SQLException e) {
                if (!"40001".equals(e.getSQLState())) {
                    throw e;
                }
                Target.run(connection, "rollback");
            }
        }
    }

    private static Result measure(Load load, Timing timing) throws Exception {
        load.rate(timing.warmMillis());
        return new Result(load.rate(timing.timedMillis()), load.stop());
    }
}
