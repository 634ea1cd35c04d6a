package gajah.sql.integrity;

import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.context.Context;
import gajah.sql.table.RowChange;
import gajah.sql.table.RowErrors;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import gajah.storage.transaction.ReadView;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a foreign key does when a referenced key is deleted or changed. Its event is the old row's length and the old
 * row, and for a cascading update the new row.
 */
final class KeyRemoval extends ForeignKeyReaction {
    private final boolean update;
    private final ForeignKey.Action action;
    private final int[] columns;
    private final BitSet columnSet = new BitSet();
    private final ByteSink key = new ByteSink();
    private final RowBuffer version = new RowBuffer();

    /** What the fields below were made for. */
    private @Nullable ReferencedKeys preparedFor;

    private @Nullable ReferencingRows rows;
    private @Nullable KeyAction statement;

    KeyRemoval(Context context, PendingEvents session, ForeignKey key, boolean update) {
        super(
                context,
                session,
                key,
                true,
                action(key, update) == ForeignKey.Action.NO_ACTION ? key.deferral() : Deferral.NOT_DEFERRABLE);
        this.update = update;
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
        ReferencingRows referencing = rows(keys);
        if (!views.isReadCommitted() && referencing.any(views.latest(), old, key, address -> isUnseen(keys, address))) {
            RowErrors.requireReadCommitted(views.current(), "update");
        }
        if (statement == null) {
            statement = new KeyAction(context, keys, action, update);
        }
        KeyAction work = statement;
        if (work.hasStatementTriggers || referencing.mayExist(views.latest(), old, key)) {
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
        if (!restrict && keys.find(views.current(), key) != RowAddress.NONE && keys.lock(views, key)) {
            return;
        }
        ReadView view = views.latest();
        if (rows(keys).any(view, old, key, address -> stillRefers(keys, view, address))) {
            throw keys.stillReferenced(old, restrict);
        }
    }

    /** Waits for whoever is deleting the row, and follows a committed update of it. */
    private boolean stillRefers(ReferencedKeys keys, ReadView view, long address) {
        Heap heap = keys.referencing.heap;
        if (!views.isReadCommitted() && heap.lock(view, address, RowLockMode.KEY_SHARE, true) != WriteResult.DONE) {
            RowErrors.requireReadCommitted(view, "update");
        }
        return heap.lockNewest(view, address, RowLockMode.KEY_SHARE, true, version) == WriteResult.DONE
                && rows(keys).refersTo(version, key);
    }

    private ReferencingRows rows(ReferencedKeys keys) {
        if (rows == null || keys != preparedFor) {
            preparedFor = keys;
            rows = new ReferencingRows(context, keys);
            statement = null;
        }
        return rows;
    }

    @Override
    void forget() {
        if (rows != null) {
            rows.forget();
        }
    }
}
