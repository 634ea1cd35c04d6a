package gajah.storage;

import gajah.storage.btree.BTree;
import gajah.storage.btree.BTreeRedo;
import gajah.storage.buffer.BufferPool;
import gajah.storage.buffer.FileId;
import gajah.storage.buffer.PageKind;
import gajah.storage.buffer.PagedFile;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.DataFormat;
import gajah.storage.file.FileSystem;
import gajah.storage.file.UnsyncedFileSystem;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapRedo;
import gajah.storage.heap.Heaps;
import gajah.storage.lock.LockManager;
import gajah.storage.lock.Waiter;
import gajah.storage.recovery.Checkpointer;
import gajah.storage.recovery.ControlFile;
import gajah.storage.recovery.LogReplay;
import gajah.storage.transaction.Transaction;
import gajah.storage.transaction.Transactions;
import gajah.storage.wal.RecordBuilder;
import gajah.storage.wal.RecordKind;
import gajah.storage.wal.Wal;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An open data directory. Opening it runs recovery; closing it checkpoints and ends its threads. */
public final class Storage implements AutoCloseable {
    /** Sizes in bytes. With {@code fsync} off nothing is synced. */
    public record Options(long poolBytes, long maxWalBytes, long checkpointTimeoutMillis, boolean fsync) {}

    private static final int SEGMENTS_IN_MAX_WAL = 8;

    private final FileSystem files;
    private final StorageClient client;
    private final Wal wal;
    private final BufferPool pool;
    private final LockManager locks = new LockManager();
    private final Transactions transactions;
    private final Heaps heaps;
    private final Checkpointer checkpointer;
    private final Map<Long, Heap> heapsByFile = new ConcurrentHashMap<>();
    private final Map<Long, BTree> treesByFile = new ConcurrentHashMap<>();
    private final long savedStateLsn;
    private boolean closed;

    private Storage(FileSystem files, Options options, StorageClient client, @Nullable ControlFile control) {
        this.files = files;
        this.client = client;
        int segmentBytes = control != null ? control.segmentBytes() : segmentBytes(files, options);
        savedStateLsn = control == null ? 0 : control.stateLsn();
        wal = new Wal(files, segmentBytes);
        pool = new BufferPool(files, wal, options.poolBytes());
        transactions = new Transactions(pool, locks, this::committed);
        heaps = new Heaps(transactions);
        checkpointer = new Checkpointer(
                files,
                pool,
                transactions,
                client::saveState,
                new Checkpointer.Limits(options.maxWalBytes(), options.checkpointTimeoutMillis(), segmentBytes));
    }

    private static int segmentBytes(FileSystem files, Options options) {
        long wanted = files.isDurable() ? options.maxWalBytes() / SEGMENTS_IN_MAX_WAL : 4 * Wal.MIN_SEGMENT_BYTES;
        return Integer.highestOneBit(Math.clamp(wanted, Wal.MIN_SEGMENT_BYTES, Wal.MAX_SEGMENT_BYTES));
    }

    /** The caller closes the file system, after the storage. */
    public static Storage open(FileSystem directory, Options options, StorageClient client) {
        FileSystem files = options.fsync() ? directory : new UnsyncedFileSystem(directory);
        DataFormat.claim(files);
        files.removeTemporaries();
        ControlFile control = ControlFile.read(files);
        Storage storage = new Storage(files, options, client, control);
        try {
            if (control == null) {
                storage.create();
            } else {
                storage.recover(control);
            }
        } catch (RuntimeException | Error e) {
            storage.abandon();
            throw e;
        }
        if (files.isDurable()) {
            storage.checkpointer.start();
        }
        return storage;
    }

    private void create() {
        // The control file comes before any record, so data without one means that it was lost.
        if (!pool.fileIds().isEmpty()) {
            throw new DatabaseException(
                    SqlState.DATA_CORRUPTED, "data directory \"" + files + "\" has no control file");
        }
        wal.resume(Wal.FIRST_LSN);
        transactions.finishRecovery();
        if (files.isDurable()) {
            checkpointer.checkpoint(false, done -> {});
        }
    }

    private void recover(ControlFile control) {
        transactions.restoreState(control.transactionState());
        client.restoreState(control.clientState());
        pool.skipFileSerials(control.lastFileSerial());
        if (control.clean()) {
            wal.resume(control.flushedLsn());
            control.inUse().write(files);
        } else {
            pool.setRecovering(true);
            wal.recover(
                    control.redoLsn(),
                    control.flushedLsn(),
                    new LogReplay(pool, transactions, new HeapRedo(), new BTreeRedo(), client::redoState));
        }
        transactions.finishRecovery();
        pool.setRecovering(false);
        Set<Long> live = client.liveFiles();
        for (long fileId : pool.fileIds()) {
            pool.skipFileSerials(FileId.serial(fileId));
            if (!live.contains(fileId) || !(control.clean() || FileId.isLogged(fileId))) {
                pool.dropFile(fileId);
            }
        }
        for (long fileId : live) {
            if (FileId.kind(fileId) == PageKind.HEAP) {
                heapsByFile.put(fileId, heaps.open(pool.file(fileId)));
            } else {
                treesByFile.put(fileId, new BTree(pool.file(fileId)));
            }
        }
    }

    private void committed(byte[] attachment, long commitEndLsn) {
        if (commitEndLsn > savedStateLsn) {
            client.committed(attachment, commitEndLsn);
        }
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
        return transactions.newTransaction(sessionId, databaseId);
    }

    /** Makes a file, which goes away if the current level is rolled back. An unlogged one is emptied by a crash. */
    public Heap createHeap(Transaction transaction, boolean logged) {
        Heap heap = heaps.create(createFile(transaction, PageKind.HEAP, logged));
        heapsByFile.put(heap.fileId(), heap);
        return heap;
    }

    public BTree createBTree(Transaction transaction, boolean logged) {
        BTree tree = new BTree(createFile(transaction, PageKind.INDEX, logged));
        treesByFile.put(tree.fileId(), tree);
        return tree;
    }

    private PagedFile createFile(Transaction transaction, PageKind kind, boolean logged) {
        transaction.xid();
        PagedFile file = pool.createFile(kind, logged);
        transaction.onRollback(() -> drop(file.id()));
        return file;
    }

    /** A hash lookup. */
    public Heap heap(long fileId) {
        return existing(heapsByFile.get(fileId), fileId);
    }

    public BTree btree(long fileId) {
        return existing(treesByFile.get(fileId), fileId);
    }

    private static <T> T existing(@Nullable T found, long fileId) {
        if (found == null) {
            throw new DatabaseException(SqlState.UNDEFINED_FILE, "file " + fileId + " has been dropped");
        }
        return found;
    }

    public void dropAtCommit(Transaction transaction, long fileId) {
        transaction.xid();
        transaction.onCommit(() -> drop(fileId));
    }

    private void drop(long fileId) {
        heapsByFile.remove(fileId);
        treesByFile.remove(fileId);
        heaps.remove(fileId);
        try {
            pool.dropFile(fileId);
        } catch (DatabaseException e) {
            // The transaction's outcome stands, and the next start removes the file.
            System.getLogger("gajah").log(System.Logger.Level.WARNING, "could not remove a dropped file", e);
        }
    }

    /** Logs a change of the client's state that belongs to no transaction. Returns the record's end. */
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
        checkpointer.checkpoint(false, done -> waiter.checkInterrupt());
    }

    /** Counters since the start, by name: pool pages by kind, optimistic retries, pruned versions and so on. */
    public Map<String, Long> counters() {
        Map<String, Long> counters = new TreeMap<>();
        pool.report(counters);
        heaps.addCounters(counters);
        counters.put("wal_flushes", wal.flushCount());
        counters.put("checkpoints", checkpointer.completed());
        return counters;
    }

    /** The caller has ended its transactions, and has taken its holds on the log. */
    @Override
    public void close() {
        try {
            checkpointer.close();
            if (!closed && files.isDurable() && !wal.isStopped()) {
                checkpointer.checkpoint(true, done -> {});
            }
        } finally {
            abandon();
        }
    }

    /** Closes as a crash would: writes nothing, and gives up none of the log. */
    public void abandon() {
        if (!closed) {
            closed = true;
            try (wal;
                    pool) {
                checkpointer.close();
            }
        }
    }
}
