package gajah.sql.table;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Cluster;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.setting.ValueParser;
import gajah.sql.usage.Usage;
import gajah.storage.Storage;
import gajah.storage.background.Threads;
import gajah.storage.btree.BTree;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Vacuums tables in the background. Its thread starts at the first write, looks often while writes go on, and less
 * and less often once they stop. It never waits for a table lock, and gives one up as soon as someone needs it.
 */
public final class Cleaner implements AutoCloseable {
    private static final long BUSY_NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long IDLE_NAP_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final long MAX_REST_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** An empty end of a heap is cut off if it is a sixteenth of the whole, or has so many pages. */
    private static final int ALWAYS_SHRUNK_PAGES = 1000;

    /** In the background, a small table that fills and empties again and again is left as it is. */
    private static final int MIN_PAGES_SHRUNK_UNASKED = 512;

    /** No client has this id. */
    private static final int SESSION_ID = 0;

    /** Other upkeep of tables. It is called on the cleaner's thread alone. */
    public interface Chore {
        /** {@code churned} says that many of the file's rows have just been found dead. */
        boolean isDue(long fileId, boolean churned);

        /** The transaction holds SHARE UPDATE EXCLUSIVE on the table. Returns whether it was analyzed. */
        boolean run(Table table, Transaction transaction);

        /** Lets it forget tables that are gone. */
        void retainOnly(Set<Long> fileIds);
    }

    private record Candidate(int databaseOid, int tableOid, long fileId, long largeValueFileId) {}

    private final Storage storage;
    private final CatalogStore catalogs;
    private final Chore chore;
    private final Waiter sleeper = new Waiter();
    private volatile boolean written;
    private volatile boolean closed;

    // Guarded by this object's monitor.
    private @Nullable Thread thread;
    private @Nullable Waiter worker;

    // Private to the thread, and then to whoever has joined it.
    private List<Candidate> candidates = List.of();
    private @Nullable Cluster listed;

    public Cleaner(Storage storage, CatalogStore catalogs, Chore chore) {
        this.chore = chore;
        this.storage = storage;
        this.catalogs = catalogs;
    }

    /** Vacuums the table and its large values now. The caller holds SHARE UPDATE EXCLUSIVE on it. */
    public static void vacuum(Storage storage, Table table, Transaction transaction, boolean shrink) {
        vacuumRows(storage, table, transaction.waiter(), true);
        if (shrink) {
            shrink(storage, table, transaction, 1);
        }
    }

    /** Cuts off empty pages, if nobody uses the table at this moment. The lock for that is given back at once. */
    private static void shrink(Storage storage, Table table, Transaction transaction, int minPages) {
        if (table.option("vacuum_truncate") instanceof String value
                && Boolean.FALSE.equals(ValueParser.parseSwitch(value))) {
            return;
        }
        for (long fileId : new long[] {table.fileId(), table.largeValueFileId()}) {
            Heap heap = fileId == 0 ? null : storage.heap(fileId);
            if (heap != null && heap.prepareShrink(Math.clamp(heap.pageCount() / 16, minPages, ALWAYS_SHRUNK_PAGES))) {
                int level = transaction.beginLevel();
                try {
                    if (transaction.tryLock(LockSpace.RELATION, table.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                        heap.shrink();
                    }
                } finally {
                    transaction.rollBackLevel(level);
                    transaction.releaseLevel(level);
                }
            }
        }
    }

    @Override
    public void close() {
        Thread running;
        synchronized (this) {
            closed = true;
            running = thread;
            if (worker != null) {
                worker.interrupt(new DatabaseException(SqlState.QUERY_CANCELED, "canceling autovacuum task"));
            }
        }
        sleeper.wake();
        if (running != null) {
            Threads.join(running, 0);
            cleanOverdue();
        }
    }

    /** If every run is too short for the thread to get a turn, this is what keeps the tables from growing for ever. */
    private void cleanOverdue() {
        for (Candidate candidate : candidates()) {
            try {
                if (isOverdue(candidate.fileId) || isOverdue(candidate.largeValueFileId)) {
                    clean(candidate, false, true);
                }
            } catch (RuntimeException e) {
                report(candidate, e);
            }
        }
    }

    private boolean isOverdue(long fileId) {
        return fileId != 0 && storage.heap(fileId).isVacuumOverdue();
    }

    /** One volatile read, but for the first write in each round. */
    void noteWrite() {
        if (!written) {
            written = true;
            ensureStarted();
            sleeper.wake();
        }
    }

    private synchronized void ensureStarted() {
        if (thread == null && !closed) {
            thread = new Thread(this::run, "gajah-cleaner");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private void run() {
        long restNanos = 0;
        long idleNanos = BUSY_NAP_NANOS;
        while (!sleeper.await(() -> closed, BUSY_NAP_NANOS + restNanos)) {
            written = false;
            long start = System.nanoTime();
            try {
                cleanAll();
            } catch (OutOfMemoryError othersFault) {
                // Whoever filled the heap fails too, and then the next round succeeds.
            }
            // Resting for as long as it worked leaves most of a small machine to the clients.
            restNanos = Math.min(MAX_REST_NANOS, System.nanoTime() - start);
            // Rows can die with no write, when a transaction or an old snapshot ends, so it never sleeps for good.
            boolean busy = sleeper.await(() -> written || closed, idleNanos);
            idleNanos = busy ? BUSY_NAP_NANOS : Math.min(IDLE_NAP_NANOS, 4 * idleNanos);
        }
    }

    private void cleanAll() {
        for (Candidate candidate : candidates()) {
            try {
                boolean churned = needsVacuum(candidate.fileId);
                boolean due = chore.isDue(candidate.fileId, churned);
                if (churned || due || needsVacuum(candidate.largeValueFileId)) {
                    clean(candidate, due, false);
                }
            } catch (RuntimeException e) {
                report(candidate, e);
            }
        }
    }

    private void report(Candidate candidate, RuntimeException e) {
        // Sessions report a full disk and a database that has stopped.
        boolean expected = e instanceof DatabaseException error
                && (error.is(SqlState.QUERY_CANCELED) || error.is(SqlState.DISK_FULL) || error.isFatal());
        Table table = committedTable(candidate);
        if (!expected && table != null && table.fileId() == candidate.fileId) {
            ServerLog.STORAGE.warn("automatic vacuum of table " + table.oid() + " failed", e);
        }
    }

    private boolean needsVacuum(long fileId) {
        return fileId != 0 && storage.heap(fileId).needsVacuum();
    }

    private void clean(Candidate candidate, boolean choreIsDue, boolean closing) {
        try (Transaction transaction = storage.newTransaction(SESSION_ID, candidate.databaseOid)) {
            transaction.waiter().yieldToOthers();
            transaction.begin(Isolation.READ_COMMITTED);
            if ((closing || workAs(transaction.waiter()))
                    && transaction.tryLock(LockSpace.RELATION, candidate.tableOid, LockMode.SHARE_UPDATE_EXCLUSIVE)) {
                // Only the definition read under the lock is sure to list every index.
                Table table = committedTable(candidate);
                if (table != null) {
                    boolean due = needsVacuum(table.fileId());
                    vacuumRows(storage, table, transaction.waiter(), false);
                    if (due) {
                        catalogs.usage().note(candidate.databaseOid, table.oid(), Usage.Upkeep.AUTOVACUUM);
                    }
                    shrink(storage, table, transaction, MIN_PAGES_SHRUNK_UNASKED);
                    if (choreIsDue && chore.run(table, transaction)) {
                        catalogs.usage().note(candidate.databaseOid, table.oid(), Usage.Upkeep.AUTOANALYZE);
                    }
                }
            }
        }
    }

    private static void vacuumRows(Storage storage, Table table, Waiter waiter, boolean always) {
        Heap rows = storage.heap(table.fileId());
        if (always || rows.needsVacuum()) {
            List<BTree> indexes = new ArrayList<>();
            for (Index index : table.indexes()) {
                indexes.add(storage.btree(index.fileId()));
            }
            rows.vacuum(indexes, waiter);
        }
        if (table.largeValueFileId() != 0) {
            Heap chunks = storage.heap(table.largeValueFileId());
            if (always || chunks.needsVacuum()) {
                chunks.vacuum(List.of(), waiter);
            }
        }
    }

    private @Nullable Table committedTable(Candidate candidate) {
        return catalogs.committed().catalog(candidate.databaseOid).table(candidate.tableOid);
    }

    private List<Candidate> candidates() {
        Cluster cluster = catalogs.committed();
        if (cluster != listed) {
            listed = cluster;
            candidates = new ArrayList<>();
            Set<Long> fileIds = new HashSet<>();
            for (Catalog catalog : cluster.catalogs()) {
                for (Table table : catalog.all(Table.class)) {
                    candidates.add(new Candidate(
                            catalog.databaseOid(), table.oid(), table.fileId(), table.largeValueFileId()));
                    fileIds.add(table.fileId());
                }
            }
            chore.retainOnly(fileIds);
        }
        return candidates;
    }

    /** Returns false if the cleaner is closing. */
    private synchronized boolean workAs(Waiter waiter) {
        worker = waiter;
        return !closed;
    }
}
