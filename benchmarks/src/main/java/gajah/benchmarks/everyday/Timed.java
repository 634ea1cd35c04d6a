package gajah.benchmarks.everyday;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The median time of some work, in the first round of runs that is no longer much faster than the round before.
 *
 * @param answer a hash of its rows, whatever their order
 */
record Timed(double millis, long answer) {
    private static final long ROUND_NANOS = 100_000_000;
    private static final int MOST_ROUNDS = 6;
    private static final double SETTLED_RATIO = 0.9;
    private static final int FEWEST_RUNS = 3;

    interface Work {
        /** Returns the hash of the rows. */
        long run() throws SQLException;
    }

    static Work work(Connection connection, String sql) {
        return () -> {
            try (Statement statement = connection.createStatement()) {
                return sql.isBlank() ? 0 : execute(statement, sql);
            }
        };
    }

    /** The preparation runs before each run, and is not timed. */
    static Timed of(Work preparation, Work work) throws SQLException {
        Timed last = round(preparation, work, 1);
        for (int rounds = 2; ; rounds++) {
            Timed next = round(preparation, work, FEWEST_RUNS);
            if (rounds == MOST_ROUNDS || next.millis > SETTLED_RATIO * last.millis) {
                return next;
            }
            last = next;
        }
    }

    static Timed round(Work preparation, Work work, int fewestRuns) throws SQLException {
        List<Long> nanos = new ArrayList<>();
        long answer = 0;
        long end = System.nanoTime() + ROUND_NANOS;
        while (nanos.size() < fewestRuns || System.nanoTime() < end) {
            preparation.run();
            long start = System.nanoTime();
            answer = work.run();
            nanos.add(System.nanoTime() - start);
        }
        Collections.sort(nanos);
        return new Timed((double) nanos.get(nanos.size() / 2) / 1e6, answer);
    }

    /** Reads what {@link #save} wrote, or nothing if there is no such file. */
    static Map<String, Timed> load(Path file) throws IOException {
        Map<String, Timed> times = new TreeMap<>();
        for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
            String[] fields = line.split("\t", -1);
            times.put(fields[0], new Timed(Double.parseDouble(fields[1]), Long.parseLong(fields[2])));
        }
        return times;
    }

    static void save(Map<String, Timed> times, Path file) throws IOException {
        List<String> lines = new ArrayList<>();
        times.forEach((label, time) -> lines.add(label + "\t" + time.millis + "\t" + time.answer));
        Files.write(file, lines);
    }

    private static long execute(Statement statement, String sql) throws SQLException {
        long answer = 0;
        for (boolean hasRows = statement.execute(sql);
                hasRows || statement.getUpdateCount() >= 0;
                hasRows = statement.getMoreResults()) {
            answer += hasRows ? hash(statement.getResultSet()) : statement.getUpdateCount();
        }
        return answer;
    }

    private static long hash(ResultSet rows) throws SQLException {
        long sum = 0;
        for (int columns = rows.getMetaData().getColumnCount(); rows.next(); ) {
            long row = 1;
            for (int column = 1; column <= columns; column++) {
                row = 31 * row + Objects.hashCode(rows.getString(column));
            }
            sum += row;
        }
        return sum;
    }
}
