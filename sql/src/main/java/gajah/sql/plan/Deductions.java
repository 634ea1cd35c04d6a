package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Comparison;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Conditions that follow from others, and that joins and indexes can make more of. */
final class Deductions {
    private Deductions() {}

    /** Takes what all arms of an OR require out of it, so that a join condition written in each is seen. */
    static List<Expr> factor(Expr condition) {
        if (!(condition instanceof Expr.Or or)) {
            return List.of(condition);
        }
        List<Expr> common = Exprs.conjuncts(or.operands().getFirst());
        for (Expr arm : or.operands()) {
            common.retainAll(Exprs.conjuncts(arm));
        }
        common.removeIf(Expressions::isVolatile);
        if (common.isEmpty()) {
            return List.of(condition);
        }
        List<Expr> arms = new ArrayList<>();
        for (Expr arm : or.operands()) {
            List<Expr> rest = Exprs.conjuncts(arm);
            rest.removeAll(common);
            Expr remaining = Expressions.and(null, rest);
            if (remaining == null) {
                return common;
            }
            arms.add(remaining);
        }
        return Expressions.concat(common, List.of(new Expr.Or(arms, Types.BOOL)));
    }

    /** From {@code a = 5} among the known conditions and {@code a = b} among the joining ones: {@code b = 5}. */
    static List<Expr> fixedColumns(Planning planning, List<Expr> known, List<Expr> joining, Set<Integer> sources) {
        List<Expr> deduced = new ArrayList<>();
        for (Expr join : joining) {
            Compared link = Compared.of(join);
            if (link == null
                    || link.comparison() != Comparison.EQUAL
                    || link.left().type() != link.right().type()) {
                continue;
            }
            Compared inward = planning.reads(link.left(), sources) ? link.commuted() : link;
            if (inward.left() instanceof Expr.ColumnRef outside
                    && inward.right() instanceof Expr.ColumnRef inside
                    && !sources.contains(outside.source())
                    && sources.contains(inside.source())) {
                for (Expr condition : known) {
                    if (fixes(planning, condition, outside)) {
                        deduced.add(Exprs.replace(condition, node -> node.equals(outside) ? inside : node));
                    }
                }
            }
        }
        return deduced;
    }

    private static boolean fixes(Planning planning, Expr condition, Expr.ColumnRef column) {
        Compared compared = Compared.of(condition);
        if (compared == null || compared.comparison() != Comparison.EQUAL) {
            return false;
        }
        Compared fixed = compared.left().equals(column) ? compared : compared.commuted();
        return fixed.left().equals(column)
                && planning.sources(fixed.right()).isEmpty()
                && Expressions.isMovable(condition);
    }
}
