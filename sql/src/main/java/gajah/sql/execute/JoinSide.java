package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.evaluate.Batches;
import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.query.Expr;
import gajah.sql.spill.KeyBatch;
import gajah.sql.spill.RecordView;
import gajah.sql.type.ValueVector;
import gajah.storage.bytes.ByteSink;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One input of a hash join: its keys, also for batches if it may give them, and the columns that are needed of it.
 *
 * @param shared if a crew may drain it
 */
record JoinSide(
        Blueprint input,
        Computed keys,
        @Nullable BatchColumns batchKeys,
        Saved columns,
        @Nullable SharedInput shared) {
    /** Rows that cost less to find than this are not worth passing from one thread to another. */
    private static final double LEAST_SHARED_ROW_COST = 0.08;

    /** About {@code drainedRows} of its rows get past the sieves. */
    static JoinSide compile(
            Compiler compiler, Node node, List<Expr> keys, ColumnSet kept, boolean batched, double drainedRows) {
        Blueprint input = compiler.compile(node, kept.plus(compiler.flow.reads(keys)));
        return new JoinSide(
                input,
                compiler.compute(keys),
                batched ? compiler.batching.compute(node, List.of(), keys) : null,
                compiler.saved(node, kept),
                node.estimate().totalCost() > LEAST_SHARED_ROW_COST * drainedRows
                        ? new SharedInput(compiler, node, keys, input)
                        : null);
    }

    /** As {@link #drain}, with a crew whose members are offered the sieves; or returns false, with the input untouched. */
    boolean tryDrainTogether(
            Run run,
            Operator rows,
            boolean keepsEmptyKeys,
            @Nullable Abbreviations seen,
            List<Sieve> sieves,
            Consumer<RecordView> sink) {
        return shared != null
                && shared.isWorthSharing(run, rows)
                && shared.<JoinSidePart>tryRead(
                        run,
                        rows,
                        (fork, own, stretches) -> {
                            sieves.forEach(own::offer);
                            return new JoinSidePart(
                                    fork, this, own, stretches, keepsEmptyKeys, seen == null ? null : seen.newPart());
                        },
                        parts -> JoinSidePart.merge(parts, seen, record -> {
                            run.waiter.checkInterrupt();
                            sink.accept(record);
                        }));
    }

    /** Hands over the key and the packed columns of each row of the opened input. A key with a NULL is empty. */
    void drain(
            Frame frame,
            Operator rows,
            boolean keepsEmptyKeys,
            @Nullable Abbreviations seen,
            BiConsumer<ByteSink, ByteSink> sink) {
        ByteSink key = new ByteSink();
        ByteSink payload = new ByteSink();
        Batches batches = batchKeys == null ? null : batchKeys.over(frame, rows);
        if (batchKeys == null || batches == null) {
            while (rows.next()) {
                if (keys.joinKey(frame, key) || keepsEmptyKeys) {
                    sink.accept(key, columns.pack(frame, payload));
                    if (seen != null) {
                        seen.add(frame, keys.slots);
                    }
                }
            }
            return;
        }
        BatchKeys encoder = BatchKeys.forJoin(batchKeys);
        ValueVector[] vectors = new ValueVector[columns.slots.length];
        ValueVector[] keyVectors = new ValueVector[batchKeys.slots.length];
        for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
            KeyBatch encoded = encoder.of(batch);
            batch.vectors(columns.slots, vectors);
            batch.vectors(batchKeys.slots, keyVectors);
            for (int row = 0; row < batch.count(); row++) {
                if (encoded.copy(row, key).length() > 0 || keepsEmptyKeys) {
                    sink.accept(key, columns.pack(vectors, row, payload));
                    if (seen != null) {
                        seen.add(keyVectors, row);
                    }
                }
            }
        }
    }
}
