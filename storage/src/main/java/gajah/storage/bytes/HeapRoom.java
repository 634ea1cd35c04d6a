package gajah.storage.bytes;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.ref.WeakReference;
import java.util.Arrays;

/**
 * Refuses a large allocation, with 53200, that would leave the Java heap without room for others. The JVM's own {@link
 * OutOfMemoryError} is no substitute: it may strike the next thread instead, or be set to end the process.
 */
public final class HeapRoom {
    private static final int LARGE_BYTES = 1 << 20;

    /** One part in so many of the heap is kept for small allocations. */
    private static final int RESERVE_RATIO = 16;

    private static final int SLACK_RATIO = 64;

    /** An array of more than this part of the heap may fit no young generation. */
    private static final int OLD_ONLY_RATIO = 8;

    /** A short value's object, and its place in a list and then in an array. */
    private static final int BYTES_PER_ITEM = 48;

    private static final int ITEMS_BETWEEN_LOOKS = 1 << 15;

    private HeapRoom() {}

    /** Call before allocating so many bytes. A small amount costs one comparison. */
    public static void require(long bytes) {
        if (bytes >= LARGE_BYTES) {
            requireLarge(bytes);
        }
    }

    /** Call for each small object that one call gathers, with their number so far. */
    public static void requireForItem(int count) {
        if (count > 0 && count % ITEMS_BETWEEN_LOOKS == 0) {
            // The list that holds them may grow by half at any time.
            requireLarge((long) ITEMS_BETWEEN_LOOKS * BYTES_PER_ITEM + 6L * count);
        }
    }

    public static byte[] newBytes(int length) {
        require(length);
        return new byte[length];
    }

    public static byte[] copyOf(byte[] bytes, int newLength) {
        require(newLength);
        return Arrays.copyOf(bytes, newLength);
    }

    public static byte[] copyOfRange(byte[] bytes, int start, int end) {
        require(end - start);
        return Arrays.copyOfRange(bytes, start, end);
    }

    private static void requireLarge(long bytes) {
        if (!has(bytes)) {
            throw exhausted("has no room for " + Math.ceilDiv(bytes, 1 << 20) + " MB more");
        }
    }

    /** Below half the heap it loads none of the JVM's management classes. */
    public static boolean has(long bytes) {
        long max = Runtime.getRuntime().maxMemory();
        if (usedBytes() + bytes <= max / 2) {
            return true;
        }
        long limit = Math.min(max - max / RESERVE_RATIO, bytes > max / OLD_ONLY_RATIO ? oldGenerationBytes() : max);
        // A collection that frees too little would be followed by another at once.
        return bytes <= limit
                && (usedBytes() + bytes <= limit || !collect() || usedBytes() + bytes <= limit - max / SLACK_RATIO);
    }

    /** Garbage included. */
    public static long usedBytes() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory();
    }

    /** The most that it can hold. Some collectors let it take the whole heap. */
    public static long oldGenerationBytes() {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            // No young pool of a fixed size has a usage threshold.
            if (pool.getType() == MemoryType.HEAP
                    && pool.isUsageThresholdSupported()
                    && pool.getUsage().getMax() > 0) {
                return pool.getUsage().getMax();
            }
        }
        return Runtime.getRuntime().maxMemory();
    }

    /**
     * Has all garbage collected, as the JVM would before it gave up. Returns false if the JVM is set to ignore this.
     */
    public static boolean collect() {
        WeakReference<Object> witness = new WeakReference<>(new Object());
        System.gc();
        return witness.refersTo(null);
    }

    public static DatabaseException exhausted(String heapsState) {
        return new DatabaseException(SqlState.OUT_OF_MEMORY, "out of memory")
                .detail("The Java heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MB " + heapsState + ".")
                .hint("Make the statement hold less at once, or raise -Xmx.");
    }
}
