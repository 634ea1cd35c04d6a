package gajah.sql.plpgsql;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Invoker;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression that is a call of a user's routine, as in {@code PERFORM f(x)}. The program computes only the arguments
 * and returns, so recursion keeps less on the stack and looks nothing up in the frame.
 */
record OutermostCall(Invoker invoker, boolean strict, int[] arguments) {
    /** Adds the arguments to the program; null if the expression is no such call. */
    static @Nullable OutermostCall of(Activation caller, Expr expression, ProgramBuilder builder) {
        if (!(expression instanceof Expr.Call call && call.routine() instanceof UserRoutine routine)) {
            return null;
        }
        List<Type> types = new ArrayList<>();
        int[] arguments = new int[call.arguments().size()];
        for (Expr argument : call.arguments()) {
            arguments[types.size()] = builder.compute(argument);
            types.add(argument.type());
        }
        return new OutermostCall(
                caller.context.invoker(routine, new CallTypes(types, call.type())), routine.isStrict(), arguments);
    }

    void run(Frame frame, int result) {
        if (strict && frame.anyNull(arguments)) {
            frame.setNull(result);
        } else {
            invoker.invoke(frame.context, frame, arguments, result);
        }
    }
}
