package gajah.sql.plpgsql;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Invoker;
import gajah.sql.type.Environment;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;

/** Calls the Java method behind a function that an extension put in the catalog. */
record InternalInvoker(Invoker method, boolean needsValues) implements Invoker {
    static Invoker of(Context context, UserRoutine routine) {
        String[] body = routine.body().split("\\.", 2);
        for (BuiltinRoutine function :
                context.instance().service(Builtins.class).extensionFunctions(body[0])) {
            if (function.name().equals(body[1]) && function.parameterTypes().equals(routine.parameterTypes())) {
                return new InternalInvoker(
                        function.invoker(function.parameterTypes(), function.resultType()), function.isStrict());
            }
        }
        throw DatabaseException.unsupported("the internal function " + routine.body());
    }

    @Override
    public void invoke(Environment environment, Values values, int[] argumentSlots, int resultSlot) {
        // ALTER FUNCTION may have said that it takes NULLs.
        for (int slot : argumentSlots) {
            if (needsValues && values.nulls[slot]) {
                values.setNull(resultSlot);
                return;
            }
        }
        method.invoke(environment, values, argumentSlots, resultSlot);
    }
}
