package gajah.storage.heap;

import gajah.storage.transaction.LiveSnapshots;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;

/** Counts one heap's changes, to estimate its rows and to tell when a vacuum pays. */
final class HeapActivity {
    private static final int MIN_CHANGES = 50;

    /** A vacuum reads the indexes whole, so it waits for changes to one row in so many. */
    private static final int ROWS_PER_CHANGE = 10;

    private static final long UNKNOWN = Long.MIN_VALUE;

    /** The counts when a vacuum began, and what it had to leave: versions that wait for the ids below a bound. */
    record Baseline(long inserts, long removals, long unsettled, long unsettledBelow) {}

    private final LongAdder inserts = new LongAdder();
    private final LongAdder updates = new LongAdder();
    private final LongAdder deletes = new LongAdder();
    private volatile Baseline baseline = new Baseline(0, 0, 0, 0);

    /** The rows that the counts do not explain. */
    private volatile long rowOffset;

    // The latest bulk load, whose rows are not worth a visit before it ends. Only hints, so writers may race.
    private long loaderXid;
    private long loadedRows;

    HeapActivity(boolean isEmpty) {
        rowOffset = isEmpty ? 0 : UNKNOWN;
    }

    void inserted(int rows, long xid) {
        inserts.add(rows);
        if (rows > 1) {
            loadedRows = (xid == loaderXid ? loadedRows : 0) + rows;
            loaderXid = xid;
        }
    }

    void updated() {
        updates.increment();
    }

    void deleted() {
        deletes.increment();
    }

    long estimatedRows(LongSupplier sample) {
        if (rowOffset == UNKNOWN) {
            setRows(sample.getAsLong());
        }
        return Math.max(0, rowOffset + inserts.sum() - deletes.sum());
    }

    boolean isVacuumDue(LiveSnapshots snapshots, LongSupplier sample) {
        Baseline last = baseline;
        long inserted = inserts.sum() - last.inserts();
        if (snapshots.newest().isRunning(loaderXid)) {
            inserted = Math.max(0, inserted - loadedRows);
        }
        // Inserts leave nothing to remove unless they abort, so they weigh less.
        long changes = updates.sum() + deletes.sum() - last.removals() + inserted / 2;
        long revisited = last.unsettled();
        if (revisited > 0 && snapshots.oldest().xmin() >= last.unsettledBelow()) {
            changes += revisited;
            revisited = 0;
        }
        return changes > MIN_CHANGES && changes > MIN_CHANGES + (estimatedRows(sample) + revisited) / ROWS_PER_CHANGE;
    }

    /** Whether earlier runs, which ended before their vacuum, have left more dead versions than there are rows. */
    boolean isVacuumOverdue(LongSupplier sample) {
        long inherited = -baseline.removals();
        return inherited > MIN_CHANGES && inherited > MIN_CHANGES + estimatedRows(sample);
    }

    long insertedSinceVacuum() {
        return inserts.sum() - baseline.inserts();
    }

    long replacedSinceVacuum() {
        Baseline last = baseline;
        return updates.sum() + deletes.sum() - last.removals() + last.unsettled();
    }

    void addEarlierChanges(long inserted, long replaced) {
        baseline = new Baseline(baseline.inserts() - inserted, baseline.removals() - replaced, 0, 0);
    }

    Baseline beginVacuum() {
        return new Baseline(inserts.sum(), updates.sum() + deletes.sum(), 0, 0);
    }

    void endVacuum(Baseline start, long liveRows, long unsettled, long nextId) {
        baseline = new Baseline(start.inserts(), start.removals(), unsettled, nextId);
        setRows(liveRows);
    }

    private void setRows(long rows) {
        rowOffset = rows - inserts.sum() + deletes.sum();
    }
}
