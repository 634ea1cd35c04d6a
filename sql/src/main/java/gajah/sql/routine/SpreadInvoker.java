package gajah.sql.routine;

import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Calls a routine with a {@code variadic any} parameter on the elements of an array, as in {@code f(VARIADIC a)}. */
record SpreadInvoker(BuiltinRoutine routine, CallTypes types, boolean nullMeansEmpty) implements Invoker {
    @Override
    public void invoke(Environment environment, Values values, int[] argumentSlots, int resultSlot) {
        int fixed = argumentSlots.length - 1;
        int arraySlot = argumentSlots[fixed];
        if (values.nulls[arraySlot] && !nullMeansEmpty) {
            values.setNull(resultSlot);
            return;
        }
        Values elements = values.nulls[arraySlot] ? new Values(0) : ((ArrayValue) values.object(arraySlot)).elements();
        int count = fixed + elements.size();
        Values spread = new Values(count + 1);
        for (int i = 0; i < fixed; i++) {
            spread.copy(i, values, argumentSlots[i]);
        }
        spread.copy(fixed, elements, 0, elements.size());
        List<Type> spreadTypes = new ArrayList<>(types.arguments().subList(0, fixed));
        spreadTypes.addAll(Collections.nCopies(
                elements.size(),
                Objects.requireNonNull(types.argument(fixed).baseType().elementType())));
        int[] slots = new int[count];
        Arrays.setAll(slots, slot -> slot);
        routine.invoker(spreadTypes, types.result()).invoke(environment, spread, slots, count);
        values.copy(resultSlot, spread, count);
    }
}
