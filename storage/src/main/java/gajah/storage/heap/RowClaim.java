package gajah.storage.heap;

import gajah.storage.buffer.Frame;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.lock.RowLockMode;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Stamp;
import gajah.storage.transaction.Transaction;
import gajah.storage.transaction.TransactionStatus;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to change or lock a row: finds who is in the way, and waits for them.
 *
 * <p>Waiters queue for a turn at the version that stopped them, and only the first waits for the transaction. It
 * keeps its turn until it has the row's newest version, so a commit wakes one or two waiters and not all of them.
 */
final class RowClaim implements AutoCloseable {
    private final Heap heap;
    private final ReadView view;
    private final Transaction transaction;
    private final RowLockMode mode;
    private final long stamp;

    /** Whom to wait for after WOULD_BLOCK; none when a walk must only start again. */
    private long blocker;

    /** Where to queue; none for a transaction that has a lock there already, as it could be waited for. */
    private long blockedAt;

    private boolean hasTurn;
    private long turnKey;

    /** Whether the version that was examined has a successor that a key-share lock must cover as well. */
    private boolean hasSuccessor;

    /** Whether the row was found to have gone on in another heap. */
    private boolean movedAway;

    RowClaim(Heap heap, ReadView view, RowLockMode mode) {
        this.heap = heap;
        this.view = view;
        this.transaction = view.transaction();
        this.mode = mode;
        this.stamp = view.writerStamp();
    }

    long stamp() {
        return stamp;
    }

    /** Under the page's exclusive latch. DONE means that nothing is in the way. */
    WriteResult examine(byte[] page, long address) {
        int slot = RowAddress.slot(address);
        int entry = HeapPage.entry(page, slot);
        if (HeapPage.kind(entry) != HeapPage.VERSION) {
            return WriteResult.DELETED;
        }
        int at = HeapPage.offset(entry);
        long deleter = HeapPage.deleter(page, at);
        TransactionStatus status = heap.transactions.statusOf(deleter);
        hasSuccessor = status != TransactionStatus.ABORTED;
        if (hasSuccessor) {
            if (status == TransactionStatus.RUNNING && transaction.owns(deleter)) {
                return changedByOwn(HeapPage.deleterCommand(page, at));
            }
            long link = HeapPage.link(page, at);
            if (mode != RowLockMode.KEY_SHARE || Link.has(link, Link.KEY_CHANGED)) {
                return status == TransactionStatus.RUNNING ? blockedBy(deleter, address) : fate(link);
            }
        }
        long locker = heap.rowLocks.conflict(RowAddress.page(address), slot, mode, transaction);
        return locker == Stamp.NONE ? WriteResult.DONE : blockedBy(locker, address);
    }

    private WriteResult blockedBy(long other, long address) {
        blocker = other;
        boolean isHolder = heap.rowLocks.isHeldBy(
                RowAddress.page(address), RowAddress.slot(address), RowLockMode.KEY_SHARE, transaction.xid());
        blockedAt = isHolder ? RowAddress.NONE : address;
        return WriteResult.WOULD_BLOCK;
    }

    /** After WOULD_BLOCK, with no latch held. The caller then starts again from the version that it sees. */
    void await() {
        if (!hasTurn && blockedAt != RowAddress.NONE) {
            turnKey = heap.queueKey(blockedAt);
            hasTurn = transaction.locks().lockForSession(LockSpace.ROW, turnKey, turnMode(), true);
        }
        transaction.awaitWriter(blocker);
    }

    /** Read committed is about to go for the newest version; taking it now keeps this waiter's place in the queue. */
    WriteResult conclude(WriteResult result, long address) {
        if (result == WriteResult.UPDATED && hasTurn && transaction.isolation() == Isolation.READ_COMMITTED) {
            lock(address, true, true, null);
        }
        return result;
    }

    /** Fails if the way to the newest version leaves the heap. */
    WriteResult lockNewest(long address, boolean wait, RowBuffer row) {
        WriteResult result = lock(address, true, wait, row);
        if (movedAway) {
            throw new DatabaseException(
                    SqlState.T_R_SERIALIZATION_FAILURE,
                    "tuple to be locked was already moved to another partition due to concurrent update");
        }
        return result;
    }

    WriteResult lock(long address, boolean newest, boolean wait, @Nullable RowBuffer row) {
        while (true) {
            WriteResult result = walk(address, newest, row);
            if (result != WriteResult.WOULD_BLOCK || (blocker != Stamp.NONE && !wait)) {
                return result;
            }
            if (blocker != Stamp.NONE) {
                await();
            }
        }
    }

    /** Skips replaced versions if the newest is wanted, locks one, and then the successors that the lock covers. */
    private WriteResult walk(long start, boolean newest, @Nullable RowBuffer row) {
        long epoch = heap.reuseEpoch();
        long address = start;
        boolean locked = false;
        blocker = Stamp.NONE;
        while (true) {
            int pageNumber = RowAddress.page(address);
            Frame frame = heap.file.latch(pageNumber);
            try {
                if (heap.reuseEpoch() != epoch) {
                    return WriteResult.WOULD_BLOCK;
                }
                byte[] page = frame.bytes();
                while (RowAddress.page(address) == pageNumber) {
                    int entry = HeapPage.entry(page, RowAddress.slot(address));
                    int kind = HeapPage.kind(entry);
                    if (kind == HeapPage.REDIRECT) {
                        address = RowAddress.of(pageNumber, HeapPage.redirectTarget(entry));
                        continue;
                    }
                    if (kind != HeapPage.VERSION && kind != HeapPage.STUB) {
                        // After a lock, this is a successor whose creator has just aborted.
                        return locked ? WriteResult.DONE : WriteResult.DELETED;
                    }
                    int at = HeapPage.offset(entry);
                    long link = HeapPage.link(page, at);
                    boolean following = newest && !locked && address != start;
                    if (kind == HeapPage.STUB || isPassed(HeapPage.deleter(page, at), following)) {
                        boolean passes = (newest && !locked)
                                ? Link.next(link) != RowAddress.NONE
                                : mode == RowLockMode.KEY_SHARE && !Link.has(link, Link.KEY_CHANGED);
                        if (!passes) {
                            return newest && locked ? WriteResult.WOULD_BLOCK : fate(link);
                        }
                    } else if (following
                            && transaction.owns(HeapPage.creator(page, at))
                            && HeapPage.creatorCommand(page, at) >= view.command()) {
                        return changedByOwn(HeapPage.creatorCommand(page, at));
                    } else {
                        WriteResult result = examine(page, address);
                        if (result == WriteResult.UPDATED || result == WriteResult.DELETED) {
                            continue; // The deleter has committed since its status was read.
                        }
                        if (result != WriteResult.DONE) {
                            return locked && result != WriteResult.WOULD_BLOCK ? WriteResult.DONE : result;
                        }
                        heap.rowLocks.add(pageNumber, RowAddress.slot(address), mode, stamp, transaction.xid());
                        if (row != null && !locked) {
                            row.copy(page, entry, address);
                        }
                        if (!hasSuccessor) {
                            return WriteResult.DONE;
                        }
                        locked = true;
                    }
                    address = Link.next(link);
                }
            } finally {
                frame.unlatch();
            }
        }
    }

    /** Past another's update, the transaction's own changes are followed too, so that the last of them is judged. */
    private boolean isPassed(long deleter, boolean following) {
        TransactionStatus status = heap.transactions.statusOf(deleter);
        return status == TransactionStatus.COMMITTED
                || (following && status == TransactionStatus.RUNNING && transaction.owns(deleter));
    }

    private WriteResult changedByOwn(int command) {
        return command > view.command() ? WriteResult.CHANGED_BY_LATER_COMMAND : WriteResult.CHANGED_BY_SAME_COMMAND;
    }

    private WriteResult fate(long link) {
        movedAway = Link.has(link, Link.MOVED_AWAY);
        return Link.next(link) == RowAddress.NONE && !movedAway ? WriteResult.DELETED : WriteResult.UPDATED;
    }

    /** Table lock modes that conflict as the row lock strengths do. */
    private LockMode turnMode() {
        return switch (mode) {
            case KEY_SHARE -> LockMode.ACCESS_SHARE;
            case SHARE -> LockMode.ROW_SHARE;
            case NO_KEY_UPDATE -> LockMode.EXCLUSIVE;
            case UPDATE -> LockMode.ACCESS_EXCLUSIVE;
        };
    }

    @Override
    public void close() {
        if (hasTurn) {
            transaction.locks().unlockForSession(LockSpace.ROW, turnKey, turnMode());
        }
    }
}
