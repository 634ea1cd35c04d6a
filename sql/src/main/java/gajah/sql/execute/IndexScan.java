package gajah.sql.execute;

import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.KeyRanges;
import gajah.sql.plan.Node;
import gajah.sql.table.IndexReader;
import gajah.sql.table.RowReader;
import gajah.storage.heap.RowBuffer;

/** Reads the rows that ranges of an index lead to. */
final class IndexScan extends Operator {
    private final Run run;
    private final TableSlots table;
    private final Computed values;
    private final KeyRanges ranges;
    private final boolean backward;
    private final IndexReader index;
    private final RowReader reader;
    private final RowBuffer row = new RowBuffer();
    private boolean inRange;

    private IndexScan(Run run, Node.IndexScan node, TableSlots table, Computed values) {
        this.run = run;
        this.table = table;
        this.values = values;
        backward = node.backward();
        ranges = new KeyRanges(table.table, node.index().keys(), node.range(), backward, run.frame, values.slots);
        index = new IndexReader(run.context, table.table, node.index());
        reader = table.reader(run);
        run.onEnd(index::close);
    }

    static Blueprint compile(Compiler compiler, Node.IndexScan node, ColumnSet needed) {
        Computed values = compiler.compute(node.range().values());
        TableSlots table = new TableSlots(compiler, node.source(), needed);
        return run -> new IndexScan(run, node, table, values);
    }

    @Override
    void open() {
        values.run(run.frame);
        ranges.start();
        seekNext();
    }

    private void seekNext() {
        inRange = ranges.next();
        if (inRange) {
            index.seek(
                    run.view(),
                    ranges.lower(),
                    ranges.lowerInclusive(),
                    ranges.upper(),
                    ranges.upperInclusive(),
                    backward);
        }
    }

    @Override
    boolean next() {
        while (inRange) {
            run.waiter.checkInterrupt();
            if (index.next(row)) {
                table.load(reader, row, run.frame);
                return true;
            }
            seekNext();
        }
        return false;
    }
}
