package gajah.storage.wal;

import gajah.storage.bytes.Bytes;

/** A copy of a stretch of the log. */
final class Extent {
    private static final int KEPT_BYTES = 1024 * 1024;

    byte[] bytes = Bytes.EMPTY;
    long start;
    long end;

    boolean covers(long lsn, int length) {
        return lsn >= start && lsn + length <= end;
    }

    void read(SegmentReader source, long lsn, int length) {
        end = start;
        if (bytes.length < length || (bytes.length > KEPT_BYTES && length <= KEPT_BYTES)) {
            bytes = new byte[length];
        }
        int count = source.read(lsn, bytes, 0, length);
        start = lsn;
        end = lsn + count;
    }
}
