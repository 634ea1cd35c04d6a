package gajah.sql.execute;

import gajah.sql.type.Abbreviation;
import gajah.sql.type.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The abbreviated values that one key of a join has had, from which it makes a {@link Sieve}. */
final class Abbreviations {
    /** Eight megabytes; past this a sieve's bits would not stay in the processor's cache either. */
    private static final int MOST = 1 << 20;

    final int keyNumber;
    private final Abbreviation abbreviation;
    private long[] values = new long[16];
    private int count;

    Abbreviations(Abbreviation abbreviation, int keyNumber) {
        this.abbreviation = abbreviation;
        this.keyNumber = keyNumber;
    }

    /** Passes over NULL, and over all values after the first {@link #MOST}. */
    void add(Values row, int slot) {
        if (!row.nulls[slot] && count < MOST) {
            if (count == values.length) {
                values = Arrays.copyOf(values, 2 * count);
            }
            values[count++] = abbreviation.of(row, slot);
        }
    }

    int count() {
        return count;
    }

    /** Adds those of another's that lie between two of its {@link #count}s. */
    void addAll(Abbreviations other, int from, int to) {
        int added = Math.min(to - from, MOST - count);
        if (count + added > values.length) {
            values = Arrays.copyOf(values, Math.min(MOST, 2 * (count + added)));
        }
        System.arraycopy(other.values, from, values, count, added);
        count += added;
    }

    /** Null unless these are integers, one for each of so many rows. */
    @Nullable
    IntegerIndex index(int rows) {
        return abbreviation == Abbreviation.INTEGER && count == rows && count < MOST
                ? new IntegerIndex(values, count)
                : null;
    }

    /** For another slot, which must equal one of these values; null if there were too many. */
    @Nullable
    Sieve members(int otherSlot) {
        return count == MOST ? null : new Sieve.Members(otherSlot, abbreviation, values, count);
    }
}
