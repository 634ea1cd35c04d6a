package gajah.sql.table;

import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;

/** Appends stored rows to a sink: {@link #begin}, then one call for each column, in order. */
final class RowBuilder {
    private final Type[] types;
    private final ByteSink out;
    private int start;
    private int column;

    RowBuilder(Type[] types, ByteSink out) {
        this.types = types;
        this.out = out;
    }

    void begin() {
        start = out.length();
        column = 0;
        out.putShort(types.length);
    }

    void addNull() {
        int bitmap = start + RowFormat.HEADER_BYTES;
        if (setFlag(RowFormat.HAS_NULLS)) {
            int bitmapBytes = RowFormat.bitmapBytes(types.length);
            openGap(bitmap, bitmapBytes);
            Arrays.fill(out.array(), bitmap, bitmap + bitmapBytes, (byte) 0);
        }
        out.array()[bitmap + (column >>> 3)] |= (byte) (1 << (column & 7));
        column++;
    }

    /** The value must not be NULL. */
    void add(Values values, int slot) {
        Type type = types[column++];
        if (type.storedLength() >= 0) {
            type.store(values, slot, out);
            return;
        }
        int at = out.reserve(1);
        type.store(values, slot, out);
        int length = out.length() - at - 1;
        if (length >= RowFormat.TAG_PLAIN) {
            openGap(at + 1, Integer.BYTES);
            Bytes.putInt(out.array(), at + 1, length);
        }
        out.array()[at] = (byte) Math.min(length, RowFormat.TAG_PLAIN);
    }

    /** Takes the next column's value, as it is stored, from another row. */
    void copy(RowFields source) {
        add(source.form(column), source.bytes(column), source.offset(column), source.length(column));
    }

    void add(RowFields.Form form, byte[] bytes, int offset, int length) {
        if (form == RowFields.Form.NULL) {
            addNull();
            return;
        }
        if (form != RowFields.Form.PLAIN) {
            setFlag(RowFormat.HAS_LARGE);
            out.put(form == RowFields.Form.COMPRESSED ? RowFormat.TAG_COMPRESSED : RowFormat.TAG_EXTERNAL)
                    .putInt(length);
        } else if (types[column].storedLength() < 0) {
            out.put(Math.min(length, RowFormat.TAG_PLAIN));
            if (length >= RowFormat.TAG_PLAIN) {
                out.putInt(length);
            }
        }
        out.put(bytes, offset, length);
        column++;
    }

    void add(RowFields.Form form, byte[] body) {
        add(form, body, 0, body.length);
    }

    /** Returns whether the flag was clear. */
    private boolean setFlag(int flag) {
        int header = Bytes.getUnsignedShort(out.array(), start);
        Bytes.putShort(out.array(), start, header | flag);
        return (header & flag) == 0;
    }

    private void openGap(int at, int bytes) {
        int end = out.reserve(bytes);
        System.arraycopy(out.array(), at, out.array(), at + bytes, end - at);
    }
}
