package gajah.storage.buffer;

/**
 * A place in the pool for one page. Unless it is latched, it may be given to another page at any moment.
 *
 * <pre>
 * Frame frame = file.frame(number);
 * long stamp = frame.beginRead(file, number);
 * // read frame.bytes(), which may be garbage
 * if (!frame.validate(stamp)) { // try again, or use file.latchShared(number) }
 * </pre>
 */
public final class Frame {
    /** Always the same array. */
    public byte[] bytes() {
        throw new UnsupportedOperationException();
    }

    /** Meaningful under a latch. */
    public int pageNumber() {
        throw new UnsupportedOperationException();
    }

    /** Never waits. Returns 0, which never validates, if the frame is latched exclusively or holds another page. */
    public long beginRead(PagedFile file, int pageNumber) {
        throw new UnsupportedOperationException();
    }

    /** Whether all that was read since the stamp was taken is true. */
    public boolean validate(long stamp) {
        throw new UnsupportedOperationException();
    }

    /** Takes the exclusive latch if it is free and the page is unchanged since the stamp. Never waits. */
    public boolean tryLatch(long stamp) {
        throw new UnsupportedOperationException();
    }

    public void unlatch() {
        throw new UnsupportedOperationException();
    }

    public void unlatchShared() {
        throw new UnsupportedOperationException();
    }

    /**
     * For status and subtransaction pages, under the exclusive latch: the page changed, and must not be written before
     * the log is flushed to this position (0 if it need not wait). Other pages are dirtied by {@link PageLogger}.
     */
    public void markDirty(long lsn) {
        throw new UnsupportedOperationException();
    }
}
