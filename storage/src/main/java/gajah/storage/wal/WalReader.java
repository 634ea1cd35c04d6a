package gajah.storage.wal;

/** Reads records in place, for one thread. The caller keeps a hold on the log that it reads. */
public final class WalReader implements AutoCloseable {
    /** Makes the record at this position the next one. Reads nothing. */
    public void seek(long lsn) {
        throw new UnsupportedOperationException();
    }

    /** The position of the next record. */
    public long position() {
        throw new UnsupportedOperationException();
    }

    /** Moves to the next record, unless it starts at or after the limit, which must be flushed. Checks no CRC. */
    public boolean next(long limitLsn) {
        throw new UnsupportedOperationException();
    }

    /** The current record: always the same object. */
    public WalRecord record() {
        throw new UnsupportedOperationException();
    }

    /** Checks the current record's CRC, and fails with XX001. Call it before using the payload. */
    public void verify() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
