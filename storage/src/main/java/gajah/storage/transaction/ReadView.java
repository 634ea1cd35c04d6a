package gajah.storage.transaction;

import gajah.storage.serializable.Participant;
import org.jspecify.annotations.Nullable;

/**
 * What one statement sees: a registered snapshot, and its own transaction's writes before one command. Versions
 * that it sees are kept until it is closed, at the latest when the transaction ends. Closing twice is harmless.
 * Several threads may read through one view while its transaction does nothing else.
 */
public final class ReadView implements AutoCloseable {
    private final Transaction transaction;
    private final StatusLog statuses;
    private final Snapshot snapshot;
    private final int command;

    /** Tells which level the view was opened in. */
    final long serial;

    /** The transaction's open views, in the order of their opening. */
    @Nullable
    ReadView older;

    @Nullable
    ReadView newer;

    int @Nullable [] relationIds;

    @Nullable
    Participant participant;

    boolean hasWritten;
    private boolean closed;

    /** Statistics only, so parallel scans may race on them. */
    private long statusLookups;

    private long topLookups;

    ReadView(Transaction transaction, StatusLog statuses, Snapshot snapshot, int command, long serial) {
        this.transaction = transaction;
        this.statuses = statuses;
        this.snapshot = snapshot;
        this.command = command;
        this.serial = serial;
    }

    /** Names what the view's statement reads or writes, for {@link Transaction#isUsing}. Keeps the array. */
    public void declareRelations(int[] ids) {
        relationIds = ids;
    }

    public Transaction transaction() {
        return transaction;
    }

    /** Whom to tell what is read through the view; null unless it has a serializable transaction's own snapshot. */
    public @Nullable Participant participant() {
        return participant;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    /** The number that the view's writes are stamped with. */
    public int command() {
        return command;
    }

    /** Every commit record that ends at or before this WAL position is visible, and no other. */
    public long lsn() {
        return snapshot.lsn();
    }

    /** Whether the snapshot sees the work of this top-level transaction as committed. */
    public boolean sees(long xid) {
        return !snapshot.isRunning(xid) && statuses.isCommitted(xid);
    }

    /** Whether the view sees a write with this {@link Stamp} and command number. */
    public boolean seesWrite(long stamp, int writeCommand) {
        if (Stamp.isKnownCommitted(stamp) && Stamp.id(stamp) < snapshot.xmin()) {
            return true;
        }
        long top = topOf(stamp);
        if (top == transaction.xidIfAssigned()) {
            return writeCommand < command && !statuses.isRolledBack(stamp);
        }
        return !snapshot.isRunning(top) && hasCommitted(stamp, top);
    }

    public long topOf(long stamp) {
        if (Stamp.isSubtransaction(stamp)) {
            topLookups++;
        }
        return statuses.topOfStamp(stamp);
    }

    /** For a write whose top-level transaction has ended. */
    public boolean hasCommitted(long stamp, long topXid) {
        if (Stamp.isKnownCommitted(stamp)) {
            return true;
        }
        statusLookups++;
        return statuses.isCommitted(topXid) && !statuses.isRolledBack(stamp);
    }

    /** Uses up the command's number even if it comes to change no row. */
    public void intendWrite() {
        hasWritten = true;
    }

    /** The stamp for a write at the current level. May take ids and latch a page, so ask before latching any. */
    public long writerStamp() {
        assert !closed;
        hasWritten = true;
        return Stamp.of(transaction.xid(), transaction.levelXid());
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            snapshot.release();
            transaction.views.remove(this);
            statuses.countLookups(statusLookups, topLookups);
        }
    }
}
