package gajah.storage.lock;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One session's way to block, and others' way to stop it. It belongs to the session, not to a thread. Every sleep
 * and lock wait goes through it. A Java interrupt does not end a wait; the thread keeps its flag for its own code.
 */
public final class Waiter {
    public static final long FOREVER = Long.MAX_VALUE;

    private static final int CHECKS_BETWEEN_LOOKS = 64;

    private final AtomicReference<@Nullable DatabaseException> pending = new AtomicReference<>();
    private volatile @Nullable Thread parked;
    private volatile @Nullable Runnable fatalListener;
    private @Nullable Runnable waitListener;
    private volatile boolean yielding;

    // Any collection clears the reference. A statement's threads may race on these, which only delays the watch.
    private WeakReference<Object> sinceCollection = new WeakReference<>(new Object());
    private @Nullable HeapWatch heapWatch;
    private int collectionsSeen;
    private int checks;

    /** What the session waits for, if that is no lock. Others read it only to show it. */
    @Nullable
    WaitEvent event;

    private long lockTimeoutNanos = FOREVER;
    private long deadlockTimeoutNanos = TimeUnit.SECONDS.toNanos(1);

    /**
     * Throws a pending cancel or termination, and fails a statement that is exhausting the heap. A few reads, so loops
     * call it for each page or row.
     */
    public void checkInterrupt() {
        if (pending.get() != null
                || sinceCollection.get() == null
                || (HeapWatch.IS_UNPROMPTED && ++checks % CHECKS_BETWEEN_LOOKS == 0)) {
            attend();
        }
    }

    /** Changes when the garbage collector has run, which work on a large value seldom escapes. */
    public int collectionStamp() {
        return 2 * collectionsSeen + (sinceCollection.get() == null ? 1 : 0);
    }

    private void throwPending() {
        DatabaseException reason = pending.get();
        if (reason != null) {
            if (!reason.isFatal()) {
                pending.compareAndSet(reason, null);
            }
            throw reason;
        }
    }

    private void attend() {
        throwPending();
        sinceCollection = new WeakReference<>(new Object());
        collectionsSeen++;
        HeapWatch watch = heapWatch;
        if (watch == null) {
            heapWatch = new HeapWatch();
        } else {
            watch.look();
        }
    }

    /** From any thread: makes the session's current or next check or wait throw this error. A fatal one stays. */
    public void interrupt(DatabaseException reason) {
        DatabaseException earlier;
        do {
            earlier = pending.get();
        } while ((earlier == null || !earlier.isFatal()) && !pending.compareAndSet(earlier, reason));
        wake();
        Runnable listener = fatalListener;
        if (reason.isFatal() && listener != null) {
            listener.run();
        }
    }

    /** For a session that may be idle, and so makes no check. The listener runs on the interrupting thread. */
    public void onFatalInterrupt(Runnable listener) {
        fatalListener = listener;
    }

    /** The listener runs on the session's thread, before each wait. */
    public void beforeWaiting(Runnable listener) {
        waitListener = listener;
    }

    /** For a wait that does not go through {@link #await}. */
    public void announceWait() {
        if (waitListener != null) {
            waitListener.run();
        }
    }

    /** A statement begins. Forgets a cancel that arrived while none ran. */
    public void clearCancel() {
        heapWatch = null;
        DatabaseException reason = pending.get();
        if (reason != null && !reason.isFatal()) {
            pending.compareAndSet(reason, null);
        }
    }

    /** Forgets even a termination, so that a session that is ending can clean up. */
    public void clearInterrupt() {
        pending.set(null);
    }

    /** Sleeps, unless interrupted. */
    public void sleep(long nanos) {
        await(() -> false, nanos);
    }

    public void sleep(long nanos, WaitEvent reason) {
        await(() -> false, nanos, reason);
    }

    /** As {@link #await(BooleanSupplier, long)}, showing the reason to those who watch. */
    public boolean await(BooleanSupplier condition, long nanos, WaitEvent reason) {
        event = reason;
        try {
            return await(condition, nanos);
        } finally {
            event = null;
        }
    }

    /** Shows a wait that does not go through {@link #await}; null ends it. */
    public void show(@Nullable WaitEvent reason) {
        event = reason;
    }

    /** A lock wait fails with 55P03 after {@code lockTimeoutMillis} (0: never). */
    public void setTimeouts(long lockTimeoutMillis, long deadlockTimeoutMillis) {
        lockTimeoutNanos = lockTimeoutMillis == 0 ? FOREVER : TimeUnit.MILLISECONDS.toNanos(lockTimeoutMillis);
        deadlockTimeoutNanos = TimeUnit.MILLISECONDS.toNanos(deadlockTimeoutMillis);
    }

    /** For background work: the session is cancelled as soon as another has to wait for one of its locks. */
    public void yieldToOthers() {
        yielding = true;
    }

    /**
     * Blocks until the condition holds, and returns false if the time runs out first. Whoever makes the condition
     * true does so with a volatile write and then calls {@link #wake}.
     */
    public boolean await(BooleanSupplier condition, long nanos) {
        long start = System.nanoTime();
        announceWait();
        boolean threadInterrupted = false;
        parked = Thread.currentThread();
        try {
            while (!condition.getAsBoolean()) {
                throwPending();
                long left = nanos - (System.nanoTime() - start);
                if (left <= 0) {
                    return false;
                }
                // Parking returns at once while the flag is set.
                threadInterrupted |= Thread.interrupted();
                LockSupport.parkNanos(this, nanos == FOREVER ? 0x7FFF_FFFF_FFFFL : left);
            }
            return true;
        } finally {
            parked = null;
            if (threadInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** From any thread: makes {@link #await} test its condition again. */
    public void wake() {
        Thread thread = parked;
        if (thread != null) {
            LockSupport.unpark(thread);
        }
    }

    void noteBlocksAnother() {
        if (yielding) {
            interrupt(new DatabaseException(SqlState.QUERY_CANCELED, "canceling autovacuum task"));
        }
    }

    long lockTimeoutNanos() {
        return lockTimeoutNanos;
    }

    long deadlockTimeoutNanos() {
        return deadlockTimeoutNanos;
    }
}
