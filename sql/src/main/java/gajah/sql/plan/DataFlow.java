package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Works out which columns the parts of a finished plan read and set. For one thread. */
public final class DataFlow {
    private final Plan plan;
    private final IdentityHashMap<Node, Set<Integer>> sources = new IdentityHashMap<>();
    private final IdentityHashMap<Node, ColumnSet> outerColumns = new IdentityHashMap<>();

    public DataFlow(Plan plan) {
        this.plan = plan;
    }

    /** The node's own expressions. */
    public List<Expr> expressions(Node node) {
        return Nodes.expressions(node);
    }

    /** What the node's own expressions read. */
    public ColumnSet reads(Node node) {
        return reads(Nodes.expressions(node));
    }

    /** The columns that the expressions read, with those that their subqueries need from outside. */
    public ColumnSet reads(List<? extends Expr> expressions) {
        List<Expr.ColumnRef> found = new ArrayList<>();
        for (Expr expr : expressions) {
            collect(expr, found);
        }
        return ColumnSet.of(found);
    }

    private void collect(Expr expr, List<Expr.ColumnRef> found) {
        if (expr instanceof Expr.ColumnRef column) {
            found.add(column);
        } else if (Expressions.isSubquery(expr)) {
            Subplan subplan = plan.subplan(expr);
            found.addAll(outerColumns(subplan.root()).list());
            if (subplan instanceof Subplan.Test test) {
                found.addAll(reads(Output.values(test.operands())).list());
            }
        } else {
            Exprs.forEachChild(expr, child -> collect(child, found));
        }
    }

    /** Those of the columns that the subtree sets. */
    public ColumnSet setBy(Node node, ColumnSet columns) {
        return columns.ofSources(sources(node)::contains);
    }

    public ColumnSet notSetBy(Node node, ColumnSet columns) {
        Set<Integer> inside = sources(node);
        return columns.ofSources(source -> !inside.contains(source));
    }

    /** The columns that the subtree reads and does not set. Its rows can change only when these do. */
    public ColumnSet outerColumns(Node node) {
        ColumnSet known = outerColumns.get(node);
        if (known == null) {
            ColumnSet all = reads(node);
            for (Node input : dependencies(node)) {
                all = all.plus(outerColumns(input));
            }
            known = notSetBy(node, all);
            outerColumns.put(node, known);
        }
        return known;
    }

    private static List<Node> dependencies(Node node) {
        return node instanceof Node.CommonScan scan ? List.of(scan.table().root()) : node.inputs();
    }

    private Set<Integer> sources(Node node) {
        Set<Integer> known = sources.get(node);
        if (known == null) {
            known = new HashSet<>();
            Nodes.addSources(node, known);
            for (Node input : node.inputs()) {
                known.addAll(sources(input));
            }
            sources.put(node, known);
        }
        return known;
    }

    /** Whether running the subtree again may give other rows, or do something. */
    public boolean isVolatile(Node node) {
        for (Expr expr : Nodes.expressions(node)) {
            if (isVolatile(expr)) {
                return true;
            }
        }
        for (Node input : node.inputs()) {
            if (isVolatile(input)) {
                return true;
            }
        }
        return node instanceof Node.LockRows;
    }

    public boolean isVolatile(Expr expr) {
        return Expressions.isVolatile(expr);
    }
}
