package gajah.sql.execute;

import gajah.sql.type.Abbreviation;
import gajah.sql.type.ValueVector;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The abbreviated values that some keys of a join have had, from which it makes {@link Sieve}s. */
final class Abbreviations {
    /** One of the join's keys, by its number. */
    record Key(int number, Abbreviation abbreviation) {}

    /** Eight megabytes for a key; past this a sieve's bits would not stay in the processor's cache either. */
    private static final int MOST = 1 << 20;

    private final Key[] keys;
    private final long[][] values;
    private int count;

    /** There is at least one key. */
    Abbreviations(Key[] keys) {
        this.keys = keys;
        values = new long[keys.length][16];
    }

    /** Passes over a row with a NULL, and over all rows after the first {@link #MOST}. */
    void add(Values row, int[] keySlots) {
        boolean whole = makeRoom(1) > 0;
        for (int i = 0; whole && i < keys.length; i++) {
            whole = set(i, row, keySlots[keys[i].number()]);
        }
        count += whole ? 1 : 0;
    }

    void add(ValueVector[] keyVectors, int row) {
        boolean whole = makeRoom(1) > 0;
        for (int i = 0; whole && i < keys.length; i++) {
            whole = set(i, keyVectors[keys[i].number()], row);
        }
        count += whole ? 1 : 0;
    }

    private boolean set(int key, Values from, int slot) {
        if (!from.nulls[slot]) {
            values[key][count] = keys[key].abbreviation().of(from, slot);
        }
        return !from.nulls[slot];
    }

    /** Returns for how many of so many rows. */
    private int makeRoom(int rows) {
        int taken = Math.min(rows, MOST - count);
        for (int i = 0; i < keys.length && count + taken > values[i].length; i++) {
            values[i] = Arrays.copyOf(values[i], Math.min(MOST, 2 * (count + taken)));
        }
        return taken;
    }

    /** An empty one for another thread, to be given to {@link #addAll}. */
    Abbreviations newPart() {
        return new Abbreviations(keys);
    }

    int count() {
        return count;
    }

    /** Adds those of another's that lie between two of its {@link #count}s. */
    void addAll(Abbreviations other, int from, int to) {
        int taken = makeRoom(to - from);
        for (int i = 0; i < keys.length; i++) {
            System.arraycopy(other.values[i], from, values[i], count, taken);
        }
        count += taken;
    }

    /** By the first key; null unless that has an integer for each of so many rows. */
    @Nullable
    IntegerIndex index(int rows) {
        return keys[0].abbreviation() == Abbreviation.INTEGER && count == rows && count < MOST
                ? new IntegerIndex(values[0], count)
                : null;
    }

    /** For the slots of the other side's keys, which must equal some of these values; none if there were too many. */
    List<Sieve> members(int[] otherSlots) {
        List<Sieve> sieves = new ArrayList<>();
        for (int i = 0; count < MOST && i < keys.length; i++) {
            sieves.add(new Sieve.Members(otherSlots[keys[i].number()], keys[i].abbreviation(), values[i], count));
        }
        return sieves;
    }
}
