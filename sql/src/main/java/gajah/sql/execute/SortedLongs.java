package gajah.sql.execute;

import gajah.sql.query.SortKey;
import gajah.sql.table.KeyReader;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import java.util.Arrays;

/** The values of one integer, time or float argument of a group, which sort faster as bare longs than as records. */
final class SortedLongs {
    private static final int FIRST_CAPACITY = 64;

    /** Sorting cannot be interrupted, so a long run goes to the sorter. */
    private static final int MOST_BYTES = 8 << 20;

    private final SortKey order;
    private final boolean isFloat;
    private final Run run;
    private long[] ranks = new long[FIRST_CAPACITY];
    private int count;
    private long nulls;

    SortedLongs(Run run, SortKey order) {
        this.run = run;
        this.order = order;
        isFloat = order.expr().type() == Types.FLOAT8;
    }

    /** Zeros of both signs are equal floats but different longs, so DISTINCT cannot use these. */
    static boolean suits(Type type, boolean distinct) {
        return KeyReader.isSigned(type) || (type == Types.FLOAT8 && !distinct);
    }

    /** False if it has no room for the value, or cannot order it. */
    boolean add(Values values, int slot) {
        if (values.nulls[slot]) {
            nulls++;
            return true;
        }
        if (count == ranks.length
                && 2L * count * Long.BYTES <= Math.min(run.context.settings().workMemBytes(), MOST_BYTES)) {
            ranks = Arrays.copyOf(ranks, 2 * count);
        }
        if (count == ranks.length || (isFloat && Double.isNaN(values.getDouble(slot)))) {
            return false;
        }
        ranks[count++] = flipped(values.longs[slot]);
        return true;
    }

    /** Turns a value into a long of the same order, and back. */
    private long flipped(long bits) {
        return isFloat ? bits ^ (bits >> 63 >>> 1) : bits;
    }

    /** Puts each value in the slot, in order, runs the action on it, and forgets them all. */
    void drain(boolean distinct, Values out, int slot, Runnable action) {
        Arrays.sort(ranks, 0, count);
        long nullCount = distinct ? Math.min(1, nulls) : nulls;
        repeatNull(order.nullsFirst() ? nullCount : 0, out, slot, action);
        for (int i = 0; i < count; i++) {
            int at = order.descending() ? count - 1 - i : i;
            if (!distinct || at == 0 || ranks[at] != ranks[at - 1]) {
                out.setLong(slot, flipped(ranks[at]));
                action.run();
            }
        }
        repeatNull(order.nullsFirst() ? 0 : nullCount, out, slot, action);
        count = 0;
        nulls = 0;
    }

    private void repeatNull(long times, Values out, int slot, Runnable action) {
        for (long i = 0; i < times; i++) {
            run.context.checkInterrupt();
            out.setNull(slot);
            action.run();
        }
    }

    void release() {
        ranks = ranks.length > FIRST_CAPACITY ? new long[FIRST_CAPACITY] : ranks;
        count = 0;
        nulls = 0;
    }
}
