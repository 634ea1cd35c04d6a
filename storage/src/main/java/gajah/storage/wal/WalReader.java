package gajah.storage.wal;

import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads records in place, for one thread. The caller keeps a hold on the log that it reads. Reading on uses a window
 * that grows to a large read; a jump uses a cache of small blocks.
 */
public final class WalReader implements AutoCloseable {
    private static final int MIN_WINDOW_BYTES = 8 * 1024;
    private static final int MAX_WINDOW_BYTES = 256 * 1024;

    /** How far past the last sign of a record to search for another. */
    private static final int SEARCH_BYTES = 1024 * 1024;

    private final int segmentBytes;
    private final SegmentReader source;
    private final boolean checksummed;
    private final LongSupplier readableLsn;
    private final WalRecord record = new WalRecord();
    private final Extent window = new Extent();

    private @Nullable BlockCache blocks;
    private Extent current = window;
    private int windowBytes = MIN_WINDOW_BYTES;
    private long position;

    WalReader(Segments segments, boolean checksummed, LongSupplier readableLsn) {
        this.segmentBytes = segments.segmentBytes();
        this.source = new SegmentReader(segments);
        this.checksummed = checksummed;
        this.readableLsn = readableLsn;
    }

    /** Makes the record at this position the next one. Reads nothing. */
    public void seek(long lsn) {
        position = lsn;
    }

    /** The position of the next record. */
    public long position() {
        return position;
    }

    /** Moves to the next record, unless it starts at or after the limit, which must be flushed. Checks no CRC. */
    public boolean next(long limitLsn) {
        if (position >= limitLsn) {
            return false;
        }
        if (!advance()) {
            throw damageAt(position);
        }
        return true;
    }

    /** The current record: always the same object. */
    public WalRecord record() {
        return record;
    }

    /** Checks the current record's CRC, and fails with XX001. Call it before using the payload. */
    public void verify() {
        if (checksummed && !record.hasValidChecksum()) {
            throw damageAt(record.lsn());
        }
    }

    /** Verifies each record from one position to another, which must be flushed. */
    public void verify(long fromLsn, long toLsn, Runnable checkInterrupt) {
        seek(fromLsn);
        while (next(toLsn)) {
            verify();
            checkInterrupt.run();
        }
    }

    /** Fills the array with flushed bytes, whatever records they belong to. */
    public void readBytes(long lsn, byte[] target) {
        int count = source.read(lsn, target, 0, target.length);
        if (count < target.length) {
            throw damageAt(lsn + count);
        }
    }

    /** Moves to the next record if it is whole and its CRC is right. */
    boolean nextIntact() {
        long lsn = position;
        if (advance() && record.hasValidChecksum()) {
            return true;
        }
        position = lsn;
        return false;
    }

    /** Searches past a bad record for a good one that was appended after the bad one had been flushed. */
    boolean findsProofOfFlush(long badLsn) {
        long searchEnd = badLsn + SEARCH_BYTES;
        position = badLsn;
        while (position < searchEnd) {
            if (!cover(position, RecordFormat.HEADER_BYTES)) {
                // The segment is short or missing; a later one may not be.
                position = (position / segmentBytes + 1) * segmentBytes;
                searchEnd = Math.max(searchEnd, hasSegmentAt(position) ? position + SEARCH_BYTES : 0);
            } else if (!advance()) {
                position++;
            } else if (!record.hasValidChecksum()) {
                searchEnd = Math.max(searchEnd, record.endLsn() + SEARCH_BYTES);
                position = record.lsn() + 1;
            } else if (record.flushedLsn() > badLsn) {
                return true;
            } else {
                searchEnd = Math.max(searchEnd, position + SEARCH_BYTES);
            }
        }
        return false;
    }

    private boolean hasSegmentAt(long lsn) {
        return source.read(lsn, new byte[1], 0, 1) == 1;
    }

    DatabaseException damageAt(long lsn) {
        return new DatabaseException(
                SqlState.DATA_CORRUPTED,
                "invalid WAL record at " + Wal.format(lsn) + " in file \"" + Segments.path(lsn / segmentBytes) + "\"");
    }

    private boolean advance() {
        long lsn = position;
        if (!cover(lsn, RecordFormat.HEADER_BYTES)
                || !RecordFormat.isPlausible(current.bytes, (int) (lsn - current.start), lsn)) {
            return false;
        }
        int length = Bytes.getInt(current.bytes, (int) (lsn - current.start));
        if (!cover(lsn, length)) {
            return false;
        }
        record.pointAt(current.bytes, (int) (lsn - current.start), length, lsn);
        position = lsn + length;
        return true;
    }

    private boolean cover(long lsn, int length) {
        return current.covers(lsn, length) || fetch(lsn, length);
    }

    private boolean fetch(long lsn, int length) {
        Extent cached = window.covers(lsn, length) ? window : blocks == null ? null : blocks.find(lsn, length);
        if (cached != null) {
            current = cached;
            return true;
        }
        // Read first: a log in memory is written out by asking.
        long readable = readableLsn.getAsLong();
        // A damaged length must not make us allocate more than the log holds.
        if (lsn + length > readable || (length > MAX_WINDOW_BYTES && !hasSegmentAt(lsn + length - 1))) {
            return false;
        }
        boolean readsOn = current.end == 0 || (lsn >= current.start && lsn < current.end + BlockCache.BLOCK_BYTES);
        windowBytes = readsOn && current == window ? Math.min(2 * windowBytes, MAX_WINDOW_BYTES) : MIN_WINDOW_BYTES;
        if (!readsOn && BlockCache.fitsInBlock(lsn, length)) {
            if (blocks == null) {
                blocks = new BlockCache(source);
            }
            current = blocks.load(lsn, readable);
        } else {
            window.read(source, lsn, (int) Math.min(Math.max(length, windowBytes), readable - lsn));
            current = window;
        }
        return current.covers(lsn, length);
    }

    @Override
    public void close() {
        source.close();
    }
}
