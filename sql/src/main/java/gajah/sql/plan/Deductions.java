package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Comparison;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Conditions that follow from others, and that joins and indexes can make more of. */
final class Deductions {
    private Deductions() {}

    /** Takes what all arms of an OR require out of it, so that a join condition written in each is seen. */
    static List<Expr> factor(Expr condition) {
        if (condition instanceof Expr.Let let && let.origin() == Expr.Let.Origin.OTHER && isRepeatable(let.value())) {
            // BETWEEN and IN compute their operand once, and so hide it from indexes and statistics.
            return Exprs.conjuncts(Exprs.replace(
                    let.body(),
                    node -> node instanceof Expr.Bound bound && bound.id() == let.id() ? let.value() : node));
        }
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

    private static boolean isRepeatable(Expr value) {
        return Expressions.isMovable(value) && !Exprs.contains(value, node -> node instanceof Expr.Let);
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
                    if (fixes(planning, condition, outside)
                            && !isFixed(planning, Expressions.concat(known, deduced), List.of(inside))) {
                        deduced.add(Exprs.replace(condition, node -> node.equals(outside) ? inside : node));
                    }
                }
            }
        }
        return deduced;
    }

    /** Whether a condition gives one of the columns a single value. */
    static boolean isFixed(Planning planning, List<Expr> known, List<Expr> columns) {
        return known.stream()
                .anyMatch(condition -> columns.stream().anyMatch(column -> fixes(planning, condition, column)));
    }

    /** What an OR requires of these sources alone; null if some arm requires nothing. */
    static @Nullable Expr forSources(Planning planning, Expr.Or or, Set<Integer> sources) {
        List<Expr> arms = new ArrayList<>();
        for (Expr arm : or.operands()) {
            List<Expr> parts = new ArrayList<>();
            for (Expr part : Exprs.conjuncts(arm)) {
                if (sources.containsAll(planning.sources(part)) && Expressions.isMovable(part)) {
                    parts.add(part);
                } else if (part instanceof Expr.Or nested) {
                    parts.addAll(Expressions.optional(forSources(planning, nested, sources)));
                }
            }
            Expr required = Expressions.and(null, parts);
            if (required == null) {
                return null;
            }
            arms.add(required);
        }
        return new Expr.Or(arms, Types.BOOL);
    }

    private static boolean fixes(Planning planning, Expr condition, Expr column) {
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
