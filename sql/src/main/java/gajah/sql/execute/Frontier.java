package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.type.ValueVector;
import gajah.sql.type.Values;
import java.util.List;
import java.util.OptionalLong;

/**
 * Tells how far down the first key's order a sort under a limit has to look. Each thread keeps its share of the limit's
 * best abbreviations in a heap; the worst of all those bounds the rows that can still be wanted.
 */
final class Frontier {
    static final int MOST_ROWS = 1 << 18;

    private final Sieve.Range sieve;
    /** All ones for a descending key, so that in the heap less is always better. */
    private final long inversion;

    private final List<Frontier> team;
    private long[] heap = new long[0];
    private int size;
    private volatile long worst = Long.MAX_VALUE;
    private long bound = Long.MAX_VALUE;
    private long admittedValues;

    /** Joins the team, which must be complete before any of it starts. */
    Frontier(Sieve.Range sieve, boolean descending, List<Frontier> team) {
        this.sieve = sieve;
        this.team = team;
        inversion = descending ? -1 : 0;
        team.add(this);
    }

    /** No row past the guess is admitted, though it may be wanted: see {@link #admittedValues}. */
    void start(int limit, OptionalLong guess, Operator input) {
        if (guess.isPresent()) {
            narrow(guess.getAsLong() ^ inversion);
        }
        heap = new long[Math.ceilDiv(limit, team.size())];
        input.offer(sieve);
    }

    /** How many rows it has admitted whose key is not NULL. */
    long admittedValues() {
        return admittedValues;
    }

    /** Returns false for a row that is certain to fall past the limit. */
    boolean admits(Values row) {
        return admits(row, sieve.slot);
    }

    /** Selects the rows that it {@link #admits}, by the first key's vector. */
    Batch admit(Batch batch, int keySlot, Batch admitted) {
        ValueVector keys = batch.vector(keySlot);
        int count = 0;
        for (int row = 0; row < batch.count(); row++) {
            admitted.sourceRows[count] = row;
            count += admits(keys, row) ? 1 : 0;
        }
        return admitted.select(batch, count);
    }

    private boolean admits(Values values, int slot) {
        if (values.nulls[slot]) {
            return true;
        }
        long key = sieve.abbreviation.of(values, slot) ^ inversion;
        if (key > bound) {
            return false;
        }
        admittedValues++;
        if (size < heap.length) {
            int at = size++;
            for (; at > 0 && heap[(at - 1) / 2] < key; at = (at - 1) / 2) {
                heap[at] = heap[(at - 1) / 2];
            }
            heap[at] = key;
        } else if (key < heap[0]) {
            replaceWorst(key);
            closeIn();
        }
        return true;
    }

    private void replaceWorst(long key) {
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && heap[child + 1] > heap[child] ? 1 : 0;
            if (heap[child] <= key) {
                break;
            }
            heap[at] = heap[child];
            at = child;
        }
        heap[at] = key;
    }

    private void closeIn() {
        worst = heap[0];
        long widest = Long.MIN_VALUE;
        for (int i = 0; i < team.size(); i++) {
            widest = Math.max(widest, team.get(i).worst);
        }
        narrow(widest);
    }

    private void narrow(long limit) {
        bound = Math.min(bound, limit);
        if (inversion == 0) {
            sieve.high = bound;
        } else {
            sieve.low = ~bound;
        }
    }
}
