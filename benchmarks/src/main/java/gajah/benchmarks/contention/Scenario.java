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
    TRANSFERS("Transfers at serializable, 16 clients, one round trip"),
    TRANSFERS_BY_CLIENT("The same, computed by the client in two round trips");

    private static final int BACKLOG = 1000;
    private static final int ACCOUNTS = 10_000;
    private static final int OPENING_BALANCE = 1000;

    private static final String READ_BALANCES = """
            begin isolation level serializable;
            select (select balance from accounts where id = ?), (select balance from accounts where id = ?)""";
    private static final String WRITE_BALANCES = """
            update accounts set balance = ? where id = ?;
            update accounts set balance = ? where id = ?;
            commit""";
    private static final String WHOLE_TRANSFER =
            READ_BALANCES + ";\n" + WRITE_BALANCES.replace("balance = ?", "balance = balance + ?");

    /** One attempt. The accounts are in ascending order, so there are no deadlocks. */
    private interface Transfer {
        void attempt(PreparedStatement statement, int first, int second, int amount) throws SQLException;
    }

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
            case TRANSFERS -> transfers(target, timing, WHOLE_TRANSFER, Scenario::transferAtOnce);
            case TRANSFERS_BY_CLIENT -> transfers(target, timing, READ_BALANCES, Scenario::transferByClient);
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

    private static double transfers(Target target, Timing timing, String sql, Transfer transfer) throws Exception {
        target.run("""
                drop table if exists accounts;
                create table accounts (id int primary key, balance bigint not null);
                insert into accounts select n, %d from generate_series(0, %d) n;
                analyze accounts""".formatted(OPENING_BALANCE, ACCOUNTS - 1));
        Load load = new Load(target, 16, sql, (statement, client, random) -> retry(transfer, statement, random));
        Result result = measure(load, timing);
        target.expect("select sum(balance) from accounts", (long) ACCOUNTS * OPENING_BALANCE);
        return result.rate();
    }

    private static void retry(Transfer transfer, PreparedStatement statement, ThreadLocalRandom random)
            throws SQLException {
        int first = random.nextInt(ACCOUNTS - 1);
        int second = random.nextInt(first + 1, ACCOUNTS);
        int amount = random.nextInt(-50, 51);
        statement.setInt(1, first);
        statement.setInt(2, second);
        while (true) {
            try {
                transfer.attempt(statement, first, second, amount);
                return;
            } catch (SQLException e) {
                if (!"40001".equals(e.getSQLState())) {
                    throw e;
                }
                Target.run(statement.getConnection(), "rollback");
            }
        }
    }

    private static void transferAtOnce(PreparedStatement whole, int first, int second, int amount) throws SQLException {
        whole.setLong(3, -amount);
        whole.setInt(4, first);
        whole.setLong(5, amount);
        whole.setInt(6, second);
        whole.execute();
    }

    /** Only the isolation level keeps the total. */
    private static void transferByClient(PreparedStatement read, int first, int second, int amount)
            throws SQLException {
        read.execute();
        read.getMoreResults();
        ResultSet balances = read.getResultSet();
        balances.next();
        try (PreparedStatement write = read.getConnection().prepareStatement(WRITE_BALANCES)) {
            write.setLong(1, balances.getLong(1) - amount);
            write.setInt(2, first);
            write.setLong(3, balances.getLong(2) + amount);
            write.setInt(4, second);
            write.execute();
        }
    }

    private static Result measure(Load load, Timing timing) throws Exception {
        load.rate(timing.warmMillis());
        return new Result(load.rate(timing.timedMillis()), load.stop());
    }
}
