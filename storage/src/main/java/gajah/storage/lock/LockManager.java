package gajah.storage.lock;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** The locks of one data directory. Its monitor guards the table, the queues and the set of owners. */
public final class LockManager {
    private static final int STRONG_PARTITIONS = 1024;

    private final Map<LockTag, SharedLock> locks = new HashMap<>();
    private final Set<LockOwner> owners = new LinkedHashSet<>();

    /** Strong relation locks that are held or wanted, by hash of the key. */
    private final AtomicIntegerArray strongCounts = new AtomicIntegerArray(STRONG_PARTITIONS);

    /** Makes a session's owner, with a waiter of its own. Close it when the session ends. */
    public synchronized LockOwner newOwner(int sessionId, int databaseId) {
        LockOwner owner = new LockOwner(this, sessionId, databaseId);
        owners.add(owner);
        return owner;
    }

    /** Every lock that is held or awaited. */
    public synchronized List<LockStatus> list() {
        List<LockStatus> rows = new ArrayList<>();
        for (LockOwner owner : owners) {

            for (Hold hold : owner.holds()) {
                int fast = hold.fastModes;
                for (LockMode mode : LockMode.values()) {
                    if (((fast | hold.sharedModes) & mode.bit) != 0) {
                        rows.add(new LockStatus(owner, hold.tag, 0, null, mode, 0, (fast & mode.bit) != 0));
                    }
                }
            }
            switch (owner.currentWait()) {
                case null -> {}
                case Wait.ForLock wait ->
                    rows.add(new LockStatus(owner, wait.hold.tag, 0, null, wait.mode, wait.startMillis, false));
                case Wait.ForTransaction wait ->
                    rows.add(new LockStatus(
                            owner, null, wait.xid, wait.holder, LockMode.SHARE, wait.startMillis, false));
            }
        }
        return rows;
    }

    /** The sessions that hold, or are queued ahead for, what this one waits for. */
    public synchronized List<Integer> blockingSessions(int sessionId) {
        Set<Integer> sessions = new LinkedHashSet<>();
        for (LockOwner owner : owners) {
            Wait wait = owner.currentWait();
            if (owner.sessionId() == sessionId && wait != null) {
                for (LockOwner blocker : blockers(wait, true)) {
                    sessions.add(blocker.sessionId());
                }
            }
        }
        return List.copyOf(sessions);
    }

    synchronized void remove(LockOwner owner) {
        owners.remove(owner);
    }

    boolean mayHaveStrongLock(long key) {
        return strongCounts.get(partition(key)) != 0;
    }

    /** Grants the mode now and returns true; or else queues the owner, if it is willing to wait. */
    synchronized boolean request(Hold hold, LockMode mode, boolean willWait) {
        SharedLock lock = announce(hold, mode);
        // Queueing behind someone who waits for this owner would be a deadlock, so the request goes ahead of them.
        int place = 0;
        int modesAhead = 0;
        while (place < lock.queue.size() && (lock.queue.get(place).mode.conflicts & hold.modes()) == 0) {
            modesAhead |= lock.queue.get(place++).mode.bit;
        }
        if ((mode.conflicts & modesAhead) == 0 && isFree(lock, hold, mode)) {
            lock.grant(hold, mode);
            return true;
        }
        if (!willWait) {
            forget(lock, mode);
            return false;
        }
        Wait.ForLock wait = new Wait.ForLock(hold, mode, lock);
        if (place < lock.queue.size() && (lock.queue.get(place).hold.modes() & mode.conflicts) != 0) {
            // Each holds what the other wants, which needs no timeout to tell.
            forget(lock, mode);
            throw new WaitCycle(List.of(wait, lock.queue.get(place))).toError();
        }
        lock.queue.add(place, wait);
        hold.owner.waiting = wait;
        for (LockOwner blocker : blockers(wait, false)) {
            blocker.waiter().noteBlocksAnother();
        }
        return false;
    }

    synchronized void grantOutright(Hold hold, LockMode mode) {
        announce(hold, mode).grant(hold, mode);
    }

    private SharedLock announce(Hold hold, LockMode mode) {
        if (hold.tag.isStrong(mode)) {
            strongCounts.incrementAndGet(partition(hold.key));
        }
        SharedLock lock = locks.get(hold.tag);
        if (lock == null) {
            lock = new SharedLock(hold.tag);
            locks.put(hold.tag, lock);
        }
        return lock;
    }

    /** Takes back a request whose wait failed, even if it was granted meanwhile. */
    synchronized void withdraw(Wait.ForLock wait) {
        if ((wait.hold.sharedModes & wait.mode.bit) != 0) {
            release(wait.hold, wait.mode);
        } else if (wait.lock.queue.remove(wait)) {
            wait.over = true;
            forget(wait.lock, wait.mode);
        }
    }

    synchronized void release(Hold hold, LockMode mode) {
        SharedLock lock = Objects.requireNonNull(locks.get(hold.tag));
        lock.revoke(hold, mode);
        forget(lock, mode);
    }

    /** Called after a fast-path hold was dropped that a strong request may be waiting for. */
    synchronized void fastHoldDropped(LockTag tag) {
        SharedLock lock = locks.get(tag);
        if (lock != null) {
            grantQueued(lock);
        }
    }

    /** Throws 40P01 if the wait is part of a cycle that no reordering of queues can break. */
    synchronized void checkDeadlock(Wait wait) {
        if (!mayBeInCycle(wait)) {
            return;
        }
        WaitCycle cycle = WaitCycle.through(wait, this, false);
        if (cycle != null) {
            // Ending the wait inside the monitor spares the other members of the cycle.
            if (wait instanceof Wait.ForLock request) {
                withdraw(request);
            }
            wait.over = true;
            throw cycle.toError();
        }
        while ((cycle = WaitCycle.through(wait, this, true)) != null) {
            Wait.ForLock queued = cycle.lastHeldUpByQueue(this);
            if (queued == null) {
                checkDeadlock(wait);
                return;
            }
            queued.skipsQueue = true;
            grantQueued(queued.lock);
        }
    }

    /** The owners that hold what the wait needs; and optionally those that are queued ahead in a conflicting mode. */
    List<LockOwner> blockers(Wait wait, boolean withQueue) {
        return switch (wait) {
            case Wait.ForTransaction transaction -> List.of(transaction.holder);
            case Wait.ForLock request -> {
                List<LockOwner> blockers = fastHolders(request.hold, request.mode);
                for (Hold holder : request.lock.holders) {
                    if (holder != request.hold && (holder.sharedModes & request.mode.conflicts) != 0) {
                        blockers.add(holder.owner);
                    }
                }
                if (withQueue && !request.skipsQueue) {
                    List<Wait.ForLock> queue = request.lock.queue;
                    for (Wait.ForLock ahead : queue.subList(0, queue.indexOf(request))) {
                        if (ahead.mode.conflictsWith(request.mode)) {
                            blockers.add(ahead.owner);
                        }
                    }
                }
                yield blockers;
            }
        };
    }

    /** Follows whole locks, not places in queues, so that a crowd behind one slow holder is cleared in linear time. */
    private boolean mayBeInCycle(Wait start) {
        Set<Object> seen = new HashSet<>();
        ArrayDeque<Wait> frontier = new ArrayDeque<>();
        for (Wait wait = start; wait != null; wait = frontier.poll()) {
            for (LockOwner holder : allHolders(wait)) {
                Wait next = holder.currentWait();
                if (next != null && target(next) == target(start)) {
                    return true;
                }
                if (next != null && seen.add(target(next))) {
                    frontier.add(next);
                }
            }
        }
        return false;
    }

    private static Object target(Wait wait) {
        return wait instanceof Wait.ForLock request ? request.lock : ((Wait.ForTransaction) wait).holder;
    }

    private List<LockOwner> allHolders(Wait wait) {
        if (!(wait instanceof Wait.ForLock request)) {
            return blockers(wait, false);
        }
        List<LockOwner> holders = fastHolders(request.hold, LockMode.ACCESS_EXCLUSIVE);
        if (request.hold.fastModes != 0) {
            holders.add(request.owner);
        }
        for (Hold hold : request.lock.holders) {
            holders.add(hold.owner);
        }
        return holders;
    }

    private void forget(SharedLock lock, LockMode mode) {
        if (lock.tag.isStrong(mode)) {
            strongCounts.decrementAndGet(partition(lock.tag.key()));
        }
        grantQueued(lock);
        if (lock.isUnused()) {
            locks.remove(lock.tag);
        }
    }

    private void grantQueued(SharedLock lock) {
        List<Wait.ForLock> queue = lock.queue;
        int modesAhead = 0;
        int kept = 0;
        for (int place = 0; place < queue.size(); place++) {
            Wait.ForLock wait = queue.get(place);
            if ((wait.skipsQueue || (wait.mode.conflicts & modesAhead) == 0) && isFree(lock, wait.hold, wait.mode)) {
                lock.grant(wait.hold, wait.mode);
                wait.end();
            } else {
                modesAhead |= wait.mode.bit;
                queue.set(kept++, wait);
            }
        }
        queue.subList(kept, queue.size()).clear();
    }

    private boolean isFree(SharedLock lock, Hold hold, LockMode mode) {
        return (lock.modesOfOthers(hold) & mode.conflicts) == 0
                && fastHolders(hold, mode).isEmpty();
    }

    private List<LockOwner> fastHolders(Hold hold, LockMode mode) {
        List<LockOwner> holders = new ArrayList<>();
        if (hold.tag.isStrong(mode)) {
            for (LockOwner owner : owners) {
                if (owner != hold.owner && (owner.fastModes(hold.tag) & mode.conflicts) != 0) {
                    holders.add(owner);
                }
            }
        }
        return holders;
    }

    private static int partition(long key) {
        return LockTag.hash(key) & (STRONG_PARTITIONS - 1);
    }
}
