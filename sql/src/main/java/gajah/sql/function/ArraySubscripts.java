package gajah.sql.function;

import gajah.sql.routine.Arguments;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.NameType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the analyzer turns subscripts into. Reading outside an array is no error. */
public final class ArraySubscripts {
    /** The type of the extreme value that stands for a slice's bound that was left out. */
    public static final Type OMITTED = Types.INT8;

    private ArraySubscripts() {}

    /** A name is also an array of bytes, counted from 0 and filled up with zeros. */
    @Builtin("name_subscript(name, int4) -> char")
    public static @Nullable Long byteOf(byte[] name, int index) {
        return index < 0 || index > NameType.MAX_BYTES
                ? null
                : Long.valueOf(index < name.length ? name[index] & 0xFF : 0);
    }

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
        if (dimensions == 1 && elements.size() > 0) {
            elements.copy(0, array.slots(), first[0] - array.lowerBound(0), elements.size());
            return ArrayValue.of(array.elementType(), elements);
        }
        int[] offsets = offsets(array, first, lengths);
        for (int slot = 0; slot < offsets.length; slot++) {
            elements.copy(slot, array.slots(), offsets[slot]);
        }
        return new ArrayValue(array.elementType(), elements, lengths, ones(dimensions));
    }

    /** Where the elements of a block inside the array lie, in row-major order. */
    private static int[] offsets(ArrayValue array, int[] first, int[] lengths) {
        int[] offsets = new int[ArrayValue.sizeOf(lengths)];
        int[] indexes = first.clone();
        for (int n = 0; n < offsets.length; n++) {
            offsets[n] = offset(array, indexes);
            for (int i = indexes.length - 1; i >= 0 && ++indexes[i] == first[i] + lengths[i]; i--) {
                indexes[i] = first[i];
            }
        }
        return offsets;
    }

    @Builtin("array_assign(anyarray, anyelement, variadic any) -> anyarray")
    public static ArrayValue assign(
            CallTypes types, @Nullable ArrayValue array, @Nullable Object value, Arguments subscripts) {
        int[] indexes = assignedSubscripts(subscripts);
        if (array != null && array.size() > 0 && indexes.length != array.dimensions()) {
            throw DataErrors.subscriptError("wrong number of array subscripts");
        }
        return write(
                array == null ? ArrayValue.empty(types.resultElement()) : array,
                indexes,
                ones(indexes.length),
                Values.ofBoxed(value));
    }

    /** Takes its bounds as {@link #slice} does. Assigning NULL changes nothing. */
    @Builtin("array_assign_slice(anyarray, anyarray, variadic any) -> anyarray")
    public static @Nullable ArrayValue assignSlice(
            @Nullable ArrayValue given, @Nullable ArrayValue source, Arguments subscripts) {
        int[] bounds = assignedSubscripts(subscripts);
        if (source == null) {
            return given;
        }
        ArrayValue array = given == null ? ArrayValue.empty(source.elementType()) : given;
        int dimensions = array.size() == 0 ? bounds.length / 2 : array.dimensions();
        if (bounds.length > 2 * dimensions) {
            throw DataErrors.subscriptError("wrong number of array subscripts");
        }
        int[] first = new int[dimensions];
        int[] lengths = new int[dimensions];
        for (int i = 0; i < dimensions; i++) {
            boolean openBelow = 2 * i >= bounds.length || subscripts.type(2 * i) == OMITTED;
            boolean openAbove = 2 * i >= bounds.length || subscripts.type(2 * i + 1) == OMITTED;
            if (array.size() == 0 && (openBelow || openAbove)) {
                throw DataErrors.subscriptError("array slice subscript must provide both boundaries");
            }
            first[i] = openBelow ? array.lowerBound(i) : bounds[2 * i];
            int last = openAbove ? array.upperBound(i) : bounds[2 * i + 1];
            if (last < first[i] && array.size() > 0) {
                throw DataErrors.subscriptError("upper bound cannot be less than lower bound");
            }
            lengths[i] = ArrayValue.checkSize(1L + last - first[i]);
        }
        if (source.size() < ArrayValue.sizeOf(lengths)) {
            throw DataErrors.subscriptError("source array too small");
        }
        return write(array, first, lengths, source.elements());
    }

    private static int[] assignedSubscripts(Arguments subscripts) {
        int[] values = integers(subscripts);
        if (values == null) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED, "array subscript in assignment must not be null");
        }
        return values;
    }

    /** A copy with one block replaced. An array of one dimension grows to reach the block, with NULLs in between. */
    private static ArrayValue write(ArrayValue array, int[] first, int[] lengths, Values block) {
        if (array.size() == 0) {
            return new ArrayValue(array.elementType(), block.resized(ArrayValue.sizeOf(lengths)), lengths, first);
        }
        if (array.dimensions() == 1 && first[0] > array.upperBound(0)) {
            return array.appended(ArrayValue.checkSize(first[0] - 1L - array.upperBound(0)), block, 0, lengths[0]);
        }
        ArrayValue result;
        if (array.dimensions() == 1) {
            int lower = Math.min(first[0], array.lowerBound(0));
            long end = Math.max((long) first[0] + lengths[0], array.upperBound(0) + 1L);
            result = ArrayValue.of(array.elementType(), new Values(ArrayValue.checkSize(end - lower)), lower);
            result.elements().copy(array.lowerBound(0) - lower, array.elements(), 0, array.size());
        } else {
            result = array.withElements(array.elementType(), array.elements().resized(array.size()));
        }
        int[] offsets = offsets(result, first, lengths);
        for (int i = 0; i < offsets.length; i++) {
            if (offsets[i] < 0) {
                throw DataErrors.subscriptError("array subscript out of range");
            }
            result.elements().copy(offsets[i], block, i);
        }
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

    /** Goes on from the offset that the dimensions before this one gave. -1 if the subscript is out of bounds. */
    public static int offset(ArrayValue array, int dimension, int outer, long subscript) {
        long index = subscript - array.lowerBound(dimension);
        return index < 0 || index >= array.length(dimension) ? -1 : outer * array.length(dimension) + (int) index;
    }

    /** -1 if there is no such element. */
    private static int offset(ArrayValue array, int[] indexes) {
        if (indexes.length != array.dimensions()) {
            return -1;
        }
        int offset = 0;
        for (int i = 0; i < indexes.length && offset >= 0; i++) {
            offset = offset(array, i, offset, indexes[i]);
        }
        return offset;
    }
}
