package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.spill.Sorter;
import gajah.storage.bytes.ByteSink;

/** Sorts its input; under a limit, it keeps only the rows that can be among the first. */
final class Sort extends Operator {
    private final Frame frame;
    private final Operator input;
    private final Ordering ordering;
    private final Saved columns;
    private final Sorter sorter;
    private final ByteSink key = new ByteSink();
    private final ByteSink payload = new ByteSink();
    private long wantedRows = Long.MAX_VALUE;

    private Sort(Run run, Operator input, Ordering ordering, Saved columns) {
        this.input = input;
        this.ordering = ordering;
        this.columns = columns;
        frame = run.frame;
        sorter = new Sorter(run.workspace());
        run.onEnd(sorter::close);
    }

    static Blueprint compile(Compiler compiler, Node.Sort node, ColumnSet needed) {
        Blueprint input = compiler.input(node, needed);
        Ordering ordering = new Ordering(compiler, node.keys(), expr -> -1);
        Saved columns = compiler.saved(node, needed);
        return run -> new Sort(run, input.build(run), ordering, columns);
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
        while (input.next()) {
            if (ordering.makeKey(frame, sorter, key)) {
                sorter.add(key, columns.pack(frame, payload));
            }
        }
        sorter.sort();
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
