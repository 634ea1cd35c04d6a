package gajah.storage.heap;

import gajah.storage.bytes.ByteSink;
import gajah.storage.transaction.Stamp;

/** A private, reusable copy of one row version. */
public final class RowBuffer {
    public final ByteSink payload = new ByteSink(128);
    public long address;
    public long xmin;
    public long xmax;

    /** The slot's entry must be a true one; the page may have changed since. */
    void copy(byte[] page, int entry, long versionAddress) {
        int at = HeapPage.offset(entry);
        address = versionAddress;
        xmin = Stamp.id(HeapPage.creator(page, at));
        xmax = Stamp.id(HeapPage.deleter(page, at));
        payload.clear();
        payload.put(page, at + HeapPage.VERSION_HEADER_BYTES, HeapPage.payloadLength(entry));
    }
}
