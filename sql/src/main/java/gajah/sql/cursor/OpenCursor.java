package gajah.sql.cursor;

import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.query.ResultColumn;
import gajah.sql.spill.RowStore;
import gajah.sql.spill.Spool;
import gajah.sql.spill.Workspace;
import gajah.sql.syntax.tree.SessionCommand.Fetch.Direction;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.RowAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A position in a query's rows: 0 is before the first, and one more than their number is after the last. */
public final class OpenCursor {
    private static final int ROWS_PER_LANDMARK = 64;

    /** How a cursor was declared. */
    public record Declaration(
            String name, String statement, boolean scroll, boolean hold, boolean binary, long createdAt) {}

    /** Where a row is stored. Neither is known if an outer join found no row. */
    public record Place(int tableOid, long address) {}

    private final Context context;
    private final Declaration declaration;
    /** With the hidden {@link RowAddresses}. */
    private final List<ResultColumn> allColumns;

    private final List<ResultColumn> columns;
    private final boolean readOnly;
    private @Nullable Cursor source;
    private @Nullable KeptRows kept;
    private long produced;
    private long position;
    private boolean running;
    private boolean failed;
    private boolean detached;

    /** Whether a loop is reading it, so that nothing else may close it. */
    boolean pinned;

    private Values values;
    private int[] slots;

    OpenCursor(Context context, Declaration declaration, Cursor query) {
        this.context = context;
        this.declaration = declaration;
        allColumns = Objects.requireNonNull(query.columns());
        columns = RowAddresses.visible(allColumns);
        readOnly = query.tag().equals("SELECT");
        source = query;
        values = query.values();
        slots = query.slots();
        kept = declaration.scroll() ? new KeptRows() : null;
    }

    public Declaration declaration() {
        return declaration;
    }

    public List<ResultColumn> columns() {
        return columns;
    }

    /** Holds the current row, in {@link #slots}, until the cursor moves. */
    public Values values() {
        return values;
    }

    public int[] slots() {
        return allColumns == columns ? slots : Arrays.copyOf(slots, columns.size());
    }

    /** Where the current row is, among the table and its descendants. */
    public Place placeIn(Table table) {
        if (detached) {
            throw invalidState("is held from a previous transaction");
        }
        int found = -1;
        for (int i = columns.size(); i < allColumns.size(); i += 2) {
            int scanned = allColumns.get(i).tableOid();
            if (descendsFrom(scanned, table.oid()) || descendsFrom(table.oid(), scanned)) {
                if (found >= 0) {
                    throw invalidState("has multiple FOR UPDATE/SHARE references to table \"" + table.name() + '"');
                }
                found = i;
            }
        }
        if (found < 0) {
            throw invalidState("is not a simply updatable scan of table \"" + table.name() + '"');
        }
        if (position == 0 || position > produced) {
            throw invalidState("is not positioned on a row");
        }
        return values.nulls[slots[found]]
                ? new Place(0, RowAddress.NONE)
                : new Place((int) values.longs[slots[found + 1]], values.longs[slots[found]]);
    }

    private boolean descendsFrom(int oid, int ancestor) {
        return oid == ancestor
                || (context.catalog().table(oid) instanceof Table table
                        && table.lineage().parentOids().stream().anyMatch(parent -> descendsFrom(parent, ancestor)));
    }

    private DatabaseException invalidState(String problem) {
        return new DatabaseException(SqlState.INVALID_CURSOR_STATE, "cursor \"" + declaration.name() + "\" " + problem);
    }

    public boolean next() {
        return moveTo(position + 1);
    }

    /** The rows that FETCH would give; the cursor moves as they are read. */
    public Cursor fetch(Direction direction, long count) {
        if (direction == Direction.ABSOLUTE && count < 0) {
            requireScrolling();
            moveTo(Long.MAX_VALUE);
            return new Fetched(position + count, 0, 1);
        }
        if (direction == Direction.ABSOLUTE || direction == Direction.RELATIVE || count == 0) {
            long base = direction == Direction.ABSOLUTE ? 0 : position;
            return new Fetched(base + Math.min(count, Long.MAX_VALUE - base), 0, 1);
        }
        int step = (direction == Direction.FORWARD) == (count > 0) ? 1 : -1;
        return new Fetched(position + step, step, Math.abs(count));
    }

    /** Returns whether there is a row there. */
    private boolean moveTo(long target) {
        if (failed || running) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "portal \"" + declaration.name() + "\" cannot be run");
        }
        if (target <= position && (target != 0 || position != 0)) {
            requireScrolling();
        }
        boolean fresh = produceUpTo(target);
        position = Math.max(0, Math.min(target, produced + 1));
        boolean onRow = position > 0 && position <= produced;
        if (onRow && !fresh) {
            Objects.requireNonNull(kept).read(position);
        }
        return onRow;
    }

    private void requireScrolling() {
        if (!declaration.scroll()) {
            throw new DatabaseException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "cursor can only scan forward")
                    .hint("Declare it with SCROLL.");
        }
    }

    /** Returns true if the query has just given that very row. */
    private boolean produceUpTo(long target) {
        Cursor query = source;
        if (query == null || produced >= target) {
            return false;
        }
        running = true;
        failed = true;
        try {
            while (produced < target && query.next()) {
                values = query.values();
                slots = query.slots();
                if (kept != null) {
                    kept.add();
                }
                produced++;
            }
            failed = false;
        } finally {
            running = false;
        }
        if (produced < target) {
            closeSource();
        }
        return produced == target;
    }

    /** Reads the remaining rows, so that the cursor no longer needs its transaction. */
    void detach() {
        if (!readOnly) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "cannot perform transaction commands inside a cursor loop that is not read-only");
        }
        detached = true;
        if (source != null && !failed) {
            kept = kept == null ? new KeptRows() : kept;
            produceUpTo(Long.MAX_VALUE);
        }
        closeSource();
    }

    boolean isRunning() {
        return running;
    }

    private void closeSource() {
        Cursor query = source;
        source = null;
        if (query != null) {
            query.close();
        }
    }

    void close() {
        failed = true;
        closeSource();
        if (kept != null) {
            kept.store.close();
        }
    }

    /** The rows after the first {@code skipped}, with the place of every 64th so that any is quickly found. */
    private final class KeptRows {
        private final long skipped = produced;
        private final Values row = new Values(allColumns.size());
        private final int[] rowSlots = new int[allColumns.size()];
        private final RowStore store;
        private final Spool.Reader reader;
        private long[] landmarks = new long[8];
        private int landmarkCount;
        private long nextIndex;

        KeptRows() {
            List<Type> types = new ArrayList<>();
            for (ResultColumn column : allColumns) {
                rowSlots[types.size()] = types.size();
                types.add(column.type());
            }
            store = new RowStore(Workspace.of(context), types);
            reader = store.reader();
        }

        void add() {
            store.add(values, slots);
        }

        void read(long number) {
            long index = number - skipped - 1;
            int landmark = (int) Math.min(index / ROWS_PER_LANDMARK, landmarkCount - 1);
            if (index < nextIndex || (long) landmark * ROWS_PER_LANDMARK > nextIndex) {
                reader.seek(landmarks[landmark]);
                nextIndex = (long) landmark * ROWS_PER_LANDMARK;
            }
            for (; nextIndex <= index; nextIndex++) {
                if (nextIndex == (long) landmarkCount * ROWS_PER_LANDMARK) {
                    landmarks =
                            landmarkCount < landmarks.length ? landmarks : Arrays.copyOf(landmarks, 2 * landmarkCount);
                    landmarks[landmarkCount++] = reader.position();
                }
                store.next(reader, row, rowSlots);
            }
            values = row;
            slots = rowSlots;
        }
    }

    private final class Fetched implements Cursor {
        private final int step;
        private long target;
        private long left;
        private long count;

        Fetched(long first, int step, long wanted) {
            this.target = first;
            this.step = step;
            left = wanted;
        }

        @Override
        public List<ResultColumn> columns() {
            return columns;
        }

        @Override
        public boolean next() {
            context.checkInterrupt();
            if (left == 0 || !moveTo(target)) {
                left = 0;
                return false;
            }
            left--;
            count++;
            target += step;
            return true;
        }

        @Override
        public Values values() {
            return values;
        }

        @Override
        public int[] slots() {
            return OpenCursor.this.slots();
        }

        @Override
        public boolean isBinary() {
            return declaration.binary();
        }

        @Override
        public String tag() {
            return "FETCH";
        }

        @Override
        public long rowCount() {
            return count;
        }

        @Override
        public void close() {}
    }
}
