package gajah.sql.plan;

import gajah.sql.catalog.PartitionKey;
import gajah.sql.context.Context;
import gajah.sql.table.PartitionMap;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Finds the partitions that may hold a key that some {@link Pruning} allows. For one thread. */
public final class PartitionPruner {
    private record Alternative(IndexRange range, KeyRanges ranges, int[] slots) {}

    private final PartitionMap map;
    private final Values values;
    private final List<Alternative> alternatives = new ArrayList<>();
    private final BitSet possible = new BitSet();

    /** The slots are those of {@link Pruning#values}. */
    public PartitionPruner(PartitionMap map, Pruning pruning, Values values, int[] slots) {
        this.map = map;
        this.values = values;
        int next = 0;
        for (IndexRange range : pruning.ranges()) {
            int[] own = Arrays.copyOfRange(slots, next, next + range.values().size());
            next += own.length;
            alternatives.add(
                    new Alternative(range, new KeyRanges(map.parent(), map.keys(), range, false, values, own), own));
        }
    }

    /** Once the values are in their slots: clears the other partitions. */
    public void prune(Context context, BitSet wanted) {
        possible.clear();
        for (int i = 0; i < alternatives.size(); i++) {
            include(context, alternatives.get(i), possible);
        }
        wanted.and(possible);
    }

    private void include(Context context, Alternative alternative, BitSet wanted) {
        KeyRanges ranges = alternative.ranges();
        ranges.start();
        if (map.strategy() == PartitionKey.Strategy.HASH) {
            if (ranges.next()) {
                includeByHash(context, alternative, wanted);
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

    private void includeByHash(Context context, Alternative alternative, BitSet wanted) {
        int[] slots = alternative.slots();
        if (!alternative.ranges().isExact()) {
            wanted.set(0, map.size());
            return;
        }
        Values key = new Values(slots.length);
        int[] keySlots = new int[slots.length];
        Arrays.setAll(keySlots, n -> n);
        int list = -1;
        for (int n = 0; n < slots.length; n++) {
            key.copy(n, values, slots[n]);
            list = alternative.range().prefix().get(n).match() == IndexRange.Match.LIST ? n : list;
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
