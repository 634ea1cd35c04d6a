package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.routine.Comparison;
import gajah.sql.type.codec.Keys;
import gajah.storage.btree.BTree;
import java.util.Arrays;

/** Bounds on those keys of an index that a {@link KeyReader} can read, tested on an entry's bytes. For one thread. */
public final class KeyFilter implements BTree.EntryTest {
    private final boolean[] descending;
    private final boolean[] bounded;
    private final long[] least;
    private final long[] greatest;

    /** How many leading keys it takes to reach the last bounded one. */
    private int keyCount;

    public KeyFilter(Index index) {
        descending = new boolean[index.keys().size()];
        for (int key = 0; key < descending.length; key++) {
            descending[key] = index.keys().get(key).descending();
        }
        bounded = new boolean[descending.length];
        least = new long[descending.length];
        greatest = new long[descending.length];
    }

    /** Lets every entry pass. */
    public void clear() {
        keyCount = 0;
        Arrays.fill(bounded, false);
        Arrays.fill(least, Long.MIN_VALUE);
        Arrays.fill(greatest, Long.MAX_VALUE);
    }

    /** It never rejects an entry whose key compares so with the value, but may let some others pass. */
    public void require(int key, Comparison comparison, long value) {
        keyCount = Math.max(keyCount, key + 1);
        bounded[key] = true;
        long from = switch (comparison) {
            case EQUAL, GREATER_OR_EQUAL -> value;
            case GREATER -> value + 1;
            case LESS, LESS_OR_EQUAL, NOT_EQUAL -> Long.MIN_VALUE;
        };
        long to = switch (comparison) {
            case EQUAL, LESS_OR_EQUAL -> value;
            case LESS -> value - 1;
            case GREATER, GREATER_OR_EQUAL, NOT_EQUAL -> Long.MAX_VALUE;
        };
        // An inverted key is that of the inverted number.
        least[key] = Math.max(least[key], descending[key] ? ~to : from);
        greatest[key] = Math.min(greatest[key], descending[key] ? ~from : to);
    }

    @Override
    public boolean passes(byte[] bytes, int offset) {
        int at = offset;
        for (int key = 0; key < keyCount; key++) {
            boolean isNull = IndexKeys.isNull(bytes[at++]);
            if (bounded[key] && (isNull || !isWithin(key, Keys.readSigned(bytes, at)))) {
                return false;
            }
            at += isNull ? 0 : Keys.signedBytes(bytes[at]);
        }
        return true;
    }

    private boolean isWithin(int key, long value) {
        return value >= least[key] && value <= greatest[key];
    }
}
