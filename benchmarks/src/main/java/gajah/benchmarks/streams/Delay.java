package gajah.benchmarks.streams;

import gajah.benchmarks.harness.Bank;
import gajah.benchmarks.harness.Load;
import gajah.benchmarks.harness.Target;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbc.PreferQueryMode;
import org.postgresql.replication.PGReplicationStream;

/** The time from a commit record's timestamp, taken before its flush, until a pgoutput client has read the commit. */
final class Delay {
    private static final int CLIENTS = 8;
    private static final int STEADY_RATE = 1000;
    private static final int COMMIT_TIME_OFFSET = 18;
    private static final Instant EPOCH = Instant.parse("2000-01-01T00:00:00Z");

    private final Target target;
    private final PGSimpleDataSource address;

    Delay(Target target, PGSimpleDataSource address) {
        this.target = target;
        this.address = address;
        address.setReplication("database");
        address.setAssumeMinServerVersion("18");
        address.setPreferQueryMode(PreferQueryMode.SIMPLE);
    }

    /** Percentiles, with the clients at full speed and at a rate that both servers can carry. */
    Map<String, Double> measure(int seconds) throws Exception {
        target.run(Bank.TABLES);
        Map<String, Double> figures = new LinkedHashMap<>();
        long meanPauseNanos = TimeUnit.SECONDS.toNanos(CLIENTS) / STEADY_RATE;
        run(seconds, Bank::deposit, CLIENTS + " clients at full speed", figures);
        run(
                seconds,
                (statement, client, random) -> {
                    LockSupport.parkNanos(random.nextLong(2 * meanPauseNanos));
                    Bank.deposit(statement, client, random);
                },
                "At most " + STEADY_RATE + " transactions a second",
                figures);
        return figures;
    }

    /** Measures for that long, after as long again to warm up. */
    private void run(int seconds, Load.Work work, String title, Map<String, Double> figures) throws Exception {
        try (Connection connection = address.getConnection()) {
            Target.run(connection, "CREATE_REPLICATION_SLOT live TEMPORARY LOGICAL pgoutput (SNAPSHOT 'nothing')");
            PGReplicationStream stream = connection
                    .unwrap(PGConnection.class)
                    .getReplicationAPI()
                    .replicationStream()
                    .logical()
                    .withSlotName("live")
                    .withStatusInterval(1, TimeUnit.SECONDS)
                    .withSlotOption("proto_version", 1)
                    .withSlotOption("publication_names", "everything")
                    .start();
            Load load = new Load(target, CLIENTS, Bank.TRANSACTION, work);
            delays(stream, seconds);
            long[] micros = delays(stream, seconds);
            load.stop();
            stream.close();
            Target.run(connection, "DROP_REPLICATION_SLOT live");
            figures.put(title + ", median", (double) micros[micros.length / 2]);
            figures.put(title + ", 99th percentile", (double) micros[(int) (micros.length * 0.99)]);
        }
    }

    /** Sorted. */
    private static long[] delays(PGReplicationStream stream, int seconds) throws SQLException {
        LongStream.Builder micros = LongStream.builder();
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        while (System.nanoTime() < end) {
            ByteBuffer message = Objects.requireNonNull(stream.read());
            if (message.get(message.position()) == 'C') {
                Instant committed =
                        EPOCH.plus(message.getLong(message.position() + COMMIT_TIME_OFFSET), ChronoUnit.MICROS);
                micros.add(ChronoUnit.MICROS.between(committed, Instant.now()));
                stream.setFlushedLSN(stream.getLastReceiveLSN());
            }
        }
        return micros.build().sorted().toArray();
    }
}
