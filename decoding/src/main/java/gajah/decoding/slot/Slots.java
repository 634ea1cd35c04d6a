package gajah.decoding.slot;

import gajah.decoding.reorder.DecodingCounters;
import gajah.decoding.reorder.ResumePoint;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.context.Context;
import gajah.sql.setting.ServerSettings;
import gajah.sql.setting.Setting;
import gajah.sql.type.time.Calendar;
import gajah.storage.Storage;
import gajah.storage.background.BackgroundJob;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.wal.Wal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All the slots of a data directory. */
public final class Slots implements AutoCloseable {

    /** A position that a stream has confirmed is durable after this long. Its client remembers it too. */
    private static final long SAVE_DELAY_MILLIS = 1000;

    private static final long RELEASE_POLL_NANOS = 10_000_000;

    /**
     * A slot at one moment.
     *
     * @param activeSession 0 if there is none
     * @param state null while the slot is being created
     * @param inactiveSince null while it is in use
     */
    public record Status(
            Slot slot,
            int activeSession,
            @Nullable SlotState state,
            @Nullable Long inactiveSince,
            DecodingCounters counters,
            @Nullable Long resetTime) {}

    private final Storage storage;
    private final CatalogStore catalogs;
    private final ServerSettings settings;
    private final Map<String, Slot> byName = new TreeMap<>();
    private final BackgroundJob saver;
    private final Retention retention;

    /** Spares the many sessions that have none a look at the list. */
    private volatile boolean hasHadTemporary;

    /** Takes the stored slots' holds, so it must come before anything can write. */
    public Slots(Storage storage, CatalogStore catalogs, ServerSettings settings) {
        this.storage = storage;
        this.catalogs = catalogs;
        this.settings = settings;
        saver = storage.files().newJob("gajah-slot-saver", this::saveAll);
        retention = new Retention(storage, settings, this);
        for (String file : storage.files().list(Slot.DIRECTORY)) {
            String name = Slot.nameOf(file);
            // Any other file is what a crash left of an unfinished write.
            if (hasValidCharacters(name)) {
                Slot slot = Slot.load(storage, name);
                slot.inactiveSince = Calendar.now();
                byName.put(name, slot);
                retention.start();
            }
        }
    }

    static boolean hasValidCharacters(String name) {
        return name.chars().allMatch(c -> (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_');
    }

    public Retention retention() {
        return retention;
    }

    public SlotMaker maker(Context context) {
        return new SlotMaker(this, storage, catalogs, settings, context);
    }

    static ResumePoint physicalPoint(long lsn) {
        return new ResumePoint(lsn, lsn, Catalog.initial(0), lsn);
    }

    /** Lets go of a physical slot's WAL before a flushed position, and returns where the slot now is. */
    public long advancePhysical(Context context, String name, long lsn) {
        Slot slot = acquire(name, context);
        try {
            slot.requireWhole();
            if (!slot.state().holdsWal()) {
                throw new DatabaseException(
                                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                                "replication slot \"" + name + "\" cannot be advanced")
                        .detail("This slot has never reserved WAL.");
            }
            requireForward(slot, lsn);
            slot.advance(physicalPoint(lsn));
            slot.save();
            return lsn;
        } finally {
            release(slot);
        }
    }

    public static void requireForward(Slot slot, long lsn) {
        long confirmed = slot.point().confirmedLsn();
        if (Long.compareUnsigned(lsn, confirmed) < 0) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "cannot advance replication slot to " + Wal.format(lsn) + ", minimum is " + Wal.format(confirmed));
        }
    }

    static void refuseTemporaryFailover(boolean temporary, boolean failover) {
        if (temporary && failover) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "cannot enable failover for a temporary replication slot");
        }
    }

    synchronized Slot reserve(Slot slot, Context context) {
        if (byName.containsKey(slot.name())) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_OBJECT, "replication slot \"" + slot.name() + "\" already exists");
        }
        if (byName.size() >= settings.integer(Setting.MAX_REPLICATION_SLOTS)) {
            throw new DatabaseException(SqlState.CONFIGURATION_LIMIT_EXCEEDED, "all replication slots are in use")
                    .hint("Drop a slot, or raise max_replication_slots.");
        }
        byName.put(slot.name(), slot);
        hasHadTemporary |= slot.isTemporary();
        retention.start();
        return acquire(slot.name(), context);
    }

    /** One session may acquire a slot several times, and releases it as often. */
    synchronized Slot acquire(String name, Context context) {
        Slot slot = get(name);
        int holder = holder(slot);
        if (holder != 0 && holder != context.sessionId()) {
            throw active(name, holder);
        }
        slot.user = context;
        slot.uses++;
        return slot;
    }

    static void requireDatabase(Context context, Slot slot) {
        if (slot.isPhysical()) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "cannot use physical replication slot for logical decoding");
        }
        if (slot.databaseOid() != context.databaseOid()) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "replication slot \"" + slot.name() + "\" was not created in this database");
        }
    }

    public synchronized Slot get(String name) {
        Slot slot = byName.get(name);
        if (slot == null) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "replication slot \"" + name + "\" does not exist");
        }
        return slot;
    }

    private static int holder(Slot slot) {
        return slot.user != null ? slot.user.sessionId() : slot.temporaryOwner;
    }

    private static DatabaseException active(String name, int sessionId) {
        return new DatabaseException(
                SqlState.OBJECT_IN_USE, "replication slot \"" + name + "\" is active for PID " + sessionId);
    }

    synchronized void release(Slot slot) {
        if (--slot.uses == 0) {
            slot.user = null;
            slot.inactiveSince = Calendar.now();
        }
    }

    /** Moves what a decoder has counted to the slot's totals. */
    synchronized void count(Slot slot, DecodingCounters done) {
        slot.counters.add(done);
        done.clear();
    }

    void saveSoon() {
        saver.requestAfter(SAVE_DELAY_MILLIS);
    }

    private void saveAll() {
        for (Status status : list()) {
            status.slot().save();
        }
    }

    /** A null leaves that as it is. */
    public void alter(Context context, String name, @Nullable Boolean twoPhase, @Nullable Boolean failover) {
        Slot slot = acquire(name, context);
        try {
            slot.requireWhole();
            if (failover != null) {
                refuseTemporaryFailover(slot.isTemporary(), failover);
                slot.update(old -> old.withFailover(failover));
            }
            if (twoPhase != null) {
                slot.update(old -> old.withTwoPhase(twoPhase, old.point().confirmedLsn()));
            }
            slot.save();
        } finally {
            release(slot);
        }
    }

    /** With {@code waits}, a slot that another session uses is dropped once it is free. */
    public void drop(Context context, String name, boolean waits) {
        Slot slot;
        while ((slot = acquireToDrop(context, name, waits)) == null) {
            context.transaction().waiter().sleep(RELEASE_POLL_NANOS);
        }
        remove(slot);
    }

    private synchronized @Nullable Slot acquireToDrop(Context context, String name, boolean waits) {
        Slot slot = get(name);
        if (waits && holder(slot) != 0 && holder(slot) != context.sessionId()) {
            return null;
        }
        if (slot.uses > 0) {
            throw active(name, holder(slot));
        }
        return acquire(name, context);
    }

    /** For a slot that the caller has acquired. */
    void remove(Slot slot) {
        try {
            slot.erase();
        } catch (RuntimeException e) {
            release(slot);
            throw e;
        }
        synchronized (this) {
            byName.remove(slot.name());
        }
    }

    /** Gives up a slot's WAL for good, and ends the session that is reading it. */
    void invalidate(Slot slot, SlotState.Loss cause) {
        Context user;
        synchronized (this) {
            user = slot.user;
            if (user != null && cause == SlotState.Loss.IDLE_TIMEOUT) {
                return;
            }
            slot.update(old -> old.lost(cause));
        }
        if (user != null) {
            user.transaction()
                    .waiter()
                    .interrupt(new DatabaseException(
                                    SqlState.ADMIN_SHUTDOWN,
                                    "terminating connection to release replication slot \"" + slot.name() + "\"")
                            .fatal());
        }
        slot.save();
    }

    public synchronized void droppingDatabase(int databaseOid, String name) {
        List<Slot> doomed = byName.values().stream()
                .filter(slot -> slot.databaseOid() == databaseOid)
                .toList();
        if (doomed.stream().anyMatch(slot -> holder(slot) != 0)) {
            throw new DatabaseException(
                    SqlState.OBJECT_IN_USE, "database \"" + name + "\" is used by an active logical replication slot");
        }
        for (Slot slot : doomed) {
            slot.uses++;
            remove(slot);
        }
    }

    /** Null means every slot. */
    public synchronized void resetCounters(@Nullable String name, long time) {
        if (name != null && !byName.containsKey(name)) {
            throw new DatabaseException(
                    SqlState.INVALID_PARAMETER_VALUE, "replication slot \"" + name + "\" does not exist");
        }
        for (Slot slot : name == null ? byName.values() : List.of(get(name))) {
            slot.counters.clear();
            slot.resetTime = time;
        }
    }

    public synchronized List<Status> list() {
        List<Status> all = new ArrayList<>();
        for (Slot slot : byName.values()) {
            DecodingCounters counters = new DecodingCounters();
            counters.add(slot.counters);
            all.add(new Status(
                    slot,
                    holder(slot),
                    slot.stateIfCreated(),
                    slot.uses > 0 ? null : slot.inactiveSince,
                    counters,
                    slot.resetTime));
        }
        return all;
    }

    /** Drops those of a session's temporary slots that it is not reading. */
    public void dropTemporary(int sessionId) {
        if (!hasHadTemporary) {
            return;
        }
        synchronized (this) {
            for (Slot slot : List.copyOf(byName.values())) {
                if (slot.temporaryOwner == sessionId && slot.uses == 0) {
                    slot.uses++;
                    remove(slot);
                }
            }
        }
    }

    @Override
    public void close() {
        retention.close();
        saver.close();
        if (!storage.wal().isStopped()) {
            saveAll();
        }
    }
}
