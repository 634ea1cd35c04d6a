package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses how to join two sides. */
final class JoinMethods {
    private final Planning planning;
    private final JoinConditions conditions;

    JoinMethods(Planning planning, JoinConditions conditions) {
        this.planning = planning;
        this.conditions = conditions;
    }

    /** A subquery that filters the outer side may wait until the join has left fewer rows. */
    Node join(JoinKind kind, JoinSide outer, JoinSide inner, JoinConditions.Link link, boolean keepOrder) {
        Node plain = choose(kind, outer, inner, link, keepOrder);
        if (!(outer.node() instanceof Node.Filter filter)
                || plain.estimate().rows() >= filter.estimate().rows()
                || !Costs.runsSubquery(filter.conditions().getLast())
                || !mayPostpone(filter, link)) {
            return plain;
        }
        List<Expr> early = filter.conditions().subList(0, filter.conditions().size() - 1);
        List<Expr> late = List.of(filter.conditions().getLast());
        double share = filter.estimate().rows() / filter.input().estimate().rows();
        double lateShare = Math.max(share, planning.selectivity.of(late, source -> true));
        JoinSide unfiltered =
                new JoinSide(outer.members(), Costs.filter(filter.input(), early, share / lateShare), null);
        return Costs.cheaper(plain, Costs.filter(choose(kind, unfiltered, inner, link, keepOrder), late, lateShare));
    }

    /** The join's conditions then see more rows, so they must be unable to fail. */
    private static boolean mayPostpone(Node.Filter filter, JoinConditions.Link link) {
        return !Barriers.any(filter.conditions())
                && filter.conditions().stream().noneMatch(Expressions::isVolatile)
                && link.tests().stream().allMatch(Barriers::isLeakproof);
    }

    /** A plain nested loop is the last resort, since a wrong estimate makes it quadratic. */
    private Node choose(JoinKind kind, JoinSide outer, JoinSide inner, JoinConditions.Link link, boolean keepOrder) {
        double rows = rows(kind, outer.node(), inner.node(), link.share());
        JoinKeys keys = keys(link.tests(), outer.members(), inner.members());
        Node linear = keepOrder || keys.equalities().isEmpty() ? null : byKeys(kind, outer, inner, keys, rows);
        if (linear != null && !planning.allows(Method.NESTED_LOOP)) {
            return linear;
        }
        Node lookup = inner.access() == null ? null : inner.access().lookup(link.tests(), keepOrder ? 1 : outer.rows());
        if (lookup == null && linear != null && inner.kept() != null) {
            JoinKeys all =
                    keys(Expressions.concat(link.tests(), inner.kept().correlated), outer.members(), inner.members());
            Node kept = inner.kept().join(kind, outer.node(), all, rows);
            return kept == null ? linear : Costs.cheaper(linear, kept);
        }
        if (lookup == null) {
            return linear != null
                    ? linear
                    : Costs.nestedLoop(kind, outer.node(), Costs.materialize(inner.node()), link.tests(), rows);
        }
        Node looped = Costs.nestedLoop(kind, outer.node(), lookup, List.of(), rows);
        return linear != null && planning.allows(Method.SEQ_SCAN) ? Costs.cheaper(linear, looped) : looped;
    }

    JoinKeys keys(List<Expr> tests, BitSet left, BitSet right) {
        return JoinKeys.split(
                tests,
                side -> conditions.members(side).intersects(left),
                side -> conditions.members(side).intersects(right));
    }

    private @Nullable Node byKeys(JoinKind kind, JoinSide outer, JoinSide inner, JoinKeys keys, double rows) {
        if (!planning.allows(Method.HASH_JOIN)) {
            return planning.allows(Method.MERGE_JOIN) ? mergeJoin(kind, outer, inner, keys, rows) : null;
        }
        Node hashed = hashJoin(kind, outer.node(), inner.node(), keys, rows);
        boolean spills = !Costs.fitsHashTable(((Node.HashJoin) hashed).build().estimate(), planning.hashMemoryBytes());
        return spills && planning.allows(Method.MERGE_JOIN)
                ? Costs.cheaper(hashed, mergeJoin(kind, outer, inner, keys, rows))
                : hashed;
    }

    /** Builds the table of whichever side is cheaper. */
    Node hashJoin(JoinKind kind, Node left, Node right, JoinKeys keys, double rows) {
        Node plain = Costs.hashJoin(kind, left, right, keys, rows, planning.hashMemoryBytes());
        JoinKind swapped = kind == JoinKind.LEFT ? JoinKind.RIGHT : kind;
        return kind.stopsAtFirstMatch()
                ? plain
                : Costs.cheaper(
                        plain, Costs.hashJoin(swapped, right, left, keys.swapped(), rows, planning.hashMemoryBytes()));
    }

    private static Node mergeJoin(JoinKind kind, JoinSide outer, JoinSide inner, JoinKeys keys, double rows) {
        return Costs.mergeJoin(kind, sorted(outer, keys.left()), sorted(inner, keys.right()), keys, rows);
    }

    private static Node sorted(JoinSide side, List<Expr> keys) {
        List<SortKey> order = KeyColumns.ascending(keys);
        Node sorted = Costs.sort(side.node(), order, Double.MAX_VALUE);
        Node indexed = side.access() == null ? null : side.access().ordered(order, Double.MAX_VALUE);
        return indexed == null ? sorted : Costs.cheaper(sorted, indexed);
    }

    static double rows(JoinKind kind, Node left, Node right, double share) {
        double leftRows = left.estimate().rows();
        double matches = right.estimate().rows() * share;
        return switch (kind) {
            case INNER -> leftRows * matches;
            case LEFT -> leftRows * Math.max(1, matches);
            case RIGHT, FULL ->
                Math.max(leftRows * Math.max(1, matches), right.estimate().rows());
            case SEMI -> leftRows * Math.min(1, matches);
            case ANTI -> leftRows * Math.max(0.1, 1 - matches);
        };
    }
}
