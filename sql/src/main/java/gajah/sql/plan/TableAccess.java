package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to read the rows of a table that pass some conditions. */
interface TableAccess {
    static TableAccess of(Planning planning, Source.Stored source, List<Expr> conditions) {
        return !source.isSpread() || source.heirs().isEmpty()
                ? new ScanPlanner(planning, source, conditions)
                : new PartitionPlanner(planning, source, source, conditions);
    }

    /** With {@code prompt}, only the first rows may be wanted. */
    Node cheapest(boolean prompt);

    default Node cheapest() {
        return cheapest(false);
    }

    /** An index scan that answers one of these join conditions, and tests the others; null if there is none. */
    @Nullable
    Node lookup(List<Expr> joinConditions);

    /** The same, if it is worth looking for when it will run so many times. */
    default @Nullable Node lookup(List<Expr> joinConditions, double times) {
        return lookup(joinConditions);
    }

    /** An index scan that returns rows in this order; null if there is none. */
    @Nullable
    Node ordered(List<SortKey> order, double wantedRows);
}
