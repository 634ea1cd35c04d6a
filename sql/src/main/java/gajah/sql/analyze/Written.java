package gajah.sql.analyze;

import gajah.sql.syntax.tree.Expression;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What follows from how an expression was written: where it starts, and what its column is called. */
final class Written {
    private Written() {}

    static boolean isStar(Expression expression) {
        return expression instanceof Expression.Star
                || (expression instanceof Expression.FieldSelection selection && selection.field() == null);
    }

    static int start(Expression expression) {
        int start = Integer.MAX_VALUE;
        for (Expression node = expression; node != null; node = firstOperand(node)) {
            boolean negated = node instanceof Expression.Literal literal && literal.isNegated();
            start = Math.min(start, negated ? node.position() - 1 : node.position());
        }
        return start;
    }

    private static @Nullable Expression firstOperand(Expression expression) {
        return switch (expression) {
            case Expression.Operator e -> e.left();
            case Expression.And e -> e.operands().getFirst();
            case Expression.Or e -> e.operands().getFirst();
            case Expression.Not e -> e.operand();
            case Expression.IsNull e -> e.operand();
            case Expression.IsTruth e -> e.operand();
            case Expression.IsDistinct e -> e.left();
            case Expression.Between e -> e.operand();
            case Expression.InList e -> e.operand();
            case Expression.QuantifiedArray e -> e.left();
            case Expression.QuantifiedSubquery e -> e.left();
            case Expression.Cast e -> e.operand();
            case Expression.Collate e -> e.operand();
            case Expression.Subscript e -> e.value();
            case Expression.FieldSelection e -> e.value();
            default -> null;
        };
    }

    static String columnName(Analysis analysis, Expression expression) {
        String name = name(analysis, expression, true);
        return name == null ? "?column?" : name;
    }

    /** The name of a cast's type, and the word case, are used only when nothing inside has a name. */
    private static @Nullable String name(Analysis analysis, Expression expression, boolean outermost) {
        return switch (expression) {
            case Expression.ColumnReference e -> e.names().getLast();
            case Expression.Star e ->
                e.qualifier().isEmpty() ? null : e.qualifier().getLast();
            case Expression.FieldSelection e -> e.field();
            case Expression.Subscript e -> name(analysis, e.value(), outermost);
            case Expression.Collate e -> name(analysis, e.operand(), outermost);
            case Expression.FunctionCall e ->
                "pg_catalog".equals(e.name().schema()) && e.name().name().equals("is_json")
                        ? null
                        : e.name().name();
            case Expression.Cast e ->
                nameOr(analysis, e.operand(), outermost ? e.type().name().name() : null);
            case Expression.Case e -> nameOr(analysis, e.otherwise(), outermost ? "case" : null);
            case Expression.Subquery e ->
                e.kind() == Expression.Subquery.Kind.SCALAR ? analysis.subqueryName(e.query()) : lower(e.kind());
            case Expression.ValueFunction e -> lower(e.kind());
            case Expression.Extreme e -> e.greatest() ? "greatest" : "least";
            case Expression.Coalesce e -> "coalesce";
            case Expression.Grouping e -> "grouping";
            case Expression.NullIf e -> "nullif";
            case Expression.ArrayConstructor e -> "array";
            case Expression.RowConstructor e -> "row";
            default -> null;
        };
    }

    private static @Nullable String nameOr(Analysis analysis, @Nullable Expression inner, @Nullable String fallback) {
        String name = inner == null ? null : name(analysis, inner, false);
        return name == null ? fallback : name;
    }

    private static String lower(Enum<?> keyword) {
        return keyword.name().toLowerCase(Locale.ROOT);
    }
}
