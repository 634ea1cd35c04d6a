package gajah.storage.heap;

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
public interface HeapScan {
    /** Moves to the next page that has a visible row. */
    boolean nextPage();

    byte[] page();

    int pageNumber();

    /** How many versions on the page the view sees; they are numbered in slot order. */
    int count();

    /** Where each visible version's payload starts in {@link #page}. Read-only, valid until the next move. */
    int[] payloadOffsets();

    int payloadLength(int row);

    long address(int row);

    long xmin(int row);

    long xmax(int row);

    /** Whether all that was read since the last move is true. */
    boolean validate();

    /** Reads the page again, into a private copy that needs no validation. The count and offsets may change. */
    void stabilize();
}
