package gajah.storage.wal;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.Hashing;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * The bytes of a record. Records follow each other with no padding, and may span segments.
 *
 * <pre>
 *  0 u32 length of the whole record
 *  4 u32 CRC32C of the bytes from 14 on, mixed with the position and the fields at 0, 8 and 10
 *  8 u16 at least how much of the log before this record was not yet flushed: bytes, or with the top bit set, kilobytes
 * 10 u16 the witness: the low half of a CRC32 of the same bytes, which only {@link FlippedBit} asks for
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
    static final int WITNESS = 10;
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
    private static final int UNKNOWN = 0xFFFF;

    private static final int IN_KILOBYTES = 0x8000;

    private RecordFormat() {}

    /** The costly part of the checksum, which needs no position and so no lock. */
    static int bodyChecksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset + KIND, length - KIND);
        return (int) crc.getValue();
    }

    static void setWitness(byte[] record, int length) {
        CRC32 crc = new CRC32();
        crc.update(record, KIND, length - KIND);
        Bytes.putShort(record, WITNESS, (int) crc.getValue());
    }

    static void setUnflushed(byte[] record, long bytes) {
        long code = bytes < IN_KILOBYTES ? bytes : Math.min(UNKNOWN, IN_KILOBYTES + Math.ceilDiv(bytes, 1024));
        Bytes.putShort(record, UNFLUSHED, (int) code);
    }

    /** A position that the log was flushed to when the record at the offset was appended. */
    static long flushedLsn(byte[] bytes, int offset, long lsn) {
        int code = Bytes.getUnsignedShort(bytes, offset + UNFLUSHED);
        return code == UNKNOWN ? 0 : lsn - (code < IN_KILOBYTES ? code : (code - IN_KILOBYTES) * 1024L);
    }

    /** Of the record whose header is at the offset. */
    static int checksum(int bodyChecksum, long lsn, byte[] bytes, int offset) {
        long fields = (long) Bytes.getInt(bytes, offset) << 32
                | Integer.toUnsignedLong(Bytes.getInt(bytes, offset + UNFLUSHED));
        long mixed = (lsn * Hashing.GOLDEN_RATIO ^ fields) * Hashing.GOLDEN_RATIO;
        return bodyChecksum ^ (int) (mixed >>> 32) ^ (int) mixed;
    }

    static int tag(long lsn) {
        return (int) ((lsn * Hashing.GOLDEN_RATIO) >>> 48);
    }

    /** Whether the header at the offset could be that of a record at this position. */
    static boolean isPlausible(byte[] bytes, int offset, long lsn) {
        int length = Bytes.getInt(bytes, offset);
        return Bytes.getUnsignedShort(bytes, offset + TAG) == tag(lsn)
                && length >= HEADER_BYTES
                && length <= ByteSink.MAX_LENGTH;
    }
}
