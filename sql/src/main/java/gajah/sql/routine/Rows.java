package gajah.sql.routine;

import gajah.sql.type.Values;
import gajah.storage.bytes.HeapRoom;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A small result gathered in full before it is read, as most system views are. */
public final class Rows implements RowSource {
    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private int next;

    /** Adds a row of plain Java values, as {@link Values#setJava} takes them. */
    public Rows add(@Nullable Object... columns) {
        HeapRoom.requireForItem(rows.size());
        rows.add(columns);
        return this;
    }

    /** The row that was added last. */
    public @Nullable Object[] last() {
        return rows.getLast();
    }

    @Override
    public boolean next(Values out, int firstSlot) {
        if (next == rows.size()) {
            return false;
        }
        @Nullable Object[] row = rows.get(next++);
        for (int i = 0; i < row.length; i++) {
            out.setJava(firstSlot + i, row[i]);
        }
        return true;
    }
}
