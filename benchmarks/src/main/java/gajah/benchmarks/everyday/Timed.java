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
 * The median time of some work, after it has been warmed up for as long as it is then measured.
 *
 * @param answer a hash of its rows, whatever their order
 */
record Timed(double millis, long answer) {
    private static final long PHASE_NANOS = 150_000_000;
    private static final int FEWEST_RUNS = 3;

    interface Work {
        /** Returns the hash of the rows. */
        long run() throws SQLException;
    }

    /** The preparation runs before each run, and is not timed. */
    static Timed of(Connection connection, String preparation, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return of(() -> preparation.isBlank() ? 0 : execute(statement, preparation), () -> execute(statement, sql));
        }
    }

    static Timed of(Work preparation, Work work) throws SQLException {
        List<Long> nanos = new ArrayList<>();
        long answer = 0;
        for (int fewestRuns : new int[] {1, FEWEST_RUNS}) {
            nanos.clear();
            long end = System.nanoTime() + PHASE_NANOS;
            while (nanos.size() < fewestRuns || System.nanoTime() < end) {
                preparation.run();
                long start = System.nanoTime();
                answer = work.run();
                nanos.add(System.nanoTime() - start);
            }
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
