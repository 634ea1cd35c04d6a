package gajah.storage.heap;

import gajah.storage.buffer.Frame;
import gajah.storage.transaction.ReadView;

/**
 * Tells that index entries lead to visible rows without reading those rows, from the lists that scans leave on frames.
 * For one thread and one view, which the index serves: if an entry's slot has been reused since the entry was read, the
 * version in it is too new to be listed.
 */
public final class Sightings {
    /** Listing a page costs as much as several lookups, and the list of a busy page does not last. */
    private static final int MISSES_PER_LISTING = 8;

    private final Heap heap;
    private final ReadView view;
    private final HeapScan lister;
    private int misses;

    Sightings(Heap heap, ReadView view) {
        this.heap = heap;
        this.view = view;
        lister = new HeapScan(heap, view, 0, 0);
    }

    /** True if the view surely sees the version at this root; otherwise it must be looked up. */
    public boolean sees(long root) {
        int page = RowAddress.page(root);
        Frame frame = heap.file.frame(page);
        if (frame.attachment instanceof VisibleRows known && known.holdsFor(frame.beginRead(heap.file, page), view)) {
            return known.has(RowAddress.slot(root));
        }
        if (++misses % MISSES_PER_LISTING == 0) {
            lister.moveTo(page, page + 1);
            lister.nextPage();
        }
        return false;
    }
}
