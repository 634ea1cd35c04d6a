package gajah.sql.catalog;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table's part in partitioning. A partition is a child, in {@link Lineage}, of exactly one table.
 *
 * @param origins for each index, foreign key and trigger that is a copy of one of the parent's, the OID of that one
 * @param detaching whether it is being detached concurrently, so that its parent no longer lists it as a child
 */
public record Partitioning(
        @Nullable PartitionKey key, @Nullable PartitionBound bound, Map<Integer, Integer> origins, boolean detaching) {
    public static final Partitioning NONE = new Partitioning(null, null, Map.of(), false);

    public Partitioning withDetaching(boolean isDetaching) {
        return new Partitioning(key, bound, origins, isDetaching);
    }

    public Partitioning withKey(PartitionKey newKey) {
        return new Partitioning(newKey, bound, origins, detaching);
    }

    /** As it is once attached to a parent, or for null once detached. */
    public Partitioning withBound(@Nullable PartitionBound newBound) {
        return new Partitioning(key, newBound, Map.of(), false);
    }

    public Partitioning withOrigin(int copyOid, int originOid) {
        Map<Integer, Integer> changed = new HashMap<>(origins);
        changed.put(copyOid, originOid);
        return new Partitioning(key, bound, Map.copyOf(changed), detaching);
    }

    /** The OID of this table's copy of a parent's index, foreign key or trigger; 0 if it has none. */
    public int copyOf(int originOid) {
        for (Map.Entry<Integer, Integer> origin : origins.entrySet()) {
            if (origin.getValue() == originOid) {
                return origin.getKey();
            }
        }
        return 0;
    }
}
