package gajah.storage.wal;

import gajah.storage.bytes.Hashing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Small blocks of the log, for reads that jump. Interleaved transactions have their records side by side, so the
 * blocks that one of them needed serve the next ones too. Four-way set-associative, and allocated as it fills.
 */
final class BlockCache {
    static final int BLOCK_BYTES = 2048;

    /** Each block also holds the start of the next, so that few records straddle two. */
    private static final int OVERLAP_BYTES = 512;

    private static final int WAYS = 4;
    private static final int SET_BITS = 11;

    private final SegmentReader source;
    private final Extent[] blocks = new Extent[WAYS << SET_BITS];
    private final long[] starts = new long[WAYS << SET_BITS];
    private int nextVictim;

    BlockCache(SegmentReader source) {
        this.source = source;
        Arrays.fill(starts, -1);
    }

    /** The cached block that covers these bytes, if any. */
    @Nullable
    Extent find(long lsn, int length) {
        int slot = slotOf(lsn & -BLOCK_BYTES);
        return slot >= 0 && blocks[slot].covers(lsn, length) ? blocks[slot] : null;
    }

    static boolean fitsInBlock(long lsn, int length) {
        return (lsn & BLOCK_BYTES - 1) + length <= BLOCK_BYTES + OVERLAP_BYTES;
    }

    /** Reads the block that the position is in, but no byte from {@code readableLsn} on, as those may yet change. */
    Extent load(long lsn, long readableLsn) {
        long start = lsn & -BLOCK_BYTES;
        int slot = slotOf(start);
        if (slot < 0) {
            slot = victim(firstSlot(start));
        }
        if (blocks[slot] == null) {
            blocks[slot] = new Extent();
        }
        starts[slot] = start;
        blocks[slot].read(source, start, Math.clamp(readableLsn - start, 0, BLOCK_BYTES + OVERLAP_BYTES));
        return blocks[slot];
    }

    private int victim(int first) {
        for (int slot = first; slot < first + WAYS; slot++) {
            if (starts[slot] < 0) {
                return slot;
            }
        }
        // Evicting in turn, regardless of set, keeps part of a cycle that is longer than the cache.
        nextVictim = (nextVictim + 1) % WAYS;
        return first + nextVictim;
    }

    private int slotOf(long start) {
        int first = firstSlot(start);
        for (int slot = first; slot < first + WAYS; slot++) {
            if (starts[slot] == start) {
                return slot;
            }
        }
        return -1;
    }

    private static int firstSlot(long start) {
        return (int) ((start / BLOCK_BYTES * Hashing.GOLDEN_RATIO) >>> (Long.SIZE - SET_BITS)) * WAYS;
    }
}
