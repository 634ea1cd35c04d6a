package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;

/** Tells whether an expression may be stored in an index or a generated column. */
final class Mutability {
    private Mutability() {}

    static boolean isImmutable(Expr expr) {
        return !Exprs.contains(expr, node -> switch (node) {
            case Expr.Call call
            when call.routine() instanceof BuiltinRoutine
                    && "||".equals(call.routine().operator())
                    && call.routine().volatility() == Volatility.STABLE ->
                call.arguments().stream().anyMatch(argument -> dependsOnSettings(argument.type()));
            case Expr.Call call
            when call.routine() instanceof BuiltinRoutine && SqlJsonCalls.isImmutable(call) -> false;
            // A domain's constraints may fail, but cannot change the value.
            case Expr.Call call ->
                call.routine().volatility() != Volatility.IMMUTABLE
                        && !call.routine().name().equals("check_domains");
            case Expr.TextCast cast ->
                dependsOnSettings(cast.type())
                        || dependsOnSettings(cast.operand().type());
            default -> false;
        });
    }

    /** Whether the type's text form may differ between sessions, or over time. */
    private static boolean dependsOnSettings(Type type) {
        return type.isIn(
                        TypeCategory.DATE_TIME,
                        TypeCategory.TIMESPAN,
                        TypeCategory.ARRAY,
                        TypeCategory.COMPOSITE,
                        TypeCategory.ENUM,
                        TypeCategory.PSEUDO,
                        TypeCategory.RANGE)
                || type.name().startsWith("reg");
    }
}
