package gajah.storage.transaction;

import gajah.storage.buffer.BufferPool;
import gajah.storage.buffer.Page;
import gajah.storage.file.MemoryFileSystem;
import gajah.storage.lock.LockManager;
import gajah.storage.wal.Wal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** The transaction layer on a small pool in memory, with no checkpoints. */
public final class TestEngine implements AutoCloseable {
    public final LockManager locks = new LockManager();
    public final List<byte[]> attachments = new CopyOnWriteArrayList<>();
    public final Wal wal;
    public final BufferPool pool;
    public final Transactions transactions;
    private final AtomicInteger sessions = new AtomicInteger();

    public TestEngine(int poolPages) {
        MemoryFileSystem files = new MemoryFileSystem();
        wal = Wal.create(files);
        pool = new BufferPool(files, wal, (long) poolPages * Page.SIZE);
        transactions = new Transactions(pool, locks, (attachment, lsn) -> attachments.add(attachment));
        transactions.finishRecovery();
    }

    public Transaction session() {
        return transactions.newTransaction(sessions.incrementAndGet(), 5);
    }

    public Transaction begin(Isolation isolation) {
        Transaction transaction = session();
        transaction.begin(isolation);
        return transaction;
    }

    public Transaction begin() {
        return begin(Isolation.READ_COMMITTED);
    }

    @Override
    public void close() {
        pool.close();
        wal.close();
    }
}
