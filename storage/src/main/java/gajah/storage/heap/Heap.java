package gajah.storage.heap;

import gajah.storage.btree.BTree;
import gajah.storage.buffer.Frame;
import gajah.storage.buffer.Page;
import gajah.storage.buffer.PageCounts;
import gajah.storage.buffer.PagedFile;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Hashing;
import gajah.storage.lock.RowLockMode;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.LiveSnapshots;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Snapshot;
import gajah.storage.transaction.Stamp;
import gajah.storage.transaction.Transactions;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A file of row versions with opaque payloads, shared by all sessions. Writes belong to the view's transaction and
 * command, and wait for conflicting writers and lockers. The caller holds a table lock.
 */
public final class Heap {
    /** The largest payload; the caller moves large values out of line. */
    public static final int MAX_PAYLOAD_BYTES = 8000;

    private static final int SAMPLED_PAGES = 16;

    /** Whether a version reached from an index entry stands in the way of an equal key. */
    public enum Liveness {
        /** No version that anyone can see remains, so the entry may be removed. */
        GONE,
        /** Deleted or rolled back, though an old snapshot may see it. */
        DEAD,
        LIVE,
        /** An open transaction inserted or deleted it: {@link #awaitOutcome}, then look again. */
        IN_DOUBT
    }

    /** What a lookup from an index entry found. */
    public enum Lookup {
        FOUND,
        INVISIBLE,
        /** Its end is visible to this snapshot, and so to every later one; an older one still sees a version. */
        SUPERSEDED,
        /** No version that anyone can see remains, so the entry may be removed. */
        GONE
    }

    /** Receives the versions that a new index must cover. */
    public interface IndexFeed {
        /** {@code root} is the address for the entry; only {@code live} versions count for uniqueness. */
        void accept(long root, boolean live, byte[] bytes, int offset, int length);
    }

    /** Receives the versions that a rewrite must keep. */
    public interface VersionFeed {
        void accept(Lifetime lifetime, byte[] bytes, int offset, int length);
    }

    final Heaps heaps;
    final Transactions transactions;
    final PagedFile file;
    final RowLocks rowLocks;
    final PageMap pages = new PageMap();
    final HeapActivity activity;

    private final RowWriter writer;
    private final ChainReader chains;
    private final AtomicLong reuseEpoch = new AtomicLong();

    /** No row names an aborted writer below this id. */
    private volatile long settledBelow;

    Heap(Heaps heaps, PagedFile file, long settledBelow) {
        this.heaps = heaps;
        this.transactions = heaps.transactions;
        this.file = file;
        this.settledBelow = settledBelow;
        this.rowLocks = new RowLocks(transactions, file);
        this.activity = new HeapActivity(file.pageCount() == 0);
        this.writer = new RowWriter(this);
        this.chains = new ChainReader(this);
    }

    public long fileId() {
        return file.id();
    }

    public int pageCount() {
        return file.pageCount();
    }

    /** The key of the lock that the row's waiters queue for. */
    long queueKey(long address) {
        return fileId() * Hashing.GOLDEN_RATIO + address;
    }

    /** For listings: the row that the key names if it is one of this file's first 2^24 pages, and else none. */
    public static long addressInQueueKey(long fileId, long key) {
        long address = key - fileId * Hashing.GOLDEN_RATIO;
        return address >>> 40 == 0 ? address : RowAddress.NONE;
    }

    /** Inserts all rows, logging each page's share in one record, and fills in their addresses. */
    public void insert(ReadView view, RowBatch rows, boolean decodable) {
        if (rows.count() > 0) {
            writer.insert(view, rows, decodable);
        }
    }

    /**
     * Replaces the version at the address.
     *
     * @param indexedChanged whether any indexed column changed
     * @param keyChanged whether a unique key changed, which makes the update conflict with key-share locks
     * @param oldIdentity the replica identity's old values, logged for decoding
     * @param placed gets the new version's address on success, and whether the indexes need entries for it
     */
    public WriteResult update(
            ReadView view,
            long address,
            ByteSink payload,
            boolean indexedChanged,
            boolean keyChanged,
            @Nullable ByteSink oldIdentity,
            Placement placed) {
        return writer.update(
                new RowWriter.Update(view, address, payload, indexedChanged, keyChanged, oldIdentity, placed));
    }

    public WriteResult delete(ReadView view, long address, @Nullable ByteSink oldIdentity) {
        return writer.delete(view, address, oldIdentity, Link.ROW_ENDED);
    }

    /** Deletes a row that goes on in another heap. Others find it UPDATED, and fail with 40001 if they follow it. */
    public WriteResult moveAway(ReadView view, long address, @Nullable ByteSink oldIdentity) {
        return writer.delete(view, address, oldIdentity, Link.ROW_ENDED | Link.of(RowAddress.NONE, Link.MOVED_AWAY));
    }

    /** Locks exactly this version; and with it the newer ones, where the mode does not conflict with their updates. */
    public WriteResult lock(ReadView view, long address, RowLockMode mode, boolean wait) {
        try (RowClaim claim = new RowClaim(this, view, mode)) {
            return claim.conclude(claim.lock(address, false, wait, null), address);
        }
    }

    /**
     * For read committed after {@code UPDATED}: follows the row from the version that the view sees to its newest,
     * locks that and copies it out. Returns DONE, DELETED, WOULD_BLOCK or a change by this transaction.
     */
    public WriteResult lockNewest(ReadView view, long address, RowLockMode mode, boolean wait, RowBuffer newest) {
        try (RowClaim claim = new RowClaim(this, view, mode)) {
            return claim.lockNewest(address, wait, newest);
        }
    }

    /**
     * Follows a row from a version that an older, still open view sees, to the one that this view sees. Returns {@link
     * RowAddress#NONE} if this view sees the row as deleted.
     */
    public long versionAfter(ReadView view, long start) {
        long epoch = reuseEpoch();
        long address = start;
        while (address != RowAddress.NONE) {
            int pageNumber = RowAddress.page(address);
            Frame frame = file.latch(pageNumber);
            try {
                byte[] page = frame.bytes();
                int entry = HeapPage.entry(page, RowAddress.slot(address));
                int kind = HeapPage.kind(entry);
                int at = HeapPage.offset(entry);
                if (reuseEpoch() != epoch) {
                    epoch = reuseEpoch();
                    address = start;
                } else if (kind == HeapPage.REDIRECT) {
                    address = RowAddress.of(pageNumber, HeapPage.redirectTarget(entry));
                } else if (kind == HeapPage.VERSION && !isReplacedFor(view, page, at)) {
                    return address;
                } else {
                    address = kind == HeapPage.VERSION || kind == HeapPage.STUB
                            ? Link.next(HeapPage.link(page, at))
                            : RowAddress.NONE;
                }
            } finally {
                frame.unlatch();
            }
        }
        return RowAddress.NONE;
    }

    static boolean isReplacedFor(ReadView view, byte[] page, int at) {
        long deleter = HeapPage.deleter(page, at);
        return deleter != Stamp.NONE && view.seesWrite(deleter, HeapPage.deleterCommand(page, at));
    }

    /** Scans pages from {@code firstPage} up to, not including, {@code endPage}. */
    public HeapScan scan(ReadView view, int firstPage, int endPage) {
        return new HeapScan(this, view, firstPage, endPage);
    }

    public Sightings newSightings(ReadView view) {
        return new Sightings(this, view);
    }

    public Warmer newWarmer() {
        return new Warmer(file);
    }

    /** Copies out the version that the view sees among those that an index entry leads to. */
    public Lookup lookUp(ReadView view, long root, RowBuffer row) {
        return lookUp(view, root, row, new PageCounts());
    }

    public Lookup lookUp(ReadView view, long root, RowBuffer row, PageCounts pages) {
        return chains.lookUp(view, root, row, pages);
    }

    /** Copies out exactly this version, visible or not. False if the slot holds none. */
    public boolean read(long address, RowBuffer row) {
        return chains.read(address, row);
    }

    /** Never waits, so it may be called under an index latch. */
    public Liveness liveness(ReadView view, long root) {
        return chains.liveness(view, root);
    }

    /** As {@link #liveness}, and copies out the version if it is LIVE or IN_DOUBT, seen by the view or not. */
    public Liveness readLive(ReadView view, long root, RowBuffer row) {
        return chains.readLive(view, root, row);
    }

    /** Copies out the version at an address that once held one. False if it is gone, or the view does not see it. */
    public boolean readVisible(ReadView view, long address, RowBuffer row) {
        return chains.readVisible(view, address, row);
    }

    /** Waits for the transaction that made {@link #liveness} answer IN_DOUBT. */
    public void awaitOutcome(ReadView view, long root) {
        chains.awaitOutcome(view, root);
    }

    /** Feeds an index build. The caller's lock keeps other writers out. */
    public void feedIndex(ReadView view, IndexFeed feed) {
        feedIndex(view, 0, pageCount(), feed);
    }

    /** The same for some of the pages. Several threads may each take their own. */
    public void feedIndex(ReadView view, int firstPage, int endPage, IndexFeed feed) {
        chains.feedIndex(view, firstPage, endPage, feed);
    }

    /** Feeds a build beside writers the versions that the view sees, leaving out those that {@code since} saw too. */
    public void feedVisible(ReadView view, @Nullable Snapshot since, int firstPage, int endPage, IndexFeed feed) {
        chains.feedVisible(view, since, firstPage, endPage, feed);
    }

    /** Feeds a rewrite every version that a snapshot may still see. The caller's lock keeps everyone else out. */
    public void feedVersions(ReadView view, VersionFeed feed) {
        VersionCopier.feed(this, view, feed);
    }

    /** Adds a version that the same views see as one from {@link #feedVersions}. Decoding does not see it. */
    public long insertCopy(ReadView view, Lifetime lifetime, byte[] bytes, int offset, int length) {
        return writer.insertCopy(view, lifetime, bytes, offset, length);
    }

    /** Whether enough has changed that {@link #vacuum} is worth its cost. */
    public boolean needsVacuum() {
        rowLocks.sweep();
        LiveSnapshots snapshots = transactions.liveSnapshots();
        return snapshots.oldest().xmin() - settledBelow > heaps.maxUnsettledIds
                || activity.isVacuumDue(snapshots, this::sampleRows);
    }

    /** Whether earlier runs have left more dead versions than the heap has rows. */
    public boolean isVacuumOverdue() {
        return activity.isVacuumOverdue(this::sampleRows);
    }

    /** Prunes, removes the dead versions' entries from all the heap's indexes, frees their slots, stamps outcomes. */
    public void vacuum(List<BTree> indexes, Waiter waiter) {
        vacuum(indexes, waiter, Vacuum.ROOTS_PER_ROUND);
    }

    /** Whether at least so many pages at the end are empty. If so, it does the slow part of {@link #shrink}. */
    public boolean prepareShrink(int minPages) {
        int usedPages = usedPages();
        if (pageCount() - usedPages < minPages) {
            return false;
        }
        file.writeFrom(usedPages);
        return true;
    }

    /** Gives the empty pages at the end back to the file system. The caller's lock keeps everyone else out. */
    public synchronized void shrink() {
        int usedPages = usedPages();
        for (int page = usedPages; page < pageCount(); page++) {
            pages.record(page, false, 0, 0);
        }
        file.shrink(usedPages);
        writer.forgetTargets();
    }

    /** Reads only the pages that vacuum has not just seen to be empty. */
    private int usedPages() {
        byte[] page = new byte[Page.SIZE];
        int count = pageCount();
        for (; count > 0; count--) {
            if (!pages.isEmpty(count - 1)) {
                copyPage(count - 1, page);
                if (HeapPage.slotCount(page) > 0) {
                    break;
                }
            }
        }
        return count;
    }

    /** An estimate for the planner, kept up as rows come and go. */
    public long estimatedRows() {
        return activity.estimatedRows(this::sampleRows);
    }

    synchronized void vacuum(List<BTree> indexes, Waiter waiter, int rootsPerRound) {
        long horizon = transactions.liveSnapshots().oldest().xmin();
        HeapActivity.Baseline start = activity.beginVacuum();
        long unsettled = new Vacuum(this, indexes, waiter, rootsPerRound).run();
        activity.endVacuum(start, pages.liveRows(), unsettled, transactions.nextId());
        settledBelow = horizon;
        heaps.forgetSettledIds(horizon);
    }

    long settledBelow() {
        return settledBelow;
    }

    /** Changes before vacuum frees slots, which tells a writer between two pages that its link may be stale. */
    long reuseEpoch() {
        return reuseEpoch.get();
    }

    void beginReuse() {
        reuseEpoch.incrementAndGet();
    }

    void copyPage(int pageNumber, byte[] target) {
        Frame frame = file.frameForScan(pageNumber);
        long readStamp = frame.beginRead(file, pageNumber);
        System.arraycopy(frame.bytes(), 0, target, 0, Page.SIZE);
        if (!frame.validate(readStamp)) {
            frame = file.latchShared(pageNumber);
            System.arraycopy(frame.bytes(), 0, target, 0, Page.SIZE);
            frame.unlatchShared();
        }
    }

    /** The rows that the view sees, if the heap is small; else {@link #estimatedRows}. Needs no table lock. */
    public long liveRows(ReadView view) {
        int pageCount = pageCount();
        if (pageCount > SAMPLED_PAGES) {
            return estimatedRows();
        }
        byte[] page = new byte[Page.SIZE];
        VisibleRowsBuilder visible = new VisibleRowsBuilder(view);
        long rows = 0;
        for (int number = 0; number < pageCount; number++) {
            copyPage(number, page);
            rows += visible.build(page, null, 0).payloadOffsets.length;
        }
        return rows;
    }

    /** Row counts are not stored, so after a restart the first estimate reads a few pages. */
    private long sampleRows() {
        int pageCount = pageCount();
        int samples = Math.min(pageCount, SAMPLED_PAGES);
        byte[] page = new byte[Page.SIZE];
        long rows = 0;
        for (int sample = 0; sample < samples; sample++) {
            copyPage((int) ((long) sample * pageCount / samples), page);
            for (int slot = HeapPage.slotCount(page); slot > 0; slot--) {
                int entry = HeapPage.entryInRange(page, slot);
                if (HeapPage.kind(entry) == HeapPage.VERSION
                        && HeapPage.deleter(page, HeapPage.offset(entry)) == Stamp.NONE) {
                    rows++;
                }
            }
        }
        return samples == 0 ? 0 : rows * pageCount / samples;
    }

    /**
     * The versions updated or deleted since the last vacuum, and those that it had to leave. Many are pruned already.
     */
    public long replacedSinceVacuum() {
        return activity.replacedSinceVacuum();
    }
}
