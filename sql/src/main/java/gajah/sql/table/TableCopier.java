package gajah.sql.table;

import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.Values;
import gajah.storage.Storage;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapScan;
import gajah.storage.transaction.ReadView;
import java.util.Arrays;

/** Copies a table into new, tightly packed files. The caller's lock keeps writers out. */
public final class TableCopier {
    private TableCopier() {}

    /** The target has the source's columns, and empty files; its indexes are built too. The copy is not decoded. */
    public static void copy(Context context, Table source, Table target) {
        Storage storage = context.instance().storage();
        int[] columns = new int[source.columns().size()];
        int[] slots = new int[columns.length];
        int count = 0;
        for (int column = 0; column < columns.length; column++) {
            slots[column] = source.columns().get(column).dropped() ? -1 : count;
            if (slots[column] >= 0) {
                columns[count++] = column;
            }
        }
        RowReader reader = RowReader.of(storage, source, Arrays.copyOf(columns, count));
        TableWriter writer = TableWriter.forRewrite(context, target);
        Heap heap = storage.heap(source.fileId());
        Values row = new Values(count);
        try (ReadView view = context.transaction().openLatestView()) {
            writer.begin(view);
            HeapScan scan = heap.scan(view, 0, heap.pageCount());
            for (int rows = reader.nextBatch(scan, false); rows > 0; rows = reader.nextBatch(scan, false)) {
                context.checkInterrupt();
                for (int n = 0; n < rows; n++) {
                    for (int slot = 0; slot < count; slot++) {
                        row.copy(slot, reader.column(slot), n);
                    }
                    writer.insert(row, slots);
                }
            }
            writer.flush();
        }
        IndexBuilder.buildAll(context, target);
    }
}
