package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Keys;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes columns from an index's entries, so that their rows need not be read. Immutable. */
public final class KeyReader {

    /** For each leading key: where it goes among the columns, or -1. */
    private final int[] places;

    private final boolean[] descending;

    private KeyReader(int[] places, boolean[] descending) {
        this.places = places;
        this.descending = descending;
    }

    /** Whether the type is ordered as its value's bits are, as a signed number, and has that number for its key. */
    public static boolean isSigned(Type type) {
        return type == Types.INT2
                || type == Types.INT4
                || type == Types.INT8
                || type == Types.DATE
                || type == Types.TIMESTAMP
                || type == Types.TIMESTAMPTZ;
    }

    /** Null unless the columns are all among leading keys that can be turned back into values. */
    public static @Nullable KeyReader of(Table table, Index index, List<Integer> columns) {
        int[] places = new int[index.keys().size()];
        boolean[] descending = new boolean[places.length];
        int count = 0;
        for (BitSet found = new BitSet(); found.cardinality() < columns.size(); count++) {
            Index.Key key = count < places.length ? index.keys().get(count) : null;
            if (key == null || key.expression() != null || !isSigned(key.type(table))) {
                return null;
            }
            descending[count] = key.descending();
            places[count] = columns.indexOf(key.column());
            if (places[count] >= 0) {
                found.set(places[count]);
            }
        }
        return new KeyReader(Arrays.copyOf(places, count), descending);
    }

    /** The slots are those of the columns. */
    public void read(ByteSink entry, Values out, int[] slots) {
        byte[] bytes = entry.array();
        int at = 0;
        for (int key = 0; key < places.length; key++) {
            boolean isNull = IndexKeys.isNull(bytes[at++]);
            if (places[key] >= 0 && isNull) {
                out.setNull(slots[places[key]]);
            } else if (places[key] >= 0) {
                // An inverted key is that of the inverted number.
                long value = Keys.readSigned(bytes, at);
                out.setLong(slots[places[key]], descending[key] ? ~value : value);
            }
            at += isNull ? 0 : Keys.signedBytes(bytes[at]);
        }
    }
}
