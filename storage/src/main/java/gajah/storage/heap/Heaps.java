package gajah.storage.heap;

import gajah.storage.buffer.PagedFile;
import gajah.storage.transaction.Transactions;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** A data directory's heaps. Old statuses may go once vacuum has been through every one, so all must be opened. */
public final class Heaps {
    /** A heap is vacuumed at least once in this many transaction ids. */
    static final long MAX_UNSETTLED_IDS = 1 << 23;

    final Transactions transactions;
    final long maxUnsettledIds;

    private final Map<Long, Heap> heaps = new ConcurrentHashMap<>();
    private final LongAdder pruned = new LongAdder();
    private final LongAdder prunedBetweenSnapshots = new LongAdder();
    private final LongAdder retries = new LongAdder();

    public Heaps(Transactions transactions) {
        this(transactions, MAX_UNSETTLED_IDS);
    }

    Heaps(Transactions transactions, long maxUnsettledIds) {
        this.transactions = transactions;
        this.maxUnsettledIds = maxUnsettledIds;
    }

    /** For a new file, which has no pages. */
    public Heap create(PagedFile file) {
        return add(file, transactions.liveSnapshots().oldest().xmin());
    }

    /** Reads nothing. */
    public Heap open(PagedFile file) {
        return add(file, transactions.forgottenBelow());
    }

    private Heap add(PagedFile file, long settledBelow) {
        Heap heap = new Heap(this, file, settledBelow);
        heaps.put(file.id(), heap);
        return heap;
    }

    /** Does nothing for a file that is not a heap. */
    public void remove(long fileId) {
        heaps.remove(fileId);
    }

    /** Makes the row locks of a transaction that is being prepared durable. */
    public void recordRowLocks(long xid) {
        for (Heap heap : heaps.values()) {
            heap.rowLocks.record(xid);
        }
    }

    /** After recovery, once all heaps are open. */
    public void restorePreparedRowLocks() {
        transactions.prepared().rowLocks().forEach((xid, fileId, page, modes) -> {
            Heap heap = heaps.get(fileId);
            if (heap != null && page < heap.pageCount()) {
                heap.rowLocks.restore(xid, page, modes);
            }
        });
    }

    public void addCounters(Map<String, Long> counters) {
        counters.put("versions_pruned", pruned.sum());
        counters.put("versions_pruned_between_snapshots", prunedBetweenSnapshots.sum());
        counters.put("heap_optimistic_retries", retries.sum());
    }

    /** After a vacuum: lets the statuses go that no heap needs, if they are many. */
    void forgetSettledIds(long settledBelow) {
        long worthwhile = transactions.forgottenBelow() + maxUnsettledIds / 4;
        long bound = settledBelow;
        for (Heap heap : heaps.values()) {
            bound = Math.min(bound, heap.settledBelow());
            if (bound < worthwhile) {
                return;
            }
        }
        transactions.allowForgetting(bound);
    }

    void countPruned(int versions, int betweenSnapshots) {
        if (versions > 0) {
            pruned.add(versions);
            prunedBetweenSnapshots.add(betweenSnapshots);
        }
    }

    void countRetry() {
        retries.increment();
    }
}
