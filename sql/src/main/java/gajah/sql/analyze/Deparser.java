package gajah.sql.analyze;

import gajah.sql.catalog.Tabular;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.SystemColumn;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.DomainType;
import gajah.sql.type.TypeCategory;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints expressions as SQL. The relation is the one whose columns an expression reads, if it reads any. */
public final class Deparser {
    private Deparser() {}

    /** Text that means the same under any search path and settings. */
    public static String stored(Context context, Expr expr, @Nullable Tabular relation) {
        return print(context, expr, SqlStyle.PORTABLE, node -> leaf(node, relation, false));
    }

    /** As {@code pg_get_expr} prints it: names are qualified only where the search path needs it. */
    public static String display(Context context, Expr expr, @Nullable Tabular relation) {
        return display(context, expr, relation, false);
    }

    /** Pretty leaves out the parentheses that are plainly not needed. */
    public static String display(Context context, Expr expr, @Nullable Tabular relation, boolean pretty) {
        return print(context, expr, SqlStyle.display(pretty), node -> leaf(node, relation, false));
    }

    public static String storedTriggerCondition(Context context, Expr expr, Tabular relation) {
        return print(context, expr, SqlStyle.PORTABLE, node -> leaf(node, relation, true));
    }

    public static String displayTriggerCondition(Context context, Expr expr, Tabular relation, boolean pretty) {
        return print(context, expr, SqlStyle.display(pretty), node -> leaf(node, relation, true));
    }

    /** For a plan: {@code names} is asked about each node first, and must answer for columns and subqueries. */
    public static String displayInPlan(Context context, Expr expr, Function<Expr, @Nullable String> names) {
        return new ExprPrinter(new SqlNames(context, false), SqlStyle.PLAIN, names).print(expr);
    }

    private static String print(Context context, Expr expr, SqlStyle style, Function<Expr, @Nullable String> names) {
        return new ExprPrinter(new SqlNames(context, style == SqlStyle.PORTABLE), style, names)
                .print(withoutAssignmentCasts(expr));
    }

    /** The only parameter that the catalog stores is a domain's VALUE. */
    private static @Nullable String leaf(Expr node, @Nullable Tabular relation, boolean inTrigger) {
        if (node instanceof Expr.Call call
                && call.form() == Expr.Call.Form.WHOLE_ROW
                && relation != null
                && !call.arguments().isEmpty()
                && call.arguments().getFirst() instanceof Expr.ColumnRef first) {
            return inTrigger ? version(first) + "*" : Keywords.quoteIdentifier(relation.name()) + ".*";
        }
        if (node instanceof Expr.ColumnRef column) {
            String name = column.column() < 0
                    ? SystemColumn.of(column.column()).label()
                    : Objects.requireNonNull(relation)
                            .columns()
                            .get(column.column())
                            .name();
            return (inTrigger ? version(column) : "") + Keywords.quoteIdentifier(name);
        }
        return node instanceof Expr.Parameter ? "VALUE" : null;
    }

    private static String version(Expr.ColumnRef column) {
        return column.source() == 0 ? "old." : "new.";
    }

    /** Whoever reads the text converts it to the column's type again, and not as leniently as a written cast would. */
    static Expr withoutAssignmentCasts(Expr expr) {
        return switch (expr) {
            case Expr.Relabel e
            when Collating.isRelabeling(e) -> Collating.written(e) == null ? withoutAssignmentCasts(e.operand()) : e;
            case Expr.Call e
            when e.form() == Expr.Call.Form.IMPLICIT_CAST ->
                withoutAssignmentCasts(e.arguments().getFirst());
            case Expr.ArrayMap e
            when withoutAssignmentCasts(e.conversion()) instanceof Expr.Bound -> withoutAssignmentCasts(e.array());
            case Expr.Relabel e when e.type() instanceof DomainType -> withoutAssignmentCasts(e.operand());
            case Expr.Relabel e
            when e.type().isIn(TypeCategory.STRING, TypeCategory.BIT_STRING)
                    && e.operand().type().category() == e.type().category() -> e.operand();
            default -> expr;
        };
    }
}
