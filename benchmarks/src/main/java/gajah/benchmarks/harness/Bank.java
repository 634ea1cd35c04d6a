package gajah.benchmarks.harness;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.ThreadLocalRandom;

/** TPC-B's transaction, on 10 branches. */
public final class Bank {
    public static final String TABLES = """
            drop table if exists branches, tellers, accounts, history;
            create table branches (id int primary key, balance bigint);
            create table tellers (id int primary key, balance bigint);
            create table accounts (id int primary key, balance bigint, pad char(84) default '');
            create table history (account int, at timestamptz);
            insert into branches select n, 0 from generate_series(0, 9) n;
            insert into tellers select n, 0 from generate_series(0, 99) n;
            insert into accounts select n, 0 from generate_series(0, 99999) n""";

    public static final String TRANSACTION = """
            update accounts set balance = balance + 1 where id = ?; select balance from accounts where id = ?;
            update tellers set balance = balance + 1 where id = ?; update branches set balance = balance + 1 where id = ?;
            insert into history values (?, now())""";

    private Bank() {}

    /** As {@link Load.Work}. */
    public static void deposit(PreparedStatement statement, int client, ThreadLocalRandom random) throws SQLException {
        int account = random.nextInt(100_000);
        statement.setInt(1, account);
        statement.setInt(2, account);
        statement.setInt(3, random.nextInt(100));
        statement.setInt(4, random.nextInt(10));
        statement.setInt(5, account);
        statement.execute();
    }
}
