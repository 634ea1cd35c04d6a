package gajah.sql.spill;

import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;
import java.util.List;

/** Packs some slots into bytes, and back. The bytes are for this process only. */
public final class RowCodec {
    private static final int NULL = 0;
    private static final int LONG = 1;
    private static final int BYTES = 2;
    private static final int STORED = 3;

    private final Type[] types;
    private final boolean[] byValue;

    public RowCodec(List<Type> types) {
        this.types = types.toArray(new Type[0]);
        byValue = new boolean[this.types.length];
        for (int i = 0; i < byValue.length; i++) {
            byValue[i] = this.types[i].byValue();
        }
    }

    /** Appends the row. */
    public void write(Values row, int[] slots, ByteSink out) {
        for (int i = 0; i < byValue.length; i++) {
            int slot = slots[i];
            if (row.nulls[slot]) {
                out.put(NULL);
            } else if (byValue[i]) {
                out.put(LONG).putLong(row.longs[slot]);
            } else if (row.objects[slot] instanceof byte[] bytes) {
                out.put(BYTES).putInt(bytes.length).put(bytes);
            } else {
                int start = out.put(STORED).putInt(0).length();
                types[i].store(row, slot, out);
                Bytes.putInt(out.array(), start - Integer.BYTES, out.length() - start);
            }
        }
    }

    /** Reads a row from the start of the record's payload. */
    public void read(RecordView record, Values row, int[] slots) {
        byte[] bytes = record.bytes();
        int at = record.payloadOffset();
        for (int i = 0; i < byValue.length; i++) {
            int form = bytes[at++];
            if (form == NULL) {
                row.setNull(slots[i]);
            } else if (form == LONG) {
                row.setLong(slots[i], Bytes.getLong(bytes, at));
                at += Long.BYTES;
            } else {
                int length = Bytes.getInt(bytes, at);
                at += Integer.BYTES;
                if (form == BYTES) {
                    row.setObject(slots[i], Arrays.copyOfRange(bytes, at, at + length));
                } else {
                    types[i].load(bytes, at, length, row, slots[i]);
                }
                at += length;
            }
        }
    }
}
