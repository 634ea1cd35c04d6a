package gajah.sql.execute;

import gajah.sql.catalog.Table;
import gajah.sql.evaluate.BatchProgram;
import gajah.sql.evaluate.Frame;
import gajah.sql.function.SampleFunctions;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.table.PredicateLocks;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Values;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import java.util.BitSet;
import java.util.List;

/** Reads all rows on some of a table's pages. */
final class PageScan extends Operator {
    private final Run run;
    private final Node.PageScan.Kind kind;
    private final Computed values;
    private final Table table;
    private final Heap heap;
    private final SeqScan rows;
    private final BitSet pages = new BitSet();
    private int nextPage;

    private PageScan(Run run, Node.PageScan.Kind kind, Computed values, TableSlots table, BatchProgram loader) {
        this.run = run;
        this.kind = kind;
        this.values = values;
        this.table = table.table;
        heap = table.heap(run);
        rows = new SeqScan(run, table, loader);
    }

    static Blueprint compile(Compiler compiler, Node.PageScan node, ColumnSet needed) {
        Computed values = compiler.compute(node.values());
        TableSlots table = new TableSlots(compiler, node.source(), needed);
        BatchProgram loader = compiler.batching.loading(table, List.of());
        return run -> new PageScan(run, node.kind(), values, table, loader);
    }

    @Override
    void open() {
        PredicateLocks.readTable(run.view(), table, heap);
        pages.clear();
        values.run(run.frame);
        if (!values.anyNull(run.frame)) {
            choosePages(run.frame, values.slots, heap.pageCount());
        }
        nextPage = 0;
        rows.openPages(0, 0);
    }

    private void choosePages(Frame frame, int[] slots, int count) {
        switch (kind) {
            case LIST -> {
                Values addresses = ((ArrayValue) frame.object(slots[0])).elements();
                for (int i = 0; i < addresses.size(); i++) {
                    pages.set(addresses.nulls[i] ? count : page(addresses.longs[i], count));
                }
            }
            case RANGE -> {
                int first = page(frame.longs[slots[0]], count);
                pages.set(first, Math.max(first, page(frame.longs[slots[1]], count) + 1));
            }
            case SAMPLE -> {
                float percent = (float) Double.longBitsToDouble(frame.longs[slots[0]]);
                double seed = Double.longBitsToDouble(frame.longs[slots[1]]);
                for (int page = 0; page < count; page++) {
                    pages.set(page, SampleFunctions.byPage(RowAddress.of(page, 0), percent, seed));
                }
            }
        }
        pages.clear(count);
    }

    private static int page(long address, int count) {
        return (int) Math.min(Integer.toUnsignedLong(RowAddress.page(address)), count);
    }

    @Override
    boolean next() {
        while (!rows.next()) {
            int first = pages.nextSetBit(nextPage);
            if (first < 0) {
                return false;
            }
            nextPage = pages.nextClearBit(first);
            rows.openPages(first, nextPage);
        }
        return true;
    }
}
