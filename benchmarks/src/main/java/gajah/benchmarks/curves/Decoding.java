package gajah.benchmarks.curves;

import gajah.benchmarks.harness.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Stream;

/** The cost of decoding a row with {@code test_decoding}, as transactions grow in size or number. */
record Decoding(Kind kind) implements Experiment {
    private static final int MILLION = 1_000_000;

    enum Kind {
        SUBTRANSACTIONS,
        INTERLEAVED,
        ABORTED,
        SMALL_HEAP
    }

    /** Writes the changes that are then decoded. */
    private interface Writer {
        void write() throws SQLException;
    }

    static List<Experiment> all() {
        return Stream.of(Kind.values()).<Experiment>map(Decoding::new).toList();
    }

    @Override
    public Chart chart() {
        String unit = "nanoseconds a row";
        return switch (kind) {
            case SUBTRANSACTIONS ->
                new Chart(
                        "decode-subtransactions",
                        "Decoding one-row subtransactions in 4 MB",
                        "subtransactions",
                        unit,
                        true);
            case INTERLEAVED ->
                new Chart(
                        "decode-interleaved",
                        "Decoding a million rows in 1 MB",
                        "interleaved transactions",
                        unit,
                        true);
            case ABORTED -> new Chart("decode-aborted", "Decoding one transaction in 64 MB", "rows", unit, true);
            case SMALL_HEAP ->
                new Chart("decode-small-heap", "Decoding one transaction, Gajah with -Xmx256m", "rows", unit, true);
        };
    }

    @Override
    public String jvmOptions() {
        return kind == Kind.SMALL_HEAP ? "-Xmx256m" : "";
    }

    @Override
    public void measure(Target target, Chart chart) throws SQLException {
        target.run("create table events (n int)");
        NavigableMap<Long, Double> line = chart.line(target.name);
        switch (kind) {
            case SUBTRANSACTIONS -> {
                // PostgreSQL's time grows with the square, so it gets only the sizes that it can finish.
                for (long rows : target.isGajah()
                        ? new long[] {500_000, 50_000, 150_000, 500_000, 5 * MILLION}
                        : new long[] {50_000, 150_000}) {
                    String block = "do $$ begin for n in 1.." + rows + " loop begin insert into events values (n);"
                            + " exception when others then raise; end; end loop; end $$";
                    line.put(rows, nanos(target, "4MB", rows + 2, () -> target.run(block)) / (double) rows);
                }
            }
            case INTERLEAVED -> {
                for (int open : new int[] {100, 10, 100, 1000}) {
                    line.put(
                            (long) open,
                            nanos(target, "1MB", MILLION + 2L * open, () -> interleave(target, open)) / MILLION);
                }
            }
            case ABORTED -> {
                for (long rows : new long[] {MILLION, 3 * MILLION}) {
                    line.put(rows, nanos(target, "64MB", rows + 2, () -> target.run(fill(rows))) / (double) rows);
                    Writer aborted =
                            () -> target.run("begin;" + fill(rows) + "; rollback; insert into events values (0)");
                    chart.line(target.name + ", rolled back")
                            .put(rows, nanos(target, "64MB", 3, aborted) / (double) rows);
                }
            }
            case SMALL_HEAP -> {
                for (long rows : new long[] {MILLION, 10 * MILLION}) {
                    line.put(rows, nanos(target, "64MB", rows + 2, () -> target.run(fill(rows))) / (double) rows);
                }
            }
        }
    }

    private static String fill(long rows) {
        return "insert into events select generate_series(1, " + rows + ")";
    }

    private static void interleave(Target target, int open) throws SQLException {
        List<Connection> writers = new ArrayList<>();
        for (int i = 0; i < open; i++) {
            writers.add(target.connect());
            writers.getLast().setAutoCommit(false);
        }
        int rowsPerTurn = 25;
        for (int turn = 0; turn < MILLION / rowsPerTurn; turn++) {
            Target.run(writers.get(turn % open), fill(rowsPerTurn));
        }
        for (Connection writer : writers) {
            writer.commit();
            writer.close();
        }
    }

    private static double nanos(Target target, String memory, long lines, Writer writer) throws SQLException {
        target.run("truncate events; set logical_decoding_work_mem = '" + memory + "'");
        target.run("select from pg_create_logical_replication_slot('gajah_benchmark', 'test_decoding', true)");
        writer.write();
        String count =
                "select count(data) from pg_logical_slot_peek_changes('gajah_benchmark', null, null, 'skip-empty-xacts', '1')";
        double nanos = Target.medianNanos(target.isGajah() ? 5 : 1, () -> target.expect(count, lines));
        target.run("select pg_drop_replication_slot('gajah_benchmark')");
        return nanos;
    }

    @Override
    public void judge(Chart chart) {
        if (kind == Kind.ABORTED) {
            double aborted = chart.line("Gajah, rolled back").lastEntry().getValue();
            chart.atMost(
                    "Gajah's cost of an aborted row over a committed one's",
                    aborted / chart.line("Gajah").lastEntry().getValue(),
                    0.1);
        } else {
            chart.atMost("Gajah's cost of a row at the largest size over the smallest", chart.growth("Gajah"), 1.5);
        }
    }
}
