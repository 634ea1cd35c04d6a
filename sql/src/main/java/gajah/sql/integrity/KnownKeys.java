package gajah.sql.integrity;

import gajah.sql.spill.KeyTable;
import gajah.storage.bytes.ByteSink;

/** Keys that a run of checks has found already, up to a bound. A short run keeps none. */
final class KnownKeys {
    private static final int FIRST_KEPT = 4;
    private static final long MAX_BYTES = 1 << 20;

    private final KeyTable keys = new KeyTable();
    private final ByteSink noPayload = new ByteSink(0);
    private int added;
    private long hits;

    boolean contains(ByteSink key) {
        // Once it is full with few hits, the keys seldom repeat and looking is a waste.
        if (added <= FIRST_KEPT || (isFull() && hits < added / 16)) {
            return false;
        }
        boolean known = keys.find(key, KeyTable.hash(key)) != KeyTable.ABSENT;
        hits += known ? 1 : 0;
        return known;
    }

    /** After {@link #contains} said no. */
    void add(ByteSink key) {
        if (added < Integer.MAX_VALUE && ++added > FIRST_KEPT && !isFull()) {
            keys.add(key, KeyTable.hash(key), noPayload);
        }
    }

    private boolean isFull() {
        return keys.sizeBytes() >= MAX_BYTES;
    }

    void clear() {
        if (added > FIRST_KEPT) {
            keys.clear();
        }
        added = 0;
        hits = 0;
    }
}
