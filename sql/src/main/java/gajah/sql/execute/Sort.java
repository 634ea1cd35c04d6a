package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.spill.Sorter;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts its input; under a limit, it keeps only the rows that can be among the first. */
final class Sort extends Operator {

    private static final int FEWEST_SKIPPED_ROWS = 500;

    private final Frame frame;
    private final Run run;
    private final SharedInput shared;
    private final Operator input;
    private final Ordering ordering;
    private final Saved columns;
    private final boolean maySkipRows;
    private final Sorter sorter;
    private final ByteSink key = new ByteSink();
    private final ByteSink payload = new ByteSink();
    private long wantedRows = Long.MAX_VALUE;

    private Sort(Run run, SharedInput shared, Ordering ordering, Saved columns, boolean maySkipRows) {
        this.maySkipRows = maySkipRows;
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
        boolean maySkipRows = node.input().estimate().rows() >= FEWEST_SKIPPED_ROWS && !compiler.flow.isVolatile(node);
        return run -> new Sort(run, input, ordering, columns, maySkipRows);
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
        List<Frontier> frontiers =
                maySkipRows && wantedRows > 0 && wantedRows <= Frontier.MOST_ROWS ? new ArrayList<>() : null;
        boolean done = shared.isWorthSharing(run, input)
                && shared.tryRead(
                        run,
                        input,
                        (fork, rows, stretches) -> {
                            Sorter part = sorter.newPart();
                            Frontier frontier = ordering.newFrontier(frontiers);
                            return () ->
                                    fill(fork.frame, rows, stretches, part, frontier, new ByteSink(), new ByteSink());
                        },
                        parts -> sorter.sort());
        if (!done) {
            fill(frame, input, null, sorter, ordering.newFrontier(frontiers), key, payload);
        }
    }

    private void fill(
            Frame row,
            Operator rows,
            @Nullable Stretches stretches,
            Sorter into,
            @Nullable Frontier frontier,
            ByteSink rowKey,
            ByteSink packed) {
        if (frontier != null) {
            frontier.start((int) wantedRows, rows);
            into.expectFewSurplus();
        }
        while (rows.next()) {
            ordering.compute(row);
            if ((frontier == null || frontier.admits(row)) && ordering.encode(row, into, rowKey)) {
                if (stretches != null) {
                    // Ties then merge in the table's order.
                    rowKey.putIntBigEndian(stretches.number());
                }
                into.add(rowKey, columns.pack(row, packed));
            }
        }
        if (frontier == null) {
            into.sortForResult();
        } else {
            into.sort();
        }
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
