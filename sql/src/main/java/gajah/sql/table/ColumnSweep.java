package gajah.sql.table;

import gajah.sql.type.Type;
import gajah.sql.type.ValueVector;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a page a column at a time, in loops with no branch on the type. It serves pages on which every row has the
 * leading columns, and no large value; runs of fixed-width columns without NULLs are then skipped by a constant.
 */
final class ColumnSweep {
    private final Type[] types;
    private final int[] columns;
    private final int leadingColumns;
    private final boolean callsNoType;
    private int[] positions = new int[0];

    /** For each row of the page, a bit for each leading column that is NULL. */
    private long[] nullBits = new long[0];

    /** The union of those. */
    private long nullableColumns;

    ColumnSweep(Type[] types, int[] columns) {
        this.types = types;
        this.columns = columns;
        this.leadingColumns = columns.length == 0 ? 0 : columns[columns.length - 1] + 1;
        boolean allIntegers = true;
        for (int column : columns) {
            allIntegers &= types[column].isStoredAsInteger();
        }
        this.callsNoType = allIntegers;
    }

    /** Whether {@link #decode} is harmless on a torn page: it allocates nothing, and at worst has an index error. */
    boolean toleratesGarbage() {
        return callsNoType;
    }

    /** Returns false, having decoded nothing, if some row is not of the simple kind. */
    boolean decode(byte[] page, int[] rowOffsets, int count, ValueVector[] vectors) {
        if (columns.length == 0) {
            return true;
        }
        if (!findFirstValues(page, rowOffsets, count)) {
            return false;
        }
        int skipped = 0;
        for (int column = 0, chosen = 0; column < leadingColumns; column++) {
            Type type = types[column];
            if (nullableColumns != 0 && (nullableColumns >>> column & 1) != 0) {
                passNullable(page, count, skipped, column, columns[chosen] == column ? vectors[chosen++] : null);
                skipped = 0;
                continue;
            }
            if (columns[chosen] == column) {
                load(page, count, skipped, type, vectors[chosen++]);
            } else if (type.storedLength() < 0) {
                skipVariable(page, count, skipped);
            }
            skipped = type.storedLength() < 0 ? 0 : skipped + type.storedLength();
        }
        return true;
    }

    private boolean findFirstValues(byte[] page, int[] rowOffsets, int count) {
        if (positions.length < count) {
            positions = new int[2 * count];
            nullBits = new long[2 * count];
        }
        if (nullableColumns != 0) {
            Arrays.fill(nullBits, 0);
            nullableColumns = 0;
        }
        int[] at = positions;
        for (int row = 0; row < count; row++) {
            int offset = rowOffsets[row];
            int header = Bytes.getUnsignedShort(page, offset);
            at[row] = offset + RowFormat.HEADER_BYTES;
            if (header != types.length) {
                int stored = header & RowFormat.COUNT_MASK;
                if (stored < leadingColumns || (header & RowFormat.HAS_LARGE) != 0) {
                    return false;
                }
                if ((header & RowFormat.HAS_NULLS) != 0) {
                    if (leadingColumns > Long.SIZE) {
                        return false;
                    }
                    nullBits[row] = readNulls(page, at[row]);
                    nullableColumns |= nullBits[row];
                    at[row] += RowFormat.bitmapBytes(stored);
                }
            }
        }
        return true;
    }

    /** Of the leading columns. */
    private long readNulls(byte[] page, int bitmap) {
        long bits = 0;
        for (int at = 0; at < RowFormat.bitmapBytes(leadingColumns); at++) {
            bits |= (page[bitmap + at] & 0xFFL) << (at * Byte.SIZE);
        }
        return bits & -1L >>> (Long.SIZE - leadingColumns);
    }

    /** For a column that is NULL in some row of the page. */
    private void passNullable(byte[] page, int count, int skipped, int column, @Nullable ValueVector vector) {
        Type type = types[column];
        if (vector != null) {
            vector.expect(true);
            vector.referTo(page);
        }
        for (int row = 0; row < count; row++) {
            int at = positions[row] + skipped;
            boolean isNull = (nullBits[row] >>> column & 1) != 0;
            int length = isNull ? 0 : type.storedLength();
            if (length < 0) {
                length = RowFormat.bodyLength(page, at);
                at = RowFormat.bodyOffset(page, at);
            }
            positions[row] = at + length;
            if (vector != null && isNull) {
                vector.setNull(row);
                // An empty span, which is safe to read.
                vector.longs[row] = 0;
            } else if (vector != null && type.byValue()) {
                type.load(page, at, length, vector, row);
            } else if (vector != null) {
                vector.setLong(row, ValueVector.span(0, at, length));
            }
        }
    }

    private void load(byte[] page, int count, int skipped, Type type, ValueVector vector) {
        vector.expect(false);
        int width = type.storedLength();
        if (!type.byValue()) {
            vector.referTo(page);
        }
        if (width < 0) {
            loadVariable(page, count, skipped, vector.longs);
        } else if (type.isStoredAsInteger()) {
            loadIntegers(page, count, skipped, width, vector.longs);
        } else {
            loadOtherFixed(page, count, skipped, type, vector);
        }
    }

    private void loadOtherFixed(byte[] page, int count, int skipped, Type type, ValueVector vector) {
        for (int row = 0; row < count; row++) {
            if (type.byValue()) {
                type.load(page, positions[row] + skipped, type.storedLength(), vector, row);
            } else {
                vector.longs[row] = ValueVector.span(0, positions[row] + skipped, type.storedLength());
            }
        }
    }

    private void loadIntegers(byte[] page, int count, int skipped, int width, long[] longs) {
        int[] at = positions;
        if (width == Integer.BYTES) {
            for (int row = 0; row < count; row++) {
                longs[row] = Bytes.getInt(page, at[row] + skipped);
            }
        } else if (width == Long.BYTES) {
            for (int row = 0; row < count; row++) {
                longs[row] = Bytes.getLong(page, at[row] + skipped);
            }
        } else {
            for (int row = 0; row < count; row++) {
                longs[row] = Bytes.getShort(page, at[row] + skipped);
            }
        }
    }

    private void skipVariable(byte[] page, int count, int skipped) {
        int[] at = positions;
        for (int row = 0; row < count; row++) {
            at[row] = RowFormat.bodyOffset(page, at[row] + skipped) + RowFormat.bodyLength(page, at[row] + skipped);
        }
    }

    private void loadVariable(byte[] page, int count, int skipped, long[] spans) {
        int[] at = positions;
        for (int row = 0; row < count; row++) {
            int body = RowFormat.bodyOffset(page, at[row] + skipped);
            int length = RowFormat.bodyLength(page, at[row] + skipped);
            spans[row] = ValueVector.span(0, body, length);
            at[row] = body + length;
        }
    }
}
