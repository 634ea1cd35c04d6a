package gajah.storage.heap;

import gajah.storage.bytes.ByteSink;

/** A private, reusable copy of one row version. */
public final class RowBuffer {
    public final ByteSink payload = new ByteSink(128);
    public long address;
    public long xmin;
    public long xmax;
}
