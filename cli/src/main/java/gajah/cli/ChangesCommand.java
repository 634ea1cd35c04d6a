package gajah.cli;

import gajah.sql.type.codec.Utf8;
import gajah.storage.error.SqlState;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.replication.LogSequenceNumber;
import org.postgresql.replication.PGReplicationStream;
import org.postgresql.replication.fluent.logical.ChainedLogicalStreamBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Follows a server's log, and prints what {@code wal2json} says of it in its second format. */
@Command(
        name = "changes",
        header = "Print a server's changes as JSON lines, until stopped.",
        footer = {"  gajah changes --port 5432 --table orders", "  gajah changes --slot audit >> audit.jsonl"})
final class ChangesCommand implements Callable<Integer> {
    private static final ByteBuffer BEGIN =
            ByteBuffer.wrap(Utf8.encode("{\"action\":\"B\"")).asReadOnlyBuffer();
    private static final ByteBuffer COMMIT =
            ByteBuffer.wrap(Utf8.encode("{\"action\":\"C\"")).asReadOnlyBuffer();

    private static final String TABLES_NAMED = """
            select relkind from pg_catalog.pg_class c join pg_catalog.pg_namespace n on n.oid = relnamespace
            where relkind in ('r', 'p') and ?::text in (relname, nspname || '.' || relname)""";

    @Mixin
    ConnectionOptions server = new ConnectionOptions();

    @Option(
            names = "--slot",
            paramLabel = "NAME",
            description = "Go on where the last run with this slot stopped. It is made if it is new, and keeps the log"
                    + " until it is dropped. Without one, changes from now on are printed and nothing stays behind.")
    @Nullable
    String slot;

    @Option(names = "--table", paramLabel = "[SCHEMA.]NAME", description = "Only this table. May be repeated.")
    List<String> tables = new ArrayList<>();

    @Override
    public Integer call() throws SQLException, IOException {
        Properties replication = new Properties();
        replication.putAll(
                Map.of("replication", "database", "assumeMinServerVersion", "18", "preferQueryMode", "simple"));
        try (ConnectionOptions opened = server;
                Connection connection = opened.connect("gajah changes", null, replication)) {
            PGConnection driver = connection.unwrap(PGConnection.class);
            String name = driver.escapeIdentifier(slot != null ? slot : "changes_" + driver.getBackendPID());
            checkTables(connection);
            createSlot(connection, name);
            PGReplicationStream stream = start(driver, name);
            System.err.println("Following changes; Ctrl-C stops.");
            print(stream, new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        }
        return 0;
    }

    /** A missing one is no error: it may be made later, or have been dropped since the slot's position. */
    private void checkTables(Connection connection) throws SQLException {
        for (String table : tables) {
            List<List<String>> kinds = Queries.rows(connection, TABLES_NAMED, table);
            if (kinds.isEmpty()) {
                System.err.println("gajah: there is no table \"" + table + "\" at present");
            } else if (!kinds.contains(List.of("r"))) {
                throw new Failure(Failure.USAGE, "table \"" + table + "\" is partitioned; name its partitions");
            }
        }
    }

    private void createSlot(Connection connection, String name) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE_REPLICATION_SLOT " + name + (slot == null ? " TEMPORARY" : "")
                    + " LOGICAL wal2json (SNAPSHOT 'nothing')");
        } catch (SQLException e) {
            if (slot == null || !SqlState.DUPLICATE_OBJECT.code().equals(e.getSQLState())) {
                throw e;
            }
        }
    }

    private PGReplicationStream start(PGConnection driver, String name) throws SQLException {
        ChainedLogicalStreamBuilder request = driver.getReplicationAPI()
                .replicationStream()
                .logical()
                .withSlotName(name)
                .withStatusInterval(1, TimeUnit.SECONDS)
                .withSlotOption("format-version", 2)
                .withSlotOption("include-xids", true)
                .withSlotOption("include-timestamp", true)
                .withSlotOption("include-lsn", true);
        if (!tables.isEmpty()) {
            // The driver puts the value between quotes as it is.
            request.withSlotOption(
                    "add-tables",
                    tables.stream()
                            .map(ChangesCommand::pattern)
                            .collect(Collectors.joining(","))
                            .replace("'", "''"));
        }
        return request.start();
    }

    private static String pattern(String table) {
        return (table.contains(".") ? "" : "*.") + table.replaceAll("[\\\\,*\\s]", "\\\\$0");
    }

    /** Leaves out transactions with nothing in them, and confirms each only once it is written. */
    private static void print(PGReplicationStream stream, OutputStream out) throws SQLException, IOException {
        ByteBuffer heldBegin = null;
        boolean inTransaction = false;
        for (ByteBuffer line = stream.read(); line != null; line = stream.read()) {
            if (startsWith(line, BEGIN)) {
                heldBegin = line;
                inTransaction = true;
                continue;
            }
            boolean commits = startsWith(line, COMMIT);
            if (heldBegin != null && !commits) {
                write(heldBegin, out);
            }
            if (heldBegin == null || !commits) {
                write(line, out);
            }
            heldBegin = null;
            inTransaction &= !commits;
            if (!inTransaction) {
                out.flush();
                LogSequenceNumber position = stream.getLastReceiveLSN();
                stream.setAppliedLSN(position);
                stream.setFlushedLSN(position);
            }
        }
    }

    private static boolean startsWith(ByteBuffer line, ByteBuffer prefix) {
        return line.remaining() >= prefix.remaining()
                && line.slice(line.position(), prefix.remaining()).equals(prefix);
    }

    private static void write(ByteBuffer line, OutputStream out) throws IOException {
        out.write(line.array(), line.arrayOffset() + line.position(), line.remaining());
        out.write('\n');
    }
}
