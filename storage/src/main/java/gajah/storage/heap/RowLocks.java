package gajah.storage.heap;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.PagedFile;
import gajah.storage.bytes.Bytes;
import gajah.storage.lock.RowLockMode;
import gajah.storage.transaction.PreparedRowLocks;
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
    private final PagedFile file;
    private final PreparedRowLocks prepared;
    private volatile long sweptAtXmin;

    RowLocks(Transactions transactions, PagedFile file) {
        this.file = file;
        this.prepared = transactions.prepared().rowLocks();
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
                recordIfPrepared(holder.topXid(), RowAddress.page(to));
            }
        }
    }

    boolean anyOn(int page) {
        return holders(page).length > 0;
    }

    /** The slot's version is gone, and the next one there must not look locked. */
    void forget(int page, int slot) {
        for (Holder holder : holders(page)) {
            if (holder.slots().get(slot)) {
                holder.slots().clear(slot);
                recordIfPrepared(holder.topXid(), page);
            }
        }
    }

    /** Logs all locks of a transaction that is being prepared. Takes the latches itself. */
    void record(long xid) {
        pages.forEach((page, holders) -> {
            if (Arrays.stream(holders).anyMatch(holder -> holder.topXid() == xid)) {
                Frame frame = file.latch(page);
                try {
                    recordIfPrepared(xid, page);
                } finally {
                    frame.unlatch();
                }
            }
        });
    }

    private void recordIfPrepared(long xid, int page) {
        if (!prepared.covers(xid)) {
            return;
        }
        byte[] modes = Bytes.EMPTY;
        for (Holder holder : holders(page)) {
            if (holder.topXid() == xid && isLive(holder)) {
                BitSet slots = holder.slots();
                modes = Arrays.copyOf(modes, Math.max(modes.length, slots.length()));
                for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
                    modes[slot] = (byte) Math.max(modes[slot], holder.mode().ordinal() + 1);
                }
            }
        }
        prepared.set(xid, file.id(), page, modes);
    }

    /** Takes back what {@link #record} logged, before anyone else uses the heap. */
    void restore(long xid, int page, byte[] modes) {
        for (int slot = 0; slot < modes.length; slot++) {
            if (modes[slot] != 0) {
                add(page, slot, RowLockMode.values()[modes[slot] - 1], Stamp.of(xid, xid), xid);
            }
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
