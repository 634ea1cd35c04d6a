package gajah.sql.plpgsql;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.SelectItem;
import gajah.sql.syntax.tree.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A piece of SQL in a body. An expression is a query with one column.
 *
 * @param text what the statement's positions refer to; empty for one that was put together from several pieces
 */
record Fragment(Statement statement, String text, Namespace names) {
    /** An expression that was put together from others. */
    static Fragment combined(Expression expression, Namespace names) {
        return new Fragment(
                Query.of(Query.Select.of(List.of(new SelectItem(expression, null, 0)), List.of())), "", names);
    }

    /** The expression, if the statement selects one and has no other clause. */
    @Nullable
    Expression loneExpression() {
        return statement instanceof Query query ? query.loneExpression() : null;
    }

    /** This expression as an operand of another. */
    Expression asOperand() {
        Expression lone = loneExpression();
        return lone != null ? lone : new Expression.Subquery(Expression.Subquery.Kind.SCALAR, (Query) statement, 0);
    }
}
