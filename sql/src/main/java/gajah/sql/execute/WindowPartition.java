package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.List;
import java.util.function.BooleanSupplier;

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
    /** Adds more rows, and returns whether there are others still. */
    private final BooleanSupplier loader;

    private boolean hasMore;
    private long size;
    private long row;
    private long peerGroup;
    private long peersStart;

    /** One past the last of the current row's peers that has been found. */
    private long peersEnd;

    WindowPartition(Run run, Computed keys, boolean keepsKey, BooleanSupplier loader) {
        this.loader = loader;
        this.keys = keys;
        slots = keepsKey ? new int[] {GROUP, KEY} : new int[] {GROUP};
        orders = new NumberedRows(
                run, keepsKey ? List.of(Types.INT8, keys.types().getFirst()) : List.of(Types.INT8));
        current = orders.cursor();
        ahead = orders.cursor();
    }

    void clear() {
        orders.clear();
        hasMore = false;
        size = 0;
        row = -1;
        peerGroup = -1;
        peersEnd = 0;
    }

    /** After {@link #clear}: the loader has a partition's first row. */
    void start() {
        hasMore = true;
    }

    /** Whether there is a row with this number. */
    boolean has(long number) {
        while (number >= size && hasMore) {
            hasMore = loader.getAsBoolean();
        }
        return number >= 0 && number < size;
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
        if (!has(row + 1)) {
            return false;
        }
        if (++row == peersEnd) {
            if (ahead.read(row).longs[GROUP] != peerGroup) {
                peerGroup++;
                peersStart = row;
            }
            peersEnd++;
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
        has(Long.MAX_VALUE);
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
        while (has(peersEnd) && ahead.read(peersEnd).longs[GROUP] == peerGroup) {
            peersEnd++;
        }
        return peersEnd;
    }
}
