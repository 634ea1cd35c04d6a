package gajah.benchmarks.curves;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.postgresql.ds.PGSimpleDataSource;

/** A scratch database on one server. */
final class Target implements AutoCloseable {
    private static final String DATABASE = "gajah_benchmark";

    final String name;
    private final PGSimpleDataSource source = new PGSimpleDataSource();
    private final Connection admin;
    private final Connection own;

    Target(String name, String url) throws SQLException {
        this.name = name;
        source.setUrl(url);
        admin = source.getConnection();
        run(admin, "create database " + DATABASE);
        source.setDatabaseName(DATABASE);
        own = connect();
    }

    boolean isGajah() {
        return name.equals("Gajah");
    }

    Connection connect() throws SQLException {
        return source.getConnection();
    }

    void run(String sql) throws SQLException {
        run(own, sql);
    }

    long number(String query) throws SQLException {
        return number(own, query);
    }

    void expect(String query, long wanted) throws SQLException {
        check(query, number(query), wanted);
    }

    void check(String what, long actual, long wanted) {
        if (actual != wanted) {
            throw new IllegalStateException(name + " answered " + actual + ", not " + wanted + ", to: " + what);
        }
    }

    static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    static long number(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getLong(1);
        }
    }

    /** Work to be timed. */
    interface Job {
        void run() throws SQLException;
    }

    /** The median of that many runs, after one to warm up. */
    static double medianNanos(int runs, Job job) throws SQLException {
        job.run();
        long[] nanos = new long[runs];
        for (int i = 0; i < runs; i++) {
            long start = System.nanoTime();
            job.run();
            nanos[i] = System.nanoTime() - start;
        }
        Arrays.sort(nanos);
        return (double) nanos[runs / 2];
    }

    @Override
    public void close() throws SQLException {
        try (admin) {
            own.close();
            run(admin, "drop database " + DATABASE + " with (force)");
        }
    }
}
