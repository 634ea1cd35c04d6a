package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.table.PageRows;
import gajah.sql.table.RowReader;
import gajah.sql.type.Abbreviation;
import gajah.sql.type.ValueVector;
import gajah.storage.lock.Waiter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The sieves of one running scan. They work on the page itself where they can, and otherwise on its decoded rows. One
 * that lets most rows through is rested, for longer each time.
 */
final class Sieves implements PageRows.Screen {
    private static final int ROWS_PER_JUDGEMENT = 2048;
    private static final int SHORTEST_REST_PAGES = 8;
    private static final int LONGEST_REST_PAGES = 512;
    private static final int[] ALL_ROWS = IntStream.range(0, Batch.CAPACITY).toArray();

    private static final class Use {
        final Sieve sieve;
        final int column;
        int offered;
        int passed;
        int restLeft;
        int nextRest = SHORTEST_REST_PAGES;

        /** Whether it has yet to see the rows of this page. */
        boolean isDue;

        Use(Sieve sieve, int column) {
            this.sieve = sieve;
            this.column = column;
        }

        int sift(long[] keys, boolean[] nulls, int[] rows, int count) {
            int kept = sieve.sift(keys, nulls, rows, count);
            offered += count;
            passed += kept;
            if (offered >= ROWS_PER_JUDGEMENT) {
                judge();
            }
            return kept;
        }

        private void judge() {
            if (passed > offered / 5 * 4 && !(sieve instanceof Sieve.Warming)) {
                restLeft = nextRest;
                nextRest = Math.min(LONGEST_REST_PAGES, 2 * nextRest);
            }
            offered = 0;
            passed = 0;
        }
    }

    private final TableSlots table;
    private final RowReader reader;
    private final Waiter waiter;
    private final List<Use> uses = new ArrayList<>(0);
    private @Nullable Batch passed;
    private boolean passesAll;

    Sieves(TableSlots table, RowReader reader, Waiter waiter) {
        this.waiter = waiter;
        this.table = table;
        this.reader = reader;
        reader.screenBy(this);
    }

    /** Ignores one for a column that is not the table's. They go in the order of their cost. */
    void add(Sieve sieve) {
        boolean isInteger = sieve.abbreviation == Abbreviation.INTEGER;
        for (int column = 0; column < table.slots.length; column++) {
            if (table.slots[column] == sieve.slot && table.byValue[column] == isInteger) {
                Use use = new Use(sieve, column);
                int at = 0;
                while (at < uses.size() && cost(uses.get(at)) <= cost(use)) {
                    at++;
                }
                uses.add(at, use);
            }
        }
    }

    /** A later column takes longer to reach. */
    private int cost(Use use) {
        int kind = use.sieve instanceof Sieve.Warming ? 2 : use.sieve.abbreviation == Abbreviation.INTEGER ? 0 : 1;
        return kind * table.slots.length + use.column;
    }

    void clear() {
        uses.clear();
    }

    @Override
    public void narrow(PageRows rows) {
        // No row may pass for a long time.
        waiter.checkInterrupt();
        for (int i = 0; i < uses.size() && rows.count() > 0; i++) {
            Use use = uses.get(i);
            use.isDue = use.restLeft == 0;
            if (!use.isDue) {
                use.restLeft--;
            } else if (!(use.sieve instanceof Sieve.Warming)
                    && rows.abbreviations(use.column, use.sieve.abbreviation) instanceof ValueVector keys) {
                use.isDue = false;
                int[] positions = allRows(rows.count());
                rows.keep(positions, use.sift(keys.longs, keys.nulls, positions, rows.count()));
            }
        }
    }

    private int[] allRows(int count) {
        if (passed == null) {
            passed = new Batch();
        }
        System.arraycopy(ALL_ROWS, 0, passed.sourceRows, 0, count);
        return passed.sourceRows;
    }

    /** The rows of the reader's last batch that pass. */
    Batch sift(Batch page) {
        int count = page.count();
        passesAll = true;
        for (int i = 0; i < uses.size() && count > 0; i++) {
            Use use = uses.get(i);
            if (use.isDue) {
                count = sift(use, count);
            }
        }
        return passesAll ? page : Objects.requireNonNull(passed).select(page, count);
    }

    private int sift(Use use, int offered) {
        int[] rows = passesAll ? allRows(offered) : Objects.requireNonNull(passed).sourceRows;
        passesAll = false;
        long[] keys = reader.abbreviations(use.column, use.sieve.abbreviation, rows, offered);
        return use.sift(keys, reader.columns()[use.column].nulls, rows, offered);
    }

    /** The n-th of the rows that passed. */
    int row(int n) {
        return passesAll ? n : Objects.requireNonNull(passed).sourceRows[n];
    }
}
