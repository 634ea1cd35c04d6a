package gajah.sql.spill;

import java.util.concurrent.atomic.AtomicLong;

/** The Java heap that all of an engine's sorts, hashes and buffers may hold together. */
public final class MemoryBudget {
    final SpareChunks spareChunks = new SpareChunks();
    private final AtomicLong freeBytes;

    public MemoryBudget(long totalBytes) {
        freeBytes = new AtomicLong(totalBytes);
    }

    /** A quarter of the heap, which leaves room for the buffer pool and for garbage. */
    public MemoryBudget() {
        this(Runtime.getRuntime().maxMemory() / 4);
    }

    public boolean tryTake(long bytes) {
        long free;
        do {
            free = freeBytes.get();
            if (free < bytes) {
                return false;
            }
        } while (!freeBytes.compareAndSet(free, free - bytes));
        return true;
    }

    public void give(long bytes) {
        freeBytes.addAndGet(bytes);
    }

    public long freeBytes() {
        return freeBytes.get();
    }
}
