package gajah.storage.wal;

import gajah.storage.bytes.Bytes;
import java.util.Arrays;

/** A view of one record inside a reader's buffer, valid until that reader moves. Fields are decoded on demand. */
public final class WalRecord {
    private byte[] bytes = Bytes.EMPTY;
    private int offset;
    private int length;
    private long lsn;
    private int flags;
    private int kind;

    /** Views a whole record, which may be a copy. */
    public void pointAt(byte[] buffer, int start, int recordLength, long position) {
        // Storing a reference costs a GC barrier, and the buffer seldom changes.
        if (bytes != buffer) {
            bytes = buffer;
        }
        offset = start;
        length = recordLength;
        lsn = position;
        flags = buffer[start + RecordFormat.FLAGS] & 0xFF;
        kind = buffer[start + RecordFormat.KIND] & 0xFF;
    }

    /** Where the record starts in {@link #bytes}. */
    public int offset() {
        return offset;
    }

    public long lsn() {
        return lsn;
    }

    public long endLsn() {
        return lsn + length;
    }

    public int kind() {
        return kind;
    }

    /** The top-level transaction's id, or 0. */
    public long topXid() {
        return (flags & RecordFormat.HAS_XID) == 0 ? 0 : Bytes.getLong(bytes, offset + RecordFormat.HEADER_BYTES);
    }

    /** The id of the level that wrote the record, which at the top level is {@link #topXid}. */
    public long ownXid() {
        return (flags & RecordFormat.HAS_SUBTRANSACTION) == 0
                ? topXid()
                : Bytes.getLong(bytes, offset + RecordFormat.HEADER_BYTES + Long.BYTES);
    }

    /** The array that the offsets refer to. Read-only. */
    public byte[] bytes() {
        return bytes;
    }

    public int payloadOffset() {
        return offset
                + RecordFormat.HEADER_BYTES
                + (flags & RecordFormat.HAS_XID) * Long.BYTES
                + (flags & RecordFormat.HAS_SUBTRANSACTION) * (Long.BYTES / 2);
    }

    /** The offset just past the payload. */
    public int payloadEnd() {
        return imageOffset(0);
    }

    public int payloadLength() {
        return payloadEnd() - payloadOffset();
    }

    public byte[] copyPayload() {
        return Arrays.copyOfRange(bytes, payloadOffset(), payloadEnd());
    }

    public int pageCount() {
        return flags >>> RecordFormat.PAGE_COUNT_SHIFT;
    }

    public long fileId(int page) {
        return Bytes.getLong(bytes, reference(page)) >>> 16;
    }

    public int pageNumber(int page) {
        return Bytes.getInt(bytes, reference(page) + Long.BYTES);
    }

    /** Whether redo builds the page from zeros. */
    public boolean isNewPage(int page) {
        return Bytes.getUnsignedShort(bytes, reference(page)) == RecordFormat.PAGE_NEW;
    }

    /** 0 if the record has no image of the page. */
    public int imageLength(int page) {
        int mode = Bytes.getUnsignedShort(bytes, reference(page));
        return mode > RecordFormat.PAGE_NEW ? mode : 0;
    }

    public int imageOffset(int page) {
        int at = reference(0);
        for (int later = pageCount() - 1; later >= page; later--) {
            at -= imageLength(later);
        }
        return at;
    }

    /** A position that the log was flushed to when this record was appended. */
    long flushedLsn() {
        return RecordFormat.flushedLsn(bytes, offset, lsn);
    }

    boolean hasValidChecksum() {
        int body = RecordFormat.bodyChecksum(bytes, offset, length);
        return Bytes.getInt(bytes, offset + RecordFormat.CHECKSUM) == RecordFormat.checksum(body, lsn, bytes, offset);
    }

    private int reference(int page) {
        return offset + length - (pageCount() - page) * RecordFormat.PAGE_REFERENCE_BYTES;
    }
}
