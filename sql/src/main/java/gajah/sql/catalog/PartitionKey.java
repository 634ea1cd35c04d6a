package gajah.sql.catalog;

import java.util.List;

/**
 * What a partitioned table's rows are divided by. The table itself keeps no rows.
 *
 * @param classOids for each key, the user's operator class, or 0
 * @param hashRoutineOids for each key, that class's function that hashes it, or 0
 */
public record PartitionKey(
        Strategy strategy, List<Index.Key> keys, List<Integer> classOids, List<Integer> hashRoutineOids) {
    /** An integer column under this class is kept as its cast to oid. */
    public static final String UNSIGNED_CLASS = "oid_ops";

    public static boolean isUnsignedInteger(Index.Key key) {
        return key.expression() != null && UNSIGNED_CLASS.equals(key.operatorClass());
    }

    public enum Strategy {
        RANGE,
        LIST,
        HASH
    }

    public PartitionKey withKeys(List<Index.Key> newKeys) {
        return new PartitionKey(strategy, newKeys, classOids, hashRoutineOids);
    }

    public boolean usesColumn(int position) {
        for (Index.Key key : keys) {
            if (key.column() == position
                    || (key.expression() != null && key.expression().columns().contains(position))) {
                return true;
            }
        }
        return false;
    }
}
