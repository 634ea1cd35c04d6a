package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.query.SortKey;
import gajah.sql.query.Window;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a window frame starts, or one past where it ends. As the current row moves on, the edge never moves back.
 */
final class FrameEdge {
    private final Window.Unit unit;
    private final Window.Side side;
    private final boolean isEnd;
    private final WindowPartition partition;
    private final NumberedRows.Cursor candidates;
    private final @Nullable SortKey rangeKey;
    private final @Nullable RangeDistance distance;
    /** In rows or groups; negative for preceding ones. */
    private long offset;

    private long position;

    FrameEdge(Run run, Window window, boolean isEnd, WindowPartition partition) {
        this.isEnd = isEnd;
        this.partition = partition;
        Window.Bound bound = isEnd ? window.end() : window.start();
        unit = window.unit();
        side = bound.side();
        candidates = partition.orderCursor();
        rangeKey = unit == Window.Unit.RANGE && bound.offset() != null
                ? window.orderBy().getFirst()
                : null;
        distance = rangeKey == null
                ? null
                : new RangeDistance(
                        run.context, rangeKey.expr().type(), (side == Window.Side.PRECEDING) != rangeKey.descending());
    }

    /** Takes the bound's offset, if it has one. */
    void setOffset(Frame frame, int slot) {
        if (side != Window.Side.PRECEDING && side != Window.Side.FOLLOWING) {
            return;
        }
        String name = "frame " + (isEnd ? "ending" : "starting") + " offset";
        if (frame.nulls[slot]) {
            throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, name + " must not be null");
        }
        if (distance != null) {
            distance.setOffset(frame, slot);
        } else if (frame.longs[slot] < 0) {
            throw new DatabaseException(SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE, name + " must not be negative");
        } else {
            long rows = Math.min(frame.longs[slot], Long.MAX_VALUE / 2);
            offset = side == Window.Side.PRECEDING ? -rows : rows;
        }
    }

    void startPartition() {
        position = 0;
    }

    long find() {
        if (side == Window.Side.UNBOUNDED_PRECEDING || side == Window.Side.UNBOUNDED_FOLLOWING) {
            return side == Window.Side.UNBOUNDED_PRECEDING ? 0 : partition.size();
        }
        if (unit == Window.Unit.ROWS) {
            long edge = Math.max(0, partition.currentRow() + offset + (isEnd ? 1 : 0));
            return partition.has(edge) ? edge : partition.size();
        }
        if (side == Window.Side.CURRENT_ROW) {
            return isEnd ? partition.peersEnd() : partition.peersStart();
        }
        while (partition.has(position) && compare(candidates.read(position)) < (isEnd ? 1 : 0)) {
            position++;
        }
        return position;
    }

    /** Whether the row sorts before, at or after the bound. */
    private int compare(Values row) {
        if (distance == null || rangeKey == null) {
            return Long.compare(row.longs[WindowPartition.GROUP], partition.peerGroup() + offset);
        }
        Values current = partition.currentOrder();
        int key = WindowPartition.KEY;
        if (row.nulls[key] || current.nulls[key]) {
            return row.nulls[key] == current.nulls[key] ? 0 : row.nulls[key] == rangeKey.nullsFirst() ? -1 : 1;
        }
        int order = Integer.signum(distance.compare(row, current, key));
        return rangeKey.descending() ? -order : order;
    }
}
