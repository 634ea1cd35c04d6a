package gajah.sql.execute;

import gajah.sql.catalog.Index;
import gajah.sql.evaluate.Frame;
import gajah.sql.plan.IndexRange;
import gajah.sql.plan.LikePrefix;
import gajah.sql.plan.Node;
import gajah.sql.table.IndexKeys;
import gajah.sql.table.IndexReader;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.transaction.ReadView;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns an index scan's values into ranges of key bytes: one, or one for each element of a list, in scan order. */
final class IndexBounds {
    private static final byte[][] NO_LIST = {Bytes.EMPTY};

    private final Frame frame;
    private final Computed values;
    private final boolean backward;
    private final IndexRange range;
    private final IndexRange.Match[] matches;
    private final Index.Key[] keys;
    private final Type[] types;
    private final ByteSink low = new ByteSink();
    private final ByteSink high = new ByteSink();
    private byte[][] listKeys = NO_LIST;
    private int rangeCount;
    private int nextRange;

    /** The values are those of {@link IndexRange#values}. */
    IndexBounds(Frame frame, Node.IndexScan node, Computed values) {
        this.frame = frame;
        this.values = values;
        backward = node.backward();
        range = node.range();
        matches = new IndexRange.Match[range.prefix().size()];
        Arrays.setAll(matches, i -> range.prefix().get(i).match());
        keys = node.index().keys().toArray(new Index.Key[0]);
        types = new Type[keys.length];
        Arrays.setAll(types, i -> keys[i].type(node.source().table()));
    }

    void start() {
        values.run(frame);
        nextRange = 0;
        rangeCount = 1;
        for (int i = 0; i < values.slots.length; i++) {
            IndexRange.Match match = i < matches.length ? matches[i] : IndexRange.Match.VALUE;
            if (frame.nulls[values.slots[i]] && match != IndexRange.Match.NULL) {
                rangeCount = 0;
                return;
            }
            if (match == IndexRange.Match.LIST) {
                sortList(i, ((ArrayValue) frame.object(values.slots[i])).elements());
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

    /** Points the reader at the next range, if there is one. */
    boolean seekNext(IndexReader index, ReadView view) {
        if (nextRange == rangeCount) {
            listKeys = NO_LIST;
            return false;
        }
        low.clear();
        for (int i = 0; i < matches.length; i++) {
            if (matches[i] == IndexRange.Match.LIST) {
                low.put(listKeys[backward ? rangeCount - 1 - nextRange : nextRange]);
            } else {
                IndexKeys.append(keys[i], types[i], frame, values.slots[i], low);
            }
        }
        nextRange++;
        if (!range.notNull()) {
            index.seek(view, low, true, low, true, backward);
            return true;
        }
        Computed.copyKey(low, high);
        boolean lowInclusive = appendBound(range.lower(), matches.length, low);
        boolean highInclusive = appendBound(range.upper(), values.slots.length - 1, high);
        if (keys[matches.length].descending()) {
            index.seek(view, high, highInclusive, low, lowInclusive, backward);
        } else {
            index.seek(view, low, lowInclusive, high, highInclusive, backward);
        }
        return true;
    }

    /** Returns whether the bound is inclusive. */
    private boolean appendBound(IndexRange.@Nullable Bound bound, int valueNumber, ByteSink out) {
        if (bound == null) {
            IndexKeys.appendNotNull(out);
            return true;
        }
        if (bound.pattern()) {
            byte[] prefix = LikePrefix.of((byte[]) frame.object(values.slots[valueNumber]));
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
        IndexKeys.append(keys[matches.length], types[matches.length], frame, values.slots[valueNumber], out);
        return bound.inclusive();
    }
}
