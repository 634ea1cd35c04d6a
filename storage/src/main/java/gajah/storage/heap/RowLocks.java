package gajah.storage.heap;

import gajah.storage.lock.RowLockMode;
import gajah.storage.transaction.Snapshot;
import gajah.storage.transaction.Stamp;
import gajah.storage.transaction.Transaction;
import gajah.storage.transaction.TransactionStatus;
import gajah.storage.transaction.Transactions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One heap's row locks: for each page, holder and strength, a bit for each slot. A holder is one level of a
 * transaction, and its locks end with it, so nothing is ever unlocked. A page's locks are guarded by its exclusive
 * latch.
 */
final class RowLocks {
    private static final Holder[] NONE = {};

    private record Holder(long stamp, long topXid, RowLockMode mode, BitSet slots) {}

    private final Transactions transactions;
    private final ConcurrentHashMap<Integer, Holder[]> pages = new ConcurrentHashMap<>();
    private volatile long sweptAtXmin;

    RowLocks(Transactions transactions) {
        this.transactions = transactions;
    }

    /** The stamp of another transaction's lock that conflicts with the mode, or none. */
    long conflict(int page, int slot, RowLockMode mode, Transaction asker) {
        for (Holder holder : holders(page)) {
            if (conflicts(holder.mode(), mode)
                    && holder.slots().get(slot)
                    && holder.topXid() != asker.xidIfAssigned()
                    && isLive(holder)) {
                return holder.stamp();
            }
        }
        return Stamp.NONE;
    }

    boolean isHeldBy(int page, int slot, RowLockMode atLeast, long topXid) {
        for (Holder holder : holders(page)) {
            if (holder.topXid() == topXid
                    && holder.mode().compareTo(atLeast) >= 0
                    && holder.slots().get(slot)
                    && isLive(holder)) {
                return true;
            }
        }
        return false;
    }

    void add(int page, int slot, RowLockMode mode, long stamp, long topXid) {
        Holder[] holders = holders(page);
        for (Holder holder : holders) {
            if (holder.stamp() == stamp && holder.mode() == mode) {
                holder.slots().set(slot);
                return;
            }
        }
        // A level that is not rolled back lasts at least as long as any later one.
        if (isHeldBy(page, slot, mode, topXid)) {
            return;
        }
        Holder[] kept = new Holder[holders.length + 1];
        int count = 0;
        for (Holder holder : holders) {
            if (!holder.slots().isEmpty() && isLive(holder)) {
                kept[count++] = holder;
            }
        }
        kept[count] = new Holder(stamp, topXid, mode, new BitSet());
        kept[count].slots().set(slot);
        pages.put(page, count == holders.length ? kept : Arrays.copyOf(kept, count + 1));
    }

    /** Others' key-share locks outlast an update that leaves the key alone, and so cover the new version too. */
    void inherit(long from, long to, long updaterXid) {
        for (Holder holder : holders(RowAddress.page(from))) {
            if (holder.topXid() != updaterXid && holder.slots().get(RowAddress.slot(from)) && isLive(holder)) {
                add(RowAddress.page(to), RowAddress.slot(to), holder.mode(), holder.stamp(), holder.topXid());
            }
        }
    }

    /** The slot's version is gone, and the next one there must not look locked. */
    void forget(int page, int slot) {
        for (Holder holder : holders(page)) {
            holder.slots().clear(slot);
        }
    }

    /** Frees the memory of ended holders. Needs no latch, and does nothing until the oldest writer has ended. */
    void sweep() {
        long xmin = transactions.liveSnapshots().newest().xmin();
        if (xmin != sweptAtXmin && !pages.isEmpty()) {
            sweptAtXmin = xmin;
            pages.forEach((page, holders) -> {
                if (Arrays.stream(holders).noneMatch(this::isLive)) {
                    pages.remove(page, holders);
                }
            });
        }
    }

    int lockedPages() {
        return pages.size();
    }

    private Holder[] holders(int page) {
        return pages.isEmpty() ? NONE : pages.getOrDefault(page, NONE);
    }

    private boolean isLive(Holder holder) {
        Snapshot newest = transactions.liveSnapshots().newest();
        return newest.isRunning(holder.topXid())
                && transactions.statusOf(holder.stamp(), holder.topXid(), newest) == TransactionStatus.RUNNING;
    }

    /** PostgreSQL's table: with the strengths numbered 0 to 3, two conflict when their sum is 3 or more. */
    private static boolean conflicts(RowLockMode held, RowLockMode wanted) {
        return held.ordinal() + wanted.ordinal() >= RowLockMode.UPDATE.ordinal();
    }
}
