package gajah.storage.btree;

import gajah.storage.buffer.PageCounts;
import gajah.storage.buffer.PagedFile;
import gajah.storage.bytes.ByteSink;
import gajah.storage.lock.Waiter;
import java.util.function.LongPredicate;

/**
 * Entries of a key and a row address, in unsigned byte order of the key and then by address. No key is a proper
 * prefix of another. Shared by all sessions; entries are not transactional. A file has one such object.
 */
public final class BTree {
    public static final int MAX_KEY_BYTES = 2700;

    private static final int KEY_MONITOR_BITS = 5;

    /** Takes entries in ascending order. */
    public interface Builder {
        void add(byte[] key, int offset, int length, long address);

        void finish();
    }

    /** Reusable, for one thread. Remembers the rightmost leaf, so that ascending keys need no descent. */
    public interface Writer {
        /** Does nothing if the very same entry is there. */
        void insert(byte[] key, int offset, int length, long address);

        /**
         * Inserts unless an entry with an equal key is in the way, atomically among callers of this method. Returns
         * that entry's address, or 0 once inserted. The predicate may read heap pages, and must not wait for
         * transactions.
         */
        long insertUnique(byte[] key, int offset, int length, long address, LongPredicate inTheWay);

        /** The address of an entry with this key that is in the way, or 0. Holds until the key's monitor is left. */
        long findObstacle(byte[] key, int offset, int length, LongPredicate inTheWay);

        /** In a unique index, inserts for a row that already owns the key: atomically as above, but with no check. */
        void insertSuccessor(byte[] key, int offset, int length, long address);
    }

    /** A reusable position for one thread. Holds no latch or pin between calls, so it needs no closing. */
    public interface Cursor {
        /**
         * Sets the range. A bound is compared with as many leading bytes of each key as it has, so an empty,
         * inclusive bound is no bound. The sinks must stay unchanged until the scan is over.
         */
        void seek(ByteSink lower, boolean lowerInclusive, ByteSink upper, boolean upperInclusive, boolean backward);

        /** In a forward scan: goes on from the first entry that is not below these bytes, which lie ahead. */
        void skipTo(ByteSink lower);

        boolean next();

        long address();

        /** The current entry, which starts with its key. Read-only, and valid until the next move. */
        ByteSink entry();

        /** A copy of the current entry's key. */
        byte[] key();

        /** The current entry leads to no kept version: removes it, unless its leaf changed since it was read. */
        void markGone();

        /**
         * Lets the scan pass whole leaves of superseded entries. An entry that is superseded in one epoch is so in
         * every later one. Call it after {@link #seek}.
         */
        void setEpoch(long epoch);

        /** The current entry leads to nothing in this epoch, though it has to stay for readers of earlier ones. */
        void markSuperseded();

        /** Guesses at the addresses of the next entries, as far as they are at hand, and returns how many. */
        int peek(long[] addresses);

        /** Passes over some of the coming entries that fail the test, as far as they are at hand. */
        void passOver(EntryTest test);
    }

    /** Judges an entry where it lies. Given torn bytes, it may answer anything or fail with an index error. */
    public interface EntryTest {
        boolean passes(byte[] bytes, int offset);
    }

    final Structure structure;
    private final PagedFile file;

    /** Equal keys may lie in several leaves, so no one latch can make a unique check atomic. */
    private final Object[] keyMonitors = new Object[1 << KEY_MONITOR_BITS];

    private volatile long builtAtLsn;

    /** Reads and writes nothing; a file with no pages is an empty tree. */
    public BTree(PagedFile file) {
        this.file = file;
        this.structure = new Structure(file);
        for (int monitor = 0; monitor < keyMonitors.length; monitor++) {
            keyMonitors[monitor] = new Object();
        }
    }

    public long fileId() {
        return file.id();
    }

    public int pageCount() {
        return file.pageCount();
    }

    /** Snapshots older than this position must not use the tree. Not stored, because none outlives a restart. */
    public long builtAtLsn() {
        return builtAtLsn;
    }

    public void setBuiltAtLsn(long lsn) {
        builtAtLsn = lsn;
    }

    public Writer writer() {
        return writer(new PageCounts());
    }

    public Writer writer(PageCounts pages) {
        return new TreeWriter(this, file, pages);
    }

    /** {@link Writer#insert}, for a single entry. */
    public void insert(byte[] key, int offset, int length, long address) {
        writer().insert(key, offset, length, address);
    }

    public Cursor cursor() {
        return cursor(new PageCounts());
    }

    public Cursor cursor(PageCounts pages) {
        return new TreeCursor(this, file, pages);
    }

    /** Fills the tree, which must be empty and in no one else's use. */
    public Builder builder() {
        return new BulkBuilder(file, structure);
    }

    /** Removes every entry whose address matches, and recycles emptied pages. The predicate runs under a latch. */
    public void removeIf(LongPredicate dead, Waiter waiter) {
        if (file.pageCount() > 0) {
            new Sweep(file, structure, dead).run(waiter);
        }
    }

    /** Returns the number of entries, or fails with XX002 if the tree is malformed. */
    public long check() {
        synchronized (structure) {
            return file.pageCount() == 0 ? 0 : new TreeCheck(file, structure).countEntries();
        }
    }

    /**
     * Whoever holds this keeps checked inserts of the key out. The holder may latch pages but must not wait for a
     * transaction, and takes the monitors of several trees in one fixed order.
     */
    public Object keyMonitor(byte[] key, int offset, int length) {
        int hash = 0;
        for (int at = offset + Math.max(0, length - Long.BYTES); at < offset + length; at++) {
            hash = 31 * hash + key[at];
        }
        return keyMonitors[(hash * 0x9E37_79B9) >>> (Integer.SIZE - KEY_MONITOR_BITS)];
    }
}
