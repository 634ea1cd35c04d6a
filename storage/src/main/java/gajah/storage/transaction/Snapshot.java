package gajah.storage.transaction;

import gajah.storage.bytes.Hashing;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The top-level transactions that had not ended at one position of the log. Shared by all who start there. */
public final class Snapshot {
    /** Up to this many running ids are scanned; more get a bitmap or a hash table on the first probe. */
    public static final int SCAN_LIMIT = 8;

    /** A bitmap may take this many words for each id, which is what the hash table would take at least. */
    private static final int WORDS_PER_ID = 4;

    private static final VarHandle USERS = usersHandle();

    private final long lsn;
    private final long xmin;
    private final long xmax;
    private final long[] running;
    private final int count;
    private final boolean dense;
    private volatile long @Nullable [] table;

    /** Being the newest counts as one use. */
    private volatile int users = 1;

    /** Set before the snapshot is shared: a later snapshot has a greater number. */
    long sequence;

    /** The first {@code count} ids are ascending and below {@code xmax}, and must never change. */
    public Snapshot(long lsn, long xmax, long[] running, int count) {
        this.lsn = lsn;
        this.xmin = count == 0 ? xmax : running[0];
        this.xmax = xmax;
        this.running = running;
        this.count = count;
        this.dense = (xmax - xmin) / Long.SIZE <= (long) WORDS_PER_ID * count;
    }

    public long lsn() {
        return lsn;
    }

    /** Every transaction below this id had ended. */
    public long xmin() {
        return xmin;
    }

    /** No transaction from this id on had ended. */
    public long xmax() {
        return xmax;
    }

    /** Orders snapshots: one sees all that those with lower numbers see. */
    public long sequence() {
        return sequence;
    }

    public long[] runningIds() {
        return Arrays.copyOf(running, count);
    }

    /** Whether this top-level transaction was running, or had not begun. */
    public boolean isRunning(long xid) {
        if (xid < xmin) {
            return false;
        }
        if (xid >= xmax) {
            return true;
        }
        if (count <= SCAN_LIMIT) {
            return scan(xid);
        }
        long[] words = table;
        if (words == null) {
            words = buildTable();
        }
        long bit = xid - xmin;
        return dense ? (words[(int) (bit >>> 6)] & 1L << bit) != 0 : words[find(words, xid)] != 0;
    }

    private boolean scan(long xid) {
        for (int i = 0; i < count; i++) {
            if (running[i] == xid) {
                return true;
            }
        }
        return false;
    }

    /** Threads that race here build equal tables. */
    private long[] buildTable() {
        int size = dense ? (int) ((xmax - xmin) >>> 6) + 1 : Integer.highestOneBit(count) * 2 * WORDS_PER_ID;
        long[] words = new long[size];
        for (int i = 0; i < count; i++) {
            long xid = running[i];
            if (dense) {
                words[(int) ((xid - xmin) >>> 6)] |= 1L << (xid - xmin);
            } else {
                words[find(words, xid)] = xid;
            }
        }
        table = words;
        return words;
    }

    /** The slot that holds the id, or the empty one where it belongs. */
    private static int find(long[] slots, long xid) {
        int mask = slots.length - 1;
        int slot = (int) ((xid * Hashing.GOLDEN_RATIO) >>> 32) & mask;
        while (slots[slot] != xid && slots[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    boolean hasTable() {
        return table != null;
    }

    boolean isInUse() {
        return users > 0;
    }

    /** Fails once the last user has gone, because what only this snapshot saw may have been pruned. */
    boolean tryRetain() {
        for (int seen = users; seen > 0; seen = users) {
            if (USERS.compareAndSet(this, seen, seen + 1)) {
                return true;
            }
        }
        return false;
    }

    void release() {
        USERS.getAndAdd(this, -1);
    }

    private static VarHandle usersHandle() {
        try {
            return MethodHandles.lookup().findVarHandle(Snapshot.class, "users", int.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Snapshot.users", e);
        }
    }
}
