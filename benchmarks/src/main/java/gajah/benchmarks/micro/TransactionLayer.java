package gajah.benchmarks.micro;

import gajah.storage.buffer.BufferPool;
import gajah.storage.file.MemoryFileSystem;
import gajah.storage.lock.LockManager;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.Transaction;
import gajah.storage.transaction.Transactions;
import gajah.storage.wal.Wal;

/** The real transaction layer, in memory, on a pool that has room for all its pages. */
final class TransactionLayer implements AutoCloseable {
    private static final long POOL_BYTES = 64L << 20;

    private final MemoryFileSystem files = new MemoryFileSystem();
    private final Wal wal = Wal.create(files);
    final BufferPool pool = new BufferPool(files, wal, POOL_BYTES);
    final Transactions transactions = new Transactions(pool, new LockManager(), (attachment, lsn) -> {});
    private final Transaction burner = transactions.newTransaction(0, 1);
    private int sessions;

    TransactionLayer() {
        transactions.finishRecovery();
    }

    Transaction begin() {
        Transaction transaction = transactions.newTransaction(++sessions, 1);
        transaction.begin(Isolation.READ_COMMITTED);
        return transaction;
    }

    /** Commits transactions that only take an id, as {@code txid_current()} does. */
    void burnIds(int count) {
        burnIds(count, Integer.MAX_VALUE);
    }

    /** The last of each so many aborts. */
    void burnIds(int count, int abortEvery) {
        for (int i = 1; i <= count; i++) {
            burner.begin(Isolation.READ_COMMITTED);
            burner.xid();
            if (i % abortEvery == 0) {
                burner.abort();
            } else {
                burner.commit(false, null);
            }
        }
    }

    @Override
    public void close() {
        pool.close();
        wal.close();
    }
}
