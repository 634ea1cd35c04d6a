package gajah.storage;

import gajah.storage.btree.BTree;
import gajah.storage.file.FileSystem;
import gajah.storage.heap.Heap;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.Transaction;
import java.util.Map;

/** An open data directory. Opening it runs recovery; closing it checkpoints and ends its threads. */
public interface Storage extends AutoCloseable {
    /** Sizes in bytes. With {@code fsync} off nothing is synced. */
    record Options(long poolBytes, long maxWalBytes, long checkpointTimeoutMillis, boolean fsync) {}

    static Storage open(FileSystem files, Options options, StorageClient client) {
        throw new UnsupportedOperationException();
    }

    FileSystem files();

    /** A session's transaction object. The database id scopes its locks, and is in its commit records. */
    Transaction newTransaction(int sessionId, int databaseId);

    /** Makes a file, which goes away if the current level is rolled back. An unlogged one is emptied by a crash. */
    Heap createHeap(Transaction transaction, boolean logged);

    BTree createBTree(Transaction transaction, boolean logged);

    /** A hash lookup. */
    Heap heap(long fileId);

    BTree btree(long fileId);

    void dropAtCommit(Transaction transaction, long fileId);

    /** Logs a change of the client's state that belongs to no transaction. Returns the record's end. */
    long logState(byte[] payload);

    /** Returns once the WAL is durable up to the position. */
    void flush(long lsn);

    /** Where the next record goes. */
    long insertLsn();

    void checkpoint(Waiter waiter);

    /** Counters since the start, by name: pool pages by kind, optimistic retries, pruned versions and so on. */
    Map<String, Long> counters();

    @Override
    void close();
}
