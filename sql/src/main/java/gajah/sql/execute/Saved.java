package gajah.sql.execute;

import gajah.sql.spill.RecordView;
import gajah.sql.spill.RowCodec;
import gajah.sql.type.Type;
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

    void setNull(Values row) {
        for (int slot : slots) {
            row.setNull(slot);
        }
    }
}
