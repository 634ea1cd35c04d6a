package gajah.sql.plan;

import gajah.sql.catalog.PartitionKey;
import gajah.sql.context.Context;
import gajah.sql.table.PartitionMap;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Values;
import java.util.Arrays;
import java.util.BitSet;

/** Finds the partitions that may hold a key of a range. For one thread. */
public final class PartitionPruner {
    private final PartitionMap map;
    private final IndexRange range;
    private final KeyRanges ranges;
    private final Values values;
    private final int[] slots;

    /** The slots are those of {@link IndexRange#values}. */
    public PartitionPruner(PartitionMap map, IndexRange range, Values values, int[] slots) {
        this.map = map;
        this.range = range;
        this.values = values;
        this.slots = slots;
        ranges = new KeyRanges(map.parent(), map.keys(), range, false, values, slots);
    }

    /** Once the values are in their slots: sets those partitions, and no others. */
    public void prune(Context context, BitSet wanted) {
        wanted.clear();
        ranges.start();
        if (map.strategy() == PartitionKey.Strategy.HASH) {
            if (ranges.next()) {
                pruneByHash(context, wanted);
            }
            return;
        }
        while (ranges.next()) {
            if (ranges.isExact()) {
                PartitionMap.include(map.route(ranges.lower(), ranges.matchesNull()), wanted);
            } else {
                map.includeOverlapping(
                        ranges.lower(), ranges.lowerInclusive(), ranges.upper(), ranges.upperInclusive(), wanted);
            }
        }
    }

    private void pruneByHash(Context context, BitSet wanted) {
        if (!ranges.isExact()) {
            wanted.set(0, map.size());
            return;
        }
        Values key = new Values(slots.length);
        int[] keySlots = new int[slots.length];
        Arrays.setAll(keySlots, n -> n);
        int list = -1;
        for (int n = 0; n < slots.length; n++) {
            key.copy(n, values, slots[n]);
            list = range.prefix().get(n).match() == IndexRange.Match.LIST ? n : list;
        }
        Values elements = list < 0 ? null : ((ArrayValue) values.object(slots[list])).elements();
        for (int n = 0; n < (elements == null ? 1 : elements.size()); n++) {
            if (elements != null) {
                key.copy(list, elements, n);
            }
            PartitionMap.include(map.routeByHash(context, key, keySlots), wanted);
        }
    }
}
