package gajah.storage.wal;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.zip.CRC32C;

/**
 * The bytes of a record. Records follow each other with no padding, and may span segments.
 *
 * <pre>
 *  0 u32 length of the whole record
 *  4 u32 CRC32C of the bytes from 14 on, mixed with the position, the length and the unflushed count
 *  8 u32 bytes of log before this record that were not yet flushed
 * 12 u16 a hash of the position, which tells a record's start from other bytes without a CRC
 * 14 u8  kind
 * 15 u8  bit 0: a top-level id follows; bit 1: then a subtransaction id; bits 2 to 7: number of pages
 *    u64 top-level id, u64 subtransaction id
 *        payload
 *        page images
 *        for each page: u16 mode or image length, u48 file id, u32 page number
 * </pre>
 */
final class RecordFormat {
    static final int CHECKSUM = 4;
    static final int UNFLUSHED = 8;
    static final int TAG = 12;
    static final int KIND = 14;
    static final int FLAGS = 15;
    static final int HEADER_BYTES = 16;

    static final int HAS_XID = 1;
    static final int HAS_SUBTRANSACTION = 2;
    static final int PAGE_COUNT_SHIFT = 2;

    static final int PAGE_REFERENCE_BYTES = 12;
    static final int PAGE_CHANGED = 0;
    static final int PAGE_NEW = 1;

    /** The unflushed count when the true one does not fit. */
    static final int UNKNOWN = Integer.MAX_VALUE;

    /** Multiplying by it spreads a number over the high bits. */
    static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private RecordFormat() {}

    /** The costly part of the checksum, which needs no position and so no lock. */
    static int bodyChecksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset + KIND, length - KIND);
        return (int) crc.getValue();
    }

    static int checksum(int bodyChecksum, long lsn, int length, int unflushed) {
        long mixed = (lsn * GOLDEN_RATIO ^ ((long) length << 32 | Integer.toUnsignedLong(unflushed))) * GOLDEN_RATIO;
        return bodyChecksum ^ (int) (mixed >>> 32) ^ (int) mixed;
    }

    static int tag(long lsn) {
        return (int) ((lsn * GOLDEN_RATIO) >>> 48);
    }

    /** Whether the header at the offset could be that of a record at this position. */
    static boolean isPlausible(byte[] bytes, int offset, long lsn) {
        int length = Bytes.getInt(bytes, offset);
        return Bytes.getUnsignedShort(bytes, offset + TAG) == tag(lsn)
                && length >= HEADER_BYTES
                && length <= ByteSink.MAX_LENGTH;
    }
}
