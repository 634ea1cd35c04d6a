package gajah.storage.buffer;

import gajah.storage.bytes.ByteSink;

/**
 * Logs a change of pages as one record. For one thread at a time; reusable, and cheap to make. The order is: latch the
 * pages, change them, {@link #begin}, write the payload and name the pages, {@link #append}, unlatch. Nothing may fail
 * between the change and the append.
 */
public final class PageLogger {
    private static final int CHANGED = 0;
    private static final int NEW = 1;
    private static final int IMAGE = 2;

    public PageLogger(BufferPool pool) {}

    /** Starts a record, and returns the sink to append its payload to; the sink already holds the header. */
    public ByteSink begin(int kind, long topXid, long ownXid) {
        throw new UnsupportedOperationException();
    }

    /** Names a page that redo changes by the payload. Its first change after a checkpoint logs an image as well. */
    public PageLogger page(Frame frame) {
        return add(frame, CHANGED);
    }

    /** Names a page that redo builds from zeros by the payload, so that it never needs an image. */
    public PageLogger newPage(Frame frame) {
        return add(frame, NEW);
    }

    /** Names a page that is logged whole, but for its hole, so that it needs no redo code. */
    public PageLogger image(Frame frame) {
        return add(frame, IMAGE);
    }

    private PageLogger add(Frame frame, int mode) {
        throw new UnsupportedOperationException();
    }

    /** Dirties the pages, logs the record and returns its end. Pages of an unlogged file log nothing, and give 0. */
    public long append() {
        throw new UnsupportedOperationException();
    }
}
