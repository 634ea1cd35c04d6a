package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.sql.session.Engine;
import gajah.sql.table.Cleaner;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.FaultyFileSystem;
import gajah.storage.file.FileSystem;
import gajah.storage.lock.Waiter;
import gajah.storage.recovery.Backup;
import gajah.storage.recovery.BackupWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Runs random work on the whole engine until its disk fails, brings it up again, and compares it with a model.
 *
 * <p>With an odd seed the engine has no threads of its own, and the seed fixes every write. With an even one its threads
 * race with the work, as they do in use; the seed then fixes the choices but not the timing.
 */
final class Simulation {
    static final int SEGMENT_BYTES = 512 * 1024;

    private static final int WRITERS = 3;
    private static final List<String> SYNCED_PATHS = List.of("wal", "data", "status", "control", "slots", "");

    private final Random random;
    private final FaultyFileSystem disk;
    private final FileSystem files;
    private final SteppedJobs jobs;
    private final Runnable afterPowerLoss;
    private final Map<String, String> settings = new HashMap<>();
    private final History history = new History();
    private final List<SlotReader> slots = new ArrayList<>();
    private final List<Writer> writers = new ArrayList<>();
    private final List<String> events = new ArrayList<>();
    private Engine engine;
    private Client admin;
    private Mirrored mirrored;
    private int crashes;

    /** The engine works on {@code files}, which is the disk or a broken front to it. */
    Simulation(long seed, FaultyFileSystem disk, FileSystem files, Runnable afterPowerLoss) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.disk = disk;
        this.jobs = new SteppedJobs(files);
        this.files = seed % 2 == 0 ? files : jobs;
        this.afterPowerLoss = afterPowerLoss;
        settings.put("max_wal_size", "2MB");
        settings.put("max_prepared_transactions", "10");
        settings.put("logical_decoding_work_mem", random.nextBoolean() ? "64kB" : "64MB");
        settings.put("lock_timeout", "20s");
    }

    /** Returns the disk as it is at the end. */
    static FaultyFileSystem run(long seed, int crashes) {
        FaultyFileSystem disk = new FaultyFileSystem();
        new Simulation(seed, disk, disk, () -> {}).run(crashes);
        return disk;
    }

    void run(int wantedCrashes) {
        try {
            create();
            while (crashes < wantedCrashes) {
                round();
            }
            finishPrepared();
            assertThat(admin.problems()).isEmpty();
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(
                    "after " + String.join(", ", events.subList(Math.max(0, events.size() - 12), events.size())) + ": "
                            + e,
                    e);
        } finally {
            disk.failAfter(0);
            stop(false);
            if (mirrored != null) {
                mirrored.close();
            }
        }
    }

    private void create() {
        open();
        admin.run("create table shared " + Writer.COLUMNS + ";" + Writer.indexes(World.SHARED));
        admin.run("create unlogged table scratch (id int primary key, pad text); create sequence serials");
        slots.add(new SlotReader(admin, history, "plain", false));
        slots.add(new SlotReader(admin, history, "two_phase", true));
        mirrored = new Mirrored(random, engine);
    }

    private void open() {
        events.add("open");
        settings.put("shared_buffers", List.of("128kB", "256kB", "1MB", "16MB").get(random.nextInt(4)));
        engine = Client.open(files, settings);
        if (files == jobs) {
            engine.service(Cleaner.class).close();
        }
        admin = new Client(engine);
    }

    private void round() {
        for (int number = 0; number < WRITERS; number++) {
            writers.add(new Writer(number, random, history, engine));
        }
        int fault = random.nextInt(10);
        if (fault == 0) {
            work(random.nextInt(100));
            String prefix = SYNCED_PATHS.get(random.nextInt(SYNCED_PATHS.size()));
            events.add("failing syncs of \"" + prefix + "\"");
            disk.failSyncs(prefix);
        } else {
            if (fault == 1) {
                fillDisk();
            } else if (fault == 2) {
                backUp();
            }
            disk.failAfter(random.nextInt(random.nextBoolean() ? 60 : 600));
        }
        untilTheDiskFails(() -> work(random.nextInt(400)));
        stop(random.nextInt(5) == 0);
        restart();
        while (random.nextInt(4) == 0) {
            disk.failAfter(random.nextInt(40));
            untilTheDiskFails(this::open);
            stop(false);
            restart();
        }
        open();
        verify();
    }

    private void work(int steps) {
        for (int step = 0; step < steps; step++) {
            switch (random.nextInt(120)) {
                case 0 -> {
                    admin.run("checkpoint");
                    history.allIsDurable();
                }
                case 1, 2 -> admin.run("vacuum (skip_locked)");
                case 3 -> admin.run("vacuum (full, skip_locked)");
                case 4, 5 -> slots.get(random.nextInt(slots.size())).consume(admin, history);
                case 6, 7, 8, 9, 10, 11 -> jobs.runOne(random);
                case 12, 13, 14, 15, 16, 17, 18, 19, 20, 21 -> mirrored.step(engine);
                default -> writers.get(random.nextInt(WRITERS)).step();
            }
        }
    }

    /** Writes are refused until there is room, and meanwhile everything can be read. */
    private void fillDisk() {
        events.add("full disk");
        work(20);
        admin.run("begin; insert into scratch values (-1); rollback");
        disk.leaveFree(random.nextInt(300_000));
        try {
            work(400);
        } catch (DatabaseException e) {
            if (e.isFatal() || !e.is(SqlState.DISK_FULL)) {
                throw e;
            }
            writers.forEach(Writer::rollBack);
            History.verify(admin, history.newest());
            slots.forEach(slot -> slot.consume(admin, history));
        }
        disk.mend();
        work(20);
    }

    /** The copy must hold some commit from the time that it was taken in. */
    private void backUp() {
        events.add("backup");
        FaultyFileSystem copy = new FaultyFileSystem();
        List<World> during = new ArrayList<>();
        try (Backup backup = engine.storage().backup(new Waiter());
                BackupWriter target = new BackupWriter(copy)) {
            for (Backup.Piece piece = backup.next(); piece != null; piece = backup.next()) {
                target.write(piece);
                during.add(history.newest());
                if (!piece.path().startsWith("wal/") && !target.isWhole()) {
                    work(random.nextInt(6));
                }
            }
        }
        copy.losePower(random);
        try (Engine restored = Client.open(copy, settings);
                Client client = new Client(restored)) {
            World world = during.getLast();
            History.verify(client, world);
            mirrored.verify(restored);
            if (world.prepared().isEmpty()) {
                assertThat(client.problems()).isEmpty();
            }
        }
    }

    private void untilTheDiskFails(Runnable action) {
        try {
            action.run();
        } catch (DatabaseException e) {
            if (!e.getMessage().contains("injected") && !e.getMessage().contains("abandoned")) {
                throw e;
            }
            if (!e.isFatal() || !events.getLast().equals(e.getMessage())) {
                events.add(e.getMessage());
            }
        }
    }

    private void stop(boolean shutDown) {
        if (engine == null) {
            return;
        }
        if (shutDown) {
            events.add("shutdown");
        } else {
            disk.failAfter(0);
        }
        // An engine that was only recovered has flushed the log that it found, which may lack an asynchronous commit.
        boolean madeTheHistory = !writers.isEmpty();
        writers.forEach(writer -> untilTheDiskFails(writer::close));
        writers.clear();
        if (admin != null) {
            untilTheDiskFails(admin::close);
        }
        untilTheDiskFails(engine::close);
        if (madeTheHistory && engine.storage().wal().isFlushed(engine.storage().insertLsn())) {
            history.allIsDurable();
        }
        engine = null;
        admin = null;
        assertThat(disk.openFiles()).as("files left open").isZero();
    }

    private void restart() {
        crashes++;
        if (random.nextInt(4) == 0) {
            events.add("restart");
            disk.mend();
        } else {
            events.add("power loss");
            disk.losePower(random);
            afterPowerLoss.run();
        }
    }

    private void verify() {
        World world = history.identify(admin);
        history.settle(world);
        History.verify(admin, world);
        mirrored.verify(engine);
        assertThat(Long.parseLong(admin.value("select nextval('serials')"))).isGreaterThan(world.lastSerial());
        if (random.nextBoolean()) {
            finishPrepared();
            assertThat(admin.problems()).isEmpty();
        }
        for (SlotReader slot : slots) {
            if (random.nextBoolean()) {
                slot.consume(admin, history);
            }
        }
    }

    private void finishPrepared() {
        for (String name : history.newest().prepared().keySet()) {
            Writer.finishPrepared(admin, history, name, random.nextInt(4) > 0);
        }
    }
}
