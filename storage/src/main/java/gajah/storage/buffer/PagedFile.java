package gajah.storage.buffer;

import org.jspecify.annotations.Nullable;

/** A file of pages, seen through the pool. Latches are not reentrant, and belong to no thread. */
public final class PagedFile {
    public long id() {
        throw new UnsupportedOperationException();
    }

    public PageKind kind() {
        throw new UnsupportedOperationException();
    }

    public boolean isLogged() {
        throw new UnsupportedOperationException();
    }

    public BufferPool pool() {
        throw new UnsupportedOperationException();
    }

    public int pageCount() {
        throw new UnsupportedOperationException();
    }

    /** The frame that held the page a moment ago, for an optimistic read. The page number must be a validated one. */
    public Frame frame(int pageNumber) {
        throw new UnsupportedOperationException();
    }

    /** As {@link #frame}, for a pass over the whole file, which should not push other pages out. */
    public Frame frameForScan(int pageNumber) {
        throw new UnsupportedOperationException();
    }

    /** Waits for the exclusive latch. A page past the end is added, as zeros. */
    public Frame latch(int pageNumber) {
        throw new UnsupportedOperationException();
    }

    /** The exclusive latch, or null if it is taken. */
    public @Nullable Frame tryLatch(int pageNumber) {
        throw new UnsupportedOperationException();
    }

    /** Keeps writers and eviction out, and disturbs no optimistic reader. */
    public Frame latchShared(int pageNumber) {
        throw new UnsupportedOperationException();
    }

    /** Adds a page of zeros, and returns it latched exclusively. Others may meet it blank, also after a crash. */
    public Frame extend() {
        throw new UnsupportedOperationException();
    }

    /** For the status and subtransaction files: gives up the pages before this one, in whole segments. */
    public void dropBefore(int pageNumber) {
        throw new UnsupportedOperationException();
    }

    /** Lookups write nothing shared, so whoever makes them counts them privately and reports them here in bulk. */
    public void countLookups(long lookups) {
        throw new UnsupportedOperationException();
    }
}
