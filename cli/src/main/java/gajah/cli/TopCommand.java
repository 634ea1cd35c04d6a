package gajah.cli;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.Display;
import org.jline.utils.InfoCmp.Capability;
import org.jline.utils.NonBlockingReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "top",
        header = "Watch a server: its rates, sessions, lock waits and slots.",
        description = "q quits. With no terminal, it prints one report and exits.",
        footer = {"  gajah top --port 5432", "  gajah top --interval 10 > report.txt"})
final class TopCommand implements Callable<Integer> {
    private static final int CONTROL_C = 3;

    private static final String COUNTERS = """
            select sum(xact_commit), sum(xact_rollback), sum(tup_inserted + tup_updated + tup_deleted),
                sum(blks_hit), sum(blks_read), pg_current_wal_lsn() - '0/0'
            from pg_stat_database""";

    private static final String SUMMARY = """
            select count(*), count(*) filter (where state = 'active'), count(*) filter (where wait_event_type = 'Lock'),
                coalesce(round(extract(epoch from now() - min(xact_start)), 1) || ' s', 'none'),
                coalesce(max(age(backend_xmin)) || ' ids behind', 'none')
            from pg_stat_activity where pid <> pg_backend_pid()""";

    /** Those that block others come first, so that they are on the screen however many wait. */
    private static final String SESSIONS = """
            with session as materialized (
                select *, case when wait_event_type = 'Lock' then pg_blocking_pids(pid) end as blockers
                from pg_stat_activity where pid <> pg_backend_pid() and state is distinct from 'idle')
            select pid, usename as user, datname as database, state,
                round(extract(epoch from now() - coalesce(xact_start, query_start)), 1) as seconds,
                wait_event as "waits for", array_to_string(blockers, ' ') as "blocked by",
                left(regexp_replace(query, '\\s+', ' ', 'g'), 100) as query
            from session order by pid in (select unnest(blockers) from session) desc, seconds desc nulls last, pid""";

    private static final String SLOTS = """
            select slot_name as slot, active_pid as pid, pg_size_pretty(pg_current_wal_lsn() - confirmed_flush_lsn) as lag,
                pg_size_pretty(pg_current_wal_lsn() - restart_lsn) as "log held"
            from pg_replication_slots order by 1""";

    private record Sample(
            long nanos, double commits, double rollbacks, double rows, double hits, double reads, double logBytes) {}

    @Mixin
    ConnectionOptions server = new ConnectionOptions();

    @Option(names = "--interval", paramLabel = "SECONDS", description = "The time between samples (default: 1).")
    double seconds = 1;

    @Override
    public Integer call() throws SQLException, IOException, InterruptedException {
        if (!(seconds >= 0.1)) {
            throw new Failure(Failure.USAGE, "the interval must be at least 0.1 seconds");
        }
        try (ConnectionOptions opened = server;
                Connection connection = opened.connect("gajah top")) {
            Queries.useSystemSchemaOnly(connection);
            if (Main.console() == null) {
                Sample first = sample(connection);
                Thread.sleep((long) (seconds * 1000));
                System.out.print(report(connection, first, sample(connection)));
            } else {
                watch(connection);
            }
        }
        return 0;
    }

    private void watch(Connection connection) throws SQLException, IOException {
        try (Terminal terminal = Shell.openTerminal()) {
            terminal.enterRawMode();
            Attributes raw = terminal.getAttributes();
            // Ctrl-C arrives as a key, so that the screen is always put back.
            raw.setLocalFlag(Attributes.LocalFlag.ISIG, false);
            terminal.setAttributes(raw);
            terminal.puts(Capability.enter_ca_mode);
            try {
                refreshUntilQuit(connection, terminal);
            } finally {
                terminal.puts(Capability.exit_ca_mode);
                terminal.flush();
            }
        }
    }

    private void refreshUntilQuit(Connection connection, Terminal terminal) throws SQLException, IOException {
        Display display = new Display(terminal, true);
        display.clear();
        Sample last = sample(connection);
        for (int key = 0; key != 'q' && key != CONTROL_C && key != NonBlockingReader.EOF; ) {
            Sample next = sample(connection);
            Size size = terminal.getSize();
            display.resize(size);
            display.update(
                    report(connection, last, next)
                            .lines()
                            .limit(size.getRows())
                            .map(line -> new AttributedString(line).columnSubSequence(0, size.getColumns() - 1))
                            .collect(Collectors.toCollection(ArrayList::new)),
                    0);
            last = next;
            key = terminal.reader().read((long) (seconds * 1000));
        }
    }

    private static Sample sample(Connection connection) throws SQLException {
        double[] values = Queries.rows(connection, COUNTERS).getFirst().stream()
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Sample(System.nanoTime(), values[0], values[1], values[2], values[3], values[4], values[5]);
    }

    private static String report(Connection connection, Sample from, Sample to) throws SQLException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(text, false, StandardCharsets.UTF_8);
        double elapsed = (to.nanos - from.nanos) / 1e9;

        out.printf(
                Locale.ROOT,
                "Each second: %.0f commits, %.0f rollbacks, %.0f rows written, %s of log; pages: %.0f hit, %.0f read%n",
                (to.commits - from.commits) / elapsed,
                (to.rollbacks - from.rollbacks) / elapsed,
                (to.rows - from.rows) / elapsed,
                Progress.size((long) ((to.logBytes - from.logBytes) / elapsed)),
                (to.hits - from.hits) / elapsed,
                (to.reads - from.reads) / elapsed);
        out.printf(
                "Sessions: %s, of which %s active and %s blocked%nOldest transaction: %s; oldest snapshot: %s%n%n",
                Queries.rows(connection, SUMMARY).getFirst().toArray());
        Result slots = Queries.result(connection, SLOTS);
        if (!slots.rows().isEmpty()) {
            AlignedTable.printRows(slots, out);
            out.println();
        }
        AlignedTable.printRows(Queries.result(connection, SESSIONS), out);
        return text.toString(StandardCharsets.UTF_8);
    }
}
