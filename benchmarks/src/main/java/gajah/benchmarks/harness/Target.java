package gajah.benchmarks.harness;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** A scratch database on one server. */
public final class Target implements AutoCloseable {
    public static final String DATABASE = "gajah_benchmark";

    public final String name;
    private final DataSource source;
    private final @Nullable Connection admin;
    private final Connection own;

    public Target(String name, String url) throws SQLException {
        this.name = name;
        PGSimpleDataSource server = new PGSimpleDataSource();
        server.setUrl(url);
        admin = server.getConnection();
        run(admin, "create database " + DATABASE);
        server.setDatabaseName(DATABASE);
        source = server;
        own = connect();
    }

    /** An embedded Gajah, which is all scratch. */
    Target(DataSource embedded) throws SQLException {
        name = "Gajah";
        source = embedded;
        admin = null;
        own = connect();
    }

    public boolean isGajah() {
        return name.equals("Gajah");
    }

    public Connection connect() throws SQLException {
        return source.getConnection();
    }

    public void run(String sql) throws SQLException {
        run(own, sql);
    }

    public long number(String query) throws SQLException {
        return number(own, query);
    }

    public void expect(String query, long wanted) throws SQLException {
        check(query, number(query), wanted);
    }

    public void check(String what, long actual, long wanted) {
        if (actual != wanted) {
            throw new IllegalStateException(name + " answered " + actual + ", not " + wanted + ", to: " + what);
        }
    }

    public static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public static long number(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getLong(1);
        }
    }

    /** Work to be timed. */
    public interface Job {
        void run() throws SQLException;
    }

    /** The median of that many runs, after one to warm up. */
    public static double medianNanos(int runs, Job job) throws SQLException {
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
            if (admin != null) {
                run(admin, "drop database " + DATABASE + " with (force)");
            }
        }
    }
}
