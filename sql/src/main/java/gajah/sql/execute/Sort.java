package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.evaluate.Batches;
import gajah.sql.evaluate.Frame;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.query.Expr;
import gajah.sql.spill.KeyBatch;
import gajah.sql.spill.Sorter;
import gajah.sql.type.ValueVector;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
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
    private final @Nullable BatchColumns batchKeys;
    private long wantedRows = Long.MAX_VALUE;

    /** Given up once it has been wrong. */
    private @Nullable FrontierGuess guess;

    private OptionalLong guessedBound = OptionalLong.empty();

    private Sort(
            Run run,
            SharedInput shared,
            Ordering ordering,
            @Nullable BatchColumns batchKeys,
            Saved columns,
            boolean maySkipRows,
            @Nullable FrontierGuess guess) {
        this.guess = guess;
        this.batchKeys = batchKeys;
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
        List<Expr> keys = compiler.flow.expressions(node);
        boolean batched = compiler.batching.request(node.input(), keys);
        SharedInput input = new SharedInput(compiler, node, compiler.input(node, needed));
        BatchColumns batchKeys = batched ? compiler.batching.compute(node.input(), List.of(), keys) : null;
        Ordering ordering = new Ordering(compiler, node.keys(), expr -> -1);
        Saved columns = compiler.saved(node, needed);
        boolean maySkipRows = node.input().estimate().rows() >= FEWEST_SKIPPED_ROWS && !compiler.flow.isVolatile(node);
        FrontierGuess guess = maySkipRows ? FrontierGuess.of(node) : null;
        return run -> new Sort(run, input, ordering, batchKeys, columns, maySkipRows, guess);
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
        guessedBound =
                guess == null || frontiers == null ? OptionalLong.empty() : guess.boundOf(run.context, wantedRows);
        boolean done = shared.isWorthSharing(run, input)
                && shared.tryRead(
                        run,
                        input,
                        (fork, rows, stretches) -> new Part(fork.frame, rows, stretches, sorter.newPart(), frontiers),
                        parts -> sorter.sort());
        if (!done) {
            new Part(frame, input, null, sorter, frontiers).consume();
        }
        if (frontiers != null && guessedBound.isPresent() && fellShort(frontiers)) {
            guess = null;
            open();
        }
    }

    private boolean fellShort(List<Frontier> frontiers) {
        long admitted = 0;
        for (Frontier frontier : frontiers) {
            admitted += frontier.admittedValues();
        }
        return admitted < wantedRows;
    }

    /** One thread's way from the input to a sorter. */
    private final class Part implements SharedInput.Part {
        private final Frame row;
        private final Operator rows;
        private final @Nullable Stretches stretches;
        private final Sorter into;
        private final @Nullable Frontier frontier;
        private final ByteSink key = new ByteSink();
        private final ByteSink payload = new ByteSink();

        Part(Frame row, Operator rows, @Nullable Stretches stretches, Sorter into, @Nullable List<Frontier> team) {
            this.row = row;
            this.rows = rows;
            this.stretches = stretches;
            this.into = into;
            frontier = ordering.newFrontier(team);
        }

        @Override
        public void consume() {
            if (frontier != null) {
                frontier.start((int) wantedRows, guessedBound, rows);
                into.expectFewSurplus();
            }
            Batches batches = batchKeys == null ? null : batchKeys.over(row, rows);
            if (batchKeys != null && batches != null) {
                addBatches(batches, batchKeys);
            } else {
                addRows();
            }
            if (frontier == null) {
                into.sortForResult();
            } else {
                into.sort();
            }
        }

        private void addRows() {
            while (rows.next()) {
                ordering.compute(row);
                if ((frontier == null || frontier.admits(row)) && ordering.encode(row, into, key)) {
                    add(columns.pack(row, payload));
                }
            }
        }

        private void addBatches(Batches batches, BatchColumns keys) {
            BatchKeys encoder = BatchKeys.forSort(keys, ordering.keys);
            ValueVector[] vectors = new ValueVector[columns.slots.length];
            Batch admitted = new Batch();
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                Batch kept = frontier == null ? batch : frontier.admit(batch, keys.slots[0], admitted);
                addAll(encoder.of(kept), kept.vectors(columns.slots, vectors), kept.count());
            }
        }

        private void addAll(KeyBatch keys, ValueVector[] vectors, int count) {
            for (int i = 0; i < count; i++) {
                keys.copy(i, key);
                add(columns.pack(vectors, i, payload));
            }
        }

        private void add(ByteSink packed) {
            if (stretches != null) {
                // Ties then merge in the table's order.
                key.putIntBigEndian(stretches.number());
            }
            into.add(key, packed);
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
