package gajah.decoding.slot;

import gajah.decoding.output.OutputPlugin;
import gajah.decoding.reorder.DecodingCounters;
import gajah.decoding.reorder.ResumePoint;
import gajah.sql.catalog.CatalogStore;
import gajah.sql.catalog.Cluster;
import gajah.sql.context.Context;
import gajah.sql.session.Extension;
import gajah.storage.Storage;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.FileSystem;
import gajah.storage.transaction.DecodingPosition;
import gajah.storage.wal.Wal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All the slots of a data directory. */
public final class Slots implements Extension.Service {
    private static final String DIRECTORY = "slots";

    /** A slot at one moment. The active session is 0 if there is none, and the point null while it is created. */
    public record Status(
            Slot slot,
            boolean temporary,
            int activeSession,
            @Nullable ResumePoint point,
            DecodingCounters counters,
            @Nullable Long resetTime) {}

    private final Storage storage;
    private final FileSystem files;
    private final Wal wal;
    private final CatalogStore catalogs;
    private final int maxSlots;
    private final Map<String, Slot> byName = new TreeMap<>();

    /** Takes the stored slots' holds, so it must come before anything can write. */
    public Slots(Storage storage, CatalogStore catalogs, int maxSlots) {
        this.storage = storage;
        this.files = storage.files();
        this.wal = storage.wal();
        this.catalogs = catalogs;
        this.maxSlots = maxSlots;
        for (String name : files.list(DIRECTORY)) {
            // Any other file is what a crash left of an unfinished write.
            if (hasValidCharacters(name)) {
                Slot slot = Slot.decode(name, files.readVerified(path(name)));
                wal.hold(path(name), slot.point().restartLsn());
                byName.put(name, slot);
            }
        }
    }

    private static String path(String name) {
        return DIRECTORY + "/" + name;
    }

    private static boolean hasValidCharacters(String name) {
        return name.chars().allMatch(c -> (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_');
    }

    /** Waits for the transactions that are writing now. Returns the position after which commits are sent. */
    public long create(Context context, String name, String plugin, boolean temporary) {
        if (name.isEmpty() || !hasValidCharacters(name)) {
            throw new DatabaseException(
                            SqlState.INVALID_NAME,
                            "replication slot name \"" + name
                                    + (name.isEmpty() ? "\" is too short" : "\" contains invalid character"))
                    .hint("Use only lower case letters, digits and underscores.");
        }
        Slot slot = reserve(
                new Slot(name, plugin, context.databaseOid(), temporary ? context.sessionId() : 0),
                context.sessionId());
        try {
            OutputPlugin.requireKnown(plugin);
            if (context.transaction().xidIfAssigned() != 0) {
                throw new DatabaseException(
                        SqlState.ACTIVE_SQL_TRANSACTION,
                        "cannot create logical replication slot in transaction that has performed writes");
            }
            // Once the writers of this moment have ended, every open transaction lies wholly inside the hold.
            wal.holdFromNow(path(name));
            context.transaction().awaitOpenWriters();
            DecodingPosition position = storage.transactions().decodingPosition();
            Cluster cluster = catalogs.committed();
            long confirmed = Math.max(position.visibleLsn(), cluster.lsn());
            wal.flush(confirmed);
            save(
                    slot,
                    new ResumePoint(position.restartLsn(), confirmed, cluster.catalog(slot.databaseOid()), confirmed));
            release(slot, new DecodingCounters());
            return confirmed;
        } catch (RuntimeException e) {
            remove(slot);
            throw e;
        }
    }

    private synchronized Slot reserve(Slot slot, int sessionId) {
        if (byName.containsKey(slot.name())) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_OBJECT, "replication slot \"" + slot.name() + "\" already exists");
        }
        if (byName.size() >= maxSlots) {
            throw new DatabaseException(SqlState.CONFIGURATION_LIMIT_EXCEEDED, "all replication slots are in use")
                    .hint("Drop a slot, or raise max_replication_slots.");
        }
        byName.put(slot.name(), slot);
        return acquire(slot.name(), sessionId);
    }

    /** One session may acquire a slot several times, and releases it as often. */
    public synchronized Slot acquire(String name, int sessionId) {
        Slot slot = get(name);
        int holder = holder(slot);
        if (holder != 0 && holder != sessionId) {
            throw active(name, holder);
        }
        slot.activeSession = sessionId;
        slot.uses++;
        return slot;
    }

    private Slot get(String name) {
        Slot slot = byName.get(name);
        if (slot == null) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "replication slot \"" + name + "\" does not exist");
        }
        return slot;
    }

    private static int holder(Slot slot) {
        return slot.uses > 0 ? slot.activeSession : slot.temporaryOwner;
    }

    private static DatabaseException active(String name, int sessionId) {
        return new DatabaseException(
                SqlState.OBJECT_IN_USE, "replication slot \"" + name + "\" is active for PID " + sessionId);
    }

    public synchronized void release(Slot slot, DecodingCounters done) {
        slot.counters.add(done);
        slot.uses--;
    }

    /** Moves an acquired slot forward, durably. */
    public void confirm(Slot slot, ResumePoint point) {
        if (point.confirmedLsn() > slot.point().confirmedLsn()) {
            save(slot, point);
        }
    }

    private void save(Slot slot, ResumePoint point) {
        if (slot.temporaryOwner == 0) {
            files.writeAtomically(path(slot.name()), slot.encode(point));
        }
        boolean stillRead;
        synchronized (this) {
            slot.point = point;
            stillRead = slot.uses > 1;
        }
        if (!stillRead) {
            wal.hold(path(slot.name()), point.restartLsn());
        }
    }

    public void drop(String name, int sessionId) {
        Slot slot;
        synchronized (this) {
            if (get(name).uses > 0) {
                throw active(name, get(name).activeSession);
            }
            slot = acquire(name, sessionId);
        }
        remove(slot);
    }

    private void remove(Slot slot) {
        try {
            if (files.exists(path(slot.name()))) {
                files.delete(path(slot.name()));
                files.syncDirectory(DIRECTORY);
            }
        } catch (RuntimeException e) {
            release(slot, new DecodingCounters());
            throw e;
        }
        wal.release(path(slot.name()));
        synchronized (this) {
            byName.remove(slot.name());
        }
    }

    @Override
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
        for (Slot slot : name == null ? byName.values() : List.of(get(name))) {
            slot.counters = new DecodingCounters();
            slot.resetTime = time;
        }
    }

    public synchronized List<Status> list() {
        List<Status> all = new ArrayList<>();
        for (Slot slot : byName.values()) {
            DecodingCounters counters = new DecodingCounters();
            counters.add(slot.counters);
            all.add(new Status(slot, slot.temporaryOwner != 0, holder(slot), slot.point, counters, slot.resetTime));
        }
        return all;
    }

    @Override
    public synchronized void sessionEnded(int sessionId) {
        for (Slot slot : List.copyOf(byName.values())) {
            if (slot.temporaryOwner == sessionId) {
                remove(slot);
            }
        }
    }

    @Override
    public void close() {
        // Every change of a slot is saved when it is made.
    }
}
