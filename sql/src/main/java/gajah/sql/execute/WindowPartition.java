package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.List;

/** How the rows of one partition sort, and which of them is the current one. */
final class WindowPartition {
    /** The slots of a row's order: the number of its peer group, and the sort key if a RANGE offset needs it. */
    static final int GROUP = 0;

    static final int KEY = 1;

    private final Computed keys;
    private final NumberedRows orders;
    private final NumberedRows.Cursor current;
    private final NumberedRows.Cursor ahead;
    private final int[] slots;
    private final Values order = new Values(2);
    private final ByteSink key = new ByteSink();
    private final ByteSink previousKey = new ByteSink();
    private long size;
    private long row;
    private long peerGroup;
    private long peersStart;
    private long peersEnd;

    WindowPartition(Run run, Computed keys, boolean keepsKey) {
        this.keys = keys;
        slots = keepsKey ? new int[] {GROUP, KEY} : new int[] {GROUP};
        orders = new NumberedRows(
                run, keepsKey ? List.of(Types.INT8, keys.types().getFirst()) : List.of(Types.INT8));
        current = orders.cursor();
        ahead = orders.cursor();
    }

    void clear() {
        orders.clear();
        size = 0;
        row = -1;
        peerGroup = -1;
        peersEnd = 0;
    }

    void add(Frame frame) {
        keys.groupKey(frame, key);
        if (size++ == 0 || !Computed.sameKey(key, previousKey)) {
            order.setLong(GROUP, size == 1 ? 0 : order.longs[GROUP] + 1);
            Computed.copyKey(key, previousKey);
        }
        if (slots.length > KEY) {
            order.copy(KEY, frame, keys.slots[0]);
        }
        orders.add(order, slots);
    }

    /** Moves to the next row, if there is one. */
    boolean advance() {
        if (row + 1 == size) {
            return false;
        }
        if (++row == peersEnd) {
            peerGroup++;
            peersStart = row;
            do {
                peersEnd++;
            } while (peersEnd < size && ahead.read(peersEnd).longs[GROUP] == peerGroup);
        }
        return true;
    }

    NumberedRows.Cursor orderCursor() {
        return orders.cursor();
    }

    Values currentOrder() {
        return current.read(row);
    }

    long size() {
        return size;
    }

    long currentRow() {
        return row;
    }

    long peerGroup() {
        return peerGroup;
    }

    long peersStart() {
        return peersStart;
    }

    long peersEnd() {
        return peersEnd;
    }
}
