package gajah.benchmarks.soak;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.sun.management.UnixOperatingSystemMXBean;
import gajah.jdbc.Gajah;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.random.RandomGenerator;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A mixed load whose data stays the same size, with a slot's consumer. Whatever else grows is a leak. */
@Command(
        name = "soak",
        description = "Exits with 1 if memory, files, threads or disk use grow.",
        mixinStandardHelpOptions = true)
public final class Soak implements Callable<Integer> {
    private static final int SAMPLES = 30;
    private static final int ACCOUNTS = 20_000;
    private static final List<String> MEASURES = List.of("heap MB", "open files", "threads", "disk MB");

    /** Beyond a tenth, each measure may differ by so much without a trend: a log segment, a spill file. */
    private static final long[] NOISE = {4, 8, 4, 20};

    private static final String SCHEMA = """
            create table account (id int primary key, balance bigint, note text);
            create index on account (note);
            insert into account select id, 0, md5(id::text) from generate_series(0, %d) id;
            create table job (id bigserial primary key, account int references account, body jsonb);
            create index on job using gin (body);
            create table document as select id, '' as body from generate_series(0, 49) id""".formatted(ACCOUNTS);

    @Option(names = "--minutes", description = "Default: 30.")
    double minutes = 30;

    @Option(
            names = "--pause",
            paramLabel = "MILLIS",
            description = "Each client's rest between transactions (default: 0).")
    long pauseMillis;

    private final LongAdder transactions = new LongAdder();
    private volatile boolean stopping;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Soak()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Path data = Files.createTempDirectory("gajah-soak");
        Map<String, String> settings =
                Map.of("shared_buffers", "8MB", "max_wal_size", "32MB", "max_prepared_transactions", "8");
        try (Gajah database = Gajah.open(data, settings);
                Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ExecutorService threads = Executors.newCachedThreadPool()) {
            statement.execute(SCHEMA);
            statement.execute("select pg_create_logical_replication_slot('feed', 'test_decoding')");
            List<Future<Boolean>> clients = new ArrayList<>();
            for (int number = 0; number < 4; number++) {
                int client = number;
                clients.add(threads.submit(() -> work(database, client)));
            }
            List<long[]> samples;
            try {
                samples = watch(data, statement, clients);
            } finally {
                stopping = true;
            }
            for (Future<Boolean> client : clients) {
                client.get();
            }
            statement.execute(
                    "do $$ begin assert (select sum(balance) from account) = 0;"
                            + " assert not exists (select from unnest('{account,job,document}'::regclass[]) t, gajah_check(t)); end $$");
            return judge(samples) ? 0 : 1;
        } finally {
            MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** Consumes the slot between samples. */
    private List<long[]> watch(Path data, Statement consumer, List<Future<Boolean>> clients)
            throws SQLException, InterruptedException {
        System.out.println("transactions, " + String.join(", ", MEASURES));
        List<long[]> samples = new ArrayList<>();
        long startNanos = System.nanoTime();
        while (samples.size() < SAMPLES && clients.stream().noneMatch(Future::isDone)) {
            Thread.sleep(200);
            consumer.execute("select count(*) from pg_logical_slot_get_changes('feed', null, null)");
            if (System.nanoTime() - startNanos >= (samples.size() + 1) * minutes * 60e9 / SAMPLES) {
                System.gc();
                samples.add(new long[] {
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
                    ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                            ? unix.getOpenFileDescriptorCount()
                            : 0,
                    ManagementFactory.getThreadMXBean().getThreadCount(),
                    size(data.toFile()) >> 20
                });
                System.out.println(transactions.sum() + " " + Arrays.toString(samples.getLast()));
            }
        }
        return samples;
    }

    /** A file that goes meanwhile counts as empty. */
    private static long size(File file) {
        File[] entries = file.listFiles();
        return entries == null
                ? file.length()
                : Arrays.stream(entries).mapToLong(Soak::size).sum();
    }

    /** Compares the median of the last third with that of the second; the first is for filling caches. */
    private static boolean judge(List<long[]> samples) {
        boolean level = true;
        for (int measure = 0; measure < MEASURES.size(); measure++) {
            long middle = median(samples.subList(SAMPLES / 3, 2 * SAMPLES / 3), measure);
            long last = median(samples.subList(2 * SAMPLES / 3, SAMPLES), measure);
            boolean grew = last > middle + middle / 10 + NOISE[measure];
            System.out.println(
                    MEASURES.get(measure) + ": " + middle + ", then " + last + (grew ? ": GREW" : ": level"));
            level &= !grew;
        }
        return level;
    }

    private static long median(List<long[]> samples, int measure) {
        return samples.stream().mapToLong(sample -> sample[measure]).sorted().toArray()[samples.size() / 2];
    }

    private boolean work(Gajah database, int client) throws SQLException, InterruptedException {
        RandomGenerator random = new SplittableRandom(client);
        while (!stopping) {
            try (Connection connection = database.connect();
                    Statement statement = connection.createStatement()) {
                for (int left = random.nextInt(500); left > 0 && !stopping; left--) {
                    statement.execute(transaction(client, random));
                    transactions.increment();
                    Thread.sleep(pauseMillis);
                }
            }
        }
        return true;
    }

    private static String transaction(int client, RandomGenerator random) {
        int low = random.nextInt(ACCOUNTS / 2);
        String transfer = "update account set balance = balance - 1 where id = %d;".formatted(low)
                + "update account set balance = balance + 1, note = md5(note) where id = %d;".formatted(ACCOUNTS - low);
        int kind = random.nextInt(200);
        return switch (kind) {
            case 0 ->
                "create table passing_%d as select * from account where id < 300; create index on passing_%<d (note); drop table passing_%<d"
                        .formatted(client);
            case 1 ->
                "create temp table if not exists own (id int); truncate own; insert into own select generate_series(1, 100)";
            case 2 ->
                "set local work_mem = '64kB'; select count(*) from (select * from account order by md5(note) offset 1) spilled";
            case 3, 4 ->
                "update document set body = (select string_agg(md5(random()::text), '') from generate_series(1, 500)) where id = "
                        + low % 50;
            case 5, 6 -> "begin;" + transfer + "prepare transaction 'c%d'; commit prepared 'c%<d'".formatted(client);
            case 7, 8 -> "listen news; select pg_notify('news', '%d'), pg_advisory_xact_lock(%<d)".formatted(low);
            case 9, 10 ->
                "begin isolation level serializable; select sum(balance) from account where id between %d and %<d + 50; commit"
                        .formatted(low);
            default ->
                switch (kind % 4) {
                    case 0 -> "insert into job (account, body) values (%d, '{\"n\": %<d}')".formatted(low);
                    case 1 ->
                        "delete from job where id in (select id from job order by id limit 2 for update skip locked)";
                    case 2 -> "begin; savepoint a;" + transfer + "rollback to a;" + transfer + "commit";
                    default -> transfer;
                };
        };
    }
}
