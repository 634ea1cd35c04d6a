package gajah.storage.buffer;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/**
 * A place in the pool for one page. Unless it is latched, it may be given to another page at any moment.
 *
 * <pre>
 * Frame frame = file.frame(number);
 * long stamp = frame.beginRead(file, number);
 * // read frame.bytes(), which may be garbage
 * if (!frame.validate(stamp)) { // try again, or use file.latchShared(number) }
 * </pre>
 */
public final class Frame {
    private static final int MAX_USAGE = 3;
    private static final int DIRTY = 1;
    private static final int WRITING = 2;

    /** The rest of the state counts the threads that wait for the latch. */
    private static final int WAITER = 4;

    /**
     * The page owner's cache. It may outlive the page, so it must be keyed by a stamp; a frame's stamps never repeat.
     */
    public @Nullable Object attachment;

    private final StampedLock latch = new StampedLock();
    private final AtomicInteger state = new AtomicInteger();
    private final byte[] bytes = new byte[Page.SIZE];

    // Written under the exclusive latch, the number first.
    private volatile @Nullable PagedFile file;
    private int pageNumber;

    /** Races lose a count, and do no harm. */
    private int usage;

    Frame() {}

    /** Always the same array. */
    public byte[] bytes() {
        return bytes;
    }

    /** Meaningful under a latch. */
    public int pageNumber() {
        return pageNumber;
    }

    /** Never waits. Returns 0, which never validates, if the frame is latched exclusively or holds another page. */
    public long beginRead(PagedFile expectedFile, int expectedNumber) {
        long stamp = latch.tryOptimisticRead();
        return holds(expectedFile, expectedNumber) ? stamp : 0;
    }

    /** Whether all that was read since the stamp was taken is true. */
    public boolean validate(long stamp) {
        if (latch.validate(stamp)) {
            return true;
        }
        countRetry();
        return false;
    }

    private void countRetry() {
        PagedFile owner = file;
        if (owner != null) {
            owner.pool().statistics().retries.increment();
        }
    }

    /** Takes the exclusive latch if it is free and the page is unchanged since the stamp. Never waits. */
    public boolean tryLatch(long stamp) {
        return latch.tryConvertToWriteLock(stamp) != 0;
    }

    public void unlatch() {
        boolean wasLatched = latch.tryUnlockWrite();
        assert wasLatched;
    }

    public void unlatchShared() {
        boolean wasLatched = latch.tryUnlockRead();
        assert wasLatched;
    }

    /**
     * For status and subtransaction pages, under the exclusive latch: the page changed, and must not be written before
     * the log is flushed to this position (0 if it need not wait). Other pages are dirtied by {@link PageLogger}.
     */
    public void markDirty(long lsn) {
        assert latch.isWriteLocked();
        if (lsn > Page.lsn(bytes)) {
            Page.setLsn(bytes, lsn);
        }
        if (!isDirty()) {
            state.updateAndGet(bits -> bits | DIRTY);
        }
    }

    @Nullable
    PagedFile file() {
        return file;
    }

    boolean holds(PagedFile expectedFile, int expectedNumber) {
        return file == expectedFile && pageNumber == expectedNumber;
    }

    void touch() {
        if (usage < MAX_USAGE) {
            usage++;
        }
    }

    boolean isCold() {
        return usage <= 0;
    }

    /** One pass of the clock. */
    void age() {
        usage = Math.max(0, usage - 1);
    }

    void makeCold() {
        usage = 0;
    }

    /** Takes the latch if it is free and the frame holds the page. */
    boolean tryLatchFor(PagedFile expectedFile, int expectedNumber, boolean exclusive) {
        return (exclusive ? latch.tryWriteLock() : latch.tryReadLock()) != 0
                && keepIfHolds(expectedFile, expectedNumber, exclusive);
    }

    /** Waits for the latch. False, with no latch, if the frame holds another page. */
    boolean latchFor(PagedFile expectedFile, int expectedNumber, boolean exclusive) {
        if (tryLatchFor(expectedFile, expectedNumber, exclusive)) {
            return true;
        }
        state.addAndGet(WAITER);
        try {
            if (!holds(expectedFile, expectedNumber)) {
                return false;
            }
            long unused = exclusive ? latch.writeLock() : latch.readLock();
            return keepIfHolds(expectedFile, expectedNumber, exclusive);
        } finally {
            state.addAndGet(-WAITER);
        }
    }

    private boolean keepIfHolds(PagedFile expectedFile, int expectedNumber, boolean exclusive) {
        if (holds(expectedFile, expectedNumber)) {
            return true;
        }
        if (exclusive) {
            unlatch();
        } else {
            unlatchShared();
        }
        return false;
    }

    /** Evicts the page and keeps the exclusive latch, if the frame is clean and nobody has or awaits its latch. */
    boolean tryClaim() {
        if (state.get() != 0 || latch.tryWriteLock() == 0) {
            return false;
        }
        // A waiter counts itself and then looks at the file; we do the opposite, so one of us sees the other.
        PagedFile owner = file;
        file = null;
        if (state.get() != 0) {
            file = owner;
            unlatch();
            return false;
        }
        if (owner != null) {
            owner.forget(pageNumber, this);
        }
        return true;
    }

    /** Lets a thread that lost its core in the middle of {@link #tryClaim} finish it. */
    static void awaitEvictor() {
        LockSupport.parkNanos(1000);
    }

    void assign(PagedFile owner, int number) {
        pageNumber = number;
        usage = 0;
        attachment = null;
        file = owner;
    }

    /** Under the exclusive latch: gives up the page, changed or not. */
    void clear() {
        file = null;
        usage = 0;
        state.updateAndGet(bits -> bits & ~DIRTY);
    }

    boolean isDirty() {
        return (state.get() & DIRTY) != 0;
    }

    /** Whether the file may lack a change of the page. */
    boolean isDirtyOrWriting() {
        return (state.get() & (DIRTY | WRITING)) != 0;
    }

    /** Under the shared latch: takes on the writing of a dirty page. Until that ends, the page stays here. */
    boolean tryBeginWrite() {
        int bits = state.get();
        return (bits & (DIRTY | WRITING)) == DIRTY && state.compareAndSet(bits, bits - DIRTY + WRITING);
    }

    void endWrite(boolean succeeded) {
        state.updateAndGet(bits -> (bits & ~WRITING) | (succeeded ? 0 : DIRTY));
    }
}
