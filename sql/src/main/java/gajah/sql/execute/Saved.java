package gajah.sql.execute;

import gajah.sql.spill.RecordArena;
import gajah.sql.spill.RecordView;
import gajah.sql.spill.RowCodec;
import gajah.sql.type.Type;
import gajah.sql.type.ValueVector;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.List;

/** The slots that an operator keeps of each row that it holds. */
final class Saved {
    final int[] slots;
    final List<Type> types;
    private final RowCodec codec;

    Saved(int[] slots, List<Type> types) {
        this.slots = slots;
        this.types = types;
        codec = new RowCodec(types);
    }

    /** Fills the sink, and returns it. */
    ByteSink pack(Values row, ByteSink payload) {
        payload.clear();
        codec.write(row, slots, payload);
        return payload;
    }

    void restore(RecordView record, Values row) {
        codec.read(record, row, slots);
    }

    /** From the leading vectors. */
    ByteSink pack(ValueVector[] columns, int row, ByteSink payload) {
        payload.clear();
        codec.write(columns, row, payload);
        return payload;
    }

    void restore(RecordArena records, int[] pointers, int count, ValueVector[] columns) {
        codec.read(records, pointers, count, columns);
    }

    void setNull(Values row) {
        for (int slot : slots) {
            row.setNull(slot);
        }
    }
}
