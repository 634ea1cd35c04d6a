package gajah.sql.plpgsql;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.command.common.InternalFunctions;
import gajah.sql.context.Context;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Invoker;
import gajah.sql.type.Environment;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls the Java method behind a routine in LANGUAGE internal. */
record InternalInvoker(Invoker method, boolean needsValues) implements Invoker {
    /** The actual types are given if the declared ones leave them open. */
    static Invoker of(Context context, UserRoutine routine, @Nullable CallTypes actual) {
        List<Type> types = new ArrayList<>(routine.parameterTypes());
        types.add(routine.resultType());
        BuiltinRoutine function = InternalFunctions.find(context, routine);
        if (function == null || types.stream().anyMatch(ShellType.class::isInstance)) {
            throw DatabaseException.unsupported("calling the internal function " + routine.body()
                    + " with the types of " + routine.name() + routine.describeParameters());
        }
        return new InternalInvoker(
                actual == null
                        ? function.invoker(routine.parameterTypes(), routine.resultType())
                        : function.invoker(actual.arguments(), actual.result()),
                function.isStrict());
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
