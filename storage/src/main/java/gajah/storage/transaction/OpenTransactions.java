package gajah.storage.transaction;

import gajah.storage.lock.LockOwner;
import gajah.storage.wal.Wal;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Hands out ids, lists the transactions that have one, and makes a new snapshot whenever some of them end. */
final class OpenTransactions {
    /** The ids below are special to PostgreSQL's clients. */
    static final long FIRST_ID = 3;

    private static final int SPARE = 8;

    /** None of the transaction's records starts before {@code firstLsn}. */
    record Entry(long xid, long firstLsn, LockOwner owner) {}

    private final Wal wal;
    private final AtomicLong nextId = new AtomicLong(FIRST_ID);

    /** Ascending. Snapshots share the array, so it is only appended to, or replaced. Guarded by this. */
    private long[] ids = new long[SPARE];

    private Entry[] entries = new Entry[SPARE];
    private int count;
    private volatile LiveSnapshots live = new LiveSnapshots(new Snapshot(0, FIRST_ID, ids, 0));

    OpenTransactions(Wal wal) {
        this.wal = wal;
    }

    LiveSnapshots live() {
        return live;
    }

    Snapshot retainNewest() {
        while (true) {
            Snapshot snapshot = live.newest();
            if (snapshot.tryRetain()) {
                return snapshot;
            }
        }
    }

    long nextId() {
        return nextId.get();
    }

    /** Returns the first of some consecutive ids for subtransactions, which are listed nowhere. */
    long takeIds(int number) {
        return nextId.getAndAdd(number);
    }

    synchronized long begin(LockOwner owner) {
        long xid = nextId.getAndIncrement();
        reopen(xid, wal.insertLsn(), owner);
        return xid;
    }

    /** From now on, those who wait for the transaction wait for this owner. */
    synchronized void handOver(long xid, LockOwner owner) {
        int at = Arrays.binarySearch(ids, 0, count, xid);
        entries[at] = new Entry(xid, entries[at].firstLsn(), owner);
    }

    /** Lists a transaction whose id is greater than those listed. */
    synchronized void reopen(long xid, long firstLsn, LockOwner owner) {
        if (count == ids.length) {
            ids = Arrays.copyOf(ids, 2 * count);
        }
        if (count == entries.length) {
            entries = Arrays.copyOf(entries, 2 * count);
        }
        entries[count] = new Entry(xid, firstLsn, owner);
        ids[count++] = xid;
    }

    /** Ends transactions whose outcome is on the status pages. {@code commitLsn} is 0 if none has a commit record. */
    synchronized void end(long[] ended, int number, long commitLsn) {
        long[] rest = Arrays.copyOf(ids, count + SPARE);
        for (int i = 0; i < number; i++) {
            int at = Arrays.binarySearch(rest, 0, count, ended[i]);
            if (at >= 0) {
                count--;
                System.arraycopy(rest, at + 1, rest, at, count - at);
                System.arraycopy(entries, at + 1, entries, at, count - at);
            }
        }
        ids = rest;
        publish(commitLsn);
    }

    /** After recovery, when only prepared transactions are open. */
    synchronized void startAt(long firstId) {
        nextId.set(firstId);
        publish(wal.insertLsn());
    }

    private void publish(long commitLsn) {
        Snapshot previous = live.newest();
        live = live.followedBy(new Snapshot(Math.max(previous.lsn(), commitLsn), nextId.get(), ids, count));
        previous.release();
    }

    synchronized @Nullable Entry find(long xid) {
        int at = Arrays.binarySearch(ids, 0, count, xid);
        return at < 0 ? null : entries[at];
    }

    synchronized List<Entry> list() {
        return Arrays.asList(Arrays.copyOf(entries, count));
    }

    synchronized DecodingPosition decodingPosition() {
        // Every commit before the oldest open transaction began has been published, however old the snapshot is.
        long restart = count == 0 ? wal.insertLsn() : entries[0].firstLsn();
        return new DecodingPosition(restart, Math.max(restart, live.newest().lsn()));
    }
}
