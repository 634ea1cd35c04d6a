package gajah.sql.table;

import gajah.sql.type.Type;
import gajah.sql.type.ValueVector;
import gajah.storage.bytes.Bytes;

/**
 * Decodes a page a column at a time, in loops with no branch on the type. It serves pages on which every row has the
 * leading columns, none of them NULL or large; runs of fixed-width columns are then skipped by a constant.
 */
final class ColumnSweep {
    private final Type[] types;
    private final int[] columns;
    private final int leadingColumns;
    private final boolean callsNoType;
    private int[] positions = new int[0];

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
                    if (hasLeadingNull(page, at[row])) {
                        return false;
                    }
                    at[row] += RowFormat.bitmapBytes(stored);
                }
            }
        }
        return true;
    }

    private boolean hasLeadingNull(byte[] page, int bitmap) {
        int nulls = 0;
        for (int left = leadingColumns, at = bitmap; left > 0; left -= Byte.SIZE) {
            nulls |= page[at++] & ((1 << Math.min(left, Byte.SIZE)) - 1);
        }
        return nulls != 0;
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
