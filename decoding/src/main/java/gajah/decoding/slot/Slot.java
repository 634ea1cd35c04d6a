package gajah.decoding.slot;

import gajah.decoding.reorder.DecodingCounters;
import gajah.decoding.reorder.ResumePoint;
import gajah.sql.context.Context;
import gajah.storage.Storage;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.FileSystem;
import gajah.storage.wal.Wal;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One slot, with its file and its hold on the WAL. */
public final class Slot {
    static final String DIRECTORY = "slots";

    /** The plugin of a slot that only holds the WAL back, and belongs to no database. */
    static final String PHYSICAL = "";

    private final String name;
    private final String path;
    private final String plugin;
    private final int databaseOid;
    private final FileSystem files;
    private final Wal wal;

    /** The session whose end drops it; 0 for a durable slot. */
    volatile int temporaryOwner;

    // Written under the monitor of Slots.
    volatile int uses;

    @Nullable
    Context user;

    long inactiveSince;
    DecodingCounters counters = new DecodingCounters();

    @Nullable
    Long resetTime;

    /** How much WAL it held when the log last named it. Only {@link Retention} uses it. */
    long warnedBytes;

    /** Null while the slot is being created. */
    private final AtomicReference<@Nullable SlotState> state = new AtomicReference<>();

    // Guarded by this object's monitor, under which no other of this package is taken.
    private @Nullable SlotState saved;
    private boolean erased;

    Slot(Storage storage, String name, String plugin, int databaseOid, int temporaryOwner) {
        this.files = storage.files();
        this.wal = storage.wal();
        this.name = name;
        this.path = pathOf(name);
        this.plugin = plugin;
        this.databaseOid = plugin.equals(PHYSICAL) ? 0 : databaseOid;
        this.temporaryOwner = temporaryOwner;
    }

    /** On Windows these names are devices in every directory, and a data directory may be copied there. */
    private static String pathOf(String name) {
        return DIRECTORY + "/" + name + (name.length() <= 4 && name.matches("con|prn|aux|nul|(com|lpt)\\d") ? "-" : "");
    }

    static String nameOf(String file) {
        return file.endsWith("-") ? file.substring(0, file.length() - 1) : file;
    }

    /** Reads a slot's file, and takes its hold. */
    static Slot load(Storage storage, String name) {
        SlotState stored = SlotState.decode(name, storage.files().readVerified(pathOf(name)));
        Slot slot = new Slot(
                storage, name, stored.plugin(), stored.point().catalog().databaseOid(), 0);
        slot.state.set(stored);
        synchronized (slot) {
            slot.saved = stored;
        }
        slot.save();
        return slot;
    }

    public String name() {
        return name;
    }

    public String plugin() {
        return plugin;
    }

    public int databaseOid() {
        return databaseOid;
    }

    public boolean isPhysical() {
        return plugin.equals(PHYSICAL);
    }

    public boolean isTemporary() {
        return temporaryOwner != 0;
    }

    /** For the session that has acquired it. */
    public SlotState state() {
        return Objects.requireNonNull(state.get());
    }

    public ResumePoint point() {
        return state().point();
    }

    @Nullable
    SlotState stateIfCreated() {
        return state.get();
    }

    void holdFromNow() {
        wal.holdFromNow(path);
    }

    void start(SlotState first) {
        if (first.holdsWal()) {
            wal.hold(path, first.point().restartLsn());
        }
        state.set(first);
        save();
    }

    /** Changes it in memory; {@link #save} makes that durable. */
    void update(UnaryOperator<SlotState> change) {
        state.updateAndGet(old -> change.apply(Objects.requireNonNull(old)));
    }

    /** Moves it forward in memory, and returns whether it moved. */
    boolean advance(ResumePoint to) {
        ResumePoint from = point();
        boolean moves = to.confirmedLsn() > from.confirmedLsn()
                || (to.confirmedLsn() == from.confirmedLsn() && to.restartLsn() > from.restartLsn());
        if (moves) {
            update(old -> old.at(to));
        }
        return moves;
    }

    /** Writes the state if it has changed, and only then lets go of the WAL that it no longer needs. */
    synchronized void save() {
        SlotState current = state.get();
        if (erased || current == null) {
            return;
        }
        if (current != saved && !isTemporary()) {
            files.writeAtomically(path, current.encode());
            saved = current;
        }
        if (!current.holdsWal()) {
            wal.release(path);
        } else if (uses <= 1) {
            // With more uses, an outer query of the same session still reads from where the slot was.
            wal.hold(path, current.point().restartLsn());
        }
    }

    synchronized void erase() {
        if (files.exists(path)) {
            files.delete(path);
            files.syncDirectory(DIRECTORY);
        }
        erased = true;
        wal.release(path);
    }

    /** Fails if it has given up its WAL. */
    void requireWhole() {
        SlotState.Loss loss = state().loss();
        if (loss != SlotState.Loss.NONE) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "can no longer access replication slot \"" + name + "\"")
                    .detail("This replication slot has been invalidated due to \"" + loss.sqlName() + "\".");
        }
    }
}
