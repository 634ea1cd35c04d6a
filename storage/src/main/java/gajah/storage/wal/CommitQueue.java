package gajah.storage.wal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Group commit. A committer that finds no flush under way leads one on its own thread, then publishes every commit
 * that the flush covered and wakes their threads. Whoever publishes and leaves commits waiting first wakes the oldest
 * of them, so that the next flush overlaps with the publishing. A commit may be in the queue before anyone waits for it.
 */
final class CommitQueue {
    private final LogBuffer buffer;
    private final LongConsumer flush;
    private final AtomicBoolean flushing = new AtomicBoolean();
    private final ReentrantLock publishLock = new ReentrantLock();

    // Guarded by publishLock.
    private final List<PendingCommit> group = new ArrayList<>();
    private long publishedLsn;
    private volatile @Nullable CommitPublisher publisher;

    // Guarded by this object's monitor.
    private @Nullable PendingCommit head;
    private @Nullable PendingCommit tail;

    CommitQueue(LogBuffer buffer, LongConsumer flush) {
        this.buffer = buffer;
        this.flush = flush;
    }

    void setPublisher(CommitPublisher commitPublisher) {
        publisher = commitPublisher;
    }

    /** Called under the append lock, which puts the queue in log order. */
    synchronized void add(PendingCommit commit) {
        commit.next = null;
        if (tail == null) {
            head = commit;
        } else {
            tail.next = commit;
        }
        tail = commit;
    }

    void awaitPublished(PendingCommit commit) {
        boolean interrupted = false;
        commit.thread = Thread.currentThread();
        try {
            if (!commit.needsFlush) {
                publishReady();
            }
            while (!commit.published) {
                buffer.checkRunning();
                if (flushing.compareAndSet(false, true)) {
                    try {
                        flush.accept(commit.endLsn);
                    } finally {
                        flushing.set(false);
                    }
                    publishReady();
                } else {
                    LockSupport.park(this);
                    interrupted |= Thread.interrupted();
                }
            }
        } catch (RuntimeException | Error e) {
            buffer.stop(e);
            wakeAll();
            buffer.checkRunning();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void publishReady() {
        @Nullable Thread[] followers;
        publishLock.lock();
        try {
            buffer.checkRunning();
            Thread nextLeader = takeReady();
            if (nextLeader != null && !flushing.get()) {
                LockSupport.unpark(nextLeader);
            }
            if (group.isEmpty()) {
                return;
            }
            followers = publishGroup();
        } finally {
            publishLock.unlock();
        }
        for (Thread follower : followers) {
            if (follower != Thread.currentThread()) {
                LockSupport.unpark(follower);
            }
        }
    }

    /** Moves the commits that need no more flushing to the group, and returns the first thread that waits for another. */
    private synchronized @Nullable Thread takeReady() {
        long flushedLsn = buffer.flushedLsn();
        PendingCommit commit = head;
        while (commit != null && (!commit.needsFlush || commit.endLsn <= flushedLsn)) {
            group.add(commit);
            commit = commit.next;
        }
        head = commit;
        if (commit == null) {
            tail = null;
        }
        while (commit != null && commit.thread == null) {
            commit = commit.next;
        }
        return commit == null ? null : commit.thread;
    }

    private @Nullable Thread[] publishGroup() {
        try {
            @Nullable Thread[] threads = new Thread[group.size()];
            Objects.requireNonNull(publisher).publish(group);
            publishedLsn = group.getLast().endLsn;
            for (int i = 0; i < threads.length; i++) {
                PendingCommit commit = group.get(i);
                commit.published = true;
                // In this order, a thread that begins to wait just now either sees the flag or is seen.
                threads[i] = commit.thread;
            }
            return threads;
        } catch (RuntimeException | Error e) {
            buffer.stop(e);
            for (PendingCommit commit : group) {
                LockSupport.unpark(commit.thread);
            }
            throw e;
        } finally {
            group.clear();
        }
    }

    /** Publishes what is flushed; then runs the action, with the end of the last commit published since the open. */
    <T> T betweenCommits(LongFunction<T> action) {
        publishLock.lock();
        try {
            publishReady();
            return action.apply(publishedLsn);
        } finally {
            publishLock.unlock();
        }
    }

    /** Lets every waiter see that the log has stopped. */
    synchronized void wakeAll() {
        for (PendingCommit commit = head; commit != null; commit = commit.next) {
            LockSupport.unpark(commit.thread);
        }
        head = null;
        tail = null;
    }
}
