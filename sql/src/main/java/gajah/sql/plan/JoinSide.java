package gajah.sql.plan;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Some members of a group, joined.
 *
 * @param access the other ways to read it, if it is one member that has any
 * @param kept if it is one source of a group that runs again for each outer row
 */
record JoinSide(
        BitSet members,
        Node node,
        @Nullable TableAccess access,
        @Nullable Correlations kept) {
    JoinSide(BitSet members, Node node, @Nullable TableAccess access) {
        this(members, node, access, null);
    }

    double rows() {
        return node.estimate().rows();
    }

    /** Each row will cost something in the joins to come. */
    double promise() {
        return node.estimate().totalCost() + rows() * Costs.ORDERED_FETCH;
    }
}
