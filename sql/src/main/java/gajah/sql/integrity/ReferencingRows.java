package gajah.sql.integrity;

import gajah.sql.catalog.Index;
import gajah.sql.context.Context;
import gajah.sql.spill.KeyTable;
import gajah.sql.table.IndexKeys;
import gajah.sql.table.IndexReader;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.RowBuffer;
import gajah.storage.transaction.ReadView;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the rows that refer to a key: through the index that fits best, or else by scanning. */
final class ReferencingRows {
    /** About one key in a thousand that is absent passes the filter. */
    private static final int FILTER_BITS_PER_ROW = 24;

    private static final int FILTER_PROBES = 4;

    private final Context context;
    final ReferencedKeys keys;
    private final KeyColumns side;
    private final @Nullable Index index;
    private final @Nullable IndexReader reader;
    private final int prefixColumns;
    private final Values row;
    private final RowBuffer version = new RowBuffer();
    private final ByteSink prefix = new ByteSink();
    private final ByteSink candidate = new ByteSink();

    /** With no index, the second search through one view makes a Bloom filter, which spares most later scans. */
    private @Nullable BitSet filter;

    private int filterBits;
    private boolean hasScanned;

    ReferencingRows(Context context, ReferencedKeys keys) {
        this.context = context;
        this.keys = keys;
        side = keys.referencing;
        row = side.newRow();
        Index best = null;
        for (Index other : side.table.indexes()) {
            if (usableColumns(other) > (best == null ? 0 : usableColumns(best))) {
                best = other;
            }
        }
        index = best;
        prefixColumns = best == null ? 0 : usableColumns(best);
        reader = best == null ? null : new IndexReader(context, side.table, best);
    }

    private int usableColumns(Index other) {
        int count = 0;
        while (other.isValid()
                && other.predicate() == null
                && !other.isInverted()
                && count < other.keys().size()) {
            int place = keys.key.columns().indexOf(other.keys().get(count).column());
            if (place < 0
                    || (keys.key.period() && place == side.columns.length - 1)
                    || !ReferencedKeys.haveSameKeys(side.type(place), keys.referenced.type(place))) {
                break;
            }
            count++;
        }
        return count;
    }

    /** The view is about to change. */
    void forget() {
        filter = null;
        hasScanned = false;
    }

    /** False only if no row refers to the key. Never scans for a single key. */
    boolean mayExist(ReadView view, Values referenced, ByteSink key) {
        return reader == null ? passesFilter(view, key) : any(view, referenced, key, address -> true);
    }

    /** Whether the test passes for the address of any row that refers to the key, given as values and as bytes. */
    boolean any(ReadView view, Values referenced, ByteSink key, LongPredicate test) {
        if (reader == null || index == null) {
            return passesFilter(view, key) && side.anyRow(view, row, address -> matches(key) && test.test(address));
        }
        prefix.clear();
        for (int n = 0; n < prefixColumns; n++) {
            Index.Key part = index.keys().get(n);
            int place = keys.key.columns().indexOf(part.column());
            IndexKeys.append(part, keys.referenced.type(place), referenced, keys.referenced.columns[place], prefix);
        }
        reader.seek(view, prefix, true, prefix, true, false);
        try {
            while (reader.next(version)) {
                if (refersTo(version, key) && test.test(version.address)) {
                    return true;
                }
            }
            return false;
        } finally {
            reader.close();
        }
    }

    boolean refersTo(RowBuffer stored, ByteSink key) {
        side.read(stored.payload.array(), 0, row);
        return matches(key);
    }

    private boolean matches(ByteSink key) {
        return loadCandidate() && Arrays.equals(candidate.array(), 0, candidate.length(), key.array(), 0, key.length());
    }

    private boolean loadCandidate() {
        if (side.countNulls(row) > 0) {
            return false;
        }
        keys.ofReferencing(row, candidate);
        return true;
    }

    private boolean passesFilter(ReadView view, ByteSink key) {
        if (!hasScanned) {
            hasScanned = true;
            return true;
        }
        if (filter == null) {
            filter = buildFilter(view);
        }
        int hash = KeyTable.hash(key);
        for (int probe = 0; probe < FILTER_PROBES; probe++) {
            if (!filter.get(bit(hash, probe))) {
                return false;
            }
        }
        return true;
    }

    private BitSet buildFilter(ReadView view) {
        long limit = Math.min(Integer.MAX_VALUE, context.settings().workMemBytes() * Byte.SIZE);
        filterBits = Math.clamp(side.heap.estimatedRows() * FILTER_BITS_PER_ROW, 1 << 16, (int) limit);
        BitSet bits = new BitSet(filterBits);
        side.anyRow(view, row, address -> {
            if (loadCandidate()) {
                int hash = KeyTable.hash(candidate);
                for (int probe = 0; probe < FILTER_PROBES; probe++) {
                    bits.set(bit(hash, probe));
                }
            }
            return false;
        });
        return bits;
    }

    private int bit(int hash, int probe) {
        return Math.floorMod(hash + probe * (Integer.rotateLeft(hash, 16) | 1), filterBits);
    }
}
