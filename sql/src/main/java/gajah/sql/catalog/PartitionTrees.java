package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.List;

/** Questions about a table together with its partitions, which have their own copies of its indexes and keys. */
public final class PartitionTrees {
    private PartitionTrees() {}

    /** The table, and then its partitions at all levels. */
    public static List<Table> family(Catalog catalog, Table table) {
        List<Table> family = new ArrayList<>(List.of(table));
        for (int next = 0; next < family.size(); next++) {
            family.addAll(catalog.partitions(family.get(next)));
        }
        return family;
    }

    /** An index made with ONLY is not valid until each partition has its copy. */
    public static boolean isIndexComplete(Catalog catalog, Table table, int indexOid) {
        for (Table partition : catalog.partitions(table)) {
            int copyOid = partition.partitioning().copyOf(indexOid);
            if (copyOid == 0 || !isIndexComplete(catalog, partition, copyOid)) {
                return false;
            }
        }
        return true;
    }

    /** The keys that point to the table, without the copies that the referencing tables' partitions have. */
    public static List<ForeignKey> declaredKeysInto(Catalog catalog, Table table) {
        List<ForeignKey> keys = new ArrayList<>();
        for (ForeignKey key : table.inboundKeys()) {
            Table referencing = catalog.table(key.tableOid());
            if (referencing != null && !referencing.partitioning().origins().containsKey(key.oid())) {
                keys.add(key);
            }
        }
        return keys;
    }
}
