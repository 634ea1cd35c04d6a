package gajah.storage;

import gajah.storage.btree.BTree;
import gajah.storage.btree.BTreeRedo;
import gajah.storage.buffer.BufferPool;
import gajah.storage.buffer.FileId;
import gajah.storage.buffer.PageKind;
import gajah.storage.buffer.PagedFile;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import gajah.storage.error.SqlState;
import gajah.storage.file.FileSystem;
import gajah.storage.file.ReservingFileSystem;
import gajah.storage.file.UnsyncedFileSystem;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapRedo;
import gajah.storage.heap.Heaps;
import gajah.storage.heap.SpaceHints;
import gajah.storage.lock.LockManager;
import gajah.storage.lock.Waiter;
import gajah.storage.recovery.Backup;
import gajah.storage.recovery.Checkpointer;
import gajah.storage.recovery.DiskRoom;
import gajah.storage.recovery.Recovery;
import gajah.storage.transaction.FileDrop;
import gajah.storage.transaction.PreparedTransactions;
import gajah.storage.transaction.Transaction;
import gajah.storage.transaction.Transactions;
import gajah.storage.wal.RecordBuilder;
import gajah.storage.wal.RecordKind;
import gajah.storage.wal.Wal;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An open data directory. Opening it runs recovery; closing it checkpoints and ends its threads. */
public final class Storage implements AutoCloseable {
    /** Sizes in bytes. With {@code fsync} off nothing is synced. */
    public record Options(long poolBytes, long maxWalBytes, long checkpointTimeoutMillis, boolean fsync) {}

    private final FileSystem files;
    private final Wal wal;
    private final BufferPool pool;
    private final LockManager locks = new LockManager();
    private final Transactions transactions;
    private final Heaps heaps;
    private final Checkpointer checkpointer;
    private final Map<Long, Heap> heapsByFile = new ConcurrentHashMap<>();
    private final Map<Long, BTree> treesByFile = new ConcurrentHashMap<>();
    private boolean closed;

    private Storage(ReservingFileSystem files, Options options, StorageClient client, Recovery recovery) {
        this.files = files;
        wal = recovery.wal();
        pool = recovery.newPool(options.poolBytes());
        try {
            transactions = new Transactions(pool, locks, recovery.attachments());
            heaps = new Heaps(transactions);
            checkpointer = new Checkpointer(
                    files, pool, transactions, client, options.maxWalBytes(), options.checkpointTimeoutMillis());
            SpaceHints hints = new SpaceHints(files, heapsByFile);
            for (long fileId :
                    recovery.run(pool, transactions, hints.counting(new HeapRedo()), new BTreeRedo(), checkpointer)) {
                // Old statuses are kept for the heaps that are open, so all must be.
                if (FileId.isHeap(fileId)) {
                    heapsByFile.put(fileId, heaps.open(pool.file(fileId)));
                }
            }
            transactions.prepared().revive(this::drop);
            heaps.restorePreparedRowLocks();
            hints.restore();
            checkpointer.start(hints::save);
        } catch (RuntimeException | Error e) {
            closeFiles();
            throw e;
        }
        pool.setRoomFinder(new DiskRoom(files, pool, checkpointer)::regain);
    }

    /** The file system stays the caller's to close, after the storage. */
    public static Storage open(FileSystem directory, Options options, StorageClient client) {
        ReservingFileSystem files = DiskRoom.reserving(
                options.fsync() ? directory : new UnsyncedFileSystem(directory), options.maxWalBytes());
        return new Storage(files, options, client, new Recovery(files, client, options.maxWalBytes()));
    }

    /** Fails with 53100 while the disk is full. */
    public void requireRoom() {
        pool.requireRoom();
    }

    public FileSystem files() {
        return files;
    }

    public Wal wal() {
        return wal;
    }

    public Transactions transactions() {
        return transactions;
    }

    public LockManager locks() {
        return locks;
    }

    /** A session's transaction object. The database id scopes its locks, and is in its commit records. */
    public Transaction newTransaction(int sessionId, int databaseId) {
        wal.checkRunning();
        return transactions.newTransaction(sessionId, databaseId);
    }

    /** Makes a file, which goes away if the current level is rolled back. An unlogged one is emptied by a crash. */
    public Heap createHeap(Transaction transaction, boolean logged) {
        PagedFile file = createFile(transaction, PageKind.HEAP, logged);
        Heap heap = heaps.create(file);
        heapsByFile.put(file.id(), heap);
        return heap;
    }

    public BTree createBTree(Transaction transaction, boolean logged) {
        return btree(createFile(transaction, PageKind.INDEX, logged).id());
    }

    /** A new heap or index with the pages of one that nobody is writing. In memory that copies nothing. */
    public long copyFile(Transaction transaction, long fileId) {
        PagedFile copy = createFile(transaction, FileId.kind(fileId), FileId.isLogged(fileId));
        pool.copy(pool.file(fileId), copy, transaction.waiter()::checkInterrupt);
        if (FileId.isHeap(fileId)) {
            heapsByFile.put(copy.id(), heaps.open(copy));
        }
        return copy.id();
    }

    private PagedFile createFile(Transaction transaction, PageKind kind, boolean logged) {
        transaction.xid();
        PagedFile file = pool.createFile(kind, logged);
        transaction.onOutcome(false, new FileDrop(file.id(), this::drop));
        return file;
    }

    /** A hash lookup. Fails with 58P01 if the heap has been dropped. */
    public Heap heap(long fileId) {
        Heap heap = heapsByFile.get(fileId);
        if (heap == null) {
            throw new DatabaseException(SqlState.UNDEFINED_FILE, "heap file " + fileId + " does not exist");
        }
        return heap;
    }

    public BTree btree(long fileId) {
        BTree tree = treesByFile.get(fileId);
        return tree != null ? tree : treesByFile.computeIfAbsent(fileId, id -> new BTree(pool.file(id)));
    }

    /** The transaction's locks must keep others off the file. */
    public void dropAtCommit(Transaction transaction, long fileId) {
        transaction.xid();
        transaction.onOutcome(true, new FileDrop(fileId, this::drop));
    }

    /** PREPARE TRANSACTION. On success the session is free for its next transaction; on failure it must abort. */
    public void prepare(Transaction transaction, PreparedTransactions.Request request, byte @Nullable [] attachment) {
        transaction.prepare(request, attachment, heaps::recordRowLocks);
    }

    private void drop(long fileId) {
        heapsByFile.remove(fileId);
        treesByFile.remove(fileId);
        heaps.remove(fileId);
        // Once the database has stopped, a transaction that is rolled back here may yet turn out to have committed.
        if (wal.isStopped()) {
            return;
        }
        try {
            pool.dropFile(fileId);
        } catch (DatabaseException e) {
            // The transaction's outcome stands, and the next open removes the file.
            ServerLog.STORAGE.warn(String.valueOf(e.getMessage()));
        }
    }

    /** Logs a change that the client has already made to its state, outside any transaction. Returns the end. */
    public long logState(byte[] payload) {
        RecordBuilder record = new RecordBuilder();
        record.begin(RecordKind.CLIENT_STATE).put(payload);
        return wal.append(record);
    }

    /** Returns once the WAL is durable up to the position. */
    public void flush(long lsn) {
        wal.flush(lsn);
    }

    /** Where the next record goes. */
    public long insertLsn() {
        return wal.insertLsn();
    }

    public void checkpoint(Waiter waiter) {
        checkpointer.checkpointNow(waiter::checkInterrupt);
    }

    public Backup backup(Waiter waiter) {
        return new Backup(files, pool, checkpointer, waiter::checkInterrupt);
    }

    /** Reports each page of a heap or index whose stored form is damaged. */
    public void verifyFile(long fileId, Waiter waiter, Consumer<DatabaseException> damage) {
        pool.file(fileId).verifyStored(waiter::checkInterrupt, damage);
    }

    /** Reports damage to what belongs to no table: the transaction maps, the control file and the log. */
    public void verifyShared(Waiter waiter, Consumer<DatabaseException> damage) {
        verifyFile(pool.statusFile().id(), waiter, damage);
        verifyFile(pool.subtransactionFile().id(), waiter, damage);
        try {
            if (files.isDurable()) {
                checkpointer.verify(waiter::checkInterrupt);
            }
        } catch (DatabaseException e) {
            damage.accept(e.requireDamage());
        }
    }

    /** Counters since the start, by name: pool pages by kind, optimistic retries, pruned versions and so on. */
    public Map<String, Long> counters() {
        Map<String, Long> counters = new TreeMap<>();
        pool.report(counters);
        heaps.addCounters(counters);
        counters.put("wal_flushes", wal.flushCount());
        counters.put("checkpoints", checkpointer.completedCount());
        return counters;
    }

    /** The caller has ended its transactions. A database that has stopped is closed as it is, for recovery to mend. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            try {
                checkpointer.shutDown();
            } finally {
                closeFiles();
            }
        }
    }

    /** Closes as a crash would: writes nothing more, and gives up none of the log. */
    public void abandon() {
        wal.stop(new DatabaseException(SqlState.CRASH_SHUTDOWN, "it was abandoned"));
        close();
    }

    private void closeFiles() {
        try (wal) {
            pool.close();
        }
    }

    /** The sum, over all kinds of pages, of those of the pool's {@link #counters} whose names have this ending. */
    public static long poolSum(Map<String, Long> counters, String ending) {
        long sum = 0;
        for (Map.Entry<String, Long> counter : counters.entrySet()) {
            if (counter.getKey().startsWith("pool_") && counter.getKey().endsWith(ending)) {
                sum += counter.getValue();
            }
        }
        return sum;
    }
}
