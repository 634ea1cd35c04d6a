package gajah.sql.command.copy;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.query.ResultColumn;
import gajah.sql.table.StoredRowScan;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.sql.usage.Counter;
import gajah.sql.usage.Counts;
import gajah.storage.bytes.ByteSink;
import gajah.storage.transaction.ReadView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The rows that COPY TO writes. */
sealed interface CopySource extends AutoCloseable {
    List<ResultColumn> columns();

    boolean nextRow();

    /** Chooses the n-th column of the current row for {@link #format} or {@link #send}; false if it is NULL. */
    boolean select(int n);

    void format(Type type, Environment environment, ByteSink out);

    void send(Type type, ByteSink out);

    @Override
    void close();

    /** A statement's result. */
    final class OfCursor implements CopySource {
        private final Cursor cursor;
        private int slot;

        OfCursor(Cursor cursor) {
            this.cursor = cursor;
        }

        @Override
        public List<ResultColumn> columns() {
            return Objects.requireNonNull(cursor.columns());
        }

        @Override
        public boolean nextRow() {
            return cursor.next();
        }

        @Override
        public boolean select(int n) {
            slot = cursor.slots()[n];
            return !cursor.values().nulls[slot];
        }

        @Override
        public void format(Type type, Environment environment, ByteSink out) {
            type.format(cursor.values(), slot, environment, out);
        }

        @Override
        public void send(Type type, ByteSink out) {
            type.send(cursor.values(), slot, out);
        }

        @Override
        public void close() {
            cursor.close();
        }
    }

    /** A locked table. Text goes from the stored bytes to the output, with no object in between. */
    final class OfTable implements CopySource {
        private final List<ResultColumn> columns = new ArrayList<>();
        private final int[] positions;
        private final ReadView view;
        private final StoredRowScan scan;
        private final Values value = new Values(1);
        private final Counts counts;

        OfTable(Context context, Table table, List<Integer> copied) {
            positions = copied.stream().mapToInt(Integer::intValue).toArray();
            for (int position : positions) {
                Column column = table.columns().get(position);
                columns.add(new ResultColumn(column.name(), column.type()));
            }
            view = context.transaction().openView();
            scan = new StoredRowScan(context.instance().storage(), table, view);
            counts = context.tally().of(table.oid());
            counts.add(Counter.TABLE_SCANS, 1);
        }

        @Override
        public List<ResultColumn> columns() {
            return columns;
        }

        @Override
        public boolean nextRow() {
            return scan.nextRow();
        }

        @Override
        public boolean select(int n) {
            return scan.select(positions[n]);
        }

        @Override
        public void format(Type type, Environment environment, ByteSink out) {
            type.formatStored(scan.bytes(), scan.offset(), scan.length(), environment, out);
        }

        @Override
        public void send(Type type, ByteSink out) {
            type.load(scan.bytes(), scan.offset(), scan.length(), value, 0);
            type.send(value, 0, out);
        }

        @Override
        public void close() {
            scan.reportTo(counts);
            view.close();
        }
    }
}
