package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.table.RowReader;
import gajah.sql.type.Abbreviation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
    private @Nullable Batch passed;
    private boolean passesAll;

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

    /** The rows of the reader's last batch that pass. */
    Batch sift(Batch page) {
        int count = page.count();
        passesAll = true;
        for (int i = 0; i < uses.size() && count > 0; i++) {
            Use use = uses.get(i);
            if (use.restLeft > 0) {
                use.restLeft--;
            } else {
                count = sift(use, count);
            }
        }
        return passesAll ? page : Objects.requireNonNull(passed).select(page, count);
    }

    private int sift(Use use, int offered) {
        if (passed == null) {
            passed = new Batch();
        }
        int[] rows = passed.sourceRows;
        for (int row = 0; passesAll && row < offered; row++) {
            rows[row] = row;
        }
        passesAll = false;
        long[] keys = reader.abbreviations(use.column, use.sieve.abbreviation, rows, offered);
        int count = use.sieve.sift(keys, reader.columns()[use.column].nulls, rows, offered);
        use.offered += offered;
        use.passed += count;
        if (use.offered >= ROWS_PER_JUDGEMENT) {
            boolean idle = use.passed > use.offered / 5 * 4 && !(use.sieve instanceof Sieve.Warming);
            use.restLeft = idle ? RESTING_BATCHES : 0;
            use.offered = 0;
            use.passed = 0;
        }
        return count;
    }

    /** The n-th of the rows that passed. */
    int row(int n) {
        return passesAll ? n : Objects.requireNonNull(passed).sourceRows[n];
    }
}
