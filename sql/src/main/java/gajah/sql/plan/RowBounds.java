package gajah.sql.plan;

import gajah.sql.catalog.Index;
import gajah.sql.plan.Restriction.Kind;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Starts or ends an index scan exactly where a comparison of rows does. {@code (a, b) > (x, y)} arrives as
 * {@code a >= x AND (a > x OR b > y)}.
 */
final class RowBounds {
    private RowBounds() {}

    /**
     * The bound is on the first of the keys, and {@code strict} is ABOVE for a lower one and BELOW for an upper one.
     */
    static IndexRange.@Nullable Bound extend(
            Planning planning,
            IndexTerms terms,
            IndexRange.@Nullable Bound bound,
            Kind strict,
            List<Index.Key> keys,
            List<Expr> conditions) {
        if (bound == null || !bound.inclusive()) {
            return bound;
        }
        Kind loose = strict == Kind.ABOVE ? Kind.AT_LEAST : Kind.AT_MOST;
        List<Expr> values = new ArrayList<>(List.of(bound.value()));
        List<Expr> known = conditions;
        for (int next = 1;
                next < keys.size()
                        && values.size() == next
                        && keys.get(next).descending() == keys.getFirst().descending();
                next++) {
            known = onTie(planning, terms, known, terms.of(keys.get(next - 1)), strict, values.getLast());
            for (Expr condition : known) {
                Restriction found = Restriction.of(planning, terms, condition);
                if (found != null
                        && found.term() == terms.of(keys.get(next))
                        && (found.kind() == strict || found.kind() == loose)) {
                    values.add(found.value());
                    break;
                }
            }
        }
        return new IndexRange.Bound(bound.value(), true, null, List.copyOf(values.subList(1, values.size())));
    }

    /** What one of the conditions requires of a row whose term has exactly the value. */
    private static List<Expr> onTie(
            Planning planning, IndexTerms terms, List<Expr> conditions, int term, Kind strict, Expr value) {
        for (Expr condition : conditions) {
            if (condition instanceof Expr.Or or
                    && or.operands().size() == 2
                    && Restriction.of(planning, terms, or.operands().getFirst()) instanceof Restriction past
                    && past.term() == term
                    && past.kind() == strict
                    && past.value().equals(value)) {
                return Exprs.conjuncts(or.operands().getLast());
            }
        }
        return List.of();
    }
}
