package gajah.sql.execute;

import gajah.sql.type.Abbreviation;
import gajah.storage.bytes.Hashing;

/**
 * Rules rows of a scan out, a page at a time, by the {@link Abbreviation} of one column. It may let any row through, so
 * whoever made it still tests each row that comes.
 */
abstract sealed class Sieve {
    final int slot;
    final Abbreviation abbreviation;

    private Sieve(int slot, Abbreviation abbreviation) {
        this.slot = slot;
        this.abbreviation = abbreviation;
    }

    /** Moves the rows that pass to the front, and returns their number. Rows index the other arrays. */
    abstract int sift(long[] keys, boolean[] nulls, int[] rows, int count);

    /**
     * Passes all rows, having brought their matches in a join's table into the processor's cache: the misses of a
     * page's rows then overlap. For one thread.
     */
    static final class Warming extends Sieve {

        private final JoinTable table;
        private int[] matches = new int[0];

        @SuppressWarnings("UnusedVariable") // keeps the JIT from dropping the reads
        private int sink;

        Warming(int slot, JoinTable table) {
            super(slot, Abbreviation.INTEGER);
            this.table = table;
        }

        @Override
        int sift(long[] keys, boolean[] nulls, int[] rows, int count) {
            if (matches.length < count) {
                matches = new int[rows.length];
            }
            for (int i = 0; i < count; i++) {
                matches[i] = Math.max(0, table.find(keys[rows[i]]));
            }
            sink = table.warm(matches, count);
            return count;
        }
    }

    /** Passes what lies between two bounds, which may close in as the scan goes on. */
    static final class Range extends Sieve {
        private final boolean keepsNulls;
        long low = Long.MIN_VALUE;
        long high = Long.MAX_VALUE;

        Range(int slot, Abbreviation abbreviation, boolean keepsNulls) {
            super(slot, abbreviation);
            this.keepsNulls = keepsNulls;
        }

        @Override
        @SuppressWarnings("ShortCircuitBoolean") // a branch here would often be mispredicted
        int sift(long[] keys, boolean[] nulls, int[] rows, int count) {
            long start = low;
            long width = high - start + Long.MIN_VALUE;
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int row = rows[i];
                rows[kept] = row;
                int inside = keys[row] - start + Long.MIN_VALUE <= width ? 1 : 0;
                kept += nulls[row] ? (keepsNulls ? 1 : 0) : inside;
            }
            return kept;
        }
    }

    /** Passes what may be one of some values: a bit for each number if they lie close, or else for each hash. */
    static final class Members extends Sieve {
        private static final int BITS_PER_MEMBER = 32;
        private static final int FEWEST_BITS = 1 << 12;

        private final long[] words;
        private final long multiplier;
        private final int shift;

        Members(int slot, Abbreviation abbreviation, long[] members, int count) {
            super(slot, abbreviation);
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (int i = 0; i < count; i++) {
                min = Math.min(min, members[i]);
                max = Math.max(max, members[i]);
            }
            int bits = Math.max(FEWEST_BITS, Integer.highestOneBit(count | 1) * BITS_PER_MEMBER);
            words = new long[bits / Long.SIZE];
            shift = Long.SIZE - Integer.numberOfTrailingZeros(bits);
            multiplier = Long.compareUnsigned(max - min, bits) < 0 ? 1L << shift : Hashing.GOLDEN_RATIO;
            for (int i = 0; i < count; i++) {
                int bit = bit(members[i]);
                words[bit >>> 6] |= 1L << bit;
            }
        }

        private int bit(long key) {
            return (int) ((key * multiplier) >>> shift);
        }

        @Override
        int sift(long[] keys, boolean[] nulls, int[] rows, int count) {
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int row = rows[i];
                int bit = bit(keys[row]);
                rows[kept] = row;
                kept += nulls[row] ? 0 : (int) (words[bit >>> 6] >>> bit) & 1;
            }
            return kept;
        }
    }
}
