package gajah.storage.buffer;

import gajah.storage.background.BackgroundJob;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.DiskFull;
import gajah.storage.file.FileSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Finds a frame for a page: a freed one, a new one while the pool may grow, or the clock's victim. A scan or load of a
 * file that the pool cannot hold goes round a small ring of frames instead, and so leaves the other pages alone. A
 * background writer cleans the frames that the clock and the ring will reach next.
 */
final class Frames implements AutoCloseable {
    private static final int MAX_RING_FRAMES = 2048;
    private static final int KEPT_BY_SHRINKING = 16;
    private static final int MAX_CLEANED_AHEAD = 1024;
    private static final int MAX_DIRTY_PASSED = 16;
    private static final int MAX_RESIDENT_MAP_PAGES = 256;

    private static final long PATIENCE_NANOS = 10_000_000_000L;
    private static final long RETRY_NANOS = 200_000;

    /** Added when the disk is full, so that reads go on though no other frame can be written. */
    private static final int EMERGENCY_FRAMES = 32;

    private final int capacity;
    private final FileSystem files;
    private final int residentMapPages;

    /**
     * So many dirty frames are left to the background writer before the caller writes one. A small share of the pool:
     * else, while writes fail, one clean frame would be evicted for ever, and nobody would meet the error.
     */
    private final int maxDirtyPassed;

    private final PageWriter writer;
    private final boolean cleansInBackground;
    private final BackgroundJob cleaner;
    private final AtomicReferenceArray<Frame> frames;
    private final AtomicReferenceArray<Frame> ring;
    private final ConcurrentLinkedQueue<Frame> freed = new ConcurrentLinkedQueue<>();
    private final AtomicLong clockHand = new AtomicLong();
    private final AtomicLong ringHand = new AtomicLong();

    /** Changed under this object's monitor. */
    private volatile int allocated;

    private long ringHandAtLastCleaning;

    Frames(int capacity, PageWriter writer, FileSystem files) {
        this.files = files;
        this.cleaner = files.newJob("gajah-page-writer", this::cleanAhead);
        this.capacity = capacity;
        this.writer = writer;
        this.cleansInBackground = files.isDurable();
        residentMapPages = Math.clamp(capacity / 64, 1, MAX_RESIDENT_MAP_PAGES);
        maxDirtyPassed = Math.min(capacity / 16, MAX_DIRTY_PASSED);
        frames = new AtomicReferenceArray<>(capacity + EMERGENCY_FRAMES);
        ring = new AtomicReferenceArray<>(Math.min(capacity / 4, MAX_RING_FRAMES));
    }

    int capacity() {
        return capacity;
    }

    List<Frame> all() {
        int count = allocated;
        List<Frame> all = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            all.add(frames.get(i));
        }
        return all;
    }

    /** Takes back a frame that holds no page. */
    void recycle(Frame frame) {
        freed.add(frame);
    }

    /** Returns a frame that holds no page, latched exclusively. */
    Frame claim(boolean bulk) {
        for (Frame frame = freed.poll(); frame != null; frame = freed.poll()) {
            if (frame.file() == null && frame.tryClaim()) {
                return frame;
            }
        }
        Frame frame = allocated < capacity ? allocate(capacity) : null;
        if (frame != null) {
            return frame;
        }
        try {
            return bulk ? claimFromRing() : claimByClock();
        } catch (DatabaseException e) {
            return claimOnFullDisk(DiskFull.require(e));
        }
    }

    /** A page that its file has no room for stays. A clean page goes instead, or one that is only overwritten. */
    private Frame claimOnFullDisk(DatabaseException refusal) {
        Frame added = allocate(frames.length());
        if (added != null) {
            return added;
        }
        int count = allocated;
        for (int step = 0; step < 2 * count; step++) {
            Frame frame = frames.get((int) (clockHand.getAndIncrement() % count));
            if (step >= count) {
                DiskFull.attempt(() -> writer.tryWrite(frame));
            }
            if (frame.tryClaim()) {
                return frame;
            }
        }
        throw refusal;
    }

    private @Nullable Frame allocate(int limit) {
        Frame frame = new Frame();
        boolean claimed = frame.tryClaim();
        assert claimed;
        synchronized (this) {
            int count = allocated;
            if (count >= limit) {
                return null;
            }
            frames.set(count, frame);
            allocated = count + 1;
        }
        return frame;
    }

    /**
     * Gives up frames, the newest first, until one is in use. They stay latched for ever, so whoever still knows one
     * takes it for busy.
     */
    void shrink() {
        // It stands in for them, as others may have read the old count.
        Frame gone = new Frame();
        boolean claimed = gone.tryClaim();
        assert claimed;
        while (allocated > KEPT_BY_SHRINKING) {
            writer.tryWrite(frames.get(allocated - 1));
            synchronized (this) {
                int last = allocated - 1;
                if (last < KEPT_BY_SHRINKING || !frames.get(last).tryClaim()) {
                    break;
                }
                frames.set(last, gone);
                allocated = last;
            }
        }
        freed.clear();
        for (int slot = 0; slot < ring.length(); slot++) {
            ring.set(slot, null);
        }
    }

    private Frame claimFromRing() {
        int slot = (int) (ringHand.getAndIncrement() % ring.length());
        Frame frame = ring.get(slot);
        if (frame != null && isEvictable(frame)) {
            if (frame.isDirty()) {
                requestCleaning();
                writer.tryWrite(frame);
            } else if (slot % (ring.length() / 4) == 0
                    && isDirty(ring.get((slot + ring.length() / 2) % ring.length()))) {
                requestCleaning();
            }
            if (frame.tryClaim()) {
                return frame;
            }
        }
        frame = claimByClock();
        ring.set(slot, frame);
        return frame;
    }

    private static boolean isDirty(@Nullable Frame frame) {
        return frame != null && frame.isDirty();
    }

    private Frame claimByClock() {
        long startNanos = 0;
        int dirtyPassed = 0;
        for (long step = 1; ; step++) {
            Frame frame = frames.get((int) (clockHand.getAndIncrement() % allocated));
            // Readers may renew usage counts as fast as we wear them down.
            boolean desperate = step > 5L * capacity;
            if (desperate || isEvictable(frame)) {
                if (frame.isDirty()) {
                    requestCleaning();
                    dirtyPassed++;
                    int patience = writer.needsFlush(frame) ? 4 * maxDirtyPassed : maxDirtyPassed;
                    if (desperate || !cleansInBackground || dirtyPassed > patience) {
                        writer.tryWrite(frame);
                    }
                }
                if (frame.tryClaim()) {
                    return frame;
                }
            } else {
                frame.age();
            }
            if (desperate && step % capacity == 0) {
                // The pool may have shrunk since it was found full.
                if (allocate(capacity) instanceof Frame added) {
                    return added;
                }
                startNanos = pause(startNanos);
            }
        }
    }

    /** Every frame is latched. Returns when the wait began. */
    private static long pause(long startNanos) {
        long now = System.nanoTime();
        if (startNanos != 0 && now - startNanos > PATIENCE_NANOS) {
            throw new DatabaseException(SqlState.INSUFFICIENT_RESOURCES, "no unpinned buffers available")
                    .hint("Increase \"shared_buffers\".");
        }
        LockSupport.parkNanos(RETRY_NANOS);
        return startNanos == 0 ? now : startNanos;
    }

    /** The newest pages of the transaction maps stay, however seldom they are used. */
    private boolean isEvictable(Frame frame) {
        if (!frame.isCold()) {
            return false;
        }
        PagedFile file = frame.file();
        return file == null
                || !file.kind().isTransactionMap()
                || frame.pageNumber() < file.pageCount() - residentMapPages;
    }

    private void requestCleaning() {
        if (cleansInBackground && !files.isFull()) {
            cleaner.request();
        }
    }

    private void cleanAhead() {
        try {
            long hand = ringHand.get();
            if (hand != ringHandAtLastCleaning) {
                ringHandAtLastCleaning = hand;
                clean(ring, ring.length(), hand, ring.length() * 3 / 4);
            }
            clean(frames, allocated, clockHand.get(), Math.min(capacity / 4, MAX_CLEANED_AHEAD));
        } catch (DatabaseException e) {
            // The page stays dirty, so the session or checkpoint that must write it meets and reports the same error.
        }
    }

    private void clean(AtomicReferenceArray<Frame> circle, int size, long hand, int count) {
        for (long position = hand; position < hand + count; position++) {
            Frame frame = circle.get((int) (position % size));
            if (isDirty(frame) && isEvictable(frame)) {
                writer.tryWrite(frame);
            }
        }
    }

    @Override
    public void close() {
        cleaner.close();
    }
}
