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
    private static final int FEWEST_SURPLUS_ROWS = 32;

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
        boolean maySkipRows = !compiler.flow.isVolatile(node);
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
        Sieve.Range sieve =
                maySkipRows && wantedRows > 0 && wantedRows < Abbreviations.MOST / 4 ? ordering.newSieve() : null;
        Abbreviations best = sieve == null ? null : new Abbreviations(sieve.abbreviation, sieve.slot);
        boolean offered = false;
        while (rows.next()) {
            if (ordering.makeKey(row, into, rowKey)) {
                if (sieve != null && best != null) {
                    best.add(row);
                    if (best.count() > 2 * wantedRows + FEWEST_SURPLUS_ROWS) {
                        best.keep((int) wantedRows, ordering.startsDescending(), sieve);
                        if (!offered) {
                            rows.offer(sieve);
                            offered = true;
                        }
                    }
                }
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
