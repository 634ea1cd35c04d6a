package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Comparison;
import gajah.sql.routine.Routine;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.List;
import java.util.Objects;

/** Makes the calls that restated conditions consist of. Each built-in must exist for exactly the types given. */
final class BuiltinCalls {
    private final Builtins builtins;

    BuiltinCalls(Planning planning) {
        builtins = planning.context.instance().service(Builtins.class);
    }

    Expr call(String name, Expr argument) {
        Routine routine = Objects.requireNonNull(builtins.function(name, argument.type()));
        return new Expr.Call(routine, List.of(argument), routine.resultType(), Type.NO_TYPMOD, Expr.Call.Form.FUNCTION);
    }

    /** Of a function that takes the polymorphic type. */
    Expr call(String name, Type polymorphic, Expr argument, Type result) {
        Routine routine = Objects.requireNonNull(builtins.function(name, polymorphic));
        return new Expr.Call(routine, List.of(argument), result, Type.NO_TYPMOD, Expr.Call.Form.FUNCTION);
    }

    boolean canCompare(Type left, Comparison comparison, Type right) {
        return builtins.operator(comparison.symbol(), left, right) != null;
    }

    Expr compare(Expr left, Comparison comparison, Expr right) {
        Routine routine = Objects.requireNonNull(builtins.operator(comparison.symbol(), left.type(), right.type()));
        return new Expr.Call(routine, List.of(left, right), Types.BOOL, Type.NO_TYPMOD, Expr.Call.Form.OPERATOR);
    }
}
