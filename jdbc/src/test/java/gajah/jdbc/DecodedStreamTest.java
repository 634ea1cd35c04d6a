package gajah.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random interleavings of inserts, savepoints, rollbacks and DDL, decoded in little memory and compared with a model.
 */
class DecodedStreamTest {
    private static final int WRITERS = 5;

    @ParameterizedTest
    @CsvSource({"1, false", "2, false", "3, false", "4, true", "5, true", "6, true"})
    void subscriberGetsExactlyTheCommitsInOrder(long seed, boolean streaming, @TempDir Path directory)
            throws SQLException {
        Random random = new Random(seed);
        List<List<Integer>> committed = new ArrayList<>();
        Subscriber subscriber = new Subscriber();
        Map<String, String> settings =
                Map.of("shared_buffers", "512kB", "logical_decoding_work_mem", "64kB", "fsync", "off");
        try (Gajah database = seed % 2 == 0 ? Gajah.inMemory(settings) : Gajah.open(directory, settings);
                Connection connection = database.connect();
                Statement reader = connection.createStatement()) {
            reader.execute("create publication everything for all tables");
            reader.execute("select from pg_create_logical_replication_slot('feed', 'pgoutput')");
            List<Writer> writers = new ArrayList<>();
            for (int i = 0; i < WRITERS; i++) {
                writers.add(new Writer(database.connect().createStatement(), "numbers" + i, committed));
            }
            for (int step = 0; step < 500; step++) {
                writers.get(random.nextInt(WRITERS)).act(random, step * 1000);
                if (random.nextInt(60) == 0) {
                    subscriber.read(reader, streaming, random.nextBoolean() ? 0 : 1 + random.nextInt(2000));
                }
            }
            subscriber.read(reader, streaming, 0);
            assertThat(subscriber.applied).isEqualTo(committed);
            try (ResultSet counts =
                    reader.executeQuery("select spill_count, stream_count from pg_stat_replication_slots")) {
                counts.next();
                assertThat(counts.getLong(streaming ? 2 : 1)).isPositive();
            }
        }
    }

    /** One session with a table of its own, so that nobody waits. */
    private static final class Writer {
        private final Statement statement;
        private final String table;
        private final List<List<Integer>> committed;
        private final List<Integer> pending = new ArrayList<>();
        private final List<Integer> savepoints = new ArrayList<>();

        Writer(Statement statement, String table, List<List<Integer>> committed) throws SQLException {
            this.statement = statement;
            this.table = table;
            this.committed = committed;
            statement.execute("create table " + table + " (n int primary key)");
            statement.execute("begin");
        }

        void act(Random random, int first) throws SQLException {
            int choice = random.nextInt(20);
            if (choice < 10) {
                int last = first + random.nextInt(random.nextBoolean() ? 3 : 400);
                statement.execute("insert into %s (n) select generate_series(%d, %d)".formatted(table, first, last));
                IntStream.rangeClosed(first, last).forEach(pending::add);
            } else if (choice < 14) {
                statement.execute("savepoint s" + savepoints.size());
                savepoints.add(pending.size());
            } else if (choice < 17 && !savepoints.isEmpty()) {
                int level = random.nextInt(savepoints.size());
                boolean release = choice == 16;
                statement.execute((release ? "release s" : "rollback to s") + level);
                if (!release) {
                    pending.subList(savepoints.get(level), pending.size()).clear();
                }
                savepoints
                        .subList(release ? level : level + 1, savepoints.size())
                        .clear();
            } else if (choice == 17) {
                statement.execute("alter table %s add column extra%d int".formatted(table, first));
            } else {
                boolean commit = random.nextInt(3) > 0;
                statement.execute(commit ? "commit and chain" : "rollback and chain");
                if (commit && !pending.isEmpty()) {
                    committed.add(List.copyOf(pending));
                }
                pending.clear();
                savepoints.clear();
            }
        }
    }

    /** Applies pgoutput as a PostgreSQL subscriber does. */
    private static final class Subscriber {
        private record Change(int levelXid, int value) {}

        private final List<List<Integer>> applied = new ArrayList<>();
        private final Map<Integer, List<Change>> open = new HashMap<>();
        private final Map<Integer, Integer> columnCounts = new HashMap<>();
        private List<Change> current = new ArrayList<>();
        private boolean inBlock;

        void read(Statement reader, boolean streaming, int limit) throws SQLException {
            // Each read sends the open transactions again from their start.
            open.clear();
            try (ResultSet rows =
                    reader.executeQuery(("select data from pg_logical_slot_get_binary_changes('feed', null, %d,"
                                    + " 'proto_version', '2', 'publication_names', 'everything', 'binary', 'on', 'streaming', '%s')")
                            .formatted(limit, streaming))) {
                while (rows.next()) {
                    accept(ByteBuffer.wrap(rows.getBytes(1)));
                }
            }
        }

        private void accept(ByteBuffer message) {
            char type = (char) message.get();
            int levelXid = inBlock && type != 'E' ? message.getInt() : 0;
            switch (type) {
                case 'B' -> current = new ArrayList<>();
                case 'C' -> apply(current);
                case 'S' -> {
                    current = open.computeIfAbsent(message.getInt(), xid -> new ArrayList<>());
                    inBlock = true;
                }
                case 'E' -> inBlock = false;
                case 'c' -> apply(open.remove(message.getInt()));
                case 'A' -> abort(message.getInt(), message.getInt());
                case 'R' -> {
                    int table = message.getInt();
                    for (int strings = 0; strings < 2; ) {
                        strings += message.get() == 0 ? 1 : 0;
                    }
                    columnCounts.put(table, (int) message.getShort(message.position() + 1));
                }
                case 'I' -> {
                    int table = message.getInt();
                    assertThat((int) message.getShort(message.position() + 1)).isEqualTo(columnCounts.get(table));
                    current.add(new Change(levelXid, message.getInt(message.position() + 8)));
                }
                default -> throw new AssertionError("unexpected message " + type);
            }
        }

        private void abort(int xid, int levelXid) {
            List<Change> changes = open.get(xid);
            int first = xid == levelXid
                    ? 0
                    : changes.stream().map(Change::levelXid).toList().indexOf(levelXid);
            if (first >= 0) {
                changes.subList(first, changes.size()).clear();
            }
        }

        private void apply(List<Change> changes) {
            if (!changes.isEmpty()) {
                applied.add(changes.stream().map(Change::value).toList());
            }
        }
    }
}
