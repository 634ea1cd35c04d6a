package gajah.storage.serializable;

import gajah.storage.bytes.Hashing;
import gajah.storage.lock.LockOwner;
import java.util.ArrayList;
import java.util.List;

/** What one transaction has read of one table, or what it has written there: row versions and spans of index keys. */
final class Marks {
    private static final long[] NO_ROWS = {};
    private static final int FIRST_CAPACITY = 4;

    /** Whether anything is marked. */
    boolean any;

    /** Whether the marks stand for the whole table, with the rows that it does not have yet. */
    boolean whole;

    /** Set once there were too many to list. */
    private boolean allRows;

    /** Open addressing, at most half full; no address is 0. */
    private long[] rows = NO_ROWS;

    private int rowCount;

    /** One bit for each row, which spares most probes. */
    private long rowFilter;

    private List<KeySpan> spans = List.of();

    boolean hasRow(long address) {
        return whole || allRows || ((rowFilter & 1L << hash(address)) != 0 && rows[slotOf(address)] != 0);
    }

    boolean hasAnyRow() {
        return whole || allRows || rowCount > 0;
    }

    int rowCount() {
        return rowCount;
    }

    void addAllRows() {
        allRows = true;
        rows = NO_ROWS;
    }

    void addRow(long address) {
        any = true;
        if (2 * rowCount >= rows.length) {
            long[] old = rows;
            rows = new long[Math.max(FIRST_CAPACITY, 2 * old.length)];
            for (long row : old) {
                rows[slotOf(row)] = row;
            }
        }
        rows[slotOf(address)] = address;
        rowFilter |= 1L << hash(address);
        rowCount++;
    }

    private int slotOf(long address) {
        int mask = rows.length - 1;
        int slot = hash(address) & mask;
        while (rows[slot] != address && rows[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private static int hash(long address) {
        return (int) ((address * Hashing.GOLDEN_RATIO) >>> 40);
    }

    boolean overlaps(KeySpan span) {
        for (int i = 0; i < spans.size(); i++) {
            if (spans.get(i).overlaps(span)) {
                return true;
            }
        }
        return whole;
    }

    boolean contains(KeySpan span) {
        for (int i = spans.size() - 1; i >= 0; i--) {
            if (spans.get(i).contains(span)) {
                return true;
            }
        }
        return whole;
    }

    /** What to mark for the span: at the limit, one that has all others of its index. */
    KeySpan widen(KeySpan span, int limit) {
        KeySpan widened = span;
        for (int i = 0; spans.size() >= limit && i < spans.size(); i++) {
            if (spans.get(i).index == span.index) {
                widened = widened.hull(spans.get(i));
            }
        }
        return widened;
    }

    void addSpan(KeySpan span) {
        if (spans.isEmpty()) {
            spans = new ArrayList<>(2);
        }
        any = true;

        KeySpan merged = span;
        for (int i = spans.size() - 1; i >= 0; i--) {
            if (spans.get(i).overlaps(merged)) {
                merged = merged.hull(spans.remove(i));
            }
        }
        spans.add(merged);
    }

    void addWhole() {
        any = true;
        whole = true;
        rows = NO_ROWS;
        spans = List.of();
    }

    void list(LockOwner owner, int table, List<ReadMark> out) {
        if (whole || allRows) {
            out.add(new ReadMark(owner, table, 0, false));
        }
        for (long row : rows) {
            if (row != 0) {
                out.add(new ReadMark(owner, table, row, false));
            }
        }
        for (KeySpan span : spans) {
            out.add(new ReadMark(owner, span.index, 0, true));
        }
    }

    long sizeBytes() {
        long size = (long) Long.BYTES * rows.length;
        for (int i = 0; i < spans.size(); i++) {
            size += spans.get(i).sizeBytes();
        }
        return size;
    }
}
