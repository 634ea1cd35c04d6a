package gajah.storage.transaction;

import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.lock.Waiter;
import org.jspecify.annotations.Nullable;

/**
 * One session's current transaction; the object is reused for the next. Any thread may drive it, one at a time.
 * Level 0 is the top level; savepoints and exception blocks are the levels above it.
 */
public interface Transaction extends AutoCloseable {
    Waiter waiter();

    /** Touches nothing shared. */
    void begin(Isolation isolation);

    boolean isActive();

    Isolation isolation();

    /** Allowed until the first view is opened. */
    void setIsolation(Isolation isolation);

    boolean hasOpenedView();

    /** The top-level id, assigned now if there is none yet. */
    long xid();

    /** The top-level id, or 0 if there is none yet. */
    long xidIfAssigned();

    /** Opens a level and returns its number. Costs a few stores. */
    int beginLevel();

    int level();

    /** Merges this level and those above it into the one below. */
    void releaseLevel(int level);

    /** Undoes this level and those above it, and frees their locks. The level itself stays open, and empty. */
    void rollBackLevel(int level);

    /** Runs the action if the current level's work is ever rolled back; the newest action runs first. */
    void onRollback(Runnable action);

    /** Runs the action after the commit, before locks are freed, unless the current level is rolled back. */
    void onCommit(Runnable action);

    /**
     * Starts a command and returns its view, which sees all that this transaction wrote so far, and none of what
     * is written from now on. Read committed takes the newest snapshot; repeatable read keeps its first.
     */
    ReadView openView();

    /** As {@link #openView}, but with the newest snapshot at any isolation level: for DDL that holds its lock. */
    ReadView openLatestView();

    /** Waits for the lock, which is held until the transaction ends or the current level is rolled back. */
    void lock(LockSpace space, long key, LockMode mode);

    boolean tryLock(LockSpace space, long key, LockMode mode);

    /** Logs a client record under the current level's id, for decoding to read. Returns its position. */
    long log(byte[] payload);

    /**
     * Commits. The attachment travels in the commit record and reaches the storage client, in WAL order, just
     * before the commit becomes visible; and again in recovery.
     */
    void commit(boolean synchronous, byte @Nullable [] attachment);

    void abort();

    /** Ends the session, aborting an open transaction. */
    @Override
    void close();
}
