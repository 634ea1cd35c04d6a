package gajah.storage.heap;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.Page;
import gajah.storage.buffer.PagedFile;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * The pages that new versions go to. Sessions share one, so rows stay in the order of their insertion, and spread
 * over a few more only when they meet at its latch. Rows that outgrow their page have a target of their own.
 */
final class InsertTargets {
    static final int NONE = -1;

    /** Stays free on a page of updated rows, so that their next updates need not move them again. */
    static final int UPDATE_RESERVE_BYTES = Page.SIZE / 8;

    private static final int SHARED = 0;
    private static final int REFUGE = 1;
    private static final int FIRST_STRIPE = 2;
    private static final int STRIPES = 4;
    private static final int MIN_PAGES_FOR_STRIPES = 16;

    private final PagedFile file;
    private final PageMap pages;
    private final AtomicIntegerArray lanes = new AtomicIntegerArray(FIRST_STRIPE + STRIPES);

    InsertTargets(PagedFile file, PageMap pages) {
        this.file = file;
        this.pages = pages;
        reset();
    }

    /** Points every lane at the last page. Only while nobody writes. */
    void reset() {
        for (int lane = 0; lane < lanes.length(); lane++) {
            lanes.set(lane, file.pageCount() - 1);
        }
    }

    /** A page with that much room, latched exclusively. */
    Frame latchForInsert(int sessionId, int footprint) {
        int lane = SHARED;
        while (true) {
            int page = lanes.get(lane);
            if (page != NONE) {
                Frame frame = lane == SHARED && file.pageCount() >= MIN_PAGES_FOR_STRIPES
                        ? file.tryLatch(page)
                        : file.latch(page);
                if (frame == null) {
                    lane = FIRST_STRIPE + (sessionId & STRIPES - 1);
                    continue;
                }
                int free = HeapPage.freeBytes(frame.bytes());
                if (free >= footprint) {
                    return frame;
                }
                frame.unlatch();
                pages.offer(page, free);
            }
            advance(lane, page, footprint);
        }
    }

    /** Proposes a page for a version that does not fit at home, other than one that proved to be too full. */
    int refugeFor(int footprint, int home, int tooFull) {
        while (true) {
            int page = lanes.get(REFUGE);
            if (page != NONE && page != home && page != tooFull) {
                return page;
            }
            advance(REFUGE, page, withReserve(footprint));
        }
    }

    static boolean isRefuge(byte[] page, int footprint) {
        return HeapPage.freeBytes(page) >= withReserve(footprint);
    }

    private static int withReserve(int footprint) {
        return Math.min(HeapPage.CAPACITY, footprint + UPDATE_RESERVE_BYTES);
    }

    private synchronized void advance(int lane, int from, int bytes) {
        if (lanes.get(lane) == from) {
            int page = pages.take(bytes);
            if (page == NONE) {
                Frame frame = file.extend();
                page = frame.pageNumber();
                frame.unlatch();
            }
            lanes.set(lane, page);
        }
    }
}
