package gajah.sql.integrity;

import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.context.Context;
import gajah.sql.table.RowChange;
import gajah.sql.table.RowErrors;
import gajah.sql.type.Ranges;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import gajah.storage.transaction.ReadView;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a foreign key does when a referenced key is deleted or changed. Its event is the old row's length and the old
 * row, and for a cascading update the new row.
 */
final class KeyRemoval extends ForeignKeyReaction {
    /** Whether the key points to a table above this one. */
    final boolean isShare;

    private final boolean update;
    private final ForeignKey.Action action;
    private final int[] columns;
    private final BitSet columnSet = new BitSet();
    private final ByteSink key = new ByteSink();
    private final RowBuffer version = new RowBuffer();

    /** What the fields below were made for. */
    private @Nullable ReferencedKeys preparedFor;

    /** For the referencing table, or for each of its partitions. */
    private final List<ReferencingRows> rows = new ArrayList<>();

    private @Nullable KeyAction statement;

    KeyRemoval(Context context, PendingEvents session, ForeignKey key, boolean update, boolean isShare) {
        super(
                context,
                session,
                key,
                true,
                action(key, update) == ForeignKey.Action.NO_ACTION ? key.deferral() : Deferral.NOT_DEFERRABLE);
        this.update = update;
        this.isShare = isShare;
        action = action(key, update);
        columns = KeyColumns.toArray(key.referencedColumns());
        for (int column : columns) {
            columnSet.set(column);
        }
    }

    private static ForeignKey.Action action(ForeignKey key, boolean update) {
        return update ? key.onUpdate() : key.onDelete();
    }

    @Override
    boolean capture(RowChange change, ByteSink event) {
        if ((update && change.keeps(columns)) || countNulls(change.before(), columns) > 0) {
            return false;
        }
        int lengthAt = event.reserve(Integer.BYTES);
        change.before().appendImage(columnSet, event);
        Bytes.putInt(event.array(), lengthAt, event.length() - lengthAt - Integer.BYTES);
        if (update && action == ForeignKey.Action.CASCADE) {
            change.after().appendImage(columnSet, event);
        }
        return true;
    }

    @Override
    void run(byte[] event, int offset, @Nullable StatementEvents cause) {
        ReferencedKeys keys = keys();
        if (keys == null) {
            return;
        }
        Values old = keys.referenced.newRow();
        keys.referenced.read(event, offset + Integer.BYTES, old);
        keys.ofReferenced(old, key);
        if (action == ForeignKey.Action.NO_ACTION || action == ForeignKey.Action.RESTRICT) {
            requireUnreferenced(keys, old);
            return;
        }
        Values made = null;
        if (update && action == ForeignKey.Action.CASCADE) {
            made = keys.referenced.newRow();
            keys.referenced.read(event, offset + Integer.BYTES + Bytes.getInt(event, offset), made);
        }
        act(keys, old, made, Objects.requireNonNull(cause));
    }

    private void act(ReferencedKeys keys, Values old, @Nullable Values made, StatementEvents cause) {
        boolean mayExist = false;
        for (ReferencingRows part : rows(keys)) {
            if (!views.isReadCommitted()
                    && part.any(views.latest(), old, key, address -> isUnseen(part.keys, address))) {
                RowErrors.requireReadCommitted(views.current(), "update");
            }
            mayExist = mayExist || part.mayExist(views.latest(), old, key);
        }
        if (statement == null) {
            statement = new KeyAction(context, keys, action, update);
        }
        KeyAction work = statement;
        if (work.hasStatementTriggers || mayExist) {
            work.run(old, made, cause);
            // The default may be the very key that went away.
            ReferencedKeys now = action == ForeignKey.Action.SET_DEFAULT ? keys() : null;
            if (now != null) {
                now.ofReferenced(old, key);
                requireUnreferenced(now, old);
            }
        }
    }

    private boolean isUnseen(ReferencedKeys keys, long address) {
        return !keys.referencing.heap.readVisible(views.current(), address, version);
    }

    private void requireUnreferenced(ReferencedKeys keys, Values old) {
        boolean restrict = action == ForeignKey.Action.RESTRICT;
        if (!restrict && keys.exists(views.current(), key) && keys.lock(views, key)) {
            return;
        }
        ReadView view = views.latest();
        Ranges vacated = declared.period() ? keys.period() : null;
        for (ReferencingRows part : rows(keys)) {
            if (part.any(
                    view,
                    old,
                    key,
                    address -> stillRefers(part, view, address)
                            && (vacated == null || part.keys.lacks(view, key, vacated)))) {
                throw keys.stillReferenced(old, restrict);
            }
        }
    }

    /** Waits for whoever is deleting the row, and follows a committed update of it. */
    private boolean stillRefers(ReferencingRows part, ReadView view, long address) {
        Heap heap = part.keys.referencing.heap;
        if (!views.isReadCommitted() && heap.lock(view, address, RowLockMode.KEY_SHARE, true) != WriteResult.DONE) {
            RowErrors.requireReadCommitted(view, "update");
        }
        return heap.lockNewest(view, address, RowLockMode.KEY_SHARE, true, version) == WriteResult.DONE
                && part.refersTo(version, key);
    }

    private List<ReferencingRows> rows(ReferencedKeys keys) {
        if (keys != preparedFor) {
            preparedFor = keys;
            rows.clear();
            for (ReferencedKeys part : keys.byPartition()) {
                rows.add(new ReferencingRows(context, part));
            }
            statement = null;
        }
        return rows;
    }

    @Override
    void forget() {
        for (int n = 0; n < rows.size(); n++) {
            rows.get(n).forget();
        }
    }
}
