package gajah.storage.buffer;

import gajah.storage.file.FileSystem;
import gajah.storage.wal.Wal;

/** The one cache of pages, and the files behind it. */
public final class BufferPool implements AutoCloseable {
    public BufferPool(FileSystem files, Wal wal, long sizeBytes) {}

    public Wal wal() {
        throw new UnsupportedOperationException();
    }

    /** Makes a heap or index file with no pages, and an id that was never used. */
    public PagedFile createFile(PageKind kind, boolean logged) {
        throw new UnsupportedOperationException();
    }

    public PagedFile file(long fileId) {
        throw new UnsupportedOperationException();
    }

    public PagedFile statusFile() {
        throw new UnsupportedOperationException();
    }

    public PagedFile subtransactionFile() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
