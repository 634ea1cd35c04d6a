package gajah.sql.plpgsql;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets {@code a[i] := v} overwrite an element instead of copying the array. Values are immutable to all other code, so
 * this is done only to a copy that the call made for the variable, and has shown to nobody since.
 */
final class OwnedArrays {
    private static final Set<String> KEEP_NO_REFERENCE =
            Set.of("array_subscript", "array_length", "array_lower", "array_upper", "array_ndims", "cardinality");

    /** By the slot of the variable. */
    private final @Nullable ArrayValue[] owned;

    OwnedArrays(int slots) {
        owned = new ArrayValue[slots];
    }

    /**
     * The slots of the array variables whose values may outlive an evaluation of the expression; null if there are
     * none.
     */
    static int @Nullable [] sharedBy(Expr expression) {
        List<Integer> slots = new ArrayList<>();
        collect(expression, slots);
        return slots.isEmpty()
                ? null
                : slots.stream().mapToInt(Integer::intValue).toArray();
    }

    private static void collect(Expr expression, List<Integer> slots) {
        if (expression instanceof Expr.Parameter variable && variable.type().elementType() != null) {
            slots.add(variable.index());
        }
        boolean onlyReads = expression instanceof Expr.Call call
                && call.routine() instanceof BuiltinRoutine
                && KEEP_NO_REFERENCE.contains(call.routine().name());
        Exprs.forEachChild(expression, child -> {
            if (!(onlyReads && child instanceof Expr.Parameter)) {
                collect(child, slots);
            }
        });
    }

    void disown(int slot) {
        owned[slot] = null;
    }

    /** The place of the element among the array's; -1 if the subscripts are not all there and within its bounds. */
    static int offset(ArrayValue array, Values subscripts, int first) {
        int count = subscripts.size() - first;
        int offset = count == array.dimensions() ? 0 : -1;
        for (int i = 0; i < count && offset >= 0; i++) {
            long index = subscripts.longs[first + i] - array.lowerBound(i);
            boolean inside = !subscripts.nulls[first + i] && index >= 0 && index < array.length(i);
            offset = inside ? offset * array.length(i) + (int) index : -1;
        }
        return offset;
    }

    /** The elements of the variable's array, which it first copies unless it is the call's own. */
    Values writable(Values frame, int slot) {
        ArrayValue array = (ArrayValue) frame.object(slot);
        if (owned[slot] != array) {
            array = array.withElements(array.elementType(), array.elements().resized(array.size()));
            owned[slot] = array;
            frame.setObject(slot, array);
        }
        return array.slots();
    }

    /** Adds an element just past the end of an array of one dimension, which stays the call's own. */
    void append(Values frame, int slot, Values source, int sourceSlot) {
        ArrayValue array = (ArrayValue) frame.object(slot);
        ArrayValue longer = array.appended(0, source, sourceSlot, 1);
        owned[slot] = owned[slot] == array ? longer : null;
        frame.setObject(slot, longer);
    }
}
