package gajah.sql.spill;

import gajah.sql.type.Type;
import gajah.sql.type.ValueVector;
import gajah.sql.type.ValueVector.Form;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.HeapRoom;
import java.util.List;

/**
 * Packs some slots into bytes, and back. The bytes are for this process only. Each value is a byte that tells whether
 * it is there, and then a long, or the length of its stored form and that form.
 */
public final class RowCodec {
    private static final int NULL = 0;
    private static final int PRESENT = 1;

    private final Type[] types;
    private final Form[] forms;

    public RowCodec(List<Type> types) {
        this.types = types.toArray(new Type[0]);
        forms = new Form[this.types.length];
        for (int i = 0; i < forms.length; i++) {
            forms[i] = Form.of(this.types[i]);
        }
    }

    /** Appends the row. */
    public void write(Values row, int[] slots, ByteSink out) {
        for (int i = 0; i < forms.length; i++) {
            int slot = slots[i];
            if (row.nulls[slot]) {
                out.put(NULL);
            } else if (forms[i] == Form.LONG) {
                out.put(PRESENT).putLong(row.longs[slot]);
            } else if (forms[i] == Form.BYTES) {
                byte[] bytes = (byte[]) row.object(slot);
                out.put(PRESENT).putInt(bytes.length).put(bytes);
            } else {
                int start = out.put(PRESENT).putInt(0).length();
                types[i].store(row, slot, out);
                Bytes.putInt(out.array(), start - Integer.BYTES, out.length() - start);
            }
        }
    }

    /** Appends a row of a batch. */
    public void write(ValueVector[] columns, int row, ByteSink out) {
        for (int i = 0; i < forms.length; i++) {
            long value = columns[i].longs[row];
            if (columns[i].nulls[row]) {
                out.put(NULL);
            } else if (forms[i] == Form.LONG) {
                out.put(PRESENT).putLong(value);
            } else {
                int length = ValueVector.length(value);
                out.put(PRESENT).putInt(length).put(columns[i].bytes(value), ValueVector.offset(value), length);
            }
        }
    }

    /** Reads a row from the start of the record's payload. */
    public void read(RecordView record, Values row, int[] slots) {
        byte[] bytes = record.bytes();
        int at = record.payloadOffset();
        for (int i = 0; i < forms.length; i++) {
            if (bytes[at++] == NULL) {
                row.setNull(slots[i]);
            } else if (forms[i] == Form.LONG) {
                row.setLong(slots[i], Bytes.getLong(bytes, at));
                at += Long.BYTES;
            } else {
                int length = Bytes.getInt(bytes, at);
                at += Integer.BYTES;
                if (forms[i] == Form.BYTES) {
                    row.setObject(slots[i], HeapRoom.copyOfRange(bytes, at, at + length));
                } else {
                    types[i].load(bytes, at, length, row, slots[i]);
                }
                at += length;
            }
        }
    }

    /**
     * Points the vectors at the values of some records, in an arena that {@link RecordArena#fitsVectors}. It overwrites
     * the pointers, of which a negative one gives NULLs.
     */
    public void read(RecordArena arena, int[] pointers, int count, ValueVector[] columns) {
        byte[][] chunks = arena.chunks();
        for (int row = 0; row < count; row++) {
            int pointer = pointers[row];
            if (pointer >= 0) {
                pointers[row] +=
                        RecordView.payloadStart(chunks[RecordArena.chunk(pointer)], RecordArena.offset(pointer));
            }
        }
        for (int i = 0; i < forms.length; i++) {
            columns[i].referTo(chunks);
            columns[i].expect(false);
            readColumn(chunks, pointers, count, forms[i] == Form.LONG, columns[i]);
        }
    }

    private static void readColumn(byte[][] chunks, int[] pointers, int count, boolean byValue, ValueVector column) {
        for (int row = 0; row < count; row++) {
            int pointer = pointers[row];
            if (pointer < 0) {
                column.putNull(row);
                continue;
            }
            int chunk = RecordArena.chunk(pointer);
            byte[] bytes = chunks[chunk];
            int at = RecordArena.offset(pointer) + 1;
            if (bytes[at - 1] == NULL) {
                column.putNull(row);
                pointers[row] = pointer + 1;
            } else if (byValue) {
                column.longs[row] = Bytes.getLong(bytes, at);
                pointers[row] = pointer + 1 + Long.BYTES;
            } else {
                int length = Bytes.getInt(bytes, at);
                column.longs[row] = ValueVector.span(chunk, at + Integer.BYTES, length);
                pointers[row] = pointer + 1 + Integer.BYTES + length;
            }
        }
    }
}
