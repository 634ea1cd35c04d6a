package gajah.storage.lock;

import com.sun.management.ThreadMXBean;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;

/**
 * Fails a statement that is filling the Java heap, while there is still room for the others. Left alone it would make the
 * collector thrash, and the {@link OutOfMemoryError} would then strike whichever thread came next, perhaps in the middle
 * of a commit. One object follows one statement from collection to collection.
 */
final class HeapWatch {
    private static final double WATCHED_SHARE = 0.5;

    /** Of the whole heap, which has survivor spaces that are of no use once the old generation is full. */
    private static final double CRITICAL_SHARE = 0.75;

    private static final double CRITICAL_OLD_SHARE = 0.9;

    /** A statement is to blame if it made at least one in so many of all allocations between two collections. */
    private static final int BLAME_RATIO = 8;

    /** A heap that was as full before the statement came is not its doing. */
    private static final double MIN_GROWTH_SHARE = 0.02;

    private final long threadId = Thread.currentThread().threadId();
    private long ownBytes = -1;
    private long allBytes;
    private long survivingBytes;
    private double leastUsedShare = 1;

    /** Fails with 53200. Below half the heap it loads none of the JVM's management classes. */
    synchronized void afterCollection() {
        Runtime runtime = Runtime.getRuntime();
        double usedShare = (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
        leastUsedShare = Math.min(leastUsedShare, usedShare);
        if (usedShare < WATCHED_SHARE || !(ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads)) {
            return;
        }
        long own = threads.getThreadAllocatedBytes(threadId);
        long all = threads.getTotalThreadAllocatedBytes();
        long surviving = survivingBytesIfCritical();
        // What is in use may be old garbage; only a collection of the old generation, since the last look, proves
        // otherwise.
        boolean isFull = usedShare > CRITICAL_SHARE && surviving > 0 && surviving != survivingBytes;
        boolean isToBlame = ownBytes >= 0
                && usedShare - leastUsedShare > MIN_GROWTH_SHARE
                && (own - ownBytes) * BLAME_RATIO > all - allBytes;
        ownBytes = own;
        allBytes = all;
        survivingBytes = surviving;
        if (isFull && isToBlame) {
            throw new DatabaseException(SqlState.OUT_OF_MEMORY, "out of memory")
                    .detail("The Java heap of " + (runtime.maxMemory() >> 20) + " MB is almost full.")
                    .hint("Make the statement hold less at once, or raise -Xmx.");
        }
    }

    /** What the collections that have reached the old generation left, or 0 if they left enough room in it. */
    private static long survivingBytesIfCritical() {
        long bytes = 0;
        boolean critical = false;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            MemoryUsage left = pool.getType() == MemoryType.HEAP ? pool.getCollectionUsage() : null;
            if (left != null) {
                // Only an old generation has a usage threshold.
                boolean isOld = pool.isUsageThresholdSupported();
                critical |= isOld && left.getMax() > 0 && left.getUsed() > CRITICAL_OLD_SHARE * left.getMax();
                // A young collection empties eden, so what eden keeps was left by a full one too.
                bytes += isOld || pool.getName().contains("Eden") ? left.getUsed() : 0;
            }
        }
        return critical ? bytes : 0;
    }
}
