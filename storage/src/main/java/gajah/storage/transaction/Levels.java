package gajah.storage.transaction;

import java.util.Arrays;

/**
 * A transaction's savepoints and exception blocks. Each is one row of longs: its id or 0, and how far each of the
 * transaction's lists had come when it began. Level 0, the top level, has no use for its row.
 */
final class Levels {
    private static final int OWN_ID = 0;
    private static final int ID_MARK = 1;
    private static final int VIEW_MARK = 2;
    private static final int LOG_MARK = 3;
    private static final int LOCK_MARK = 4;
    private static final int ACTION_MARK = 5;
    private static final int ROW_LONGS = 6;
    private static final int INITIAL_ROWS = 4;
    private static final int KEPT_ROWS = 1024;

    private long[] rows = new long[INITIAL_ROWS * ROW_LONGS];
    private int current;

    int current() {
        return current;
    }

    /** Opens a level, which has no id yet, and returns its number. */
    int push(long idMark, long viewMark, long logMark, int lockMark, int actionMark) {
        int at = (current + 1) * ROW_LONGS;
        if (at == rows.length) {
            rows = Arrays.copyOf(rows, 2 * at);
        }
        long[] row = rows;
        row[at + OWN_ID] = 0;
        row[at + ID_MARK] = idMark;
        row[at + VIEW_MARK] = viewMark;
        row[at + LOG_MARK] = logMark;
        row[at + LOCK_MARK] = lockMark;
        row[at + ACTION_MARK] = actionMark;
        return ++current;
    }

    /** Forgets the levels above this one. The accessors below are for the level that is current. */
    void returnTo(int level) {
        assert level >= 0 && level <= current;
        current = level;
    }

    long ownId() {
        return rows[current * ROW_LONGS + OWN_ID];
    }

    void setOwnId(long id) {
        rows[current * ROW_LONGS + OWN_ID] = id;
    }

    long idMark() {
        return rows[current * ROW_LONGS + ID_MARK];
    }

    long viewMark() {
        return rows[current * ROW_LONGS + VIEW_MARK];
    }

    long logMark() {
        return rows[current * ROW_LONGS + LOG_MARK];
    }

    void setLogMark(long lsn) {
        rows[current * ROW_LONGS + LOG_MARK] = lsn;
    }

    int lockMark() {
        return (int) rows[current * ROW_LONGS + LOCK_MARK];
    }

    int actionMark() {
        return (int) rows[current * ROW_LONGS + ACTION_MARK];
    }

    /** The innermost open level whose rollback would undo the transaction's own write with this {@link Stamp}. */
    int levelOf(long stamp) {
        int low = 0;
        int high = Stamp.isSubtransaction(stamp) ? current : 0;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (rows[middle * ROW_LONGS + ID_MARK] <= Stamp.id(stamp)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    void clear() {
        current = 0;
        if (rows.length > KEPT_ROWS * ROW_LONGS) {
            rows = new long[INITIAL_ROWS * ROW_LONGS];
        }
    }
}
