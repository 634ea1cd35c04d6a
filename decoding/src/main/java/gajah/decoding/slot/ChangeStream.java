package gajah.decoding.slot;

import gajah.decoding.output.Messages;
import gajah.decoding.reorder.ResumePoint;
import gajah.storage.wal.Wal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicBoolean;

/** Follows the log for a consumer that confirms, some time later, what it has made safe. It never waits. */
public final class ChangeStream implements AutoCloseable {
    private static final int MAX_MARKS = 256;
    private static final long MARK_DISTANCE_BYTES = 256 * 1024;

    private final SlotReader reader;
    private final Wal wal;
    private final Runnable wake;
    private final AtomicBoolean waiting = new AtomicBoolean();

    /** Ascending places that the slot can move to once the consumer has confirmed them. */
    private final Deque<ResumePoint> marks = new ArrayDeque<>();

    private long limitLsn;
    private long markedLsn;
    private boolean caughtUp = true;

    /**
     * Takes over the reader. After {@link #poll} has returned false, {@code wake} is run once when the log grows; it
     * must not wait.
     */
    public ChangeStream(SlotReader reader, Wal wal, Runnable wake) {
        this.reader = reader;
        this.wal = wal;
        this.wake = wake;
        reader.slots.retention().add(this);
    }

    public Messages messages() {
        return reader.messages();
    }

    /** Replaces the batch. Returns false if it is the last until the log grows. */
    public boolean poll() {
        if (caughtUp) {
            limitLsn = wal.flushedLsn();
        }
        caughtUp = !reader.decode(limitLsn, Long.MAX_VALUE);
        if (caughtUp ? sentLsn() > markedLsn : sentLsn() >= markedLsn + MARK_DISTANCE_BYTES) {
            mark();
        }
        if (!caughtUp) {
            return true;
        }
        waiting.set(true);
        return wal.flushedLsn() > limitLsn && waiting.compareAndSet(true, false);
    }

    void logHasGrown() {
        if (waiting.get() && waiting.compareAndSet(true, false)) {
            wake.run();
        }
    }

    private void mark() {
        if (marks.size() == MAX_MARKS) {
            marks.removeLast();
        }
        marks.add(reader.decoder.resumePoint());
        markedLsn = sentLsn();
        reader.slots.count(reader.slot, reader.decoder.counters());
    }

    /** Every commit that ends at or before this is in the current batch or an earlier one. */
    public long sentLsn() {
        return reader.decoder.settledLsn();
    }

    /** The consumer has made safe the commits that end at or before this. The slot's file follows within a second. */
    public void confirm(long lsn) {
        long confirmed = Math.min(lsn, wal.flushedLsn());
        ResumePoint base = reader.slot.point();
        while (!marks.isEmpty() && marks.getFirst().confirmedLsn() <= confirmed) {
            base = marks.removeFirst();
        }
        if (reader.slot.advance(base.confirming(confirmed))) {
            reader.slots.saveSoon();
        }
    }

    /** Makes what is confirmed durable now, and a temporary slot with it. */
    public void persist() {
        reader.slot.temporaryOwner = 0;
        reader.slot.save();
    }

    @Override
    public void close() {
        reader.slots.retention().remove(this);
        reader.close();
    }
}
