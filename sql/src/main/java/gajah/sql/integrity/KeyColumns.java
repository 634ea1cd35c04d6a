package gajah.sql.integrity;

import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.table.PredicateLocks;
import gajah.sql.table.RowErrors;
import gajah.sql.table.RowReader;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapScan;
import gajah.storage.transaction.ReadView;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.LongPredicate;

/** One table's side of a foreign key. Its values are held in slots numbered as the table's columns. */
final class KeyColumns {
    final Table table;
    final Heap heap;

    /** In the constraint's order. */
    final int[] columns;

    private final int[] ascending;
    private final Context context;
    private final RowReader reader;

    KeyColumns(Context context, Table table, List<Integer> keyColumns) {
        this.context = context;
        this.table = table;
        heap = context.instance().storage().heap(table.fileId());
        columns = toArray(keyColumns);
        ascending = toArray(new TreeSet<>(keyColumns));
        reader = RowReader.of(context.instance().storage(), table, ascending);
    }

    static int[] toArray(Collection<Integer> numbers) {
        int[] array = new int[numbers.size()];
        int count = 0;
        for (int number : numbers) {
            array[count++] = number;
        }
        return array;
    }

    Values newRow() {
        return new Values(table.columns().size());
    }

    Type type(int n) {
        return table.columns().get(columns[n]).type();
    }

    String name(int n) {
        return table.columns().get(columns[n]).name();
    }

    void read(byte[] stored, int offset, Values row) {
        reader.read(stored, offset, row, ascending);
    }

    int countNulls(Values row) {
        int nulls = 0;
        for (int column : columns) {
            nulls += row.nulls[column] ? 1 : 0;
        }
        return nulls;
    }

    /** Puts each row that the view sees into {@code row}, until the test passes for its address. */
    boolean anyRow(ReadView view, Values row, LongPredicate test) {
        RowReader pages = RowReader.of(context.instance().storage(), table, ascending);
        PredicateLocks.readTable(view, table, heap);
        HeapScan scan = heap.scan(view, 0, heap.pageCount());
        for (int count; (count = pages.nextBatch(scan, true)) > 0; ) {
            context.checkInterrupt();
            for (int at = 0; at < count; at++) {
                for (int n = 0; n < ascending.length; n++) {
                    pages.load(n, at, row, ascending[n]);
                }
                if (test.test(pages.address(at))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** As in error details: Key (a, b)=(1, 2). */
    String describe(Values row) {
        StringJoiner names = new StringJoiner(", ", "Key (", ")=");
        StringJoiner texts = new StringJoiner(", ", "(", ")");
        for (int n = 0; n < columns.length; n++) {
            names.add(name(n));
            texts.add(RowErrors.text(context, type(n), row, columns[n]).toString());
        }
        return names.toString() + texts;
    }
}
