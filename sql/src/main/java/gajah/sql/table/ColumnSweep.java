package gajah.sql.table;

import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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

    /** Whether a column of objects gets only each value's {@link #span}, among its longs. */
    boolean defersObjects;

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

    boolean defers(Type type) {
        return defersObjects && !type.byValue();
    }

    static long span(int offset, int length) {
        return (long) offset << Integer.SIZE | length;
    }

    /** Returns false, having decoded nothing, if some row is not of the simple kind. */
    boolean decode(byte[] page, int[] rowOffsets, int count, Values[] vectors) {
        if (columns.length == 0) {
            return true;
        }
        if (!findFirstValues(page, rowOffsets, count)) {
            return false;
        }
        int skipped = 0;
        for (int column = 0, chosen = 0; column < leadingColumns; column++) {
            Type type = types[column];
            Values vector = columns[chosen] == column ? vectors[chosen++] : null;
            if (type.storedLength() < 0) {
                passVariable(page, count, skipped, type, vector);
                skipped = 0;
            } else {
                if (vector != null) {
                    loadFixed(page, count, skipped, type, vector);
                }
                skipped += type.storedLength();
            }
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

    private void loadFixed(byte[] page, int count, int skipped, Type type, Values vector) {
        int[] at = positions;
        int width = type.storedLength();
        if (defers(type)) {
            for (int row = 0; row < count; row++) {
                vector.setLong(row, span(at[row] + skipped, width));
            }
            return;
        }
        if (!type.isStoredAsInteger()) {
            for (int row = 0; row < count; row++) {
                type.load(page, at[row] + skipped, width, vector, row);
            }
            return;
        }
        long[] longs = vector.longs;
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
        Arrays.fill(vector.nulls, 0, count, false);
    }

    private void passVariable(byte[] page, int count, int skipped, Type type, @Nullable Values vector) {
        int[] at = positions;
        boolean deferred = defers(type);
        for (int row = 0; row < count; row++) {
            int body = RowFormat.bodyOffset(page, at[row] + skipped);
            int length = RowFormat.bodyLength(page, at[row] + skipped);
            if (vector != null && deferred) {
                vector.setLong(row, span(body, length));
            } else if (vector != null) {
                type.load(page, body, length, vector, row);
            }
            at[row] = body + length;
        }
    }
}
