package gajah.sql.table;

import gajah.sql.catalog.Table;
import gajah.sql.type.Type;
import gajah.storage.bytes.Bytes;

/**
 * The layout of a stored row.
 *
 * <pre>
 * u16 number of columns, and two flags
 * if HAS_NULLS: a bit for each column, set for NULL
 * each other value, unaligned:
 *   of a fixed-width type: its stored form
 *   else u8 length below 252 and the stored form; or u8 tag, u32 length and the body that the tag names
 * </pre>
 */
final class RowFormat {
    static final int HEADER_BYTES = 2;
    static final int COUNT_MASK = 0x0FFF;
    static final int HAS_NULLS = 0x8000;

    /** Some value is compressed or out of line. */
    static final int HAS_LARGE = 0x4000;

    static final int TAG_PLAIN = 252;
    static final int TAG_COMPRESSED = 253;
    static final int TAG_EXTERNAL = 254;
    static final int TAGGED_HEADER_BYTES = 5;

    private RowFormat() {}

    static int bitmapBytes(int columns) {
        return (columns + 7) >>> 3;
    }

    static boolean isNull(byte[] row, int rowOffset, int column) {
        return (row[rowOffset + HEADER_BYTES + (column >>> 3)] >> (column & 7) & 1) != 0;
    }

    static boolean hasLarge(byte[] row, int rowOffset) {
        return (Bytes.getShort(row, rowOffset) & HAS_LARGE) != 0;
    }

    /** For a variable-width value that starts at the position. */
    static int bodyOffset(byte[] row, int at) {
        return at + ((row[at] & 0xFF) < TAG_PLAIN ? 1 : TAGGED_HEADER_BYTES);
    }

    static int bodyLength(byte[] row, int at) {
        int first = row[at] & 0xFF;
        return first < TAG_PLAIN ? first : Bytes.getInt(row, at + 1);
    }

    static Type[] types(Table table) {
        Type[] types = new Type[table.columns().size()];
        for (int column = 0; column < types.length; column++) {
            types[column] = table.columns().get(column).type();
        }
        return types;
    }
}
