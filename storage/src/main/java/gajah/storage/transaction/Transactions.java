package gajah.storage.transaction;

import gajah.storage.buffer.BufferPool;
import gajah.storage.bytes.ByteSink;
import gajah.storage.lock.LockManager;
import gajah.storage.recovery.TransactionRecovery;
import gajah.storage.serializable.ConflictGraph;
import gajah.storage.wal.PendingCommit;
import gajah.storage.wal.RecordBuilder;
import gajah.storage.wal.WalRecord;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** What a data directory's transactions share: ids, outcomes and snapshots. */
public final class Transactions implements TransactionRecovery {
    final OpenTransactions open;
    final StatusLog statuses;

    private final BufferPool pool;
    private final LockManager locks;
    private final ObjLongConsumer<byte[]> attachments;
    private final StatusRetention retention;
    private final PreparedTransactions prepared;
    private final ConflictGraph conflicts = new ConflictGraph();
    private final Set<Transaction> sessions = ConcurrentHashMap.newKeySet();

    /** The publisher's scratch. */
    private long[] published = new long[16];

    // Used in recovery only.
    private final Set<Long> unfinished = new TreeSet<>();
    private long lastObservedTop;
    private long recoveredNextId = OpenTransactions.FIRST_ID;

    /** {@code attachments} gets each commit's attachment and the end of its record, in WAL order, also in redo. */
    public Transactions(BufferPool pool, LockManager locks, ObjLongConsumer<byte[]> attachments) {
        this.pool = pool;
        this.locks = locks;
        this.attachments = attachments;
        this.open = new OpenTransactions(pool.wal());
        this.statuses = new StatusLog(pool);
        this.retention = new StatusRetention(statuses, open);
        this.prepared = new PreparedTransactions(this, locks);
        pool.wal().setCommitPublisher(this::publish);
    }

    public PreparedTransactions prepared() {
        return prepared;
    }

    public ConflictGraph conflicts() {
        return conflicts;
    }

    public Transaction newTransaction(int sessionId, int databaseId) {
        Transaction transaction = new Transaction(this, locks.newOwner(sessionId, databaseId), databaseId);
        sessions.add(transaction);
        return transaction;
    }

    void remove(Transaction transaction) {
        sessions.remove(transaction);
    }

    /** Every session's transaction object, active or not, for looking at. */
    public List<Transaction> all() {
        return List.copyOf(sessions);
    }

    public BufferPool pool() {
        return pool;
    }

    public LiveSnapshots liveSnapshots() {
        return open.live();
    }

    /** No id from this one on has been handed out. */
    public long nextId() {
        return open.nextId();
    }

    public DecodingPosition decodingPosition() {
        return open.decodingPosition();
    }

    /** The outcome so far of any id, top-level or not. A commit counts once it is visible. */
    public TransactionStatus status(long id) {
        return retention.status(id, this);
    }

    /**
     * As {@link #status}, for a {@link Stamp} from a row, read under a latch or an open view. Never FORGOTTEN, and
     * ABORTED for the stamp of nobody.
     */
    public TransactionStatus statusOf(long stamp) {
        if (stamp == Stamp.NONE) {
            return TransactionStatus.ABORTED;
        }
        if (Stamp.isKnownCommitted(stamp)) {
            return TransactionStatus.COMMITTED;
        }
        return statusOf(stamp, topOf(stamp), open.live().newest());
    }

    /** The outcome as of a snapshot, though a level's rollback counts at once. */
    public TransactionStatus statusOf(long stamp, long topXid, Snapshot snapshot) {
        boolean running = snapshot.isRunning(topXid);
        if (!Stamp.isKnownCommitted(stamp)
                && (statuses.isRolledBack(stamp) || (!running && !statuses.isCommitted(topXid)))) {
            return TransactionStatus.ABORTED;
        }
        return running ? TransactionStatus.RUNNING : TransactionStatus.COMMITTED;
    }

    public long topOf(long stamp) {
        return statuses.topOfStamp(stamp);
    }

    /** Below this id statuses are forgotten. */
    public long forgottenBelow() {
        return statuses.floor();
    }

    /** Tells that every snapshot sees the ids below this one, and that no row names one of them that aborted. */
    public void allowForgetting(long belowId) {
        // The records that removed those rows must outlive the statuses.
        pool.wal().flush(pool.wal().insertLsn());
        retention.allowForgetting(belowId);
    }

    /** Drops the pages that the checkpoint's state no longer needs. */
    @Override
    public void checkpointCompleted() {
        retention.dropSaved();
    }

    private void publish(List<PendingCommit> group) {
        int size = group.size();
        if (published.length < size) {
            published = new long[2 * size];
        }
        long endLsn = 0;
        int ended = 0;
        for (int i = 0; i < size; i++) {
            Commit commit = (Commit) group.get(i);
            endLsn = commit.endLsn();
            if (commit.prepared != null && commit.kind == Commit.Kind.PREPARE) {
                commit.prepared.endLsn = endLsn;
                continue;
            } else if (commit.prepared != null) {
                prepared.remove(commit.prepared);
            }
            int outcome = commit.kind == Commit.Kind.COMMIT ? StatusLog.COMMITTED : StatusLog.ABORTED;
            statuses.setOutcome(commit.xid, commit.xid + 1, outcome, endLsn);
            if (commit.attachment != null) {
                attachments.accept(commit.attachment, endLsn);
            }
            published[ended++] = commit.xid;
        }
        open.end(published, ended, endLsn);
    }

    /** Ends a transaction that left nothing for recovery or decoding to find. */
    void endUnlogged(long xid, int outcome) {
        statuses.setOutcome(xid, xid + 1, outcome, 0);
        open.end(new long[] {xid}, 1, 0);
    }

    /** Logs the abort if it is given a builder. The transaction ends even if the disk fails. */
    void abort(long xid, @Nullable RecordBuilder record) {
        try {
            statuses.setOutcome(xid, xid + 1, StatusLog.ABORTED, 0);
            if (record != null) {
                record.begin(TransactionRecords.ABORT, xid, xid);
                pool.wal().append(record);
            }
        } finally {
            open.end(new long[] {xid}, 1, 0);
        }
    }

    /** u64 the floor of the statuses, u64 the next id, u32 a count and u64 each open transaction, the prepared ones. */
    @Override
    public byte[] saveState() {
        List<OpenTransactions.Entry> entries = open.list();
        ByteSink state = new ByteSink().putLong(retention.saveFloor()).putLong(open.nextId());
        state.putInt(entries.size());
        for (OpenTransactions.Entry entry : entries) {
            state.putLong(entry.xid());
        }
        prepared.save(state);
        return state.toByteArray();
    }

    @Override
    public void restoreState(byte[] state) {
        ByteBuffer in = PreparedTransaction.reader(state, 0, state.length);
        statuses.setFloor(in.getLong());
        statuses.dropBefore(statuses.floor());
        recoveredNextId = in.getLong();
        for (int left = in.getInt(); left > 0; left--) {
            unfinished.add(in.getLong());
        }
        prepared.restore(in);
        // Some entries are set with no record, so redo alone would not meet every page that a crash may have torn.
        statuses.loadFrom(unfinished.isEmpty() ? recoveredNextId : Collections.min(unfinished));
    }

    @Override
    public void observe(long topXid, long ownXid) {
        recoveredNextId = Math.max(recoveredNextId, ownXid + 1);
        if (topXid != lastObservedTop) {
            lastObservedTop = topXid;
            unfinished.add(topXid);
        }
        if (ownXid != topXid) {
            statuses.setTop(ownXid, ownXid + 1, topXid);
        }
    }

    @Override
    public void redo(WalRecord record) {
        long xid = record.topXid();
        switch (record.kind()) {
            case TransactionRecords.COMMIT -> {
                statuses.setOutcome(xid, xid + 1, StatusLog.COMMITTED, 0);
                unfinished.remove(xid);
                prepared.redo(record);
                if (TransactionRecords.hasAttachment(record)) {
                    attachments.accept(TransactionRecords.copyAttachment(record), record.endLsn());
                }
            }
            case TransactionRecords.ABORT -> {
                statuses.setOutcome(xid, xid + 1, StatusLog.ABORTED, 0);
                unfinished.remove(xid);
                prepared.redo(record);
            }
            case TransactionRecords.PREPARE, TransactionRecords.ROW_LOCKS -> prepared.redo(record);
            case TransactionRecords.LEVEL_ROLLBACK -> {
                for (int run = 0; run < TransactionRecords.runCount(record); run++) {
                    long end = TransactionRecords.runEnd(record, run);
                    statuses.setOutcome(TransactionRecords.runStart(record, run), end, StatusLog.ABORTED, 0);
                }
            }
            default -> {
                assert record.kind() == TransactionRecords.CLIENT
                        || record.kind() >= TransactionRecords.FIRST_FOREIGN_KIND;
            }
        }
    }

    @Override
    public void finishRecovery() {
        RecordBuilder record = new RecordBuilder();
        unfinished.removeAll(prepared.reopen());
        for (long xid : unfinished) {
            abort(xid, record);
        }
        unfinished.clear();
        open.startAt(statuses.firstUnused(recoveredNextId));
    }

    @Override
    public Set<Long> undecidedFiles(Consumer<byte[]> undecidedAttachments) {
        Set<Long> files = new HashSet<>();
        for (PreparedTransaction transaction : prepared.all()) {
            files.addAll(transaction.newFiles());
            if (transaction.attachment != null) {
                undecidedAttachments.accept(transaction.attachment);
            }
        }
        return files;
    }
}
