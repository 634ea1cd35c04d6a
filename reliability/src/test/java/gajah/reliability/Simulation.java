package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.sql.session.Engine;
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
 * Runs random work on the whole engine until its disk fails, brings it up again, and compares it with a model. The seed
 * fixes the work and the faults. It does not fix when the engine's own threads run.
 */
final class Simulation {
    static final int SEGMENT_BYTES = 512 * 1024;

    private static final int WRITERS = 3;
    private static final List<String> SYNCED_PATHS = List.of("wal", "data", "status", "control", "slots", "");

    private final Random random;
    private final FaultyFileSystem disk;
    private final FileSystem files;
    private final Runnable afterPowerLoss;
    private final Map<String, String> settings = new HashMap<>();
    private final History history = new History();
    private final List<SlotReader> slots = new ArrayList<>();
    private final List<Writer> writers = new ArrayList<>();
    private Engine engine;
    private Client admin;
    private int crashes;

    /** The engine works on {@code files}, which is the disk or a broken front to it. */
    Simulation(long seed, FaultyFileSystem disk, FileSystem files, Runnable afterPowerLoss) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.disk = disk;
        this.files = files;
        this.afterPowerLoss = afterPowerLoss;
        settings.put("max_wal_size", "2MB");
        settings.put("max_prepared_transactions", "10");
        settings.put("logical_decoding_work_mem", random.nextBoolean() ? "64kB" : "64MB");
        settings.put("lock_timeout", "20s");
    }

    static void run(long seed, int crashes) {
        FaultyFileSystem disk = new FaultyFileSystem();
        new Simulation(seed, disk, disk, () -> {}).run(crashes);
    }

    void run(int wantedCrashes) {
        try {
            create();
            while (crashes < wantedCrashes) {
                round();
            }
            finishPrepared();
            assertThat(admin.problems()).isEmpty();
        } finally {
            disk.failAfter(0);
            stop(false);
        }
    }

    private void create() {
        open();
        admin.run("create table shared " + Writer.COLUMNS + ";" + Writer.indexes(World.SHARED));
        admin.run("create unlogged table scratch (id int primary key, pad text); create sequence serials");
        slots.add(new SlotReader(admin, history, "plain", false));
        slots.add(new SlotReader(admin, history, "two_phase", TWO_PHASE));
    }

    static final boolean PREPARE = false;
    static final boolean TWO_PHASE = false;

    private void open() {
        settings.put("shared_buffers", List.of("128kB", "256kB", "1MB", "16MB").get(random.nextInt(4)));
        engine = Client.open(files, settings);
        admin = new Client(engine);
    }

    private void round() {
        for (int number = 0; number < WRITERS; number++) {
            writers.add(new Writer(number, random, history, engine, PREPARE));
        }
        int fault = random.nextInt(10);
        if (fault == 0) {
            work(random.nextInt(100));
            disk.failSyncs(SYNCED_PATHS.get(random.nextInt(SYNCED_PATHS.size())));
        } else {
            if (fault == 1) {
                fillDisk();
            } else if (fault == 2) {
                backUp();
            }
            disk.failAfter(random.nextInt(random.nextBoolean() ? 60 : 600));
        }
        untilTheDiskFails(() -> work(random.nextInt(400)));
        boolean clean = stop(random.nextInt(5) == 0);
        restart();
        while (random.nextInt(4) == 0) {
            disk.failAfter(random.nextInt(40));
            untilTheDiskFails(this::open);
            stop(false);
            restart();
        }
        open();
        verify(clean);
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
                default -> writers.get(random.nextInt(WRITERS)).step();
            }
        }
    }

    /** Writes are refused until there is room, and meanwhile everything can be read. */
    private void fillDisk() {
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
            if (world.prepared().isEmpty()) {
                assertThat(client.problems()).isEmpty();
            }
        }
    }

    private static boolean untilTheDiskFails(Runnable action) {
        try {
            action.run();
            return true;
        } catch (DatabaseException e) {
            if (!e.getMessage().contains("injected") && !e.getMessage().contains("abandoned")) {
                throw e;
            }
            return false;
        }
    }

    /** Returns whether the engine was shut down with no failure. */
    private boolean stop(boolean shutDown) {
        if (engine == null) {
            return false;
        }
        if (!shutDown) {
            disk.failAfter(0);
        }
        writers.forEach(writer -> untilTheDiskFails(writer::close));
        writers.clear();
        if (admin != null) {
            untilTheDiskFails(admin::close);
        }
        boolean running = !engine.storage().wal().isStopped();
        boolean clean = untilTheDiskFails(engine::close) && running && shutDown;
        engine = null;
        admin = null;
        assertThat(disk.openFiles()).as("files left open").isZero();
        return clean;
    }

    private void restart() {
        crashes++;
        if (random.nextInt(4) == 0) {
            disk.mend();
        } else {
            disk.losePower(random);
            afterPowerLoss.run();
        }
    }

    private void verify(boolean wasShutDown) {
        if (wasShutDown) {
            history.allIsDurable();
        }
        World world = history.identify(admin);
        history.settle(world);
        History.verify(admin, world);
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
