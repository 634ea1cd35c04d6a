package gajah.jdbc;

import gajah.decoding.output.Messages;
import gajah.decoding.output.OutputPlugin;
import gajah.decoding.output.Row;
import gajah.decoding.output.SourceTable;
import gajah.decoding.output.SourceTransaction;
import gajah.decoding.wal.LogicalMessage;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Difference;
import gajah.sql.context.Context;
import gajah.sql.table.ReplicaIdentities;
import gajah.sql.type.Values;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The output plugin of a {@link Subscription}: it queues objects, and leaves out transactions with nothing to say. */
final class ChangeCollector implements OutputPlugin {
    /** About what an object takes of the heap, beside its bytes. */
    private static final int OBJECT_BYTES = 64;

    private record Shown(Catalog catalog, Change.@Nullable Table name) {}

    private final Context context;
    private final TableChoice tables;
    private final Queue<Change> queue;
    private final Messages batch;
    private final Values value = new Values(1);

    ChangeCollector(Context context, TableChoice tables, Queue<Change> queue, Messages batch) {
        this.context = context;
        this.tables = tables;
        this.queue = queue;
        this.batch = batch;
    }

    private void add(SourceTransaction transaction, Change change) {
        if (!transaction.announced) {
            transaction.announced = true;
            queue.add(new Change.Begin(transaction.xid, JavaValues.instant(transaction.commitTime)));
        }
        queue.add(change);
        batch.countElsewhere(OBJECT_BYTES);
    }

    @Override
    public void change(
            SourceTransaction transaction,
            long levelXid,
            long lsn,
            Operation operation,
            SourceTable table,
            @Nullable Row oldRow,
            @Nullable Row newRow) {
        if (!(table.attachment instanceof Shown known && known.catalog() == table.catalog)) {
            table.attachment = new Shown(table.catalog, tables.shownAs(table.catalog, table.table));
        }
        Change.Table name = ((Shown) table.attachment).name();
        if (name == null) {
            return;
        }
        add(
                transaction,
                switch (operation) {
                    case INSERT -> new Change.Insert(name, row(table, newRow, null, false));
                    case UPDATE ->
                        new Change.Update(
                                name,
                                row(table, oldRow == null ? newRow : oldRow, null, true),
                                row(table, newRow, oldRow, false));
                    case DELETE -> new Change.Delete(name, row(table, oldRow, null, true));
                });
    }

    private Map<String, @Nullable Object> row(
            SourceTable table, @Nullable Row row, @Nullable Row oldRow, boolean onlyIdentity) {
        if (row == null) {
            return Collections.emptyMap();
        }
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int position : table.columns) {
            Column column = table.table.columns().get(position);
            if (onlyIdentity && !ReplicaIdentities.identifies(table.table, column)) {
                continue;
            }
            Row holder = row.orIfUnchanged(position, oldRow);
            if (holder.hasValue(position)) {
                holder.load(position, column.type(), value, 0);
                values.put(column.name(), JavaValues.of(column.type(), value, 0, context));
                batch.countElsewhere(OBJECT_BYTES + holder.storedLength(position));
            } else if (row.isNull(position)) {
                values.put(column.name(), null);
            }
        }
        return Collections.unmodifiableMap(values);
    }

    /** A partition that is truncated without the followed table above it is told of under its own name. */
    @Override
    public void truncate(
            SourceTransaction transaction,
            long levelXid,
            long lsn,
            List<SourceTable> truncated,
            Difference.Truncate how) {
        Set<Change.Table> names = new LinkedHashSet<>();
        truncated.forEach(table -> names.add(TableChoice.name(table.catalog, table.table)));
        for (SourceTable table : truncated) {
            Change.Table own = TableChoice.name(table.catalog, table.table);
            Change.Table shown = tables.shownAs(table.catalog, table.table);
            if (shown != null && (shown.equals(own) || !names.contains(shown))) {
                add(transaction, new Change.Truncate(own));
            }
        }
    }

    @Override
    public void message(@Nullable SourceTransaction transaction, long levelXid, LogicalMessage message) {
        if (transaction != null) {
            add(transaction, new Change.Message(message.prefix(), message.content()));
            batch.countElsewhere(message.content().length);
        }
    }

    @Override
    public void commit(SourceTransaction transaction) {
        if (transaction.announced) {
            queue.add(new Change.Commit(transaction.endLsn));
        }
    }
}
