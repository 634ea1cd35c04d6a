package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import java.util.HashMap;
import java.util.Map;

/**
 * Gives equal ids to nodes that bind a value and are otherwise the same, so that an expression written in both the
 * select list and GROUP BY comes out equal. No node contains itself, so such ids never nest.
 */
final class Binders {
    private final Map<Expr, Expr> byShape = new HashMap<>();

    Expr unify(Expr expr) {
        Expr known = byShape.putIfAbsent(shape(expr, new HashMap<>()), expr);
        return known == null ? expr : known;
    }

    /** The expression with its own bound values numbered downwards from -1, in order of appearance. */
    private static Expr shape(Expr expr, Map<Integer, Integer> numbers) {
        Expr renumbered = switch (expr) {
            case Expr.Let e -> new Expr.Let(number(e.id(), numbers), e.value(), e.body(), e.origin());
            case Expr.ArrayMap e ->
                new Expr.ArrayMap(number(e.id(), numbers), e.array(), e.conversion(), e.type(), e.typmod());
            case Expr.ArrayTest e ->
                new Expr.ArrayTest(number(e.id(), numbers), e.array(), e.test(), e.all(), e.type());
            case Expr.Bound e -> new Expr.Bound(numbers.getOrDefault(e.id(), e.id()), e.type(), e.typmod());
            default -> expr;
        };
        return Exprs.mapChildren(renumbered, child -> shape(child, numbers));
    }

    private static int number(int id, Map<Integer, Integer> numbers) {
        numbers.putIfAbsent(id, -1 - numbers.size());
        return numbers.get(id);
    }
}
