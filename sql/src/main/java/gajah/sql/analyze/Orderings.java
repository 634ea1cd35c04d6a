package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;

/** Keys to sort or group by. */
final class Orderings {
    private Orderings() {}

    static SortKey key(Analysis analysis, Expr value, SortItem item) {
        Expr expr = analysis.coercion.resolved(value);
        Collating.requireDetermined(expr.type(), Written.start(item.expression()));
        QualifiedName using = item.using();
        if (using == null) {
            if (!expr.type().isOrdered()) {
                throw new DatabaseException(
                                SqlState.UNDEFINED_FUNCTION,
                                "could not identify an ordering operator for type " + expr.type())
                        .hint("Use an explicit ordering operator or modify the query.")
                        .at(Written.start(item.expression()));
            }
            return new SortKey(expr, item.descending(), item.nullsFirst());
        }
        Operators operator = Operators.resolve(analysis, using, List.of(expr.type(), expr.type()));
        boolean descending = using.name().equals(">");
        if (operator.routine().comparison() == null
                || !(descending || using.name().equals("<"))) {
            throw new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE,
                            "operator " + using.name() + " is not a valid ordering operator")
                    .at(using.position());
        }
        return new SortKey(expr, descending, item.nulls() == SortItem.Nulls.DEFAULT ? descending : item.nullsFirst());
    }

    static Expr groupable(Analysis analysis, Expr value) {
        Expr expr = analysis.coercion.resolved(value);
        checkEquality(expr.type(), analysis.position(expr));
        return expr;
    }

    static void checkEquality(Type type, int position) {
        Collating.requireDetermined(type, position);
        if (!type.isOrdered()) {
            throw new DatabaseException(
                            SqlState.UNDEFINED_FUNCTION, "could not identify an equality operator for type " + type)
                    .at(position);
        }
    }
}
