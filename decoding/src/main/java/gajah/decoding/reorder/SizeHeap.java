package gajah.decoding.reorder;

import java.util.ArrayList;
import java.util.List;

/** An indexed max-heap by size. A change only marks its entry, so entries that come and go between queries are free. */
public final class SizeHeap<T extends SizeHeap.Entry> {
    private static final int NOWHERE = -1;

    /** Something with a size, which is in at most one heap. */
    public static class Entry {
        private long size;
        private long sizeInHeap;
        private int heapIndex = NOWHERE;
        private int changedIndex = NOWHERE;

        public final long size() {
            return size;
        }
    }

    private final List<T> heap = new ArrayList<>();
    private final List<T> changed = new ArrayList<>();
    private long total;

    public long total() {
        return total;
    }

    /** O(1). Adds the entry if it is new. */
    public void resize(T item, long newSize) {
        Entry entry = item;
        total += newSize - entry.size;
        entry.size = newSize;
        if (entry.changedIndex == NOWHERE) {
            entry.changedIndex = changed.size();
            changed.add(item);
        }
    }

    /** O(log n); O(1) if no query came since it was added. */
    public void remove(T item) {
        Entry entry = item;
        total -= entry.size;
        entry.size = 0;
        if (entry.changedIndex != NOWHERE) {
            T last = changed.removeLast();
            if (last != item) {
                ((Entry) last).changedIndex = entry.changedIndex;
                changed.set(entry.changedIndex, last);
            }
            entry.changedIndex = NOWHERE;
        }
        if (entry.heapIndex != NOWHERE) {
            T last = heap.removeLast();
            if (last != item) {
                settle(last, entry.heapIndex);
            }
            entry.heapIndex = NOWHERE;
        }
    }

    /** O(log n) for each entry that changed since the last query. The heap must not be empty. */
    public T largest() {
        while (!changed.isEmpty()) {
            T item = changed.removeLast();
            Entry entry = item;
            entry.changedIndex = NOWHERE;
            entry.sizeInHeap = entry.size;
            if (entry.heapIndex == NOWHERE) {
                entry.heapIndex = heap.size();
                heap.add(item);
            }
            settle(item, entry.heapIndex);
        }
        return heap.getFirst();
    }

    /** Puts the item in the hole, and moves it up or down to its place. */
    private void settle(T item, int hole) {
        long key = ((Entry) item).sizeInHeap;
        int at = hole;
        while (at > 0 && keyAt((at - 1) / 2) < key) {
            place(heap.get((at - 1) / 2), at);
            at = (at - 1) / 2;
        }
        for (int child = 2 * at + 1; child < heap.size(); child = 2 * at + 1) {
            if (child + 1 < heap.size() && keyAt(child + 1) > keyAt(child)) {
                child++;
            }
            if (keyAt(child) <= key) {
                break;
            }
            place(heap.get(child), at);
            at = child;
        }
        place(item, at);
    }

    private long keyAt(int index) {
        return ((Entry) heap.get(index)).sizeInHeap;
    }

    private void place(T item, int index) {
        heap.set(index, item);
        ((Entry) item).heapIndex = index;
    }
}
