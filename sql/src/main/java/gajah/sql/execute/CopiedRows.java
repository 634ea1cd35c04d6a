package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.table.RowFields;
import gajah.sql.table.RowReader;
import gajah.storage.buffer.Page;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.RowBuffer;
import org.jspecify.annotations.Nullable;

/** Makes batches of a table's rows that are found one at a time. */
final class CopiedRows {
    private final RowReader reader;
    private final Batch batch;
    private final ByteSink bytes = new ByteSink(Page.SIZE);
    private final int[] offsets = new int[Batch.CAPACITY];
    private int count;

    CopiedRows(TableSlots table, RowReader reader) {
        this.reader = reader;
        batch = new Batch(table.slots, reader.columns());
    }

    /** Ends the life of the last batch. */
    void clear() {
        bytes.clear();
        count = 0;
    }

    /** Returns whether there is room for another. */
    boolean add(RowBuffer row) {
        offsets[count++] = bytes.length();
        bytes.put(row.payload.array(), 0, row.payload.length());
        return count < offsets.length && bytes.length() < Page.SIZE && !RowFields.hasLarge(row.payload.array(), 0);
    }

    /** Null if there are none. */
    @Nullable
    Batch decode() {
        if (count == 0) {
            return null;
        }
        reader.decodeCopies(bytes.array(), offsets, count);
        return batch.originate(count);
    }
}
