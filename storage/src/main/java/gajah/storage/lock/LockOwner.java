package gajah.storage.lock;

import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One session's locks. A transaction's locks form a stack in the order first taken, so a subtransaction level needs
 * only a {@link #mark}, and releasing a level needs nothing.
 */
public final class LockOwner implements AutoCloseable {
    private static final int INITIAL_CAPACITY = 16;

    /** Holds are kept for the next transaction, but not after one that took more than so many locks. */
    private static final int MAX_IDLE_CAPACITY = 1 << 16;

    private static final int REBUILD_BYTES_PER_HOLD = 64;

    private final LockManager manager;
    private final Waiter waiter = new Waiter();
    private final int sessionId;
    private final int databaseId;

    /** Open addressing, at most half full. Others read it, so holds leave only when the whole table is replaced. */
    private volatile AtomicReferenceArray<@Nullable Hold> table = new AtomicReferenceArray<>(INITIAL_CAPACITY);

    private int tableCount;
    private Hold[] stackedHolds = new Hold[INITIAL_CAPACITY];
    private LockMode[] stackedModes = new LockMode[INITIAL_CAPACITY];
    private int stackSize;

    /** Those who wait for this session's transaction, guarded by its own monitor. */
    private final List<Wait> followers = new ArrayList<>();

    private volatile boolean hasFollowers;

    volatile @Nullable Wait waiting;

    /** Written by the owner alone. */
    private volatile long endedTransactions;

    LockOwner(LockManager manager, int sessionId, int databaseId) {
        this.manager = manager;
        this.sessionId = sessionId;
        this.databaseId = databaseId;
    }

    public Waiter waiter() {
        return waiter;
    }

    public int sessionId() {
        return sessionId;
    }

    public int databaseId() {
        return databaseId;
    }

    /** Names the session's current transaction, whether or not that has an id. */
    public String virtualId() {
        return sessionId + "/" + (endedTransactions + 1);
    }

    public long endedTransactions() {
        return endedTransactions;
    }

    /** Frees the transaction's locks, and wakes those who wait for it. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // one writer
    public void endTransaction() {
        releaseTo(0);
        endedTransactions++;
        wakeWaiters();
    }

    /** From any thread. */
    public @Nullable WaitEvent waitEvent() {
        Wait wait = currentWait();
        return wait != null ? wait.event() : waiter.event;
    }

    /** Waits for the lock, which is held until {@link #releaseTo} a mark taken before. */
    public void lock(LockSpace space, long key, LockMode mode) {
        lockForTransaction(space, key, mode, true);
    }

    public boolean tryLock(LockSpace space, long key, LockMode mode) {
        return lockForTransaction(space, key, mode, false);
    }

    /** Names the transaction's locks so far. A new transaction's mark is 0. */
    public int mark() {
        return stackSize;
    }

    /** Frees the locks first taken after the mark. */
    public void releaseTo(int mark) {
        while (stackSize > mark) {
            stackSize--;
            Hold hold = stackedHolds[stackSize];
            LockMode mode = stackedModes[stackSize];
            hold.transactionModes &= ~mode.bit;
            releaseIfUnused(hold, mode);
        }
        if (stackedHolds.length > MAX_IDLE_CAPACITY && mark < stackedHolds.length / 4) {
            stackedHolds = Arrays.copyOf(stackedHolds, mark + INITIAL_CAPACITY);
            stackedModes = Arrays.copyOf(stackedModes, mark + INITIAL_CAPACITY);
            dropUnusedHolds();
        }
    }

    /** The transaction's locks. Fails if it has one that could not be told apart from a lock of the session. */
    public List<HeldLock> transactionLocks() {
        List<HeldLock> held = new ArrayList<>();
        for (int i = 0; i < stackSize; i++) {
            Hold hold = stackedHolds[i];
            if (hold.sessionModes != 0) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "cannot PREPARE while holding both session-level and transaction-level locks on the same object");
            }
            held.add(new HeldLock(hold.space, hold.key, stackedModes[i]));
        }
        return held;
    }

    /** Takes a lock whatever else is held or queued: for the owner that succeeds its present holder. */
    public void adopt(HeldLock lock) {
        Hold hold = holdOn(lock.space(), lock.key());
        manager.grantOutright(hold, lock.mode());
        hold.sessionModes |= lock.mode().bit;
    }

    /** Takes a lock that outlives transactions. It must be unlocked as often as it was taken. */
    public boolean lockForSession(LockSpace space, long key, LockMode mode, boolean wait) {
        Hold hold = holdOn(space, key);
        if (!acquire(hold, mode, wait)) {
            return false;
        }
        if (hold.sessionCounts == null) {
            hold.sessionCounts = new int[Byte.SIZE];
        }
        hold.sessionCounts[mode.ordinal()]++;
        hold.sessionModes |= mode.bit;
        return true;
    }

    /** Returns false if the session has no such lock. */
    public boolean unlockForSession(LockSpace space, long key, LockMode mode) {
        Hold hold = find(space, key);
        if (hold == null || hold.sessionCounts == null || hold.sessionCounts[mode.ordinal()] == 0) {
            return false;
        }
        if (--hold.sessionCounts[mode.ordinal()] == 0) {
            hold.sessionModes &= ~mode.bit;
            releaseIfUnused(hold, mode);
        }
        return true;
    }

    /** Frees the session's advisory locks. Its others belong to a command that is under way. */
    public void unlockAllForSession() {
        unlockAllForSession(true);
        if (tableCount > MAX_IDLE_CAPACITY) {
            dropUnusedHolds();
        }
    }

    private void unlockAllForSession(boolean onlyAdvisory) {
        for (Hold hold : holds()) {
            if (onlyAdvisory && hold.space != LockSpace.ADVISORY && hold.space != LockSpace.ADVISORY_PAIR) {
                continue;
            }
            hold.sessionCounts = null;
            for (LockMode mode : LockMode.values()) {
                if ((hold.sessionModes & mode.bit) != 0) {
                    hold.sessionModes &= ~mode.bit;
                    releaseIfUnused(hold, mode);
                }
            }
        }
    }

    /**
     * Waits until {@code ended} holds, testing it on this thread at the start and whenever the holder calls {@link
     * #wakeWaiters}. Fails with 40P01, 55P03 or an interrupt. The id is only for messages and listings.
     */
    public void awaitTransaction(LockOwner holder, long xid, BooleanSupplier ended) {
        long start = System.nanoTime();
        while (true) {
            Wait wait = new Wait.ForTransaction(this, holder, xid);
            holder.addFollower(wait);
            try {
                if (ended.getAsBoolean()) {
                    return;
                }
                waiting = wait;
                block(wait, start);
            } finally {
                waiting = null;
                if (!wait.over) {
                    wait.over = true;
                    holder.removeFollower(wait);
                }
            }
            if (ended.getAsBoolean()) {
                return;
            }
        }
    }

    /**
     * Call after a commit, an abort or a level's rollback has been published by a volatile write or a full fence.
     * One volatile read when nobody waits.
     */
    public void wakeWaiters() {
        if (hasFollowers) {
            synchronized (followers) {
                hasFollowers = false;
                for (Wait follower : followers) {
                    follower.end();
                }
                followers.clear();
            }
        }
    }

    @Override
    public void close() {
        unlockAllForSession(false);
        endTransaction();
        manager.remove(this);
    }

    /** From any thread. */
    public boolean holdsConflicting(int database, int relationId, LockMode mode) {
        Hold hold = database == databaseId ? find(LockSpace.RELATION, relationId) : null;
        synchronized (manager) {
            return hold != null && ((hold.fastModes | hold.sharedModes) & mode.conflicts) != 0;
        }
    }

    @Nullable
    Wait currentWait() {
        Wait wait = waiting;
        return wait == null || wait.over ? null : wait;
    }

    int fastModes(LockTag tag) {
        Hold hold = tag.databaseId() == databaseOf(tag.space()) ? find(tag.space(), tag.key()) : null;
        return hold == null ? 0 : hold.fastModes;
    }

    List<Hold> holds() {
        AtomicReferenceArray<@Nullable Hold> slots = table;
        List<Hold> holds = new ArrayList<>();
        for (int slot = 0; slot < slots.length(); slot++) {
            Hold hold = slots.get(slot);
            if (hold != null) {
                holds.add(hold);
            }
        }
        return holds;
    }

    private boolean lockForTransaction(LockSpace space, long key, LockMode mode, boolean wait) {
        Hold hold = holdOn(space, key);
        if ((hold.transactionModes & mode.bit) != 0) {
            return true;
        }
        if (stackSize == stackedHolds.length) {
            stackedHolds = Arrays.copyOf(stackedHolds, 2 * stackSize);
            stackedModes = Arrays.copyOf(stackedModes, 2 * stackSize);
        }
        if (!acquire(hold, mode, wait)) {
            return false;
        }
        hold.transactionModes |= mode.bit;
        stackedHolds[stackSize] = hold;
        stackedModes[stackSize++] = mode;
        return true;
    }

    private boolean acquire(Hold hold, LockMode mode, boolean wait) {
        return (hold.modes() & mode.bit) != 0 || acquireFast(hold, mode) || acquireShared(hold, mode, wait);
    }

    private boolean acquireFast(Hold hold, LockMode mode) {
        if (hold.space != LockSpace.RELATION || (mode.bit & LockMode.WEAK) == 0) {
            return false;
        }
        int before = hold.fastModes;
        hold.fastModes = before | mode.bit;
        if (!manager.mayHaveStrongLock(hold.key)) {
            return true;
        }
        hold.fastModes = before;
        manager.fastHoldDropped(hold.tag);
        return false;
    }

    private boolean acquireShared(Hold hold, LockMode mode, boolean willWait) {
        if (manager.request(hold, mode, willWait)) {
            return true;
        }
        if (!(waiting instanceof Wait.ForLock wait)) {
            return false;
        }
        boolean granted = false;
        try {
            block(wait, System.nanoTime());
            granted = true;
        } finally {
            waiting = null;
            if (!granted) {
                manager.withdraw(wait);
            }
        }
        return true;
    }

    /** Whoever closes a cycle finds it, so each wait looks for one only once. */
    private void block(Wait wait, long startNanos) {
        waiter.announceWait();
        long limit = waiter.lockTimeoutNanos();
        long patience = waiter.deadlockTimeoutNanos();
        if (patience < limit - (System.nanoTime() - startNanos)) {
            if (waiter.await(wait, patience)) {
                return;
            }
            manager.checkDeadlock(wait);
        }
        if (!waiter.await(wait, limit == Waiter.FOREVER ? limit : limit - (System.nanoTime() - startNanos))) {
            throw new DatabaseException(SqlState.LOCK_NOT_AVAILABLE, "canceling statement due to lock timeout");
        }
    }

    private void releaseIfUnused(Hold hold, LockMode mode) {
        if ((hold.modes() & mode.bit) != 0) {
            return;
        }
        int fast = hold.fastModes;
        if ((fast & mode.bit) == 0) {
            manager.release(hold, mode);
            return;
        }
        hold.fastModes = fast & ~mode.bit;
        if (manager.mayHaveStrongLock(hold.key)) {
            manager.fastHoldDropped(hold.tag);
        }
    }

    private void addFollower(Wait wait) {
        synchronized (followers) {
            followers.add(wait);
            hasFollowers = true;
        }
    }

    private void removeFollower(Wait wait) {
        synchronized (followers) {
            followers.remove(wait);
        }
    }

    private @Nullable Hold find(LockSpace space, long key) {
        AtomicReferenceArray<@Nullable Hold> slots = table;
        int mask = slots.length() - 1;
        for (int slot = LockTag.hash(key); ; slot++) {
            Hold hold = slots.get(slot & mask);
            if (hold == null || (hold.key == key && hold.space == space)) {
                return hold;
            }
        }
    }

    private Hold holdOn(LockSpace space, long key) {
        Hold hold = find(space, key);
        return hold != null ? hold : addHold(new LockTag(space, databaseOf(space), key));
    }

    private Hold addHold(LockTag tag) {
        if (2 * tableCount >= table.length()) {
            HeapRoom.require((long) tableCount * REBUILD_BYTES_PER_HOLD);
            dropUnusedHolds();
        }
        Hold hold = new Hold(this, tag);
        place(table, hold);
        tableCount++;
        return hold;
    }

    private void dropUnusedHolds() {
        List<Hold> kept = holds();
        kept.removeIf(hold -> hold.modes() == 0);
        int capacity = Integer.highestOneBit(Math.max(INITIAL_CAPACITY, kept.size())) * 8;
        AtomicReferenceArray<@Nullable Hold> slots = new AtomicReferenceArray<>(capacity);
        kept.forEach(hold -> place(slots, hold));
        tableCount = kept.size();
        table = slots;
    }

    private static void place(AtomicReferenceArray<@Nullable Hold> slots, Hold hold) {
        int mask = slots.length() - 1;
        int slot = LockTag.hash(hold.key);
        while (slots.get(slot & mask) != null) {
            slot++;
        }
        slots.set(slot & mask, hold);
    }

    private int databaseOf(LockSpace space) {
        return space == LockSpace.SHARED_OBJECT ? 0 : databaseId;
    }
}
