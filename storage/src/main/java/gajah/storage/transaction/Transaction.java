package gajah.storage.transaction;

import gajah.storage.buffer.PageLogger;
import gajah.storage.bytes.ByteSink;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockOwner;
import gajah.storage.lock.LockSpace;
import gajah.storage.lock.WaitEvent;
import gajah.storage.lock.Waiter;
import gajah.storage.serializable.Participant;
import gajah.storage.wal.RecordBuilder;
import gajah.storage.wal.Wal;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One session's current transaction; the object is reused for the next. Any thread may drive it, one at a time.
 * Level 0 is the top level; savepoints and exception blocks are the levels above it.
 */
public final class Transaction implements AutoCloseable {

    private final Transactions manager;
    private final OpenTransactions open;
    private final StatusLog statuses;
    private final Wal wal;
    private final LockOwner locks;
    private final int databaseId;
    private final SubtransactionIds subtransactionIds;
    private final PageLogger pageLogger;
    private final RecordBuilder record = new RecordBuilder();
    private final Commit commit = new Commit();
    private final EndActions actions = new EndActions();
    private final KeptSnapshots kept;
    private final Levels levels = new Levels();
    final OpenViews views = new OpenViews();

    private boolean active;
    private Isolation isolation = Isolation.READ_COMMITTED;
    private long xid;

    /** The end of the transaction's last record, or 0. */
    private long loggedLsn;

    private boolean needsCommitRecord;

    /** Whether the commit record is in the log, and its flush has yet to be waited for. */
    private boolean committing;

    private @Nullable Runnable firstWriteListener;

    Transaction(Transactions manager, LockOwner locks, int databaseId) {
        this.manager = manager;
        this.open = manager.open;
        this.statuses = manager.statuses;
        this.wal = manager.pool().wal();
        this.locks = locks;
        this.databaseId = databaseId;
        this.subtransactionIds = new SubtransactionIds(open, statuses);
        this.kept = new KeptSnapshots(manager, locks);
        this.pageLogger = new PageLogger(manager.pool());
    }

    public Transactions manager() {
        return manager;
    }

    public Waiter waiter() {
        return locks.waiter();
    }

    public LockOwner locks() {
        return locks;
    }

    /** Touches nothing shared. */
    public void begin(Isolation newIsolation) {
        assert !active;
        active = true;
        isolation = newIsolation;
    }

    public boolean isActive() {
        return active;
    }

    public Isolation isolation() {
        return isolation;
    }

    /** Allowed until the first view is opened. */
    public void setIsolation(Isolation newIsolation) {
        isolation = newIsolation;
    }

    /** What a serializable transaction promises when it takes its snapshot. */
    public void setAccess(boolean isReadOnly, boolean isDeferrable) {
        kept.readOnly = isReadOnly;
        kept.deferrable = isDeferrable;
    }

    /** Null unless the transaction is serializable. Takes its snapshot if it has none yet. */
    public @Nullable Participant participant() {
        if (isolation != Isolation.SERIALIZABLE) {
            return null;
        }
        kept.own(isolation);
        return kept.participant;
    }

    /** Whether the transaction keeps a snapshot, and the other had not ended in it. */
    public boolean keepsSnapshotBefore(long otherXid) {
        return kept.own != null && kept.own.isRunning(otherXid);
    }

    public boolean hasExportedSnapshots() {
        return kept.hasExported();
    }

    public boolean hasOpenedView() {
        return views.mark() > 0 || kept.own != null;
    }

    /** The oldest snapshot that the transaction reads with. Another thread gets one that was that lately. */
    public @Nullable Snapshot oldestSnapshot() {
        return views.oldestSnapshot(kept.own);
    }

    /** The top-level id, assigned now if there is none yet. */
    public long xid() {
        if (xid == 0) {
            assert active;
            xid = open.begin(locks);
            if (firstWriteListener != null) {
                firstWriteListener.run();
            }
        }
        return xid;
    }

    /** The listener runs whenever one of this session's transactions has just taken its id. It may log. */
    public void onFirstWrite(@Nullable Runnable listener) {
        firstWriteListener = listener;
    }

    /** The top-level id, or 0 if there is none yet. */
    public long xidIfAssigned() {
        return xid;
    }

    /** The current level's id, assigned now if there is none yet. The levels between it and the top get none. */
    public long levelXid() {
        if (levels.current() == 0) {
            return xid();
        }
        if (levels.ownId() == 0) {
            levels.setOwnId(subtransactionIds.take(xid()));
        }
        return levels.ownId();
    }

    /** Whether the {@link Stamp} names this transaction or any of its levels, rolled back or not. */
    public boolean owns(long stamp) {
        return xid != 0 && Stamp.id(stamp) >= xid && statuses.topOfStamp(stamp) == xid;
    }

    /**
     * Whether this transaction both wrote and replaced a version, and can never see it again: no open view lies
     * between the two commands, and no rollback can undo the second write without the first.
     */
    public boolean hasSuperseded(long creator, int creatorCommand, long deleter, int deleterCommand) {
        return owns(creator)
                && owns(deleter)
                && levels.levelOf(creator) == levels.levelOf(deleter)
                && !views.anyBetween(creatorCommand, deleterCommand);
    }

    /** Opens a level and returns its number. Costs a few stores. */
    public int beginLevel() {
        return levels.push(subtransactionIds.mark(), views.mark(), loggedLsn, locks.mark(), actions.mark());
    }

    public int level() {
        return levels.current();
    }

    /** Merges this level and those above it into the one below. */
    public void releaseLevel(int released) {
        assert released > 0 && released <= levels.current();
        levels.returnTo(released - 1);
    }

    /** Undoes this level and those above it, and frees their locks. The level itself stays open, and empty. */
    public void rollBackLevel(int undone) {
        assert undone > 0;
        levels.returnTo(undone);
        levels.setOwnId(0);
        views.closeSince(levels.viewMark());
        if (subtransactionIds.hasAnySince(levels.idMark())) {
            long cutLsn = levels.logMark();
            ByteSink payload = record.begin(TransactionRecords.LEVEL_ROLLBACK, xid, xid);
            subtransactionIds.abortSince(levels.idMark(), payload.putLong(cutLsn));
            if (loggedLsn != cutLsn) {
                loggedLsn = wal.append(record);
                levels.setLogMark(loggedLsn);
            }
            // Waiters read the status page optimistically, after announcing themselves.
            VarHandle.fullFence();
            locks.wakeWaiters();
        }
        int lockMark = levels.lockMark();
        try {
            actions.undoSince(levels.actionMark());
        } finally {
            locks.releaseTo(lockMark);
        }
    }

    /** Runs the action if the current level's work is ever rolled back; the newest action runs first. */
    public void onRollback(Runnable action) {
        actions.add(new EndActions.Action(action, false, false));
    }

    /** Whether this very action is the last that the current level has asked for. */
    public boolean isNewestActionOfLevel(Runnable action) {
        return actions.isNewestSince(levels.current() == 0 ? 0 : levels.actionMark(), action);
    }

    /** Runs the action after the commit or PREPARE, before locks are freed, unless the current level is rolled back. */
    public void onCommit(Runnable action) {
        actions.add(new EndActions.Action(action, true, false));
    }

    /**
     * As {@link #onCommit} or {@link #onRollback}, for state that is not the session's own. After a PREPARE it waits
     * for the second phase, on another session's thread; a restart loses it, unless it is a {@link FileDrop}.
     */
    public void onOutcome(boolean committed, Runnable action) {
        actions.add(new EndActions.Action(action, committed, true));
    }

    /**
     * Starts a command and returns its view, which sees all that this transaction wrote so far, and none of what
     * is written from now on. Read committed takes the newest snapshot; repeatable read keeps its first.
     */
    public ReadView openView() {
        return openView(isolation == Isolation.READ_COMMITTED);
    }

    /** As {@link #openView}, but with the newest snapshot at any isolation level: for DDL that holds its lock. */
    public ReadView openLatestView() {
        return openView(true);
    }

    /** Keeps the view's snapshot for others to import, until this transaction ends. */
    public Snapshot exportSnapshot(ReadView view) {
        kept.export(view.snapshot());
        return view.snapshot();
    }

    /** For repeatable read, before the first view. False if nobody has kept the snapshot, so that it is useless. */
    public boolean importSnapshot(Snapshot snapshot) {
        return kept.adopt(snapshot, null);
    }

    /** The same for a serializable transaction. */
    public boolean importSnapshot(Snapshot snapshot, Participant exporter) {
        return kept.adopt(snapshot, exporter);
    }

    private ReadView openView(boolean latest) {
        assert active;
        views.requireFreeCommand();
        ReadView view = views.open(this, statuses, latest ? open.retainNewest() : retainKeptSnapshot());
        if (!latest) {
            view.participant = kept.participant;
        }
        return view;
    }

    private Snapshot retainKeptSnapshot() {
        Snapshot snapshot = kept.own(isolation);
        boolean retained = snapshot.tryRetain();
        assert retained;
        return snapshot;
    }

    /** Whether a statement that is still open has declared the relation. Its locks do not stop its own session. */
    public boolean isUsing(int relationId) {
        return views.anyDeclares(relationId);
    }

    /** Waits for the lock, which is held until the transaction ends or the current level is rolled back. */
    public void lock(LockSpace space, long key, LockMode mode) {
        locks.lock(space, key, mode);
    }

    public boolean tryLock(LockSpace space, long key, LockMode mode) {
        return locks.tryLock(space, key, mode);
    }

    /** Waits until the other transaction's level that this {@link Stamp} names has ended or was rolled back. */
    @SuppressWarnings("ReferenceEquality")
    public void awaitWriter(long stamp) {
        long top = statuses.topOfStamp(stamp);
        // A transaction gets another owner when it is prepared.
        while (top != xid
                && manager.statusOf(stamp) == TransactionStatus.RUNNING
                && open.find(top) instanceof OpenTransactions.Entry holder) {
            locks.awaitTransaction(
                    holder.owner(),
                    top,
                    () -> manager.statusOf(stamp) != TransactionStatus.RUNNING || open.find(top) != holder);
        }
    }

    /** Waits until every other transaction that has an id now has ended. */
    public void awaitOpenWriters() {
        for (OpenTransactions.Entry writer : open.list()) {
            awaitWriter(writer.xid());
        }
    }

    /** Logs a client record under the current level's id, for decoding to read. Returns its position. */
    public long log(byte[] payload) {
        return log(TransactionRecords.CLIENT, levelXid(), payload) - record.length();
    }

    /** Logs a record that changes no page, under the top-level id or the current level's. Returns its end. */
    public long log(int kind, long ownXid, byte[] payload) {
        record.begin(kind, xid(), ownXid).put(payload);
        loggedLsn = wal.append(record);
        return loggedLsn;
    }

    /** Makes the commit wait for the log, for the sake of a record that belongs to no transaction. */
    public void requireCommitRecord() {
        needsCommitRecord = true;
    }

    /** Starts a record of changed pages under the current level's id, which must have been taken. */
    public ByteSink beginPageRecord(int kind) {
        return pageLogger.begin(kind, xid, levelXid());
    }

    /** Names the pages of the record that was begun. */
    public PageLogger pageLogger() {
        return pageLogger;
    }

    public void appendPageRecord() {
        loggedLsn = Math.max(loggedLsn, pageLogger.append());
    }

    /**
     * Commits. The attachment travels in the commit record and reaches the storage client, in WAL order, just
     * before the commit becomes visible; and again in recovery.
     */
    public void commit(boolean synchronous, byte @Nullable [] attachment) {
        beginCommit(synchronous, attachment);
        finishCommit();
    }

    /**
     * Does all of {@link #commit} that precedes the wait for the disk, and returns whether there is such a wait. Only
     * {@link #awaitFlush} and {@link #finishCommit} may follow. Until the latter the transaction keeps its locks.
     */
    public boolean beginCommit(boolean synchronous, byte @Nullable [] attachment) {
        assert active;
        kept.requireSerializable(xid);
        releaseSnapshots();
        if (needsCommitRecord || loggedLsn != 0 || attachment != null || (xid != 0 && actions.mark() > 0)) {
            logCommit(synchronous, attachment);
        } else if (xid != 0) {
            manager.endUnlogged(xid, StatusLog.COMMITTED);
        }
        return committing;
    }

    /** Returns once the commit that was begun is durable and visible. */
    public void awaitFlush() {
        wal.awaitCommit(commit);
    }

    public void finishCommit() {
        if (committing) {
            committing = false;
            if (!commit.isPublished()) {
                waiter().announceWait();
                awaitFlush();
            }
            waiter().show(null);
        }
        commit.attachment = null;
        kept.leaveGraph(true);
        finishWell();
    }

    /** The first phase of a commit: the transaction leaves the session, with its locks. */
    public void prepare(
            PreparedTransactions.Request request, byte @Nullable [] attachment, LongConsumer recordRowLocks) {
        PreparedTransaction prepared = new PreparedTransaction(
                new PreparedTransaction.Identity(
                        xid(), request.gid(), databaseId, request.ownerId(), TransactionRecords.nowMicros()),
                Objects.requireNonNull(open.find(xid)).firstLsn(),
                attachment,
                locks.transactionLocks());
        kept.requireSerializable(xid);
        releaseSnapshots();
        prepared.take(actions.shared(), kept.participant);
        waiter().announceWait();
        manager.prepared().prepare(prepared, request.limit(), recordRowLocks);
        kept.participant = null;
        actions.removeShared();
        finishWell();
    }

    private void finishWell() {
        try {
            actions.runAtCommit();
        } finally {
            finish();
        }
    }

    private void logCommit(boolean synchronous, byte @Nullable [] attachment) {
        ByteSink payload = TransactionRecords.beginCommit(record, xid(), databaseId, attachment != null);
        if (attachment != null) {
            payload.put(attachment);
        }
        commit.xid = xid;
        commit.attachment = attachment;
        wal.appendCommit(record, synchronous, commit);
        committing = synchronous && wal.isDurable();
        if (committing) {
            waiter().show(WaitEvent.WAL_SYNC);
        } else {
            awaitFlush();
        }
    }

    /** Does nothing if no transaction is active. */
    public void abort() {
        assert !committing;
        if (!active) {
            return;
        }
        try {
            kept.leaveGraph(false);
            releaseSnapshots();
            if (xid != 0) {
                manager.abort(xid, loggedLsn == 0 ? null : record);
            }
            actions.undoSince(0);
        } finally {
            finish();
        }
    }

    private void releaseSnapshots() {
        views.closeSince(0);
        kept.release();
    }

    private void finish() {
        locks.endTransaction();
        if (xid != 0) {
            subtransactionIds.clear();
        }
        levels.clear();
        views.restart();
        actions.clear();
        active = false;
        xid = 0;

        needsCommitRecord = false;
        loggedLsn = 0;
    }

    /** Ends the session, aborting an open transaction. */
    @Override
    public void close() {
        try {
            abort();
        } finally {
            manager.remove(this);
            locks.close();
        }
    }
}
