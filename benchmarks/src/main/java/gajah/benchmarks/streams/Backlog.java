package gajah.benchmarks.streams;

import gajah.benchmarks.harness.Target;
import gajah.storage.wal.Wal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.postgresql.ds.PGSimpleDataSource;

/** Orders are inserted and then updated, 100 to a transaction; pg_recvlogical then reads it all, with each plugin. */
final class Backlog {
    private static final int RUNS = 3;
    private static final int ROWS_PER_TRANSACTION = 100;
    private static final List<String> MISSING_PLUGIN = List.of("42501", "58P01");

    private static final List<List<String>> PLUGINS = List.of(
            List.of("test_decoding"),
            List.of("pgoutput", "proto_version=1", "publication_names=everything"),
            List.of("wal2json", "format-version=2"));

    private final Target target;
    private final PGSimpleDataSource address;
    private final String receiver;
    private final int rows;

    Backlog(Target target, PGSimpleDataSource address, String receiver, int rows) {
        this.target = target;
        this.address = address;
        this.receiver = receiver;
        this.rows = rows - rows % (2 * ROWS_PER_TRANSACTION);
    }

    /** Changes a second, for each plugin that the server has. */
    Map<String, Double> measure() throws Exception {
        target.run("create table orders (id bigint primary key, total numeric(12, 2), placed timestamptz, note text)");
        target.run("select pg_create_logical_replication_slot('backlog', 'test_decoding')");
        target.run("set synchronous_commit = off");
        for (int first = 0; first < rows / 2; first += ROWS_PER_TRANSACTION) {
            int last = first + ROWS_PER_TRANSACTION - 1;
            target.run(
                    ("insert into orders select n, n * 0.37, timestamptz '2026-01-01Z' + n * interval '1 s', md5(n::text)"
                                    + " from generate_series(%d, %d) n")
                            .formatted(first, last));
            target.run("update orders set total = total + 1 where id between %d and %d".formatted(first, last));
        }
        target.run("set synchronous_commit = on");
        long end = target.number("select pg_current_wal_insert_lsn() - '0/0'");
        target.run("insert into orders (id) values (-1)");
        target.run("checkpoint");
        Map<String, Double> rates = new LinkedHashMap<>();
        for (List<String> plugin : PLUGINS) {
            if (has(plugin.getFirst())) {
                check(plugin, end);
                double[] seconds = new double[RUNS];
                for (int run = 0; run < RUNS; run++) {
                    seconds[run] = receive(plugin, end, "/dev/null");
                }
                Arrays.sort(seconds);
                rates.put(plugin.getFirst(), rows / seconds[RUNS / 2]);
            }
        }
        target.run("select pg_drop_replication_slot('backlog')");
        return rates;
    }

    private boolean has(String plugin) throws SQLException {
        try {
            target.run("select pg_drop_replication_slot(slot_name) from pg_create_logical_replication_slot('probe', '"
                    + plugin + "')");
            return true;
        } catch (SQLException e) {
            if (MISSING_PLUGIN.contains(e.getSQLState())) {
                return false;
            }
            throw e;
        }
    }

    /** A run that also warms up: each change must show its order's day. */
    private void check(List<String> plugin, long end) throws Exception {
        Path file = Files.createTempFile("gajah-backlog", ".out");
        try {
            receive(plugin, end, file.toString());
            try (Stream<String> lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
                target.check(
                        "changes received through " + plugin,
                        lines.filter(line -> line.contains("2026-0")).count(),
                        rows);
            }
        } finally {
            Files.delete(file);
        }
    }

    /** Returns the seconds that it took. */
    private double receive(List<String> plugin, long end, String file) throws Exception {
        target.run("select pg_copy_logical_replication_slot('backlog', 'run', false, '" + plugin.getFirst() + "')");
        List<String> command = new ArrayList<>(List.of(
                receiver,
                "--start",
                "--no-loop",
                "--fsync-interval=0",
                "--slot=run",
                "--file=" + file,
                "--endpos=" + Wal.format(end),
                "--host=" + address.getServerNames()[0],
                "--port=" + address.getPortNumbers()[0],
                "--username=" + Objects.requireNonNullElse(address.getUser(), "postgres"),
                "--dbname=" + Target.DATABASE));
        plugin.subList(1, plugin.size()).forEach(option -> command.add("--option=" + option));
        ProcessBuilder program = new ProcessBuilder(command).inheritIO();
        program.environment().put("PGTZ", "UTC");
        long start = System.nanoTime();
        target.check(String.join(" ", command), program.start().waitFor(), 0);
        double seconds = (double) (System.nanoTime() - start) / 1e9;
        while (target.number("select count(*) from pg_replication_slots where slot_name = 'run' and active") > 0) {
            Thread.sleep(10);
        }
        target.run("select pg_drop_replication_slot('run')");
        return seconds;
    }
}
