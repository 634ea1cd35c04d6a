package gajah.sql.plpgsql;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.SelectItem;
import gajah.sql.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A piece of SQL in a body. An expression is a query with one column.
 *
 * @param text what the statement's positions refer to; empty for one that was put together from several pieces
 * @param fields the fields of records that it may read
 */
record Fragment(Statement statement, String text, Namespace names, List<FieldUse> fields) {
    /** A field, and the slot that it is copied to before the SQL runs. */
    record FieldUse(Variable record, String field, int slot) {}

    /** An expression built from the given ones. */
    static Fragment combining(Expression expression, Namespace names, List<Fragment> parts) {
        List<FieldUse> fields = new ArrayList<>();
        for (Fragment part : parts) {
            fields.addAll(part.fields);
        }
        Query query = Query.of(Query.Select.of(List.of(new SelectItem(expression, null, 0)), List.of()));
        return new Fragment(query, "", names, List.copyOf(fields));
    }

    /** The expression, if the statement selects one and has no other clause. */
    @Nullable
    Expression loneExpression() {
        if (statement instanceof Query query
                && query.body() instanceof Query.Select select
                && select.items().size() == 1) {
            Expression expression = select.items().getFirst().expression();
            boolean bare = query.with() == null
                    && query.orderBy().isEmpty()
                    && query.limit() == null
                    && query.offset() == null
                    && query.locking().isEmpty()
                    && !select.distinct()
                    && select.from().isEmpty()
                    && select.where() == null
                    && select.groupBy().isEmpty()
                    && select.having() == null
                    && select.windows().isEmpty();
            return bare && !(expression instanceof Expression.Star) ? expression : null;
        }
        return null;
    }

    /** This expression as an operand of another. */
    Expression asOperand() {
        Expression lone = loneExpression();
        return lone != null ? lone : new Expression.Subquery(Expression.Subquery.Kind.SCALAR, (Query) statement, 0);
    }

    /** A query for the fields, if the expression is a row constructor. */
    @Nullable
    Fragment rowFields() {
        if (!(loneExpression() instanceof Expression.RowConstructor row)) {
            return null;
        }
        List<SelectItem> items = new ArrayList<>();
        for (Expression field : row.fields()) {
            items.add(new SelectItem(field, "f" + (items.size() + 1), field.position()));
        }
        return new Fragment(Query.of(Query.Select.of(List.copyOf(items), List.of())), text, names, fields);
    }

    /** The record variable, if the expression is nothing but one. */
    @Nullable
    Variable wholeRecord() {
        Namespace.Reference found =
                loneExpression() instanceof Expression.ColumnReference name ? names.find(name.names()) : null;
        return found != null && found.field() == null && found.variable().isRecord() ? found.variable() : null;
    }
}
