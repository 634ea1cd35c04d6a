package gajah.storage.wal;

import gajah.storage.file.FileSystem;

/** The write-ahead log. A position (LSN) counts bytes since the database was made. */
public final class Wal implements AutoCloseable {
    /** An empty log, ready for appends. */
    public static Wal create(FileSystem files) {
        throw new UnsupportedOperationException();
    }

    /** Returns the record's end. */
    public long append(RecordBuilder record) {
        throw new UnsupportedOperationException();
    }

    public void setCommitPublisher(CommitPublisher publisher) {
        throw new UnsupportedOperationException();
    }

    /** Appends a commit record, and returns its end once it is published, by this thread or another. */
    public long commit(RecordBuilder record, boolean synchronous, PendingCommit commit) {
        throw new UnsupportedOperationException();
    }

    /** Returns once the log is durable up to the position. May be called under a page latch. */
    public void flush(long lsn) {
        throw new UnsupportedOperationException();
    }

    public long insertLsn() {
        throw new UnsupportedOperationException();
    }

    /** Always the end of a record. */
    public long flushedLsn() {
        throw new UnsupportedOperationException();
    }

    public WalReader newReader() {
        throw new UnsupportedOperationException();
    }

    /** Keeps the log from the current insert position on, and returns that position. */
    public long holdFromNow(String name) {
        throw new UnsupportedOperationException();
    }

    /** Takes or moves a hold. Fails with 58P01 if the log at that position is gone. */
    public void hold(String name, long lsn) {
        throw new UnsupportedOperationException();
    }

    public void release(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
