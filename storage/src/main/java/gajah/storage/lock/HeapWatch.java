package gajah.storage.lock;

import com.sun.management.ThreadMXBean;
import gajah.storage.bytes.HeapRoom;
import java.lang.management.ManagementFactory;

/**
 * Fails a statement that is filling the Java heap with small objects, while there is still room for the others. Left
 * alone it would make the collector thrash, and the {@link OutOfMemoryError} would then strike whichever thread came
 * next, perhaps in the middle of a commit. One object follows one statement from collection to collection.
 */
final class HeapWatch {
    /**
     * ZGC clears weak references only in its rare major collections, so under it a statement must look unprompted. It
     * has no compressed pointers, which spares most other JVMs the management classes.
     */
    static final boolean IS_UNPROMPTED = System.getProperty("java.vm.compressedOopsMode") == null
            && ManagementFactory.getGarbageCollectorMXBeans()
                    .getFirst()
                    .getName()
                    .startsWith("ZGC");

    private static final double WATCHED_SHARE = 0.5;

    /** Of the whole heap, which has survivor spaces that are of no use once the old generation is full. */
    private static final double CRITICAL_SHARE = 0.75;

    private static final double CRITICAL_OLD_SHARE = 0.88;

    /** A statement is to blame if it made at least one in so many of all allocations while the heap grew. */
    private static final int BLAME_RATIO = 8;

    /** A heap that was as full before the statement came is not its doing. */
    private static final double MIN_GROWTH_SHARE = 0.02;

    private final long threadId = Thread.currentThread().threadId();
    private final long maxBytes = Runtime.getRuntime().maxMemory();
    private long leastUsedBytes = maxBytes;

    // Set once the heap is half full.
    private long criticalBytes;
    private long ownBytes;
    private long allBytes;

    /** Fails with 53200. Below half the heap it loads none of the JVM's management classes. */
    synchronized void look() {
        long used = HeapRoom.usedBytes();
        leastUsedBytes = Math.min(leastUsedBytes, used);
        if (used < WATCHED_SHARE * maxBytes
                || used < criticalBytes
                || !(ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads)) {
            return;
        }
        long own = threads.getThreadAllocatedBytes(threadId);
        long all = threads.getTotalThreadAllocatedBytes();
        if (criticalBytes == 0) {
            criticalBytes =
                    (long) Math.max(CRITICAL_SHARE * maxBytes, CRITICAL_OLD_SHARE * HeapRoom.oldGenerationBytes());
            ownBytes = own;
            allBytes = all;
            return;
        }
        // The JVM does not count what a virtual thread allocates, so only the growth can tell.
        boolean isToBlame = own < 0
                ? used - leastUsedBytes > maxBytes / BLAME_RATIO
                : used - leastUsedBytes > MIN_GROWTH_SHARE * maxBytes
                        && (own - ownBytes) * BLAME_RATIO > all - allBytes;
        // What is in use may be old garbage.
        if (isToBlame
                && (HeapRoom.collect() || !IS_UNPROMPTED)
                && HeapRoom.usedBytes() >= criticalBytes - MIN_GROWTH_SHARE * maxBytes) {
            throw HeapRoom.exhausted("is almost full");
        }
    }
}
