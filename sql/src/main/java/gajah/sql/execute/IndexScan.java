package gajah.sql.execute;

import gajah.sql.evaluate.Batches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.KeyRanges;
import gajah.sql.plan.KeyTest;
import gajah.sql.plan.Node;
import gajah.sql.table.IndexReader;
import gajah.sql.table.KeyFilter;
import gajah.sql.table.KeyReader;
import gajah.sql.table.RowReader;
import gajah.storage.heap.RowBuffer;
import java.util.List;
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
    private final @Nullable LeadingValues leading;
    private final List<KeyTest> tests;
    private final Computed testedValues;
    private final @Nullable KeyFilter filter;
    private @Nullable CopiedRows copies;
    private boolean inRange;

    private IndexScan(
            Run run,
            Node.IndexScan node,
            TableSlots table,
            Computed values,
            int[] valueSlots,
            Computed testedValues,
            @Nullable KeyReader keys) {
        this.testedValues = testedValues;
        this.keys = keys;
        this.run = run;
        this.table = table;
        this.values = values;
        backward = node.backward();
        ranges = new KeyRanges(table.table, node.index().keys(), node.range(), backward, run.frame, valueSlots);
        index = new IndexReader(run.context, table.table, node.index());
        leading = node.range().skips() ? new LeadingValues(run, node, index, valueSlots[0]) : null;
        reader = table.reader(run);
        tests = node.entryTests();
        filter = tests.isEmpty() ? null : new KeyFilter(node.index());
        run.onEnd(index::close);
    }

    static Blueprint compile(Compiler compiler, Node.IndexScan node, ColumnSet needed) {
        Computed values = compiler.compute(node.range().values());
        TableSlots table = new TableSlots(compiler, node.source(), needed);
        KeyReader keys = table.keyReader(node.index());
        int[] valueSlots = values.slots.clone();
        if (node.range().skips()) {
            valueSlots[0] = compiler.layout.allocate();
        }
        Computed tested =
                compiler.compute(node.entryTests().stream().map(KeyTest::value).toList());
        return run -> new IndexScan(run, node, table, values, valueSlots, tested, keys);
    }

    @Override
    void limit(long rows) {
        index.expect(rows);
    }

    @Override
    void open() {
        values.run(run.frame);
        if (filter != null) {
            filterEntries(filter);
        }
        if (leading != null) {
            leading.start();
            if (!leading.next()) {
                inRange = false;
                return;
            }
        }
        ranges.start();
        seekNext();
    }

    private void filterEntries(KeyFilter bounds) {
        testedValues.run(run.frame);
        bounds.clear();
        for (int i = 0; i < tests.size(); i++) {
            // No row passes a comparison with NULL, so then any bound is right.
            bounds.require(tests.get(i).key(), tests.get(i).comparison(), run.frame.longs[testedValues.slots[i]]);
        }
        index.testEntries(bounds);
    }

    private void seekNext() {
        inRange = ranges.next();
        while (!inRange && leading != null && leading.next()) {
            ranges.start();
            inRange = ranges.next();
        }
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
    @Nullable
    Batches batches() {
        if (keys != null || table.needsVersion) {
            return null;
        }
        CopiedRows rows = copies == null ? new CopiedRows(table, reader) : copies;
        copies = rows;
        return () -> {
            rows.clear();
            boolean hasRoom = true;
            while (hasRoom && advance(false)) {
                hasRoom = rows.add(row);
            }
            return rows.decode();
        };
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
