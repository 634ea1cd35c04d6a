package gajah.storage.heap;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.PageLogger;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.transaction.Stamp;

/**
 * What pruning and vacuum do to one page, as a list that is also their record's payload. An edit is a u16 of slot
 * and operation, and for some operations a u64.
 */
final class PageEdits {
    private static final int FREE = 0;
    private static final int KILL = 1;
    private static final int UNDELETE = 2;
    private static final int REDIRECT = 3;
    private static final int RELINK = 4;
    private static final int STUB = 5;
    private static final int SLOT_BITS = 12;

    /** A list this short frees so few versions that closing their gaps is cheaper than packing the page. */
    private static final int SHORT_LIST_BYTES = 32;

    private final ByteSink edits = new ByteSink(2 * SHORT_LIST_BYTES);

    boolean isEmpty() {
        return edits.length() == 0;
    }

    void free(int slot) {
        add(FREE, slot);
    }

    void kill(int root) {
        add(KILL, root);
    }

    /** Forgets a deleter that aborted. */
    void undelete(int slot) {
        add(UNDELETE, slot);
    }

    void redirect(int root, int target) {
        add(REDIRECT, root).putLong(target);
    }

    void relink(int slot, long link) {
        add(RELINK, slot).putLong(link);
    }

    /** Takes its room from a version that the same list removes. */
    void stub(int root, long link) {
        add(STUB, root).putLong(link);
    }

    private ByteSink add(int operation, int slot) {
        return edits.putShort(operation << SLOT_BITS | slot);
    }

    /** Applies and logs the edits, if there are any, and empties the list. */
    void commit(Frame frame, Heap heap) {
        if (!isEmpty()) {
            PageLogger logger = new PageLogger(heap.file.pool());
            apply(frame.bytes(), edits.array(), 0, edits.length());
            logger.begin(RowRecord.PRUNE, 0, 0).put(edits.array(), 0, edits.length());
            logger.page(frame).append();
            edits.clear();
        }
    }

    static void apply(byte[] page, byte[] list, int start, int end) {
        boolean isShort = end - start <= SHORT_LIST_BYTES;
        for (int at = start; at < end; at = after(list, at)) {
            int slot = slot(list, at);
            int entry = HeapPage.entryInRange(page, slot);
            switch (operation(list, at)) {
                case FREE -> HeapPage.vacate(page, slot, HeapPage.UNUSED, 0);
                case UNDELETE -> HeapPage.setDeleter(page, slot, Stamp.NONE, 0, RowAddress.NONE);
                case REDIRECT -> HeapPage.vacate(page, slot, HeapPage.REDIRECT, (int) argument(list, at));
                case RELINK -> HeapPage.setLink(page, slot, argument(list, at));
                default -> HeapPage.vacate(page, slot, HeapPage.DEAD, 0);
            }
            if (isShort && operation(list, at) != UNDELETE && operation(list, at) != RELINK) {
                HeapPage.closeGap(page, entry);
            }
        }
        HeapPage.dropLastUnusedSlots(page);
        if (!isShort) {
            HeapPage.compact(page);
        }
        for (int at = start; at < end; at = after(list, at)) {
            if (operation(list, at) == STUB) {
                HeapPage.addStub(page, slot(list, at), argument(list, at));
            }
        }
    }

    private static int operation(byte[] list, int at) {
        return Bytes.getUnsignedShort(list, at) >>> SLOT_BITS;
    }

    private static int slot(byte[] list, int at) {
        return Bytes.getUnsignedShort(list, at) & (1 << SLOT_BITS) - 1;
    }

    private static long argument(byte[] list, int at) {
        return Bytes.getLong(list, at + Short.BYTES);
    }

    private static int after(byte[] list, int at) {
        return at + Short.BYTES + (operation(list, at) >= REDIRECT ? Long.BYTES : 0);
    }
}
