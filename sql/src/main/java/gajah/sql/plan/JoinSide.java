package gajah.sql.plan;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Some members of a group, joined.
 *
 * @param access the other ways to read it, if it is one member that has any
 */
record JoinSide(BitSet members, Node node, @Nullable TableAccess access) {
    double rows() {
        return node.estimate().rows();
    }

    /** Each row will cost something in the joins to come. */
    double promise() {
        return node.estimate().totalCost() + rows() * Costs.ORDERED_FETCH;
    }
}
