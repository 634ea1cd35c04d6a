package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.setting.Setting;
import gajah.sql.spill.RecordView;
import gajah.sql.spill.Sorter;
import gajah.sql.spill.Workspace;
import gajah.storage.Storage;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.Heap;
import gajah.storage.heap.Lifetime;
import gajah.storage.transaction.ReadView;
import org.jspecify.annotations.Nullable;

/**
 * Copies a table into new, tightly packed files. Every version that some snapshot sees is copied with its lifetime,
 * so all snapshots see in the copy what they saw in the original. The caller's lock keeps writers out.
 */
public final class TableCopier {
    private final Storage storage;
    private final Table target;
    private final ReadView view;
    private final Heap rows;
    private final boolean[] dropped;
    private final boolean anyDropped;
    private final LargeValues sourceValues;
    private final RowFields fields;
    private final ByteSink row = new ByteSink();
    private final RowBuilder builder;

    private TableCopier(Storage storage, Table source, Table target, ReadView view) {
        this.storage = storage;
        this.target = target;
        this.view = view;
        this.rows = storage.heap(target.fileId());
        this.sourceValues = new LargeValues(storage, source);
        this.fields = new RowFields(source);
        this.builder = new RowBuilder(RowFormat.types(source), row);
        this.dropped = new boolean[source.columns().size()];
        boolean any = false;
        for (int column = 0; column < dropped.length; column++) {
            dropped[column] = source.columns().get(column).dropped();
            any |= dropped[column];
        }
        this.anyDropped = any;
    }

    /**
     * The target has the source's columns with their missing values, and empty files; its indexes are built too. The
     * copy is not decoded. The rows keep their order, unless an index gives one.
     */
    public static void copy(Context context, Table source, Table target, @Nullable Index order) {
        Storage storage = context.instance().storage();
        try (ReadView view = context.transaction().openLatestView()) {
            TableCopier copier = new TableCopier(storage, source, target, view);
            if (order == null) {
                storage.heap(source.fileId()).feedVersions(view, copier::copyVersion);
            } else {
                context.access()
                        .maintain(
                                source.oid(),
                                () -> copier.copySorted(context, source, new RowKeys(context, source, order)));
            }
        }
        for (Index index : target.indexes()) {
            IndexBuilder.buildOverCopies(context, target, index);
        }
    }

    private void copySorted(Context context, Table source, RowKeys keys) {
        ByteSink key = new ByteSink();
        ByteSink payload = new ByteSink();
        try (Sorter sorter =
                new Sorter(Workspace.of(context, () -> context.settings().bytes(Setting.MAINTENANCE_WORK_MEM)))) {
            storage.heap(source.fileId()).feedVersions(view, (lifetime, bytes, offset, length) -> {
                key.clear();
                keys.appendOfStored(bytes, offset, key);
                payload.clear();
                lifetime.writeTo(payload);
                sorter.add(key, payload.put(bytes, offset, length));
            });
            sorter.sort();
            while (sorter.next()) {
                context.checkInterrupt();
                RecordView record = sorter.record();
                int start = record.payloadOffset();
                copyVersion(
                        Lifetime.read(record.bytes(), start),
                        record.bytes(),
                        start + Lifetime.BYTES,
                        record.payloadLength() - Lifetime.BYTES);
            }
        }
    }

    private void copyVersion(Lifetime lifetime, byte[] bytes, int offset, int length) {
        if (!anyDropped && !RowFormat.hasLarge(bytes, offset)) {
            rows.insertCopy(view, lifetime, bytes, offset, length);
            return;
        }
        fields.parse(bytes, offset);
        row.clear();
        builder.begin();
        for (int column = 0; column < dropped.length; column++) {
            if (dropped[column]) {
                builder.addNull();
            } else if (fields.form(column) != RowFields.Form.EXTERNAL) {
                builder.copy(fields);
            } else {
                copyLargeValue(lifetime, bytes, fields.offset(column));
            }
        }
        if (row.length() > RowShrinker.TARGET_BYTES) {
            new RowShrinker(target, chunk -> insertChunk(lifetime, chunk)).shrink(row, 0);
        }
        rows.insertCopy(view, lifetime, row.array(), 0, row.length());
    }

    private void copyLargeValue(Lifetime lifetime, byte[] pointer, int offset) {
        byte[] body = sourceValues.fetch(pointer, offset);
        boolean compressed = LargeValues.pointsToCompressed(pointer, offset);
        builder.add(
                RowFields.Form.EXTERNAL,
                LargeValues.store(body, 0, body.length, compressed, chunk -> insertChunk(lifetime, chunk)));
    }

    private long insertChunk(Lifetime lifetime, ByteSink chunk) {
        return storage.heap(target.largeValueFileId()).insertCopy(view, lifetime, chunk.array(), 0, chunk.length());
    }
}
