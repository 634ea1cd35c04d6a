package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.heap.RowAddress;

/** The bytes of one column of an index key or sort key: a marker that places NULLs, then the type's key. */
public final class IndexKeys {
    private static final int NULL_FIRST = 0;
    private static final int NOT_NULL = 1;
    private static final int NULL_LAST = 2;

    private IndexKeys() {}

    public static void append(Index.Key key, Type type, Values values, int slot, ByteSink out) {
        append(type, key.descending(), key.nullsFirst(), values, slot, out);
    }

    public static void append(
            Type type, boolean descending, boolean nullsFirst, Values values, int slot, ByteSink out) {
        if (values.nulls[slot]) {
            appendNull(nullsFirst, out);
            return;
        }
        appendNotNull(out);
        int start = out.length();
        type.appendKey(values, slot, out);
        if (descending) {
            invert(out, start);
        }
    }

    /** Reverses the order of the key that starts there. */
    public static void invert(ByteSink key, int start) {
        byte[] bytes = key.array();
        int at = start;
        for (; at <= key.length() - Long.BYTES; at += Long.BYTES) {
            Bytes.putLong(bytes, at, ~Bytes.getLong(bytes, at));
        }
        for (; at < key.length(); at++) {
            bytes[at] = (byte) ~bytes[at];
        }
    }

    public static void appendNull(boolean nullsFirst, ByteSink out) {
        out.put(nullsFirst ? NULL_FIRST : NULL_LAST);
    }

    static boolean isNull(byte marker) {
        return marker != NOT_NULL;
    }

    /** The prefix of all values but NULL: the inclusive bound at a range's open end. */
    public static void appendNotNull(ByteSink out) {
        out.put(NOT_NULL);
    }

    /** As it follows the key in an index entry. */
    static void appendAddress(long address, ByteSink out) {
        out.putIntBigEndian(RowAddress.page(address)).putShortBigEndian(RowAddress.slot(address));
    }
}
