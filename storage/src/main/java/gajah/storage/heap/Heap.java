package gajah.storage.heap;

import gajah.storage.btree.BTree;
import gajah.storage.bytes.ByteSink;
import gajah.storage.lock.RowLockMode;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.ReadView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file of row versions with opaque payloads, shared by all sessions. Writes belong to the view's transaction and
 * command, and wait for conflicting writers and lockers. The caller holds a table lock.
 */
public interface Heap {
    /** The largest payload; the caller moves large values out of line. */
    int MAX_PAYLOAD_BYTES = 8000;

    /** Whether a version reached from an index entry stands in the way of an equal key. */
    enum Liveness {
        /** No version that anyone can see remains, so the entry may be removed. */
        GONE,
        /** Deleted or rolled back, though an old snapshot may see it. */
        DEAD,
        LIVE,
        /** An open transaction inserted or deleted it: {@link #awaitOutcome}, then look again. */
        IN_DOUBT
    }

    /** What a lookup from an index entry found. */
    enum Lookup {
        FOUND,
        INVISIBLE,
        /** No version that anyone can see remains, so the entry may be removed. */
        GONE
    }

    /** Receives the versions that a new index must cover. */
    interface IndexFeed {
        /** {@code root} is the address for the entry; only {@code live} versions count for uniqueness. */
        void accept(long root, boolean live, byte[] bytes, int offset, int length);
    }

    long fileId();

    int pageCount();

    /** Inserts all rows, logging each page's share in one record, and fills in their addresses. */
    void insert(ReadView view, RowBatch rows, boolean decodable);

    /**
     * Replaces the version at the address.
     *
     * @param indexedChanged whether any indexed column changed
     * @param keyChanged whether a unique key changed, which makes the update conflict with key-share locks
     * @param oldIdentity the replica identity's old values, logged for decoding
     * @param placed gets the new version's address on success, and whether the indexes need entries for it
     */
    WriteResult update(
            ReadView view,
            long address,
            ByteSink payload,
            boolean indexedChanged,
            boolean keyChanged,
            @Nullable ByteSink oldIdentity,
            Placement placed);

    WriteResult delete(ReadView view, long address, @Nullable ByteSink oldIdentity);

    /** Locks exactly this version; and with it the newer ones, where the mode does not conflict with their updates. */
    WriteResult lock(ReadView view, long address, RowLockMode mode, boolean wait);

    /**
     * For read committed after {@code UPDATED}: follows the row from the version that the view sees to its newest,
     * locks that and copies it out. Returns DONE, DELETED, WOULD_BLOCK or a change by this transaction.
     */
    WriteResult lockNewest(ReadView view, long address, RowLockMode mode, boolean wait, RowBuffer newest);

    /** Scans pages from {@code firstPage} up to, not including, {@code endPage}. */
    HeapScan scan(ReadView view, int firstPage, int endPage);

    /** Copies out the version that the view sees among those that an index entry leads to. */
    Lookup lookUp(ReadView view, long root, RowBuffer row);

    /** Copies out exactly this version, visible or not. False if the slot holds none. */
    boolean read(long address, RowBuffer row);

    /** Never waits, so it may be called under an index latch. */
    Liveness liveness(ReadView view, long root);

    /** Waits for the transaction that made {@link #liveness} answer IN_DOUBT. */
    void awaitOutcome(ReadView view, long root);

    /** Feeds an index build. The caller's lock keeps other writers out. */
    void feedIndex(ReadView view, IndexFeed feed);

    /** Whether enough has changed that {@link #vacuum} is worth its cost. */
    boolean needsVacuum();

    /** Prunes, removes the dead versions' entries from all the heap's indexes, frees their slots, stamps outcomes. */
    void vacuum(List<BTree> indexes, Waiter waiter);

    /** An estimate for the planner, kept up as rows come and go. */
    long estimatedRows();
}
