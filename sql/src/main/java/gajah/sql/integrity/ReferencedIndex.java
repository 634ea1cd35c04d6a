package gajah.sql.integrity;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.table.IndexReader;
import gajah.sql.table.PartitionMap;
import gajah.sql.type.Ranges;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.transaction.ReadView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The index that a foreign key points to. That of a partitioned table leads to those of its partitions. */
final class ReferencedIndex {
    final Heap heap;

    private final Context context;
    private final Table table;
    private final Index index;
    private final IndexReader reader;
    private final RowBuffer found = new RowBuffer();
    private final ByteSink scratch = new ByteSink(0);

    private final @Nullable PartitionMap map;

    /** For each column of the partition key, its place in the index, which has them all. */
    private final int[] routingPlaces;

    /** Each is made when a key first leads to it. */
    private final @Nullable ReferencedIndex[] partitions;

    private @Nullable KeyColumns period;

    ReferencedIndex(Context context, Table table, int indexOid) {
        this.context = context;
        this.table = table;
        index = Objects.requireNonNull(table.index(indexOid));
        heap = context.instance().storage().heap(table.fileId());
        reader = new IndexReader(context, table, index);
        map = table.partitionKey() == null
                ? null
                : new PartitionMap(table, context.catalog().partitions(table));
        partitions = new ReferencedIndex[map == null ? 0 : map.size()];
        List<Index.Key> dividers = map == null ? List.of() : map.keys();
        routingPlaces = new int[dividers.size()];
        for (int n = 0; n < routingPlaces.length; n++) {
            while (index.keys().get(routingPlaces[n]).column()
                    != dividers.get(n).column()) {
                routingPlaces[n]++;
            }
        }
    }

    /** The index that would hold the key, whose values are in the index's order; null if no partition takes it. */
    @Nullable
    ReferencedIndex leafFor(Values key) {
        if (map == null) {
            return this;
        }
        int number = map.route(context, key, routingPlaces, scratch);
        if (number == PartitionMap.NONE) {
            return null;
        }
        int oid = table.childOids().get(number);
        if (context.sessionCatalog().isDetaching(oid)) {
            return null;
        }
        context.transaction().lock(LockSpace.RELATION, oid, LockMode.ROW_SHARE);
        Table partition = Objects.requireNonNull(context.catalog().table(oid));
        ReferencedIndex known = partitions[number];
        if (known == null || known.table != partition) {
            known = new ReferencedIndex(
                    context, partition, partition.partitioning().copyOf(index.oid()));
            partitions[number] = known;
        }
        return known.leafFor(key);
    }

    /** The address of the row that the view sees with the key, if any. */
    long find(ReadView view, ByteSink key) {
        reader.seek(view, key, true, key, true, false);
        try {
            return reader.next(found) ? found.address : RowAddress.NONE;
        } finally {
            reader.close();
        }
    }

    /**
     * For a key WITHOUT OVERLAPS: the addresses of the rows whose periods make up the wanted one; none if they leave a
     * gap.
     */
    List<Long> cover(ReadView view, ByteSink prefix, Ranges wanted) {
        int column = index.keys().getLast().column();
        if (period == null) {
            period = new KeyColumns(context, table, List.of(column));
        }
        Values row = period.newRow();
        List<Long> addresses = new ArrayList<>();
        Ranges missing = wanted;
        reader.seek(view, prefix, true, prefix, true, false);
        try {
            while (!missing.isEmpty() && reader.next(found)) {
                period.read(found.payload.array(), 0, row);
                if (!row.nulls[column]
                        && row.object(column) instanceof Ranges held
                        && !held.intersect(missing).isEmpty()) {
                    missing = missing.minus(held);
                    addresses.add(found.address);
                }
            }
        } finally {
            reader.close();
        }
        return missing.isEmpty() ? addresses : List.of();
    }
}
