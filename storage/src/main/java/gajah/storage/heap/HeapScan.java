package gajah.storage.heap;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.Page;
import gajah.storage.buffer.PageCounts;
import gajah.storage.buffer.PagedFile;
import gajah.storage.bytes.Bytes;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Stamp;
import org.jspecify.annotations.Nullable;

/**
 * Reads a heap a page at a time, with no pin and no latch.
 *
 * <pre>
 * while (scan.nextPage()) {
 *     // decode into private scratch; the bytes may be garbage, so catch IndexOutOfBoundsException
 *     if (!scan.validate()) { scan.stabilize(); /* decode again *&#47; }
 * }
 * </pre>
 */
public final class HeapScan {
    private static final int PRUNE_AT_DEAD_BYTES = Page.SIZE / 8;

    private static final int WARMED_PAGES = 16;

    private final Heap heap;
    private final PagedFile file;
    private final ReadView view;
    private PageCounts pages = new PageCounts();
    private int endPage;
    private int pageNumber;
    private byte[] page = Bytes.EMPTY;
    private VisibleRows rows = VisibleRows.NONE;

    /** Null while the page is a private copy. */
    private @Nullable Frame frame;

    private long readStamp;
    private int warmedEnd;

    @SuppressWarnings("UnusedVariable") // keeps the JIT from dropping the reads
    private long sink;

    private byte @Nullable [] copy;
    private @Nullable VisibleRowsBuilder builder;

    HeapScan(Heap heap, ReadView view, int firstPage, int endPage) {
        this.heap = heap;
        this.file = heap.file;
        this.view = view;
        moveTo(firstPage, endPage);
    }

    public HeapScan countingIn(PageCounts counts) {
        pages = counts;
        return this;
    }

    /** Goes on with other pages. */
    public void moveTo(int first, int end) {
        pageNumber = first - 1;
        warmedEnd = first + 1;
        endPage = Math.min(end, file.pageCount());
    }

    /** Moves to the next page that has a visible row. */
    public boolean nextPage() {
        while (pageNumber + 1 < endPage) {
            pageNumber++;
            if (pageNumber == warmedEnd) {
                warmAhead();
            }
            if (file.isResident(pageNumber)) {
                pages.hits++;
            } else {
                pages.reads++;
            }
            Frame found = file.frameForScan(pageNumber);
            frame = found;
            page = found.bytes();
            readStamp = found.beginRead(file, pageNumber);
            if (found.attachment instanceof VisibleRows known && known.holdsFor(readStamp, view)) {
                rows = known;
            } else {
                examine(found, true);
            }
            if (count() > 0) {
                return true;
            }
        }
        return false;
    }

    /** The way to a page's rows is a chain of cache misses. Going down several chains together overlaps them. */
    private void warmAhead() {
        warmedEnd = Math.min(endPage, pageNumber + WARMED_PAGES);
        long sum = 0;
        for (int number = pageNumber; number < warmedEnd; number++) {
            Frame ahead = file.frameIfResident(number);
            if (ahead != null && ahead.attachment instanceof VisibleRows known && known.payloadOffsets.length > 0) {
                int[] offsets = known.payloadOffsets;
                sum += ahead.beginRead(file, number)
                        + offsets[0]
                        + offsets[offsets.length / 2]
                        + offsets[offsets.length - 1]
                        + ahead.bytes()[0];
            }
        }
        sink = sum;
    }

    private void examine(Frame found, boolean mayPrune) {
        if (readStamp != 0) {
            rows = builder().build(page, found, readStamp);
        }
        if (!found.validate(readStamp)) {
            stabilize();
            return;
        }
        boolean isOutdone = found.attachment instanceof VisibleRows known
                && known.readStamp == readStamp
                && known.snapshotSequence >= rows.snapshotSequence;
        if (rows.readStamp == 0 || isOutdone) {
            return;
        }
        if (mayPrune && builder().deadBytes >= PRUNE_AT_DEAD_BYTES && Pruner.tryPrune(heap, found, readStamp)) {
            readStamp = found.beginRead(file, pageNumber);
            examine(found, false);
        } else {
            found.attachment = rows;
        }
    }

    public byte[] page() {
        return page;
    }

    public int pageNumber() {
        return pageNumber;
    }

    /** How many versions on the page the view sees; they are numbered in slot order. */
    public int count() {
        return rows.payloadOffsets.length;
    }

    /** Where each visible version's payload starts in {@link #page}. Read-only, valid until the next move. */
    public int[] payloadOffsets() {
        return rows.payloadOffsets;
    }

    public int payloadLength(int row) {
        return HeapPage.payloadLength(HeapPage.entryInRange(page, rows.slots[row]));
    }

    /** Reads nothing from the page, so it stays true when the page changes. */
    public long address(int row) {
        return RowAddress.of(pageNumber, rows.slots[row]);
    }

    public long xmin(int row) {
        return Stamp.id(HeapPage.creator(page, rows.payloadOffsets[row] - HeapPage.VERSION_HEADER_BYTES));
    }

    public long xmax(int row) {
        return Stamp.id(HeapPage.deleter(page, rows.payloadOffsets[row] - HeapPage.VERSION_HEADER_BYTES));
    }

    /** Whether all that was read since the last move is true. */
    public boolean validate() {
        return frame == null || frame.validate(readStamp);
    }

    /** Reads the page again, into a private copy that needs no validation. The count and offsets may change. */
    public void stabilize() {
        if (frame == null) {
            return;
        }
        if (!validate()) {
            heap.heaps.countRetry();
        }
        if (copy == null) {
            copy = new byte[Page.SIZE];
        }
        heap.copyPage(pageNumber, copy);
        frame = null;
        page = copy;
        rows = builder().build(page, null, 0);
    }

    private VisibleRowsBuilder builder() {
        if (builder == null) {
            builder = new VisibleRowsBuilder(view);
        }
        return builder;
    }
}
