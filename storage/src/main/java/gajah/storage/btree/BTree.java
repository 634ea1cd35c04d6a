package gajah.storage.btree;

import gajah.storage.bytes.ByteSink;
import gajah.storage.lock.Waiter;
import java.util.function.LongPredicate;

/**
 * Entries of a key and a row address, in unsigned byte order of the key and then by address. No key is a proper
 * prefix of another. Shared by all sessions; entries are not transactional.
 */
public interface BTree {
    int MAX_KEY_BYTES = 2700;

    /** Takes entries in ascending order. */
    interface Builder {
        void add(byte[] key, int offset, int length, long address);

        void finish();
    }

    /** A reusable position for one thread. Holds no latch or pin between calls, so it needs no closing. */
    interface Cursor {
        /**
         * Sets the range. A bound is compared with as many leading bytes of each key as it has, so an empty,
         * inclusive bound is no bound. The sinks must stay unchanged until the scan is over.
         */
        void seek(ByteSink lower, boolean lowerInclusive, ByteSink upper, boolean upperInclusive, boolean backward);

        boolean next();

        long address();

        /** Notes that the current entry leads to no kept version, so that later scans need not pass it. */
        void markGone();
    }

    long fileId();

    int pageCount();

    void insert(byte[] key, int offset, int length, long address);

    /**
     * Inserts unless an entry with an equal key is in the way, atomically. Returns that entry's address, or 0 once
     * inserted. The predicate runs under an index latch: it may read heap pages, and must not wait for transactions.
     */
    long insertUnique(byte[] key, int offset, int length, long address, LongPredicate inTheWay);

    Cursor cursor();

    /** Fills the tree, which must be empty. */
    Builder builder();

    /** Removes every entry whose address matches, and recycles emptied pages. */
    void removeIf(LongPredicate dead, Waiter waiter);
}
