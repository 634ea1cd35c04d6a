package gajah.sql.execute;

import gajah.sql.table.RowReader;
import gajah.sql.type.Abbreviation;
import java.util.ArrayList;
import java.util.List;

/** The sieves of one running scan. One that lets most rows through is rested for a while. */
final class Sieves {
    private static final int ROWS_PER_JUDGEMENT = 2048;
    private static final int RESTING_BATCHES = 512;

    private static final class Use {
        final Sieve sieve;
        final int column;
        int offered;
        int passed;
        int restLeft;

        Use(Sieve sieve, int column) {
            this.sieve = sieve;
            this.column = column;
        }
    }

    private final TableSlots table;
    private final RowReader reader;
    private final List<Use> uses = new ArrayList<>(0);
    private int[] rows = new int[0];

    Sieves(TableSlots table, RowReader reader) {
        this.table = table;
        this.reader = reader;
    }

    /** Ignores one for a column that is not the table's. They go in the order of their cost. */
    void add(Sieve sieve) {
        boolean isInteger = sieve.abbreviation == Abbreviation.INTEGER;
        for (int column = 0; column < table.slots.length; column++) {
            if (table.slots[column] == sieve.slot && table.byValue[column] == isInteger) {
                int at = 0;
                while (at < uses.size() && cost(uses.get(at).sieve) <= cost(sieve)) {
                    at++;
                }
                uses.add(at, new Use(sieve, column));
            }
        }
    }

    private static int cost(Sieve sieve) {
        return sieve instanceof Sieve.Warming ? 2 : sieve.abbreviation == Abbreviation.INTEGER ? 0 : 1;
    }

    void clear() {
        uses.clear();
    }

    /** Returns how many rows of the reader's last batch pass. */
    int sift(int batchRows) {
        if (rows.length < batchRows) {
            rows = new int[2 * batchRows];
        }
        for (int row = 0; row < batchRows; row++) {
            rows[row] = row;
        }
        int count = batchRows;
        for (int i = 0; i < uses.size() && count > 0; i++) {
            Use use = uses.get(i);
            if (use.restLeft > 0) {
                use.restLeft--;
                continue;
            }
            use.offered += count;
            long[] keys = reader.abbreviations(use.column, use.sieve.abbreviation, rows, count);
            count = use.sieve.sift(keys, reader.column(use.column).nulls, rows, count);
            use.passed += count;
            if (use.offered >= ROWS_PER_JUDGEMENT) {
                use.restLeft =
                        use.passed > use.offered / 5 * 4 && !(use.sieve instanceof Sieve.Warming) ? RESTING_BATCHES : 0;
                use.offered = 0;
                use.passed = 0;
            }
        }
        return count;
    }

    /** The n-th of the rows that passed. */
    int row(int n) {
        return rows[n];
    }
}
