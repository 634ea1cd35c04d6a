package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.routine.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Join conditions, split into the equalities that a hash table can answer and the rest.
 *
 * @param equalities the conditions that {@code left} and {@code right} come from
 */
public record JoinKeys(List<Expr> left, List<Expr> right, List<Expr> equalities, List<Expr> others) {
    static JoinKeys split(List<Expr> conditions, Predicate<Expr> readsLeft, Predicate<Expr> readsRight) {
        JoinKeys keys = new JoinKeys(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Expr condition : conditions) {
            Compared compared = Compared.of(condition);
            if (compared != null && readsRight.test(compared.left())) {
                compared = compared.commuted();
            }
            if (compared != null
                    && compared.comparison() == Comparison.EQUAL
                    && readsRight.test(compared.right())
                    && !readsLeft.test(compared.right())
                    && !readsRight.test(compared.left())
                    && !Expressions.isVolatile(condition)) {
                keys.left.add(compared.left());
                keys.right.add(compared.right());
                keys.equalities.add(condition);
            } else {
                keys.others.add(condition);
            }
        }
        return keys;
    }

    List<Expr> expressions() {
        return Expressions.concat(left, Expressions.concat(right, others));
    }

    JoinKeys swapped() {
        return new JoinKeys(right, left, equalities, others);
    }

    boolean onlyEqualities() {
        return others.isEmpty() && !equalities.isEmpty();
    }
}
