package gajah.sql.execute;

import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.KeyRanges;
import gajah.sql.plan.Node;
import gajah.sql.table.IndexReader;
import gajah.sql.table.KeyReader;
import gajah.sql.table.RowReader;
import gajah.storage.heap.RowBuffer;
import org.jspecify.annotations.Nullable;

/** Reads the rows that ranges of an index lead to. */
final class IndexScan extends Operator {
    private final Run run;
    private final TableSlots table;
    private final Computed values;
    private final KeyRanges ranges;
    private final boolean backward;
    private final IndexReader index;
    private final RowReader reader;
    private final @Nullable KeyReader keys;
    private final RowBuffer row = new RowBuffer();
    private boolean inRange;

    private IndexScan(Run run, Node.IndexScan node, TableSlots table, Computed values, @Nullable KeyReader keys) {
        this.keys = keys;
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
        KeyReader keys = table.keyReader(node.index());
        return run -> new IndexScan(run, node, table, values, keys);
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
        if (!advance(keys != null)) {
            return false;
        }
        if (keys == null || !index.readKey(keys, run.frame, table.slots)) {
            table.load(reader, row, run.frame);
        }
        return true;
    }

    @Override
    boolean skip() {
        return advance(true);
    }

    private boolean advance(boolean keyOnly) {
        while (inRange) {
            run.waiter.checkInterrupt();
            if (keyOnly ? index.nextKey(row) : index.next(row)) {
                return true;
            }
            seekNext();
        }
        return false;
    }
}
