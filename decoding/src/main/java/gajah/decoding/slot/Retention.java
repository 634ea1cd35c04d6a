package gajah.decoding.slot;

import gajah.sql.setting.ServerSettings;
import gajah.sql.setting.Setting;
import gajah.sql.type.time.Calendar;
import gajah.storage.Storage;
import gajah.storage.background.BackgroundJob;
import gajah.storage.error.ServerLog;
import gajah.storage.wal.Wal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Watches the log grow: wakes the streams that wait for it, names slots that hold much of it, and enforces the limits.
 */
public final class Retention implements Wal.Follower, AutoCloseable {

    private final Wal wal;
    private final ServerSettings settings;
    private final Slots slots;
    private final BackgroundJob reviewer;
    private final List<ChangeStream> streams = new CopyOnWriteArrayList<>();

    private volatile long nextReviewLsn;

    Retention(Storage storage, ServerSettings settings, Slots slots) {
        this.wal = storage.wal();
        this.reviewer = storage.files().newJob("gajah-slot-review", this::reviewAsItGrows);
        this.settings = settings;
        this.slots = slots;
    }

    /** Until there is a slot, commits pay nothing. */
    void start() {
        if (nextReviewLsn == 0) {
            nextReviewLsn = wal.insertLsn() + wal.segmentBytes();
            wal.setFollower(this);
        }
    }

    void add(ChangeStream stream) {
        streams.add(stream);
    }

    void remove(ChangeStream stream) {
        streams.remove(stream);
    }

    @Override
    public void reached(long lsn) {
        for (ChangeStream stream : streams) {
            stream.logHasGrown();
        }
        if (lsn >= nextReviewLsn) {
            nextReviewLsn = lsn + wal.segmentBytes();
            reviewer.request();
        }
    }

    @Override
    public void aboutToRecycle() {
        review(true);
    }

    /** A log in memory has no checkpoints to wait for. */
    private void reviewAsItGrows() {
        review(!wal.isDurable());
    }

    private synchronized void review(boolean enforces) {
        long idleMicros =
                TimeUnit.MILLISECONDS.toMicros(settings.latest().millis(Setting.IDLE_REPLICATION_SLOT_TIMEOUT));
        for (Slots.Status status : slots.list()) {
            SlotState state = status.state();
            if (state == null || !state.holdsWal()) {
                continue;
            }
            Slot slot = status.slot();
            if (enforces && safeBytes(state) instanceof Long safe && safe <= 0) {
                invalidate(slot, SlotState.Loss.WAL_REMOVED, "max_slot_wal_keep_size");
            } else if (enforces
                    && idleMicros > 0
                    && status.inactiveSince() instanceof Long since
                    && Calendar.now() - since > idleMicros) {
                invalidate(slot, SlotState.Loss.IDLE_TIMEOUT, "idle_replication_slot_timeout");
            } else {
                warnOfGrowth(slot, heldBytes(state));
            }
        }
    }

    private void invalidate(Slot slot, SlotState.Loss cause, String setting) {
        ServerLog.REPLICATION.warn(
                "invalidating replication slot \"" + slot.name() + "\", which has exceeded " + setting);
        slots.invalidate(slot, cause);
    }

    /** Once past max_wal_size, and again each time the amount has doubled. */
    private void warnOfGrowth(Slot slot, long heldBytes) {
        if (heldBytes <= settings.bytes(Setting.MAX_WAL_SIZE)) {
            slot.warnedBytes = 0;
        } else if (heldBytes >= 2 * slot.warnedBytes) {
            slot.warnedBytes = heldBytes;
            ServerLog.REPLICATION.warn("replication slot \"" + slot.name() + "\" retains " + (heldBytes >> 20)
                    + " MB of WAL; read it, drop it, or set max_slot_wal_keep_size");
        }
    }

    private long heldBytes(SlotState state) {
        return wal.insertLsn() - state.point().restartLsn();
    }

    /** How much may yet be logged before the slot is in danger; null if there is no limit. Whole segments are kept. */
    public @Nullable Long safeBytes(SlotState state) {
        long limit = settings.latest().bytes(Setting.MAX_SLOT_WAL_KEEP_SIZE);
        if (limit < 0 || !state.holdsWal()) {
            return null;
        }
        long segment = wal.segmentBytes();
        return (state.point().restartLsn() / segment + limit / segment + 1) * segment - wal.insertLsn();
    }

    /** As {@code pg_replication_slots.wal_status} has it. */
    public String status(SlotState state) {
        if (state.loss() != SlotState.Loss.NONE) {
            return "lost";
        }
        if (safeBytes(state) instanceof Long safe && safe <= 0) {
            return "unreserved";
        }
        return heldBytes(state) > settings.bytes(Setting.MAX_WAL_SIZE) ? "extended" : "reserved";
    }

    @Override
    public void close() {
        wal.setFollower(null);
        reviewer.close();
    }
}
