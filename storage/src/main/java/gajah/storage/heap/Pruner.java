package gajah.storage.heap;

import gajah.storage.buffer.Frame;
import gajah.storage.bytes.Bytes;
import gajah.storage.transaction.LiveSnapshots;
import gajah.storage.transaction.Snapshot;
import gajah.storage.transaction.Stamp;
import gajah.storage.transaction.Transaction;
import gajah.storage.transaction.TransactionStatus;
import gajah.storage.transaction.Transactions;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One pass over one exclusively latched page. It removes the versions that no snapshot sees, wherever they are in
 * their chains, removes every trace of aborted writers, and sets hints.
 */
final class Pruner {
    private final Heap heap;
    private final Transactions transactions;
    private final @Nullable Transaction caller;
    private final LiveSnapshots snapshots;
    private final Snapshot oldest;
    private final byte[] page;
    private final int pageNumber;
    private final PageEdits edits = new PageEdits();
    private final BitSet reached;
    private final boolean hasRowLocks;

    /** Where the stamps that can take a hint are. */
    private int[] committedFields = new int[32];

    private int committedCount;
    private long lastStamp;
    private TransactionStatus lastStatus = TransactionStatus.ABORTED;
    private int removed;
    private int removedBetweenSnapshots;

    /** The versions that nobody has deleted. */
    int liveRows;

    /** The versions that a later pass must look at again: deleted but kept, or created by an open transaction. */
    int unsettled;

    boolean hasHeapOnlyVersions;

    private Pruner(Heap heap, Frame frame, @Nullable Transaction caller) {
        this.caller = caller;
        this.heap = heap;
        this.transactions = heap.transactions;
        this.snapshots = transactions.liveSnapshots();
        this.oldest = snapshots.oldest();
        this.page = frame.bytes();
        this.pageNumber = frame.pageNumber();
        this.reached = new BitSet(HeapPage.slotCount(page) + 1);
        this.hasRowLocks = heap.rowLocks.anyOn(pageNumber);
    }

    static Pruner prune(Heap heap, Frame frame) {
        return prune(heap, frame, null);
    }

    /** Only the caller's own thread knows which of its uncommitted versions it no longer needs. */
    static Pruner prune(Heap heap, Frame frame, @Nullable Transaction caller) {
        Pruner pruner = new Pruner(heap, frame, caller);
        pruner.pruneAll();
        pruner.finish(frame);
        return pruner;
    }

    /** Looks only at the rows that were updated or deleted, and so leaves what aborted writers have added. */
    static void pruneChanged(Heap heap, Frame frame, Transaction caller) {
        Pruner pruner = new Pruner(heap, frame, caller);
        pruner.pruneChainsWithDeleter();
        pruner.finish(frame);
    }

    /** For readers, who do not wait and do not insist. Returns whether it latched the page. */
    static boolean tryPrune(Heap heap, Frame frame, long readStamp) {
        if (heap.file.pool().lacksRoom() || !frame.tryLatch(readStamp)) {
            return false;
        }
        try {
            prune(heap, frame);
            return true;
        } finally {
            frame.unlatch();
        }
    }

    /** Whether a snapshot may still see a version whose deleter has committed. */
    static boolean isKept(Transactions transactions, LiveSnapshots snapshots, long creator, long deleter) {
        return snapshots.anyBetween(transactions.topOf(creator), transactions.topOf(deleter));
    }

    private void pruneChainsWithDeleter() {
        for (int root = 1, count = HeapPage.slotCount(page); root <= count; root++) {
            int entry = HeapPage.entryInRange(page, root);
            if (HeapPage.kind(entry) == HeapPage.REDIRECT) {
                entry = HeapPage.entryInRange(page, HeapPage.redirectTarget(entry));
            }
            int first = HeapPage.hasDeleter(entry) ? HeapPage.chainStart(page, root) : 0;
            if (first != 0) {
                pruneChain(root, first);
            }
        }
    }

    private void pruneAll() {
        int count = HeapPage.slotCount(page);
        for (int root = 1; root <= count; root++) {
            int first = HeapPage.chainStart(page, root);
            if (first != 0) {
                pruneChain(root, first);
            }
        }
        // What no chain reaches was written by a transaction or a level that aborted.
        for (int slot = reached.nextClearBit(1); slot <= count; slot = reached.nextClearBit(slot + 1)) {
            if (HeapPage.kind(HeapPage.entryInRange(page, slot)) == HeapPage.VERSION) {
                remove(slot);
                edits.free(slot);
            }
        }
    }

    private void finish(Frame frame) {
        // A hint must not reach disk before its commit record. A logged page waits for the log anyway.
        if (!edits.isEmpty()
                || heap.file.pool().wal().flushedLsn() >= snapshots.newest().lsn()) {
            for (int i = 0; i < committedCount; i++) {
                Bytes.putLong(page, committedFields[i], Stamp.asCommitted(Bytes.getLong(page, committedFields[i])));
            }
        }
        edits.commit(frame, heap);
        heap.heaps.countPruned(removed, removedBetweenSnapshots);
    }

    private void pruneChain(int root, int first) {
        int firstKept = 0;
        int lastKept = 0;
        boolean skipped = false;
        long link = 0;
        long deleterTop = 0;
        for (int slot = first; slot != 0; ) {
            reached.set(slot);
            int at = HeapPage.offset(HeapPage.entryInRange(page, slot));
            TransactionStatus created = status(HeapPage.creatorField(at));
            // Later versions live or die by their predecessor's deleter, whose status may have just changed.
            if (slot == root && created == TransactionStatus.ABORTED) {
                remove(root);
                edits.kill(root);
                return;
            }
            long deleter = HeapPage.deleter(page, at);
            TransactionStatus deleted =
                    deleter == Stamp.NONE ? TransactionStatus.ABORTED : status(HeapPage.deleterField(at));
            link = HeapPage.link(page, at);
            hasHeapOnlyVersions |= slot != root;
            if (deleted == TransactionStatus.COMMITTED
                    && !isKept(transactions, snapshots, HeapPage.creator(page, at), deleter)) {
                deleterTop = transactions.topOf(deleter);
                removedBetweenSnapshots += oldest.isRunning(deleterTop) ? 1 : 0;
                remove(slot);
                if (slot != root) {
                    edits.free(slot);
                }
                skipped = true;
            } else if (deleted == TransactionStatus.RUNNING && slot != first && isSuperseded(at)) {
                remove(slot);
                edits.free(slot);
                skipped = true;
            } else {
                if (lastKept == 0) {
                    firstKept = slot;
                } else if (skipped) {
                    edits.relink(lastKept, Link.of(RowAddress.of(pageNumber, slot), Link.NEXT_IN_CHAIN));
                }
                lastKept = slot;
                skipped = false;
                if (created != TransactionStatus.COMMITTED || deleted != TransactionStatus.ABORTED) {
                    unsettled++;
                }
                if (deleted == TransactionStatus.ABORTED) {
                    liveRows++;
                    if (deleter != Stamp.NONE) {
                        edits.undelete(slot);
                    }
                    break;
                }
            }
            slot = Link.has(link, Link.NEXT_IN_CHAIN) ? RowAddress.slot(Link.next(link)) : 0;
        }
        if (skipped) {
            passOnLastLink(root, lastKept, link, deleterTop);
        }
        if (firstKept != 0 && firstKept != first) {
            edits.redirect(root, firstKept);
        }
    }

    /** Limited to the middle of a chain, which is nobody's way in or out, and changes no key. */
    private boolean isSuperseded(int at) {
        return caller != null
                && Link.has(HeapPage.link(page, at), Link.NEXT_IN_CHAIN)
                && caller.hasSuperseded(
                        HeapPage.creator(page, at),
                        HeapPage.creatorCommand(page, at),
                        HeapPage.deleter(page, at),
                        HeapPage.deleterCommand(page, at));
    }

    /** The chain's last version is removed, so what it knew of the row's fate must be kept for those who ask. */
    private void passOnLastLink(int root, int lastKept, long link, long deleterTop) {
        if (lastKept != 0) {
            edits.relink(lastKept, link);
        } else if (Link.has(link, Link.CONTINUES_ROW) && oldest.isRunning(deleterTop)) {
            edits.stub(root, link);
        } else {
            edits.kill(root);
        }
    }

    private void remove(int slot) {
        removed++;
        if (hasRowLocks) {
            heap.rowLocks.forget(pageNumber, slot);
        }
    }

    private TransactionStatus status(int field) {
        long stamp = Bytes.getLong(page, field);
        if (Stamp.isKnownCommitted(stamp)) {
            return TransactionStatus.COMMITTED;
        }
        if (stamp != lastStamp) {
            lastStatus = transactions.statusOf(stamp, transactions.topOf(stamp), snapshots.newest());
            lastStamp = stamp;
        }
        if (lastStatus == TransactionStatus.COMMITTED) {
            if (committedCount == committedFields.length) {
                committedFields = Arrays.copyOf(committedFields, 4 * committedCount);
            }
            committedFields[committedCount++] = field;
        }
        return lastStatus;
    }
}
