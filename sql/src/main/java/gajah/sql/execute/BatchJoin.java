package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.evaluate.Batches;
import gajah.sql.plan.JoinKind;
import gajah.sql.type.ValueVector;
import gajah.storage.lock.Waiter;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Looks batches up in a hash join's table. The table's values stay where they are, and rows come in the probing order.
 */
final class BatchJoin implements Batches {
    private final JoinKind kind;
    private final JoinTable table;
    private final Saved buildColumns;
    private final Batches source;
    private final int firstKeySlot;
    private final BatchKeys keys;
    private final Waiter waiter;
    private final ValueVector[] buildVectors;
    private final ValueVector origins = new ValueVector(Batch.CAPACITY);
    private final Batch pairs;
    private final Batch output;
    private final int[] scratch = new int[Batch.CAPACITY];
    private final BitSet matchedBuildRows = new BitSet();

    /** For each probing row, its next match in the table. */
    private final int[] candidates = new int[Batch.CAPACITY];

    /** For each row of the output, its row in the table. */
    private final int[] matches = new int[Batch.CAPACITY];

    private @Nullable Batch input;
    private boolean sourceEnded;

    /** Of the input; once that has ended, of the table. */
    private int nextRow;

    BatchJoin(
            JoinKind kind,
            JoinTable table,
            Saved buildColumns,
            int originSlot,
            Batches source,
            BatchColumns keys,
            Waiter waiter) {
        this.kind = kind;
        this.table = table;
        this.buildColumns = buildColumns;
        this.source = source;
        this.keys = BatchKeys.forJoin(keys);
        this.waiter = waiter;
        firstKeySlot = keys.slots[0];
        buildVectors = Batch.newVectors(buildColumns.slots.length);
        pairs = new Batch(buildColumns.slots, buildVectors, this::readBuildColumns);
        output = new Batch(new int[] {originSlot}, new ValueVector[] {origins}, this::numberOrigins);
    }

    private void readBuildColumns() {
        System.arraycopy(matches, 0, scratch, 0, pairs.count());
        table.read(scratch, pairs.count(), buildColumns, buildVectors);
    }

    private void numberOrigins() {
        origins.expect(false);
        for (int row = 0, count = pairs.count(); row < count; row++) {
            origins.longs[row] = matches[row] + 1L;
        }
    }

    @Override
    public @Nullable Batch next() {
        boolean repeats = table.hasEqualKeys() && !kind.stopsAtFirstMatch();
        for (Batch rows = pending(); rows != null; rows = pending()) {
            int count = repeats ? pairWithAll(rows.count()) : pairWithFirst(rows.count());
            if (count > 0) {
                for (int i = 0; kind.keepsUnmatchedRight() && i < count; i++) {
                    matchedBuildRows.set(matches[i] + 1);
                }
                return output.select(repeats ? pairs.repeat(rows, count) : pairs.select(rows, count), count);
            }
        }
        return kind.keepsUnmatchedRight() ? unmatchedBuildRows() : null;
    }

    /** The batch that has rows left to pair. */
    private @Nullable Batch pending() {
        waiter.checkInterrupt();
        if (sourceEnded || (input != null && nextRow < input.count())) {
            return input;
        }
        Batch rows = source.next();
        input = rows;
        nextRow = 0;
        sourceEnded = rows == null;
        if (rows != null && table.hasIntegerKeys()) {
            table.findAll(rows.vector(firstKeySlot), rows.count(), candidates);
        } else if (rows != null) {
            table.findAll(keys.of(rows), candidates);
        }
        return rows;
    }

    private int pairWithFirst(int end) {
        int ifMatched = kind == JoinKind.ANTI ? 0 : 1;
        int ifUnmatched = kind.keepsUnmatchedLeft() ? 1 : 0;
        int[] rows = pairs.sourceRows;
        int count = 0;
        for (int row = 0; row < end; row++) {
            int match = candidates[row];
            rows[count] = row;
            matches[count] = match;
            // A branch here would often be mispredicted.
            int unmatched = match >> 31;
            count += (ifUnmatched & unmatched) | (ifMatched & ~unmatched);
        }
        nextRow = end;
        return count;
    }

    private int pairWithAll(int end) {
        int count = 0;
        int row = nextRow;
        while (row < end && count < Batch.CAPACITY) {
            int match = candidates[row];
            pairs.sourceRows[count] = row;
            matches[count] = match;
            count += match != JoinTable.END || kind.keepsUnmatchedLeft() ? 1 : 0;
            candidates[row] = match == JoinTable.END ? match : table.after(match);
            row += candidates[row] == JoinTable.END ? 1 : 0;
        }
        nextRow = row;
        return count;
    }

    /** A row's bit is one past its number, which leaves one for {@link JoinTable#END}. */
    private @Nullable Batch unmatchedBuildRows() {
        int count = 0;
        for (; nextRow < table.count() && count < Batch.CAPACITY; nextRow++) {
            matches[count] = nextRow;
            count += matchedBuildRows.get(nextRow + 1) ? 0 : 1;
        }
        return count == 0 ? null : output.select(pairs.originate(count), count);
    }
}
