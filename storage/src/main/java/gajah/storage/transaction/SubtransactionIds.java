package gajah.storage.transaction;

import gajah.storage.bytes.ByteSink;
import java.util.Arrays;

/**
 * One transaction's subtransaction ids that are not aborted, as ascending runs. Ids are reserved in growing batches,
 * so that most levels get theirs without touching anything shared.
 */
final class SubtransactionIds {
    private static final int MAX_BATCH = 64;
    private static final int INITIAL_LENGTH = 16;

    private final OpenTransactions open;
    private final StatusLog statuses;

    /** Pairs of a first id and the id past the last. */
    private long[] runs = new long[INITIAL_LENGTH];

    private int length;
    private long next;
    private long reservedEnd;
    private int batch = 1;

    SubtransactionIds(OpenTransactions open, StatusLog statuses) {
        this.open = open;
        this.statuses = statuses;
    }

    /** The ids taken so far are below the mark, and the later ones are not. */
    long mark() {
        return next;
    }

    long take(long topXid) {
        if (next == reservedEnd) {
            long first = open.takeIds(batch);
            statuses.setTop(first, first + batch, topXid);
            next = first;
            reservedEnd = first + batch;
            batch = Math.min(MAX_BATCH, 2 * batch);
        }
        if (length == 0 || runs[length - 1] != next) {
            if (length == runs.length) {
                runs = Arrays.copyOf(runs, 2 * length);
            }
            runs[length] = next;
            length += 2;
        }
        runs[length - 1] = next + 1;
        return next++;
    }

    boolean hasAnySince(long mark) {
        return length > 0 && runs[length - 1] > mark;
    }

    /** Aborts the ids taken since the mark, and appends their runs to the record. */
    void abortSince(long mark, ByteSink record) {
        int first = length;
        while (first > 0 && runs[first - 1] > mark) {
            first -= 2;
        }
        for (int at = first; at < length; at += 2) {
            long start = Math.max(mark, runs[at]);
            statuses.setOutcome(start, runs[at + 1], StatusLog.ABORTED, 0);
            record.putLong(start).putLong(runs[at + 1]);
        }
        length = first;
        if (runs[first] < mark) {
            runs[first + 1] = mark;
            length += 2;
        }
    }

    void clear() {
        length = 0;
        next = 0;
        reservedEnd = 0;
        batch = 1;
        if (runs.length > INITIAL_LENGTH) {
            runs = new long[INITIAL_LENGTH];
        }
    }
}
