package gajah.sql.plan;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.table.IndexKeys;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns the values of an {@link IndexRange} into ranges of key bytes: one, or one for each element of a list. For one
 * thread.
 */
public final class KeyRanges {
    private static final byte[][] NO_LIST = {Bytes.EMPTY};

    private final Values values;
    private final int[] slots;
    private final boolean backward;
    private final IndexRange range;
    private final IndexRange.Match[] matches;
    private final Index.Key[] keys;
    private final Type[] types;
    /** The bounds on the value, whichever way the key is ordered. */
    private final ByteSink low = new ByteSink();

    private final ByteSink high = new ByteSink();
    private final boolean descending;

    /** How many values the prefix and the bounds themselves have. */
    private final int requiredValues;

    private boolean lowInclusive = true;
    private boolean highInclusive = true;
    private byte[][] listKeys = NO_LIST;
    private int rangeCount;
    private int nextRange;

    /** The slots are those of {@link IndexRange#values}. */
    public KeyRanges(
            Table table, List<Index.Key> keyList, IndexRange range, boolean backward, Values values, int[] slots) {
        this.values = values;
        this.slots = slots;
        this.backward = backward;
        this.range = range;
        matches = new IndexRange.Match[range.prefix().size()];
        Arrays.setAll(matches, i -> range.prefix().get(i).match());
        keys = keyList.toArray(new Index.Key[0]);
        types = new Type[keys.length];
        Arrays.setAll(types, i -> keys[i].type(table));
        requiredValues = matches.length + (range.lower() == null ? 0 : 1) + (range.upper() == null ? 0 : 1);
        descending = range.notNull() && keys[matches.length].descending();
    }

    /** Call it once the values are in their slots. */
    public void start() {
        nextRange = 0;
        rangeCount = 1;
        for (int i = 0; i < requiredValues; i++) {
            IndexRange.Match match = i < matches.length ? matches[i] : IndexRange.Match.VALUE;
            if (values.nulls[slots[i]] && match != IndexRange.Match.NULL && match != IndexRange.Match.SKIP) {
                rangeCount = 0;
                return;
            }
            if (match == IndexRange.Match.LIST) {
                sortList(i, ((ArrayValue) values.object(slots[i])).elements());
            }
        }
    }

    private void sortList(int position, Values elements) {
        Set<byte[]> sorted = new TreeSet<>(Arrays::compareUnsigned);
        for (int i = 0; i < elements.size(); i++) {
            if (!elements.nulls[i]) {
                low.clear();
                IndexKeys.append(keys[position], types[position], elements, i, low);
                sorted.add(low.toByteArray());
            }
        }
        listKeys = sorted.toArray(new byte[0][]);
        rangeCount = listKeys.length;
    }

    /** Moves to the next range in scan order, if there is one. */
    public boolean next() {
        if (nextRange == rangeCount) {
            listKeys = NO_LIST;
            return false;
        }
        low.clear();
        for (int i = 0; i < matches.length; i++) {
            if (matches[i] == IndexRange.Match.LIST) {
                low.put(listKeys[backward ? rangeCount - 1 - nextRange : nextRange]);
            } else {
                IndexKeys.append(keys[i], types[i], values, slots[i], low);
            }
        }
        nextRange++;
        if (range.notNull()) {
            high.clear();
            high.put(low.array(), 0, low.length());
            lowInclusive = appendBound(range.lower(), matches.length, low);
            highInclusive = appendBound(range.upper(), requiredValues - 1, high);
            if (slots.length > requiredValues) {
                appendFollowing(range.upper(), appendFollowing(range.lower(), requiredValues, low), high);
            }
        }
        return true;
    }

    /** Returns the number of the value after them. */
    private int appendFollowing(IndexRange.@Nullable Bound bound, int firstValue, ByteSink out) {
        int count = bound == null ? 0 : bound.following().size();
        for (int i = 0, key = matches.length + 1; i < count && !values.nulls[slots[firstValue + i]]; i++, key++) {
            IndexKeys.append(keys[key], types[key], values, slots[firstValue + i], out);
        }
        return firstValue + count;
    }

    /** Returns whether the bound is inclusive. */
    private boolean appendBound(IndexRange.@Nullable Bound bound, int valueNumber, ByteSink out) {
        if (bound == null) {
            IndexKeys.appendNotNull(out);
            return true;
        }
        if (bound.pattern() == null) {
            IndexKeys.append(keys[matches.length], types[matches.length], values, slots[valueNumber], out);
            return bound.inclusive();
        }
        byte[] prefix = bound.pattern().of((byte[]) values.object(slots[valueNumber]));
        if (prefix.length == 0) {
            return appendBound(null, valueNumber, out);
        }
        if (!bound.inclusive()) {
            // No byte of UTF-8 is 0xFF, so this cannot overflow.
            prefix[prefix.length - 1]++;
        }
        Values text = new Values(1);
        text.setObject(0, prefix);
        IndexKeys.append(keys[matches.length], types[matches.length], text, 0, out);
        return bound.inclusive();
    }

    /** A bound is compared with as many leading bytes of a key as it has. */
    public ByteSink lower() {
        return descending ? high : low;
    }

    public ByteSink upper() {
        return descending || !range.notNull() ? low : high;
    }

    public boolean lowerInclusive() {
        return descending ? highInclusive : lowInclusive;
    }

    public boolean upperInclusive() {
        return descending ? lowInclusive : highInclusive;
    }

    /** Whether each range is one whole key. */
    boolean isExact() {
        return matches.length == keys.length;
    }

    boolean matchesNull() {
        return Arrays.asList(matches).contains(IndexRange.Match.NULL);
    }
}
