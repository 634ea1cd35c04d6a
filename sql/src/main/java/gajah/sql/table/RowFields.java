package gajah.sql.table;

import gajah.sql.catalog.Table;
import gajah.storage.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** Finds the values of one stored row, creating no object. Reusable; valid while the row's bytes are. */
public final class RowFields {
    /** How a value is stored. */
    public enum Form {
        NULL,
        /** The type's stored form. */
        PLAIN,
        /** For {@link LargeValues#decompress}. */
        COMPRESSED,
        /** A pointer to chunks in the table's second heap. */
        EXTERNAL
    }

    private static final Form[] FORMS = Form.values();
    private static final byte NULL = 0;
    private static final byte PLAIN = 1;

    private final int[] widths;
    private final byte[] @Nullable [] missingValues;
    private final byte[] forms;
    private final int[] offsets;
    private final int[] lengths;
    private byte[] row = Bytes.EMPTY;
    private int storedColumns;

    public RowFields(Table table) {
        this(table, table.columns().size());
    }

    /** Looks only at so many leading columns. */
    RowFields(Table table, int columns) {
        widths = new int[columns];
        missingValues = new byte[columns][];
        forms = new byte[columns];
        offsets = new int[columns];
        lengths = new int[columns];
        for (int column = 0; column < columns; column++) {
            widths[column] = table.columns().get(column).type().storedLength();
            missingValues[column] = table.columns().get(column).missingValue();
        }
    }

    public void parse(byte[] bytes, int offset) {
        // Storing a reference costs a GC barrier, and the buffer seldom changes.
        if (row != bytes) {
            row = bytes;
        }
        int header = Bytes.getUnsignedShort(bytes, offset);
        boolean hasNulls = (header & RowFormat.HAS_NULLS) != 0;
        storedColumns = header & RowFormat.COUNT_MASK;
        int at = offset + RowFormat.HEADER_BYTES + (hasNulls ? RowFormat.bitmapBytes(storedColumns) : 0);
        int present = Math.min(storedColumns, widths.length);
        for (int column = 0; column < present; column++) {
            int length = widths[column];
            byte form = PLAIN;
            if (hasNulls && RowFormat.isNull(bytes, offset, column)) {
                form = NULL;
                length = 0;
            } else if (length < 0) {
                length = bytes[at++] & 0xFF;
                if (length >= RowFormat.TAG_PLAIN) {
                    form = (byte) (PLAIN + length - RowFormat.TAG_PLAIN);
                    length = Bytes.getInt(bytes, at);
                    at += Integer.BYTES;
                }
            }
            forms[column] = form;
            offsets[column] = at;
            lengths[column] = length;
            at += length;
        }
        for (int column = present; column < widths.length; column++) {
            byte[] missing = missingValues[column];
            forms[column] = missing == null ? NULL : PLAIN;
            offsets[column] = 0;
            lengths[column] = missing == null ? 0 : missing.length;
        }
    }

    /** Whether any of a stored row's values is compressed or out of line. */
    public static boolean hasLarge(byte[] bytes, int offset) {
        return RowFormat.hasLarge(bytes, offset);
    }

    public Form form(int column) {
        return FORMS[forms[column]];
    }

    public boolean isNull(int column) {
        return forms[column] == NULL;
    }

    public boolean isPlain(int column) {
        return forms[column] == PLAIN;
    }

    /** The array that holds the value: the row's, unless the column was added after the row was written. */
    public byte[] bytes(int column) {
        byte[] missing = column < storedColumns ? null : missingValues[column];
        return missing == null ? row : missing;
    }

    public int offset(int column) {
        return offsets[column];
    }

    public int length(int column) {
        return lengths[column];
    }
}
