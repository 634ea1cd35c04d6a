package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Plans the subqueries that remain in expressions, once those expressions have their final form. */
final class Subplans {
    private final Planning planning;
    private final IdentityHashMap<Expr, Subplan> planned = new IdentityHashMap<>();

    Subplans(Planning planning) {
        this.planning = planning;
    }

    IdentityHashMap<Expr, Subplan> planned() {
        return planned;
    }

    void planAll(Node node) {
        planAll(node, true);
    }

    /** Unless it is {@code readWhole}, the node may be asked for only its first rows. */
    private void planAll(Node node, boolean readWhole) {
        boolean gathers = node instanceof Node.Aggregate aggregate
                ? aggregate.hashed() || aggregate.keys().isEmpty()
                : node instanceof Node.Sort sort && sort.presorted() == 0;
        boolean readsAll = gathers || (readWhole && !(node instanceof Node.Limit));
        boolean perRow = node instanceof Node.Filter || node instanceof Node.Aggregate;
        double outerRuns = planning.likelyRuns;
        planning.likelyRuns =
                readsAll && perRow ? node.inputs().getFirst().estimate().rows() : 1;
        planAll(Nodes.expressions(node));
        planning.likelyRuns = outerRuns;
        for (Node input : node.inputs()) {
            planAll(input, readsAll);
        }
    }

    void planAll(List<Expr> expressions) {
        for (Expr expr : expressions) {
            Expressions.forEachOutermostSubquery(expr, subquery -> {
                if (!planned.containsKey(subquery)) {
                    Subplan subplan = subquery instanceof Expr.Quantified quantified
                            ? test(quantified)
                            : value((Expr.Subquery) subquery);
                    planned.put(subquery, subplan);
                    planAll(subplan.root(), false);
                }
            });
        }
    }

    private Subplan value(Expr.Subquery subquery) {
        Rowset rows = SelectPlanner.plan(planning, subquery.query());
        if (subquery.kind() == Expr.Subquery.Kind.EXISTS) {
            return new Subplan.Value(subquery.kind(), rows.node(), List.of());
        }
        int source = planning.newSource();
        return new Subplan.Value(subquery.kind(), rows.as(source), rows.columns(source));
    }

    private Subplan test(Expr.Quantified quantified) {
        Set<Integer> source = Set.of(quantified.rows().id());
        Rowset rows = SelectPlanner.plan(planning, quantified.rows().query());
        List<Output> operands = new ArrayList<>();
        Expr test = liftOperands(quantified.test(), source, operands);
        planAll(Output.values(operands));
        Set<Integer> lifted = Expressions.sources(Output.columns(operands));
        JoinKeys keys = JoinKeys.split(
                Exprs.conjuncts(test), side -> planning.reads(side, lifted), side -> planning.reads(side, source));
        return new Subplan.Test(
                rows.as(quantified.rows().id()),
                rows.columns(quantified.rows().id()),
                operands,
                test,
                quantified.all(),
                !quantified.all() && keys.onlyEqualities() ? keys : null);
    }

    private Expr liftOperands(Expr expr, Set<Integer> rows, List<Output> operands) {
        if (expr instanceof Expr.Constant) {
            return expr;
        }
        if (planning.reads(expr, rows) || hasFreeBound(expr)) {
            return Expressions.mapLocalChildren(expr, child -> liftOperands(child, rows, operands));
        }
        operands.add(planning.output(expr));
        return operands.getLast().column();
    }

    /** Whether it reads a value that is bound outside it. */
    static boolean hasFreeBound(Expr expr) {
        Set<Integer> bound = new HashSet<>();
        return Exprs.contains(expr, node -> {
            switch (node) {
                case Expr.Let let -> bound.add(let.id());
                case Expr.ArrayMap map -> bound.add(map.id());
                case Expr.ArrayTest test -> bound.add(test.id());
                default -> {}
            }
            return node instanceof Expr.Bound value && !bound.contains(value.id());
        });
    }
}
