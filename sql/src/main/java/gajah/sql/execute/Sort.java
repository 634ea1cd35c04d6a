package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.spill.Sorter;
import gajah.storage.bytes.ByteSink;
import org.jspecify.annotations.Nullable;

/** Sorts its input; under a limit, it keeps only the rows that can be among the first. */
final class Sort extends Operator {
    private final Frame frame;
    private final Run run;
    private final SharedInput shared;
    private final Operator input;
    private final Ordering ordering;
    private final Saved columns;
    private final Sorter sorter;
    private final ByteSink key = new ByteSink();
    private final ByteSink payload = new ByteSink();
    private long wantedRows = Long.MAX_VALUE;

    private Sort(Run run, SharedInput shared, Ordering ordering, Saved columns) {
        this.run = run;
        this.shared = shared;
        input = shared.blueprint.build(run);
        this.ordering = ordering;
        this.columns = columns;
        frame = run.frame;
        sorter = new Sorter(run.workspace());
        run.onEnd(sorter::close);
    }

    static Blueprint compile(Compiler compiler, Node.Sort node, ColumnSet needed) {
        SharedInput input = new SharedInput(compiler, node, compiler.input(node, needed));
        Ordering ordering = new Ordering(compiler, node.keys(), expr -> -1);
        Saved columns = compiler.saved(node, needed);
        return run -> new Sort(run, input, ordering, columns);
    }

    @Override
    void limit(long rows) {
        wantedRows = rows;
    }

    @Override
    void open() {
        sorter.close();
        sorter.limit(wantedRows);
        input.open();
        if (!shared.isWorthSharing(run, input) || !shared.tryRead(run, input, this::part, parts -> sorter.sort())) {
            fill(frame, input, null, sorter, key, payload);
        }
    }

    private SharedInput.Part part(Run fork, Operator rows, Stretches stretches) {
        Sorter part = sorter.newPart();
        return () -> fill(fork.frame, rows, stretches, part, new ByteSink(), new ByteSink());
    }

    private void fill(
            Frame row, Operator rows, @Nullable Stretches stretches, Sorter into, ByteSink rowKey, ByteSink packed) {
        while (rows.next()) {
            if (ordering.makeKey(row, into, rowKey)) {
                if (stretches != null) {
                    // Ties then merge in the table's order.
                    rowKey.putIntBigEndian(stretches.number());
                }
                into.add(rowKey, columns.pack(row, packed));
            }
        }
        into.sortForResult();
    }

    @Override
    boolean next() {
        if (!sorter.next()) {
            sorter.close();
            return false;
        }
        columns.restore(sorter.record(), frame);
        return true;
    }
}
