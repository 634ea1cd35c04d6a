package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spares a subquery from reading a whole source, or searching an index, for each of many outer rows. The source is
 * hashed without the conditions that change from run to run, and the executor keeps the table.
 */
final class Correlations {
    /** How many runs are taken to share the cost of building the table. */
    private static final double LIKELY_RUNS = 100;

    final List<Expr> correlated = new ArrayList<>();
    private final List<Expr> local = new ArrayList<>();
    private final Planning planning;
    private final Source.Leaf source;
    private @Nullable Node build;

    Correlations(Planning planning, Source.Leaf source, List<Expr> conditions) {
        this.planning = planning;
        this.source = source;
        Set<Integer> own = Set.of(source.id());
        for (Expr condition : conditions) {
            boolean isLocal = own.containsAll(planning.sources(condition)) && !Expressions.isVolatile(condition);
            (isLocal ? local : correlated).add(condition);
        }
    }

    /**
     * The keys include the correlated conditions. Null if none is an equality, an index is better, or memory is short.
     */
    @Nullable
    Node join(JoinKind kind, Node probe, JoinKeys keys, double rows) {
        if (keys.equalities().isEmpty()
                || Barriers.any(correlated)
                || planning.lookupDepth > 0
                || !planning.allows(Method.HASH_JOIN)
                || !suits()) {
            return null;
        }
        if (build == null) {
            build = SourcePlanner.plan(planning, source, local);
        }
        Estimate whole = build.estimate();
        if (!Costs.fitsHashTable(whole, 2 * planning.context.settings().workMemBytes())) {
            return null;
        }
        Estimate probing = probe.estimate();
        double building = whole.totalCost() / LIKELY_RUNS;
        Estimate estimate = new Estimate(
                building + probing.startupCost(),
                building + probing.totalCost() + Math.max(rows, probing.rows() - 1) * Costs.ORDERED_FETCH,
                rows,
                probing.widthBytes() + whole.widthBytes());
        return new Node.HashJoin(kind, probe, build, keys, estimate);
    }

    /** A join of one row, which has the outer values, to the source; or null. */
    @Nullable
    Node byOuterValues(double rows) {
        Set<Integer> own = Set.of(source.id());
        JoinKeys keys = JoinKeys.split(
                correlated, side -> !own.containsAll(planning.sources(side)), side -> planning.reads(side, own));
        return join(JoinKind.INNER, Costs.oneRow(), keys, rows);
    }

    private boolean suits() {
        if (source instanceof Source.Stored table) {
            if (table.instead() != null) {
                return false;
            }
            TableAccess access = TableAccess.of(planning, table, local);
            Node lookup = access.lookup(correlated);
            return lookup == null
                    || (planning.correlatedDepth > 0
                            && planning.likelyRuns > LIKELY_RUNS
                            && isCheaperToHash(access.cheapest(), lookup, planning.likelyRuns));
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

    private static boolean isCheaperToHash(Node all, Node lookup, double runs) {
        double hashing = all.estimate().totalCost() + (all.estimate().rows() + runs) * Costs.ORDERED_FETCH;
        return 2 * hashing < runs * lookup.estimate().costOf(1);
    }
}
