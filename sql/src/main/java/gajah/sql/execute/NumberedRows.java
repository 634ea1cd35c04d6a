package gajah.sql.execute;

import gajah.sql.spill.RowStore;
import gajah.sql.spill.Spool;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Stored rows that can be read by their number. Reading in order costs no more than from a {@link RowStore}. */
final class NumberedRows {
    private static final int ROWS_PER_MARK = 16;
    private static final int FIRST_MARKS = 16;

    private final RowStore store;
    private final int[] positions;
    private final List<Cursor> cursors = new ArrayList<>();
    /** Where every so many rows start. */
    private long[] marks = new long[FIRST_MARKS];

    NumberedRows(Run run, List<Type> types) {
        store = new RowStore(run.workspace(), types);
        positions = new int[types.size()];
        Arrays.setAll(positions, i -> i);
        run.onEnd(this::clear);
    }

    void add(Values row, int[] slots) {
        if (store.count() % ROWS_PER_MARK == 0) {
            int mark = Math.toIntExact(store.count() / ROWS_PER_MARK);
            if (mark == marks.length) {
                marks = Arrays.copyOf(marks, 2 * mark);
            }
            marks[mark] = store.sizeBytes();
        }
        store.add(row, slots);
    }

    void clear() {
        store.close();
        marks = marks.length > FIRST_MARKS ? new long[FIRST_MARKS] : marks;
        for (Cursor cursor : cursors) {
            cursor.reader.seek(0);
            cursor.nextRow = 0;
        }
    }

    Cursor cursor() {
        cursors.add(new Cursor());
        return cursors.getLast();
    }

    final class Cursor {
        private final Spool.Reader reader = store.reader();
        private final Values values = new Values(positions.length);
        private long nextRow;

        /** The row's values, in slots from 0, until the next call. */
        Values read(long row) {
            if (row != nextRow - 1) {
                if (row < nextRow || row > nextRow + ROWS_PER_MARK) {
                    reader.moveTo(marks[(int) (row / ROWS_PER_MARK)]);
                    nextRow = row - row % ROWS_PER_MARK;
                }
                for (; nextRow < row; nextRow++) {
                    reader.next();
                }
                store.next(reader, values, positions);
                nextRow++;
            }
            return values;
        }
    }
}
