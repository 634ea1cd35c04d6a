package gajah.sql.integrity;

import gajah.sql.catalog.ForeignKey;
import gajah.sql.context.Context;
import gajah.sql.table.RowChange;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.heap.RowBuffer;
import org.jspecify.annotations.Nullable;

/** Checks that a new row's foreign key refers to something. Its event is the row's address. */
final class ReferenceCheck extends ForeignKeyReaction {
    private final boolean update;
    private final int[] columns;
    private final RowBuffer version = new RowBuffer();
    private final ByteSink key = new ByteSink();
    private final KnownKeys locked = new KnownKeys();
    private Values row = new Values(0);

    ReferenceCheck(Context context, PendingEvents session, ForeignKey key, boolean update) {
        super(context, session, key, false, key.deferral());
        this.update = update;
        columns = KeyColumns.toArray(key.columns());
    }

    @Override
    boolean capture(RowChange change, ByteSink event) {
        int nulls = countNulls(change.after(), columns);
        if (nulls == columns.length || (nulls > 0 && !declared.matchFull())) {
            return false;
        }
        // A check that is pending for the replaced version will be skipped, so this one must stand in.
        if (update && nulls == 0 && change.keeps(columns) && !change.replacesRowOf(context.transaction())) {
            return false;
        }
        event.putLong(change.address());
        return true;
    }

    @Override
    void run(byte[] event, int offset, @Nullable StatementEvents statement) {
        ReferencedKeys keys = keys();
        if (keys == null
                || !keys.referencing.heap.readVisible(views.current(), Bytes.getLong(event, offset), version)
                || !version.isWrittenBy(context.transaction())) {
            return;
        }
        if (row.size() == 0) {
            row = keys.referencing.newRow();
        }
        keys.referencing.read(version.payload.array(), 0, row);
        if (!keys.refers(row)) {
            return;
        }
        keys.ofReferencing(row, key);
        if (declared.period() || !locked.contains(key)) {
            if (!keys.lock(views, key)) {
                throw keys.notPresent(row);
            }
            locked.add(key);
        }
    }

    @Override
    void forget() {
        locked.clear();
    }
}
