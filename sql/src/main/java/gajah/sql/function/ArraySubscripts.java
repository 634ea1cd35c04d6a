package gajah.sql.function;

import gajah.sql.routine.Arguments;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the analyzer turns subscripts into. Reading outside an array is no error. */
public final class ArraySubscripts {
    private ArraySubscripts() {}

    @Builtin("array_subscript(anyarray, variadic any) -> anyelement")
    public static @Nullable Object element(ArrayValue array, Arguments subscripts) {
        int[] indexes = integers(subscripts);
        int offset = indexes == null ? -1 : offset(array, indexes);
        return offset < 0 ? null : array.boxed(offset);
    }

    /** Takes a lower and an upper bound for each dimension; those left out are whole. */
    @Builtin("array_slice(anyarray, variadic any) -> anyarray")
    public static @Nullable ArrayValue slice(ArrayValue array, Arguments subscripts) {
        int[] bounds = integers(subscripts);
        return bounds == null ? null : slice(array, bounds);
    }

    static ArrayValue slice(ArrayValue array, int... bounds) {
        int dimensions = array.dimensions();
        if (bounds.length > 2 * dimensions) {
            return ArrayValue.empty(array.elementType());
        }
        int[] first = array.lowerBounds();
        int[] lengths = array.lengths();
        for (int i = 0; 2 * i < bounds.length; i++) {
            first[i] = Math.max(first[i], bounds[2 * i]);
            lengths[i] = (int) Math.max(0, 1L + Math.min(array.upperBound(i), bounds[2 * i + 1]) - first[i]);
        }
        Values elements = new Values(ArrayValue.sizeOf(lengths));
        int[] indexes = first.clone();
        for (int slot = 0; slot < elements.size(); slot++) {
            elements.copy(slot, array.elements(), offset(array, indexes));
            for (int i = dimensions - 1; i >= 0 && ++indexes[i] == first[i] + lengths[i]; i--) {
                indexes[i] = first[i];
            }
        }
        return new ArrayValue(array.elementType(), elements, lengths, ones(dimensions));
    }

    /** An array of one dimension grows to reach the element, with NULLs in between. */
    @Builtin("array_assign(anyarray, anyelement, variadic any) -> anyarray")
    public static ArrayValue assign(
            CallTypes types, @Nullable ArrayValue array, @Nullable Object value, Arguments subscripts) {
        int[] indexes = integers(subscripts);
        if (indexes == null) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED, "array subscript in assignment must not be null");
        }
        ArrayValue result;
        if (array == null || array.size() == 0) {
            result = new ArrayValue(types.resultElement(), new Values(1), ones(indexes.length), indexes);
        } else if (indexes.length != array.dimensions()) {
            throw ArrayFunctions.subscriptError("wrong number of array subscripts");
        } else if (indexes.length == 1) {
            int lower = Math.min(indexes[0], array.lowerBound(0));
            Values elements = new Values(ArrayValue.checkSize(1L + Math.max(indexes[0], array.upperBound(0)) - lower));
            elements.copy(array.lowerBound(0) - lower, array.elements(), 0, array.size());
            result = ArrayValue.of(array.elementType(), elements, lower);
        } else if (offset(array, indexes) < 0) {
            throw ArrayFunctions.subscriptError("array subscript out of range");
        } else {
            result = array.withElements(array.elementType(), array.elements().resized(array.size()));
        }
        result.elements().setBoxed(offset(result, indexes), value);
        return result;
    }

    static int[] ones(int count) {
        int[] ones = new int[count];
        Arrays.fill(ones, 1);
        return ones;
    }

    /** Null if any of them is. */
    private static int @Nullable [] integers(Arguments subscripts) {
        int[] values = new int[subscripts.count()];
        for (int i = 0; i < values.length; i++) {
            if (!(subscripts.boxed(i) instanceof Long value)) {
                return null;
            }
            values[i] = value.intValue();
        }
        return values;
    }

    /** -1 if there is no such element. */
    private static int offset(ArrayValue array, int[] indexes) {
        if (indexes.length != array.dimensions()) {
            return -1;
        }
        int offset = 0;
        for (int i = 0; i < indexes.length; i++) {
            if (indexes[i] < array.lowerBound(i) || indexes[i] > array.upperBound(i)) {
                return -1;
            }
            offset = offset * array.length(i) + indexes[i] - array.lowerBound(i);
        }
        return offset;
    }
}
