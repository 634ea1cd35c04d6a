package gajah.decoding.reorder;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.wal.WalRecord;

/**
 * Copies of the newest part of a transaction's queue. An entry is: u64 position, u32 length, u8 whether a rollback
 * came just before it, the record, u32 its accounted size, u32 the length again, so that the tail can be cut.
 */
final class ResidentRecords {
    private static final int LENGTH = 8;
    private static final int AFTER_CUT = 12;
    private static final int HEADER_BYTES = 13;
    private static final int TRAILER_BYTES = 8;
    private static final int KEPT_BYTES = 8 * 1024;

    private final ByteSink entries = new ByteSink(256);
    private boolean afterCut;

    /** The first entry is at offset 0, and this is the offset past the last. */
    int end() {
        return entries.length();
    }

    void add(WalRecord record, int accountedBytes) {
        int length = (int) (record.endLsn() - record.lsn());
        int at = entries.reserve(HEADER_BYTES + length + TRAILER_BYTES);
        byte[] bytes = entries.array();
        Bytes.putLong(bytes, at, record.lsn());
        Bytes.putInt(bytes, at + LENGTH, length);
        bytes[at + AFTER_CUT] = (byte) (afterCut ? 1 : 0);
        System.arraycopy(record.bytes(), record.offset(), bytes, at + HEADER_BYTES, length);
        Bytes.putInt(bytes, at + HEADER_BYTES + length, accountedBytes);
        Bytes.putInt(bytes, at + HEADER_BYTES + length + Integer.BYTES, length);
        afterCut = false;
    }

    /** Points the view at the entry, and returns the next entry's offset. */
    int read(int entry, WalRecord view) {
        byte[] bytes = entries.array();
        int length = Bytes.getInt(bytes, entry + LENGTH);
        view.pointAt(bytes, entry + HEADER_BYTES, length, Bytes.getLong(bytes, entry));
        return entry + HEADER_BYTES + length + TRAILER_BYTES;
    }

    /** Drops the records from this position on, and returns their accounted size. */
    long cut(long lsn) {
        byte[] bytes = entries.array();
        long dropped = 0;
        for (int end = entries.length(); end > 0; end = entries.length()) {
            int start = end - TRAILER_BYTES - Bytes.getInt(bytes, end - Integer.BYTES) - HEADER_BYTES;
            if (Bytes.getLong(bytes, start) < lsn) {
                break;
            }
            dropped += Bytes.getInt(bytes, end - TRAILER_BYTES);
            entries.truncate(start);
            afterCut = true;
        }
        return dropped;
    }

    void evictTo(EvictedRanges ranges) {
        byte[] bytes = entries.array();
        for (int at = 0; at < entries.length(); ) {
            long lsn = Bytes.getLong(bytes, at);
            int length = Bytes.getInt(bytes, at + LENGTH);
            ranges.add(lsn, lsn + length, bytes[at + AFTER_CUT] != 0);
            at += HEADER_BYTES + length + TRAILER_BYTES;
        }
        entries.clear();
    }

    /** Empties the buffer, and lets go of it if it is large. */
    void trim() {
        entries.clearAndTrim(KEPT_BYTES);
    }

    void clear() {
        trim();
        afterCut = false;
    }
}
