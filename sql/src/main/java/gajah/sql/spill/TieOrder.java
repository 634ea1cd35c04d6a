package gajah.sql.spill;

import java.util.Arrays;

/**
 * Puts records with equal keys in the order that PostgreSQL leaves them in, which applications' tests come to rely on.
 * That is the order of Bentley and McIlroy's quicksort, or under a small limit that of a heap. Both depend only on how
 * the records compare, so they are replayed on the records' ranks.
 */
final class TieOrder {
    /** More rows than anyone compares by eye or writes into a test. */
    static final int MAX_RECORDS = 1024;

    private static final int SMALL = 7;
    private static final int LARGE = 40;

    /** A record's pointer above, and its rank below. */
    private final long[] items;

    private TieOrder(long[] items) {
        this.items = items;
    }

    /**
     * Rearranges the pointers, which are in key order and are all that the arena has. Only the first so many matter.
     */
    static void apply(RecordArena arena, int[] sorted, long limit) {
        long[] items = new long[sorted.length];
        RecordView previous = new RecordView();
        RecordView record = new RecordView();
        int rank = 0;
        for (int i = 0; i < sorted.length; i++) {
            arena.read(sorted[i], record);
            arena.read(sorted[Math.max(0, i - 1)], previous);
            rank += record.compareKey(previous, 0) == 0 ? 0 : 1;
            items[i] = (long) sorted[i] << Integer.SIZE | rank;
        }
        if (rank >= sorted.length - 1) {
            return;
        }
        Arrays.sort(items);
        TieOrder order = new TieOrder(items);
        if (limit < (items.length + 1) / 2) {
            order.heapsort((int) limit);
        } else {
            order.quicksort(0, items.length);
        }
        Arrays.setAll(sorted, i -> (int) (items[i] >>> Integer.SIZE));
    }

    private int rank(int at) {
        return (int) items[at];
    }

    private void swap(int left, int right) {
        long item = items[left];
        items[left] = items[right];
        items[right] = item;
    }

    private void quicksort(int from, int to) {
        if (to - from < SMALL || isSorted(from, to)) {
            for (int next = from + 1; next < to; next++) {
                for (int at = next; at > from && rank(at - 1) > rank(at); at--) {
                    swap(at - 1, at);
                }
            }
            return;
        }
        swap(from, pivot(from, to - 1));
        int pivot = rank(from);
        // Records equal to the pivot gather at both ends, and then move to the middle.
        int equalsEnd = from + 1;
        int low = equalsEnd;
        int high = to - 1;
        int equalsStart = to;
        while (true) {
            for (; low <= high && rank(low) <= pivot; low++) {
                if (rank(low) == pivot) {
                    swap(equalsEnd++, low);
                }
            }
            for (; low <= high && rank(high) >= pivot; high--) {
                if (rank(high) == pivot) {
                    swap(--equalsStart, high);
                }
            }
            if (low > high) {
                break;
            }
            swap(low++, high--);
        }
        exchangeEnds(from, equalsEnd, low);
        exchangeEnds(low, equalsStart, to);
        quicksort(from, from + low - equalsEnd);
        quicksort(to - (equalsStart - low), to);
    }

    /** Lets two adjacent stretches change sides, moving no more records than the shorter has. */
    private void exchangeEnds(int from, int middle, int to) {
        int count = Math.min(middle - from, to - middle);
        for (int i = 0; i < count; i++) {
            swap(from + i, to - count + i);
        }
    }

    private boolean isSorted(int from, int to) {
        int at = from + 1;
        while (at < to && rank(at - 1) <= rank(at)) {
            at++;
        }
        return at >= to;
    }

    private int pivot(int first, int last) {
        int count = last - first + 1;
        int middle = first + count / 2;
        if (count <= LARGE) {
            return count == SMALL ? middle : median(first, middle, last);
        }
        int step = count / 8;
        return median(
                median(first, first + step, first + 2 * step),
                median(middle - step, middle, middle + step),
                median(last - 2 * step, last - step, last));
    }

    private int median(int first, int second, int third) {
        if (rank(first) < rank(second)) {
            return rank(second) < rank(third) ? second : rank(first) < rank(third) ? third : first;
        }
        return rank(second) > rank(third) ? second : rank(first) < rank(third) ? first : third;
    }

    /** Keeps the smallest so many in a heap with the greatest on top, and then takes them off. */
    private void heapsort(int kept) {
        for (int next = 1; next < kept; next++) {
            for (int at = next; at > 0 && rank(at) > rank((at - 1) / 2); at = (at - 1) / 2) {
                swap(at, (at - 1) / 2);
            }
        }
        for (int next = kept; next < items.length; next++) {
            if (rank(next) < rank(0)) {
                replaceTop(next, kept);
            }
        }
        for (int size = kept - 1; size > 0; size--) {
            replaceTop(size, size);
        }
    }

    private void replaceTop(int replacement, int size) {
        swap(0, replacement);
        for (int at = 0, child = 1; child < size; at = child, child = 2 * at + 1) {
            child += child + 1 < size && rank(child) < rank(child + 1) ? 1 : 0;
            if (rank(at) >= rank(child)) {
                return;
            }
            swap(at, child);
        }
    }
}
