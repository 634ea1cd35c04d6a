package gajah.sql.execute;

import gajah.sql.evaluate.Program;
import gajah.sql.query.Expr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of a scanned row, and the conditions that can be tested once they are in the frame. Making an object of
 * a column is the dearest part of a scan, so it is put off until the row has passed the conditions before.
 *
 * @param longs the {@link TableSlots#numberOf numbers} of the columns that are passed by value
 */
record ScanStage(int[] longs, int[] objects, @Nullable Program test) {
    /** The conditions keep their order, and the last stage has what only later operators need. */
    static ScanStage[] divide(Compiler compiler, TableSlots table, int source, List<Expr> conditions) {
        List<ScanStage> stages = new ArrayList<>();
        BitSet unloaded = new BitSet();
        unloaded.set(0, table.slots.length);
        BitSet loading = new BitSet();
        List<Expr> tested = new ArrayList<>();
        for (Expr condition : conditions) {
            BitSet added = new BitSet();
            for (Expr.ColumnRef column :
                    compiler.flow.reads(List.of(condition)).ofSource(source).list()) {
                int number = table.numberOf(column.column());
                if (number >= 0 && unloaded.get(number)) {
                    added.set(number);
                }
            }
            if (!tested.isEmpty() && numbers(table, added, false).length > 0) {
                stages.add(of(table, loading, compiler.test(tested)));
                loading.clear();
                tested.clear();
            }
            loading.or(added);
            unloaded.andNot(added);
            tested.add(condition);
        }
        if (!tested.isEmpty()) {
            stages.add(of(table, loading, compiler.test(tested)));
        }
        if (!unloaded.isEmpty()) {
            stages.add(of(table, unloaded, null));
        }
        return stages.toArray(new ScanStage[0]);
    }

    static ScanStage whole(TableSlots table) {
        BitSet all = new BitSet();
        all.set(0, table.slots.length);
        return of(table, all, null);
    }

    private static ScanStage of(TableSlots table, BitSet columns, @Nullable Program test) {
        return new ScanStage(numbers(table, columns, true), numbers(table, columns, false), test);
    }

    private static int[] numbers(TableSlots table, BitSet columns, boolean byValue) {
        int[] numbers = new int[columns.cardinality()];
        int count = 0;
        for (int number = columns.nextSetBit(0); number >= 0; number = columns.nextSetBit(number + 1)) {
            if (table.byValue[number] == byValue) {
                numbers[count++] = number;
            }
        }
        return Arrays.copyOf(numbers, count);
    }
}
