package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spares a subquery that no index serves from reading its whole source again for each outer row. */
final class Correlations {
    /** How many runs are taken to share the cost of building the table. */
    private static final double LIKELY_RUNS = 100;

    private Correlations() {}

    /**
     * A hash join of one row, which has the outer values, to the source. The executor keeps the table from one run to
     * the next. Null if no condition equates the source with outer values, or if an index or the memory forbids it.
     */
    static @Nullable Node hashed(Planning planning, Source.Leaf source, List<Expr> conditions, double rows) {
        Set<Integer> own = Set.of(source.id());
        List<Expr> local = new ArrayList<>();
        List<Expr> correlated = new ArrayList<>();
        for (Expr condition : conditions) {
            boolean isLocal = own.containsAll(planning.sources(condition)) && !Expressions.isVolatile(condition);
            (isLocal ? local : correlated).add(condition);
        }
        JoinKeys keys = JoinKeys.split(
                correlated, side -> !own.containsAll(planning.sources(side)), side -> planning.reads(side, own));
        if (keys.equalities().isEmpty()
                || Barriers.any(correlated)
                || planning.lookupDepth > 0
                || !planning.allows(Method.HASH_JOIN)
                || !suits(planning, source, local, correlated)) {
            return null;
        }
        Node build = SourcePlanner.plan(planning, source, local);
        Estimate whole = build.estimate();
        if (!Costs.fitsHashTable(whole, 2 * planning.context.settings().workMemBytes())) {
            return null;
        }
        double building = whole.totalCost() / LIKELY_RUNS;
        Estimate estimate = new Estimate(building, building + rows * Costs.ORDERED_FETCH, rows, whole.widthBytes());
        return new Node.HashJoin(JoinKind.INNER, Costs.oneRow(), build, keys, estimate);
    }

    private static boolean suits(Planning planning, Source.Leaf source, List<Expr> local, List<Expr> correlated) {
        if (source instanceof Source.Stored table) {
            return table.instead() == null
                    && TableAccess.of(planning, table, local).lookup(correlated) == null;
        }
        SystemAccess system = SystemAccess.of(planning, source, local);
        if (system != null) {
            return system.lookup(correlated) == null;
        }
        return (source instanceof Source.FunctionRows
                        || source instanceof Source.ValueRows
                        || source instanceof Source.CommonScan)
                && Exprs.outerReferences(source).isEmpty();
    }
}
