package gajah.storage.buffer;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.Hashing;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * The header that all pages share. A page that was never written is all zeros.
 *
 * <pre>
 *  0 u64 end of the last record that changed the page
 *  8 u32 CRC32C, set only in the copy that is written
 * 12 u16 start of the hole
 * 14 u16 end of the hole
 * </pre>
 *
 * The hole is the owner's free space. Page images leave it out, and redo fills it with zeros. An owner that has none
 * leaves both fields 0.
 *
 * <p>A transaction map has no page images to repair a torn write, so each of its sectors has a header and a checksum of
 * its own, and is valid whether it is old or new.
 */
public final class Page {
    public static final int SIZE = 8192;
    public static final int HEADER_BYTES = 16;

    /** What a disk writes whole or not at all. */
    public static final int SECTOR_BYTES = 512;

    private static final int CHECKSUM = 8;
    private static final int HOLE_START = 12;
    private static final int HOLE_END = 14;

    private static final byte[] ZEROS = new byte[SIZE];

    private Page() {}

    /** Copying is quick from the first call on, and a loop only once it is compiled. */
    static void clearFrom(byte[] page, int offset) {
        System.arraycopy(ZEROS, offset, page, offset, SIZE - offset);
    }

    public static long lsn(byte[] page) {
        return Bytes.getLong(page, 0);
    }

    static void setLsn(byte[] page, long lsn) {
        Bytes.putLong(page, 0, lsn);
    }

    public static int holeStart(byte[] page) {
        return Bytes.getUnsignedShort(page, HOLE_START);
    }

    public static int holeEnd(byte[] page) {
        return Bytes.getUnsignedShort(page, HOLE_END);
    }

    public static void setHoleStart(byte[] page, int offset) {
        Bytes.putShort(page, HOLE_START, offset);
    }

    public static void setHoleEnd(byte[] page, int offset) {
        Bytes.putShort(page, HOLE_END, offset);
    }

    static int imageLength(byte[] page) {
        return SIZE - (holeEnd(page) - holeStart(page));
    }

    static void appendImage(byte[] page, ByteSink sink) {
        int start = holeStart(page);
        int end = holeEnd(page);
        assert end == 0 ? start == 0 : HEADER_BYTES <= start && start <= end && end <= SIZE;
        sink.put(page, 0, start).put(page, end, SIZE - end);
    }

    /** Fills a page of zeros from an image. */
    static void restoreImage(byte[] image, int offset, byte[] page) {
        int start = Bytes.getUnsignedShort(image, offset + HOLE_START);
        int end = Bytes.getUnsignedShort(image, offset + HOLE_END);
        System.arraycopy(image, offset, page, 0, start);
        System.arraycopy(image, offset + start, page, end, SIZE - end);
    }

    /** Sealing a blank page changes only sectors that have a checksum, so that write needs no record to repair it. */
    static void seal(byte[] page, long fileId, int pageNumber) {
        int span = checkedSpan(fileId);
        for (int at = 0; at < SIZE; at += span) {
            Bytes.putInt(page, at + CHECKSUM, checksum(page, at, span, fileId, pageNumber));
        }
    }

    static boolean isIntact(byte[] page, long fileId, int pageNumber, boolean mayBeUnwritten) {
        int span = checkedSpan(fileId);
        for (int at = 0; at < SIZE; at += span) {
            if (Bytes.getInt(page, at + CHECKSUM) != checksum(page, at, span, fileId, pageNumber)
                    && !(mayBeUnwritten && isZeros(page, at, span))) {
                return false;
            }
        }
        return true;
    }

    private static int checkedSpan(long fileId) {
        return FileId.kind(fileId).isTransactionMap() ? SECTOR_BYTES : SIZE;
    }

    /** Covers the page's address too, which exposes a write that went to the wrong place. */
    private static int checksum(byte[] page, int at, int span, long fileId, int pageNumber) {
        CRC32C crc = new CRC32C();
        crc.update(page, at, CHECKSUM);
        crc.update(page, at + HOLE_START, span - HOLE_START);
        return (int) crc.getValue() ^ Long.hashCode((fileId + at) * Hashing.GOLDEN_RATIO) ^ pageNumber;
    }

    static boolean isZeros(byte[] page, int at, int length) {
        return page[at] == 0 && Arrays.equals(page, at, at + length - 1, page, at + 1, at + length);
    }
}
