package gajah.sql.spill;

import gajah.storage.lock.Waiter;
import java.util.Arrays;

/**
 * Orders an arena's records by key, and equal keys by age. It sorts eight key bytes at a time, held beside the
 * pointers, by in-place radix passes; only records that still tie are visited again for their next eight.
 */
final class PrefixSort {
    static final int BYTES_PER_RECORD = Long.BYTES + Integer.BYTES;

    private static final int SMALL_RANGE = 48;
    private static final int BUCKETS = 256;
    private static final int RANGE_WORTH_A_CHECK = 4096;

    private final RecordArena arena;
    private final long wanted;
    private final Waiter waiter;
    private final int[] pointers;
    private final long[] prefixes;
    private final RecordView record = new RecordView();
    /** Ranges that tie so far, as from, to and depth. A stack of our own, because keys may be very long. */
    private int[] ties = new int[12];

    private int tieCount;

    private PrefixSort(RecordArena arena, long wanted, Waiter waiter) {
        this.wanted = wanted;
        this.arena = arena;
        this.waiter = waiter;
        pointers = arena.pointers();
        prefixes = new long[pointers.length];
    }

    /** Returns the records' pointers, of which so many are in their places. */
    static int[] sort(RecordArena arena, long wanted, Waiter waiter) {
        PrefixSort sort = new PrefixSort(arena, wanted, waiter);
        sort.pushTie(0, sort.pointers.length, 0);
        while (sort.tieCount > 0) {
            int at = sort.tieCount -= 3;
            sort.refine(sort.ties[at], sort.ties[at + 1], sort.ties[at + 2]);
        }
        return sort.pointers;
    }

    private void pushTie(int from, int to, int depth) {
        if (tieCount == ties.length) {
            ties = Arrays.copyOf(ties, 2 * tieCount);
        }
        ties[tieCount++] = from;
        ties[tieCount++] = to;
        ties[tieCount++] = depth;
    }

    private void refine(int from, int to, int depth) {
        waiter.checkInterrupt();
        int longest = 0;
        boolean ordered = true;
        for (int i = from; i < to; i++) {
            arena.read(pointers[i], record);
            prefixes[i] = record.prefix(depth);
            longest = Math.max(longest, record.keyLength());
            ordered &= i == from || prefixes[i - 1] <= prefixes[i];
        }
        if (!ordered) {
            sortPrefixes(from, to);
        }
        int start = from;
        for (int i = from + 1; i <= to && start < wanted; i++) {
            if (i < to && prefixes[i] == prefixes[start]) {
                continue;
            }
            if (i - start > 1) {
                if (longest > depth + Long.BYTES) {
                    pushTie(start, i, depth + Long.BYTES);
                } else {
                    Arrays.sort(pointers, start, i);
                }
            }
            start = i;
        }
    }

    private void sortPrefixes(int from, int to) {
        if (to - from <= SMALL_RANGE) {
            insertionSort(from, to);
            return;
        }
        if (to - from > RANGE_WORTH_A_CHECK) {
            waiter.checkInterrupt();
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, prefixes[i]);
            max = Math.max(max, prefixes[i]);
        }
        int shift = Math.max(0, Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(max - min));
        int[] ends = distribute(from, to, min, shift);
        if (shift > 0) {
            int start = from;
            for (int end : ends) {
                if (end - start > 1 && start < wanted) {
                    sortPrefixes(start, end);
                }
                start = end;
            }
        }
    }

    /** Moves each entry into its bucket, and returns where the buckets end. */
    private int[] distribute(int from, int to, long min, int shift) {
        int[] ends = new int[BUCKETS];
        int[] heads = new int[BUCKETS];
        for (int i = from; i < to; i++) {
            ends[(int) ((prefixes[i] - min) >>> shift)]++;
        }
        for (int bucket = 0, position = from; bucket < BUCKETS; bucket++) {
            heads[bucket] = position;
            position += ends[bucket];
            ends[bucket] = position;
        }
        // Sweeps of independent swaps let the processor overlap their cache misses; following cycles would not.
        for (boolean unfinished = true; unfinished; ) {
            unfinished = false;
            for (int bucket = 0; bucket < BUCKETS; bucket++) {
                for (int i = heads[bucket], end = ends[bucket]; i < end; i++) {
                    swap(i, heads[(int) ((prefixes[i] - min) >>> shift)]++);
                }
                unfinished |= heads[bucket] < ends[bucket];
            }
        }
        return ends;
    }

    private void swap(int left, int right) {
        long prefix = prefixes[left];
        prefixes[left] = prefixes[right];
        prefixes[right] = prefix;
        int pointer = pointers[left];
        pointers[left] = pointers[right];
        pointers[right] = pointer;
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long prefix = prefixes[i];
            int pointer = pointers[i];
            int at = i;
            for (; at > from && prefixes[at - 1] > prefix; at--) {
                prefixes[at] = prefixes[at - 1];
                pointers[at] = pointers[at - 1];
            }
            prefixes[at] = prefix;
            pointers[at] = pointer;
        }
    }
}
