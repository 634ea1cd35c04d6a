package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.evaluate.Batches;
import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.query.Expr;
import gajah.sql.spill.KeyBatch;
import gajah.sql.type.ValueVector;
import gajah.storage.bytes.ByteSink;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One input of a hash join: its keys, also for batches if it may give them, and the columns that are needed of it. */
record JoinSide(Blueprint input, Computed keys, @Nullable BatchColumns batchKeys, Saved columns) {
    static JoinSide compile(Compiler compiler, Node node, List<Expr> keys, ColumnSet kept, boolean batched) {
        Blueprint input = compiler.compile(node, kept.plus(compiler.flow.reads(keys)));
        return new JoinSide(
                input,
                compiler.compute(keys),
                batched ? compiler.batching.compute(node, List.of(), keys) : null,
                compiler.saved(node, kept));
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
                        seen.add(frame, keys.slots[seen.keyNumber]);
                    }
                }
            }
            return;
        }
        BatchKeys encoder = BatchKeys.forJoin(batchKeys);
        ValueVector[] vectors = new ValueVector[columns.slots.length];
        for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
            KeyBatch encoded = encoder.of(batch);
            batch.vectors(columns.slots, vectors);
            ValueVector seenKey = batch.vector(batchKeys.slots[seen == null ? 0 : seen.keyNumber]);
            for (int row = 0; row < batch.count(); row++) {
                if (encoded.copy(row, key).length() > 0 || keepsEmptyKeys) {
                    sink.accept(key, columns.pack(vectors, row, payload));
                    if (seen != null) {
                        seen.add(seenKey, row);
                    }
                }
            }
        }
    }
}
