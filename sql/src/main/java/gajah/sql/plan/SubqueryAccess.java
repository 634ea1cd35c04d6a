package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a subquery or a nested join for each outer row, planned again with the join's conditions so that they reach its
 * indexes.
 */
final class SubqueryAccess implements TableAccess {
    /** A lookup must beat reading everything by this factor, or a wrong estimate would cost too much. */
    private static final double MIN_GAIN = 10;

    private final Planning planning;
    private final Node whole;
    private final Function<List<Expr>, Node> planner;
    private final BiFunction<List<SortKey>, Double, @Nullable Node> orderer;
    private final Map<List<Expr>, Optional<Node>> lookups = new HashMap<>(0);

    /**
     * The first function plans it with some more conditions, and the second, if it can, for the first rows in an order.
     */
    SubqueryAccess(
            Planning planning,
            Node whole,
            Function<List<Expr>, Node> planner,
            BiFunction<List<SortKey>, Double, @Nullable Node> orderer) {
        this.orderer = orderer;
        this.planning = planning;
        this.whole = whole;
        this.planner = planner;
    }

    @Override
    public Node cheapest(boolean prompt) {
        return whole;
    }

    @Override
    public @Nullable Node lookup(List<Expr> joinConditions, double times) {
        return Math.max(times, MIN_GAIN) * Costs.PAGE < whole.estimate().totalCost() ? lookup(joinConditions) : null;
    }

    @Override
    public @Nullable Node lookup(List<Expr> joinConditions) {
        return joinConditions.isEmpty() || !Expressions.allMovable(joinConditions)
                ? null
                : lookups.computeIfAbsent(joinConditions, this::plan).orElse(null);
    }

    private Optional<Node> plan(List<Expr> joinConditions) {
        if (planning.spareLookups-- <= 0 || !Nodes.isRepeatable(whole)) {
            return Optional.empty();
        }
        planning.lookupDepth++;
        planning.correlatedDepth++;
        Node node = planner.apply(joinConditions);
        planning.correlatedDepth--;
        planning.lookupDepth--;
        return Optional.of(node)
                .filter(lookup -> MIN_GAIN * lookup.estimate().totalCost()
                        < whole.estimate().totalCost());
    }

    @Override
    public @Nullable Node ordered(List<SortKey> order, double wantedRows) {
        if (MIN_GAIN * wantedRows > whole.estimate().rows()
                || planning.spareLookups-- <= 0
                || !Nodes.isRepeatable(whole)) {
            return null;
        }
        planning.lookupDepth++;
        Node node = orderer.apply(order, wantedRows);
        planning.lookupDepth--;
        return node;
    }
}
