package gajah.sql.catalog;

import java.util.List;

/** What a partitioned table's rows are divided by. The table itself keeps no rows. */
public record PartitionKey(Strategy strategy, List<Index.Key> keys) {
    public enum Strategy {
        RANGE,
        LIST,
        HASH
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
