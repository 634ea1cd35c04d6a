package gajah.storage.heap;

import gajah.storage.btree.BTree;
import gajah.storage.buffer.Frame;
import gajah.storage.lock.Waiter;
import java.util.List;

/**
 * One pass over the pages that are not clean. It prunes them and gathers dead roots; whenever it has enough, it leads
 * links past them, removes their index entries and frees their slots. It may be stopped at any point.
 */
final class Vacuum {
    /** Just under a power of two, so that one more page of them fits in 8 MB. */
    static final int ROOTS_PER_ROUND = 500_000;

    private final Heap heap;
    private final List<BTree> indexes;
    private final Waiter waiter;
    private final int rootsPerRound;
    private final DeadRoots dead = new DeadRoots();
    private final PageEdits edits = new PageEdits();
    private long unsettled;

    Vacuum(Heap heap, List<BTree> indexes, Waiter waiter, int rootsPerRound) {
        this.heap = heap;
        this.indexes = indexes;
        this.waiter = waiter;
        this.rootsPerRound = rootsPerRound;
    }

    /** Returns how many versions it could not settle. */
    long run() {
        int pageCount = heap.pageCount();
        for (int page = 0; page < pageCount; page++) {
            if (!heap.pages.isClean(page)) {
                gather(page);
                if (dead.count() >= rootsPerRound) {
                    finishRound();
                }
            }
        }
        finishRound();
        return unsettled;
    }

    private void gather(int pageNumber) {
        Frame frame = latch(pageNumber);
        try {
            unsettled += pruneAndRecord(frame).unsettled;
            byte[] page = frame.bytes();
            for (int slot = 1, count = HeapPage.slotCount(page); slot <= count; slot++) {
                int entry = HeapPage.entryInRange(page, slot);
                if (HeapPage.kind(entry) == HeapPage.DEAD) {
                    dead.add(RowAddress.of(pageNumber, slot), Link.ROW_ENDED, false);
                } else if (HeapPage.kind(entry) == HeapPage.STUB) {
                    dead.add(RowAddress.of(pageNumber, slot), HeapPage.link(page, HeapPage.offset(entry)), true);
                }
            }
        } finally {
            frame.unlatch();
        }
    }

    private void finishRound() {
        if (dead.count() == 0) {
            return;
        }
        // A clean page has no deleted version and no stub, and so no link.
        for (int page = 0; dead.hasStubs() && page < heap.pageCount(); page++) {
            if (!heap.pages.isClean(page)) {
                bypassDeadRoots(page);
            }
        }
        for (BTree index : indexes) {
            index.removeIf(dead::contains, waiter);
        }
        heap.beginReuse();
        for (int index = 0; index < dead.count(); ) {
            index = freeSlots(index);
        }
        dead.clear();
    }

    private void bypassDeadRoots(int pageNumber) {
        Frame frame = latch(pageNumber);
        try {
            // Pruning first leaves no link of an aborted or a removable version.
            Pruner.prune(heap, frame);
            byte[] page = frame.bytes();
            for (int slot = 1, count = HeapPage.slotCount(page); slot <= count; slot++) {
                int entry = HeapPage.entryInRange(page, slot);
                int kind = HeapPage.kind(entry);
                if (kind == HeapPage.VERSION
                        || (kind == HeapPage.STUB && !dead.contains(RowAddress.of(pageNumber, slot)))) {
                    long link = HeapPage.link(page, HeapPage.offset(entry));
                    if (dead.contains(Link.next(link))) {
                        edits.relink(slot, dead.bypass(link));
                    }
                }
            }
            edits.commit(frame, heap);
        } finally {
            frame.unlatch();
        }
    }

    /** Frees the roots on one page, and returns the index of the next page's first. */
    private int freeSlots(int first) {
        int pageNumber = RowAddress.page(dead.address(first));
        Frame frame = latch(pageNumber);
        try {
            int index = first;
            for (; index < dead.count() && RowAddress.page(dead.address(index)) == pageNumber; index++) {
                edits.free(RowAddress.slot(dead.address(index)));
            }
            edits.commit(frame, heap);
            pruneAndRecord(frame);
            return index;
        } finally {
            frame.unlatch();
        }
    }

    private Pruner pruneAndRecord(Frame frame) {
        Pruner found = Pruner.prune(heap, frame);
        byte[] page = frame.bytes();
        boolean clean = found.unsettled == 0;
        for (int slot = HeapPage.slotCount(page); clean && slot > 0; slot--) {
            int kind = HeapPage.kind(HeapPage.entryInRange(page, slot));
            clean = kind != HeapPage.DEAD && kind != HeapPage.STUB;
        }
        boolean isUpdatedInPlace = found.hasHeapOnlyVersions && found.liveRows > 0;
        int spare = HeapPage.freeBytes(page) - (isUpdatedInPlace ? InsertTargets.UPDATE_RESERVE_BYTES : 0);
        heap.pages.record(frame.pageNumber(), clean, found.liveRows, spare);
        return found;
    }

    private Frame latch(int pageNumber) {
        waiter.checkInterrupt();
        heap.file.pool().requireRoom();
        // Loading the page as a scan does keeps a long pass from pushing others out of the pool.
        heap.file.frameForScan(pageNumber);
        return heap.file.latch(pageNumber);
    }
}
