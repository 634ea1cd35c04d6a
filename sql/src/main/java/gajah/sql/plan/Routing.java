package gajah.sql.plan;

import gajah.sql.catalog.Index;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a change to a partitioned table reaches its partitions.
 *
 * @param root null for an inheritance parent, whose new rows go to the first leaf, which is the parent itself
 * @param oldRow the source whose {@code tableoid} tells which leaf has the row that is updated or deleted
 */
public record Routing(@Nullable Branch root, List<Leaf> leaves, int oldRow) {
    /** A leaf by its number, or a further branch. */
    public record Way(int leaf, @Nullable Branch branch) {}

    /** Its keys read the partitioned table's new row. */
    public record Branch(Division division, List<Way> ways) {}

    /**
     * A partition that holds rows. Its changes take their values from the partitioned table's new row.
     *
     * @param move how a row leaves it, and how one comes in; null unless the change is an update that may move rows
     * @param positions where it has each of the partitioned table's columns
     * @param arbiters its copies of the indexes of ON CONFLICT
     */
    public record Leaf(Change change, @Nullable Move move, List<Integer> positions, List<Index> arbiters) {}

    public record Move(Change deletion, Change insertion) {}
}
