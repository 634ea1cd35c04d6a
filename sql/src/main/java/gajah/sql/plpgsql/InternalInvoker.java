package gajah.sql.plpgsql;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.command.common.InternalFunctions;
import gajah.sql.context.Context;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Invoker;
import gajah.sql.type.Environment;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.List;

/** Calls the Java method behind a routine in LANGUAGE internal. */
record InternalInvoker(Invoker method, boolean needsValues) implements Invoker {
    static Invoker of(Context context, UserRoutine routine) {
        List<Type> types = new ArrayList<>(routine.parameterTypes());
        types.add(routine.resultType());
        BuiltinRoutine function = InternalFunctions.find(context, routine);
        if (function == null || types.stream().anyMatch(ShellType.class::isInstance)) {
            throw DatabaseException.unsupported("calling the internal function " + routine.body()
                    + " with the types of " + routine.name() + routine.describeParameters());
        }
        return new InternalInvoker(
                function.invoker(routine.parameterTypes(), routine.resultType()), function.isStrict());
    }

    @Override
    public void invoke(Environment environment, Values values, int[] argumentSlots, int resultSlot) {
        // The routine may have been declared to take NULLs.
        for (int slot : argumentSlots) {
            if (needsValues && values.nulls[slot]) {
                values.setNull(resultSlot);
                return;
            }
        }
        method.invoke(environment, values, argumentSlots, resultSlot);
    }
}
