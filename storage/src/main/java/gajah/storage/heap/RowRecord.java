package gajah.storage.heap;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.wal.RecordKind;
import gajah.storage.wal.WalRecord;
import org.jspecify.annotations.Nullable;

/**
 * A reusable view of a record that inserts, updates or deletes rows; it allocates nothing. Offsets refer to
 * {@link WalRecord#bytes}. New rows are there in full, also beside a page image. A delete has none, an update one.
 *
 * <pre>
 * if (RowRecord.isRowChange(record.kind())) {
 *     view.wrap(record);
 *     while (view.nextRow()) { use(view.rowOffset(), view.rowLength()); }
 * }
 * </pre>
 *
 * The payload:
 *
 * <pre>
 * u8 flags, u32 command, u16 number of new rows
 * update and delete: u16 slot of the old version, u8 its flags; if flagged, u32 length and the old identity
 * for each new row: u16 slot, u8 its flags, u16 length, the payload
 * </pre>
 *
 * The first page is the old version's. The last page is the new rows'.
 */
public final class RowRecord {
    public static final int INSERT = RecordKind.HEAP;
    public static final int UPDATE = RecordKind.HEAP + 1;
    public static final int DELETE = RecordKind.HEAP + 2;

    static final int PRUNE = RecordKind.HEAP + 3;
    static final int COPY = RecordKind.HEAP + 4;

    private static final int NOT_DECODABLE = 1;
    private static final int HAS_IDENTITY = 2;
    private static final int COMMAND = 1;
    private static final int ROW_COUNT = 5;
    private static final int HEADER_BYTES = 7;
    private static final int OLD_VERSION_BYTES = 3;
    private static final int ROW_HEADER_BYTES = 5;

    private byte[] bytes = Bytes.EMPTY;
    private int start;
    private int identityLength;
    private int rowsLeft;
    private int rowOffset;
    private int rowLength;

    public static boolean isRowChange(int kind) {
        return kind >= INSERT && kind <= DELETE;
    }

    public static long fileId(WalRecord record) {
        return record.fileId(0);
    }

    /** False for the inserts of a rewrite. */
    public static boolean isDecodable(WalRecord record) {
        return (record.bytes()[record.payloadOffset()] & NOT_DECODABLE) == 0;
    }

    /** How many new rows the record has. */
    public static int rowCount(WalRecord record) {
        return Bytes.getUnsignedShort(record.bytes(), record.payloadOffset() + ROW_COUNT);
    }

    /** Points the view before the record's first new row. */
    public void wrap(WalRecord record) {
        // Storing a reference costs a GC barrier, and the buffer seldom changes.
        if (bytes != record.bytes()) {
            bytes = record.bytes();
        }
        start = record.payloadOffset();
        rowsLeft = Bytes.getUnsignedShort(bytes, start + ROW_COUNT);
        rowOffset = start + HEADER_BYTES + (record.kind() == INSERT ? 0 : OLD_VERSION_BYTES);
        rowLength = 0;
        identityLength = 0;
        if (hasOldIdentity()) {
            identityLength = Bytes.getInt(bytes, rowOffset);
            rowOffset += Integer.BYTES + identityLength;
        }
    }

    public boolean nextRow() {
        if (rowsLeft == 0) {
            return false;
        }
        rowsLeft--;
        rowOffset += rowLength + ROW_HEADER_BYTES;
        rowLength = Bytes.getUnsignedShort(bytes, rowOffset - Short.BYTES);
        return true;
    }

    public int rowOffset() {
        return rowOffset;
    }

    public int rowLength() {
        return rowLength;
    }

    public boolean hasOldIdentity() {
        return (bytes[start] & HAS_IDENTITY) != 0;
    }

    public int oldIdentityOffset() {
        return start + HEADER_BYTES + OLD_VERSION_BYTES + Integer.BYTES;
    }

    int command() {
        return Bytes.getInt(bytes, start + COMMAND);
    }

    int oldSlot() {
        return Bytes.getUnsignedShort(bytes, start + HEADER_BYTES);
    }

    int oldFlags() {
        return bytes[start + HEADER_BYTES + Short.BYTES];
    }

    int rowSlot() {
        return Bytes.getUnsignedShort(bytes, rowOffset - ROW_HEADER_BYTES);
    }

    int rowFlags() {
        return bytes[rowOffset - ROW_HEADER_BYTES + Short.BYTES];
    }

    static void writeInsertHeader(ByteSink sink, boolean decodable, int command, int rows) {
        sink.put(decodable ? 0 : NOT_DECODABLE).putInt(command).putShort(rows);
    }

    static void writeChangeHeader(
            ByteSink sink, int command, int rows, int oldSlot, int oldFlags, @Nullable ByteSink identity) {
        sink.put(identity == null ? 0 : HAS_IDENTITY).putInt(command).putShort(rows);
        sink.putShort(oldSlot).put(oldFlags);
        if (identity != null) {
            sink.putInt(identity.length()).put(identity.array(), 0, identity.length());
        }
    }

    static void writeRow(ByteSink sink, int slot, int flags, byte[] payload, int offset, int length) {
        sink.putShort(slot).put(flags).putShort(length).put(payload, offset, length);
    }
}
