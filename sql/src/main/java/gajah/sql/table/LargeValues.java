package gajah.sql.table;

import gajah.sql.catalog.Table;
import gajah.storage.Storage;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.bytes.Lz4;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import gajah.storage.transaction.ReadView;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One table's compressed and out-of-line values. For one thread.
 *
 * <pre>
 * compressed: u32 full length, an LZ4 block
 * pointer:    u64 value id, u64 address of the first chunk, u32 length, u8 1 if the chunks hold a compressed value
 * chunk:      u64 value id, u64 address of the next chunk, u32 offset, u32 length of the whole, the bytes
 * </pre>
 *
 * The id is random. It joins chunks to their row in the WAL, and exposes a chunk whose slot was reused.
 */
public final class LargeValues {
    static final int POINTER_BYTES = 21;

    private static final int HUGE_BYTES = 16 << 20;
    private static final int LINK = 8;
    private static final int POINTER_LENGTH = 16;
    private static final int POINTER_COMPRESSED = 20;
    private static final int CHUNK_OFFSET = 16;
    private static final int CHUNK_TOTAL = 20;
    private static final int CHUNK_HEADER_BYTES = 24;

    /** Four chunks fill a page. */
    private static final int CHUNK_BYTES = Heap.MAX_PAYLOAD_BYTES / 4 - CHUNK_HEADER_BYTES;

    private final Storage storage;
    private final Table table;
    private @Nullable RowBuffer chunk;

    LargeValues(Storage storage, Table table) {
        this.storage = storage;
        this.table = table;
    }

    /** The stored form of a compressed value. */
    public static byte[] decompress(byte[] bytes, int offset, int length) {
        byte[] value = HeapRoom.newBytes(Bytes.getInt(bytes, offset));
        if (!Lz4.decompress(bytes, offset + Integer.BYTES, length - Integer.BYTES, value)) {
            throw new DatabaseException(SqlState.DATA_CORRUPTED, "compressed data is corrupt");
        }
        return value;
    }

    /** Null if compression would save less than an eighth, or the heap has no room to try. */
    static byte @Nullable [] compress(byte[] bytes, int offset, int length) {
        int room = length - length / 8 - RowFormat.TAGGED_HEADER_BYTES;
        if (length > HUGE_BYTES) {
            // The heap holds a huge value twice already, and may have no room for a third array of its size.
            byte[] small = compress(bytes, offset, length, length / 16);
            if (small != null || !HeapRoom.has(2L * room)) {
                return small;
            }
        }
        return compress(bytes, offset, length, room);
    }

    private static byte @Nullable [] compress(byte[] bytes, int offset, int length, int room) {
        byte[] body = HeapRoom.newBytes(Math.max(Integer.BYTES, room));
        Bytes.putInt(body, 0, length);
        int used = Lz4.compress(bytes, offset, length, body, Integer.BYTES);
        return used == Lz4.NO_ROOM ? null : HeapRoom.copyOf(body, used);
    }

    /** Of a pointer or a chunk. */
    static long valueId(byte[] bytes, int offset) {
        return Bytes.getLong(bytes, offset);
    }

    static int wholeLength(byte[] chunk, int offset) {
        return Bytes.getInt(chunk, offset + CHUNK_TOTAL);
    }

    static void copyChunk(byte[] chunk, int offset, int length, byte[] whole) {
        int target = Bytes.getInt(chunk, offset + CHUNK_OFFSET);
        System.arraycopy(chunk, offset + CHUNK_HEADER_BYTES, whole, target, length - CHUNK_HEADER_BYTES);
    }

    static boolean pointsToCompressed(byte[] pointer, int offset) {
        return pointer[offset + POINTER_COMPRESSED] != 0;
    }

    /** Writes the chunks, last first, through {@code inserter}, which returns each one's address. Returns a pointer. */
    static byte[] store(byte[] bytes, int offset, int length, boolean compressed, ToLongFunction<ByteSink> inserter) {
        long id = ThreadLocalRandom.current().nextLong();
        ByteSink row = new ByteSink(CHUNK_HEADER_BYTES + CHUNK_BYTES);
        long next = RowAddress.NONE;
        for (int at = (length - 1) / CHUNK_BYTES * CHUNK_BYTES; at >= 0; at -= CHUNK_BYTES) {
            row.clear();
            row.putLong(id).putLong(next).putInt(at).putInt(length);
            next = inserter.applyAsLong(row.put(bytes, offset + at, Math.min(CHUNK_BYTES, length - at)));
        }
        row.clear();
        return row.putLong(id)
                .putLong(next)
                .putInt(length)
                .put(compressed ? 1 : 0)
                .toByteArray();
    }

    /** The stored form of a value that is compressed or out of line. */
    byte[] expand(RowFields row, int column) {
        byte[] bytes = row.bytes(column);
        int offset = row.offset(column);
        if (row.form(column) == RowFields.Form.COMPRESSED) {
            return decompress(bytes, offset, row.length(column));
        }
        byte[] body = fetch(bytes, offset);
        return pointsToCompressed(bytes, offset) ? decompress(body, 0, body.length) : body;
    }

    /** Whether two rows have the same bytes in the column, however each stores them. */
    boolean areSame(RowFields left, RowFields right, int column) {
        if (left.isNull(column) || right.isNull(column)) {
            return left.isNull(column) == right.isNull(column);
        }
        if (!left.isPlain(column) || !right.isPlain(column)) {
            return Arrays.equals(plainBytes(left, column), plainBytes(right, column));
        }
        int leftAt = left.offset(column);
        int rightAt = right.offset(column);
        return Arrays.equals(
                left.bytes(column),
                leftAt,
                leftAt + left.length(column),
                right.bytes(column),
                rightAt,
                rightAt + right.length(column));
    }

    private byte[] plainBytes(RowFields row, int column) {
        int at = row.offset(column);
        return row.isPlain(column)
                ? HeapRoom.copyOfRange(row.bytes(column), at, at + row.length(column))
                : expand(row, column);
    }

    /** Joins the chunks. Fails with XX001 if one is gone. */
    byte[] fetch(byte[] pointer, int offset) {
        byte[] whole = HeapRoom.newBytes(Bytes.getInt(pointer, offset + POINTER_LENGTH));
        for (long address = Bytes.getLong(pointer, offset + LINK); address != RowAddress.NONE; ) {
            ByteSink row = readChunk(address, valueId(pointer, offset));
            copyChunk(row.array(), 0, row.length(), whole);
            address = Bytes.getLong(row.array(), LINK);
        }
        return whole;
    }

    /** The caller has just deleted or replaced the row, so nobody competes for its chunks. */
    void delete(ReadView view, byte[] pointer, int offset) {
        for (long address = Bytes.getLong(pointer, offset + LINK); address != RowAddress.NONE; ) {
            long next =
                    Bytes.getLong(readChunk(address, valueId(pointer, offset)).array(), LINK);
            WriteResult result = heap().delete(view, address, null);
            assert result == WriteResult.DONE : result;
            address = next;
        }
    }

    Heap heap() {
        return storage.heap(table.largeValueFileId());
    }

    private ByteSink readChunk(long address, long id) {
        if (chunk == null) {
            chunk = new RowBuffer();
        }
        if (!heap().read(address, chunk) || valueId(chunk.payload.array(), 0) != id) {
            throw new DatabaseException(
                    SqlState.DATA_CORRUPTED, "missing chunk of a large value in table \"" + table.name() + "\"");
        }
        return chunk.payload;
    }
}
