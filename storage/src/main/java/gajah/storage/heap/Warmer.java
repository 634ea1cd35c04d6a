package gajah.storage.heap;

import gajah.storage.buffer.Page;
import gajah.storage.buffer.PagedFile;

/**
 * Brings rows into the processor's cache before they are looked up. A lookup is a chain of cache misses; going down
 * many chains a link at a time lets them overlap. For one thread.
 */
public final class Warmer {
    public static final int MOST_ROWS = 16;

    private static final int MOST_BYTES = 384;
    private static final int CACHE_LINE_BYTES = 64;

    private final PagedFile file;
    private final byte[][] pages = new byte[MOST_ROWS][];
    private final int[] entries = new int[MOST_ROWS];

    @SuppressWarnings("UnusedVariable") // keeps the JIT from dropping the reads
    private int sink;

    Warmer(PagedFile file) {
        this.file = file;
    }

    /** The addresses may be garbage. It reads no file, and trusts nothing that it sees. */
    public void warm(long[] addresses, int count) {
        for (int i = 0; i < count; i++) {
            pages[i] = file.bytesIfResident(RowAddress.page(addresses[i]));
        }
        for (int i = 0; i < count; i++) {
            entries[i] =
                    pages[i].length == 0 ? HeapPage.UNUSED : HeapPage.entry(pages[i], RowAddress.slot(addresses[i]));
        }
        int sum = 0;
        for (int i = 0; i < count; i++) {
            if (entries[i] != HeapPage.UNUSED) {
                int at = HeapPage.offset(entries[i]);
                int bytes =
                        HeapPage.VERSION_HEADER_BYTES + Math.clamp(HeapPage.payloadLength(entries[i]), 0, MOST_BYTES);
                for (int end = Math.min(Page.SIZE, at + bytes + CACHE_LINE_BYTES - 1);
                        at < end;
                        at += CACHE_LINE_BYTES) {
                    sum += pages[i][at];
                }
            }
        }
        sink = sum;
    }
}
