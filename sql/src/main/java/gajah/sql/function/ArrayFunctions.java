package gajah.sql.function;

import gajah.sql.function.text.TextFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shape of arrays: measuring, making, joining and taking apart. */
public final class ArrayFunctions {
    private ArrayFunctions() {}

    @Builtin("cardinality(anyarray)")
    public static int cardinality(ArrayValue array) {
        return array.size();
    }

    @Builtin("array_ndims(anyarray)")
    public static @Nullable Integer dimensions(ArrayValue array) {
        return array.size() == 0 ? null : array.dimensions();
    }

    @Builtin("array_dims(anyarray)")
    public static @Nullable String bounds(ArrayValue array) {
        return array.size() == 0 ? null : array.boundsText();
    }

    @Builtin("array_length(anyarray, int4)")
    public static @Nullable Integer length(ArrayValue array, int dimension) {
        return has(array, dimension) ? array.length(dimension - 1) : null;
    }

    @Builtin("array_lower(anyarray, int4)")
    public static @Nullable Integer lower(ArrayValue array, int dimension) {
        return has(array, dimension) ? array.lowerBound(dimension - 1) : null;
    }

    @Builtin("array_upper(anyarray, int4)")
    public static @Nullable Integer upper(ArrayValue array, int dimension) {
        return has(array, dimension) ? array.upperBound(dimension - 1) : null;
    }

    private static boolean has(ArrayValue array, int dimension) {
        return dimension >= 1 && dimension <= array.dimensions();
    }

    @Builtin(value = "array_append(anycompatiblearray, anycompatible) -> anycompatiblearray", operator = "||")
    public static ArrayValue append(CallTypes types, @Nullable ArrayValue array, @Nullable Object value) {
        return extend(array == null ? ArrayValue.empty(types.resultElement()) : array, value, false);
    }

    @Builtin(value = "array_prepend(anycompatible, anycompatiblearray) -> anycompatiblearray", operator = "||")
    public static ArrayValue prepend(CallTypes types, @Nullable Object value, @Nullable ArrayValue array) {
        return extend(array == null ? ArrayValue.empty(types.resultElement()) : array, value, true);
    }

    private static ArrayValue extend(ArrayValue array, @Nullable Object value, boolean atStart) {
        if (array.dimensions() > 1) {
            throw new DatabaseException(SqlState.DATA_EXCEPTION, "argument must be empty or one-dimensional array");
        }
        if (!atStart) {
            return array.appended(0, Values.ofBoxed(value), 0, 1);
        }
        Values elements = new Values(ArrayValue.checkSize(array.size() + 1L));
        elements.copy(1, array.slots(), 0, array.size());
        elements.setBoxed(0, value);
        return ArrayValue.of(array.elementType(), elements, array.size() == 0 ? 1 : array.lowerBound(0));
    }

    /** One side may have a dimension less, and then becomes one item of the other. */
    @Builtin(value = "array_cat(anycompatiblearray, anycompatiblearray) -> anycompatiblearray", operator = "||")
    public static @Nullable ArrayValue concatenate(@Nullable ArrayValue left, @Nullable ArrayValue right) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        if (left.size() == 0 || right.size() == 0) {
            return right.size() == 0 ? left : right;
        }
        if (left.dimensions() == 1 && right.dimensions() == 1) {
            return left.appended(0, right.slots(), 0, right.size());
        }
        ArrayValue outer = left.dimensions() >= right.dimensions() ? left : right;
        ArrayValue inner = outer == left ? right : left;
        int missing = outer.dimensions() - inner.dimensions();
        boolean compatible = missing <= 1;
        for (int i = 1; compatible && i < outer.dimensions(); i++) {
            compatible = outer.length(i) == inner.length(i - missing)
                    && outer.lowerBound(i) == inner.lowerBound(i - missing);
        }
        if (!compatible) {
            throw DataErrors.subscriptError("cannot concatenate incompatible arrays");
        }
        Values elements = left.elements().resized(ArrayValue.checkSize((long) left.size() + right.size()));
        elements.copy(left.size(), right.elements(), 0, right.size());
        int[] lengths = outer.lengths();
        lengths[0] += missing == 0 ? inner.length(0) : 1;
        return new ArrayValue(left.elementType(), elements, lengths, outer.lowerBounds());
    }

    @Builtin("array_fill(anyelement, int4[]) -> anyarray")
    public static ArrayValue fill(CallTypes types, @Nullable Object value, @Nullable ArrayValue lengths) {
        int[] sizes = integers(lengths);
        return fill(types.resultElement(), value, sizes, ArraySubscripts.ones(sizes.length));
    }

    @Builtin("array_fill(anyelement, int4[], int4[]) -> anyarray")
    public static ArrayValue fill(
            CallTypes types, @Nullable Object value, @Nullable ArrayValue lengths, @Nullable ArrayValue lowerBounds) {
        return fill(types.resultElement(), value, integers(lengths), integers(lowerBounds));
    }

    private static ArrayValue fill(Type type, @Nullable Object value, int[] lengths, int[] lowerBounds) {
        ArrayValue.checkDimensions(lengths.length);
        if (lengths.length != lowerBounds.length) {
            throw DataErrors.subscriptError("wrong number of array subscripts")
                    .detail("Low bound array has different size than dimensions array.");
        }
        Values elements = new Values(ArrayValue.sizeOf(lengths));
        for (int i = 0; i < elements.size(); i++) {
            elements.setBoxed(i, value);
        }
        return new ArrayValue(type, elements, lengths, lowerBounds);
    }

    private static int[] integers(@Nullable ArrayValue list) {
        if (list == null || list.hasNulls()) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED,
                    list == null
                            ? "dimension array or low bound array cannot be null"
                            : "dimension values cannot be null");
        }
        if (list.dimensions() > 1) {
            throw DataErrors.subscriptError("wrong number of array subscripts")
                    .detail("Dimension array must be one dimensional.");
        }
        return Arrays.stream(list.elements().longs)
                .mapToInt(value -> (int) value)
                .toArray();
    }

    @Builtin("trim_array(anyarray, int4) -> anyarray")
    public static ArrayValue trim(ArrayValue array, int count) {
        int length = itemCount(array);
        if (count < 0 || count > length) {
            throw DataErrors.subscriptError("number of elements to trim must be between 0 and " + length);
        }
        return count == length
                ? ArrayValue.empty(array.elementType())
                : ArraySubscripts.slice(array, Integer.MIN_VALUE, array.upperBound(0) - count);
    }

    @Builtin("array_reverse(anyarray) -> anyarray")
    public static ArrayValue reverse(ArrayValue array) {
        return reorder(array, Comparator.reverseOrder());
    }

    @Builtin("array_sort(anyarray) -> anyarray")
    public static ArrayValue sort(ArrayValue array) {
        return sort(array, false);
    }

    @Builtin("array_sort(array anyarray, descending bool) -> anyarray")
    public static ArrayValue sort(ArrayValue array, boolean descending) {
        return sort(array, descending, descending);
    }

    @Builtin("array_sort(array anyarray, descending bool, nulls_first bool) -> anyarray")
    public static ArrayValue sort(ArrayValue array, boolean descending, boolean nullsFirst) {
        if (itemCount(array) < 2) {
            return array;
        }
        Type element = array.elementType().baseType();
        if (!element.isOrdered() || element == Types.XID || element == Types.CID) {
            throw new DatabaseException(
                    array.dimensions() == 1 ? SqlState.FEATURE_NOT_SUPPORTED : SqlState.UNDEFINED_FUNCTION,
                    "could not identify a comparison function for type " + element);
        }
        Values elements = array.elements();
        return reorder(array, (left, right) -> {
            int width = elements.size() / array.length(0);
            int order = 0;
            for (int i = 0; i < width && order == 0; i++) {
                order = array.elementType().compareNullsLast(elements, left * width + i, elements, right * width + i);
            }
            boolean nullItem = array.dimensions() == 1 && (elements.nulls[left] || elements.nulls[right]);
            return (nullItem ? nullsFirst : descending) ? -order : order;
        });
    }

    /** Sorts the items of the first dimension, which the comparator knows by their numbers from 0. */
    private static ArrayValue reorder(ArrayValue array, Comparator<Integer> order) {
        List<Integer> items = numbers(itemCount(array));
        items.sort(order);
        return pick(array, items, true);
    }

    /** The length of the first dimension. */
    static int itemCount(ArrayValue array) {
        return array.size() == 0 ? 0 : array.length(0);
    }

    static List<Integer> numbers(int count) {
        Integer[] numbers = new Integer[count];
        Arrays.setAll(numbers, Integer::valueOf);
        return Arrays.asList(numbers);
    }

    /** The items of the first dimension that have these numbers, counted from 0. */
    static ArrayValue pick(ArrayValue array, List<Integer> items, boolean keepLowerBound) {
        if (array.size() == 0) {
            return array;
        }
        int width = array.size() / array.length(0);
        Values elements = new Values(items.size() * width);
        for (int i = 0; i < items.size(); i++) {
            elements.copy(i * width, array.elements(), items.get(i) * width, width);
        }
        int[] lengths = array.lengths();
        int[] lowerBounds = array.lowerBounds();
        lengths[0] = items.size();
        lowerBounds[0] = keepLowerBound ? lowerBounds[0] : 1;
        return new ArrayValue(array.elementType(), elements, lengths, lowerBounds);
    }

    @Builtin("unnest(anyarray) -> setof anyelement")
    public static RowSource unnest(ArrayValue array) {
        return new RowSource() {
            private int next;

            @Override
            public boolean next(Values out, int firstSlot) {
                if (next == array.size()) {
                    return false;
                }
                out.copy(firstSlot, array.elements(), next++);
                return true;
            }
        };
    }

    @Builtin("generate_subscripts(anyarray, int4) -> setof int4")
    public static RowSource subscripts(ArrayValue array, int dimension) {
        return subscripts(array, dimension, false);
    }

    @Builtin("generate_subscripts(anyarray, int4, bool) -> setof int4")
    public static RowSource subscripts(ArrayValue array, int dimension, boolean reverse) {
        if (!has(array, dimension)) {
            return new Rows();
        }
        int lower = array.lowerBound(dimension - 1);
        int upper = array.upperBound(dimension - 1);
        return reverse ? SeriesFunctions.integers(upper, lower, -1) : SeriesFunctions.integers(lower, upper);
    }

    @Builtin("array_to_string(anyarray, text)")
    public static byte[] join(Environment environment, ArrayValue array, byte[] separator) {
        return join(environment, array, separator, null);
    }

    @Builtin("array_to_string(anyarray, text, text)")
    public static byte[] join(Environment environment, ArrayValue array, byte[] separator, byte @Nullable [] nullText) {
        ByteSink out = new ByteSink();
        int separatorLength = 0;
        for (int i = 0; i < array.size(); i++) {
            if (!array.elements().nulls[i]) {
                array.elementType().format(array.elements(), i, environment, out.put(separator, 0, separatorLength));
            } else if (nullText != null) {
                out.put(separator, 0, separatorLength).put(nullText);
            } else {
                continue;
            }
            separatorLength = separator.length;
        }
        return out.toByteArray();
    }

    @Builtin("string_to_array -> text[]")
    public static ArrayValue split(byte[] text, byte @Nullable [] separator) {
        return split(text, separator, null);
    }

    /** Without a separator, each character is an element. */
    @Builtin("string_to_array -> text[]")
    public static ArrayValue split(byte[] text, byte @Nullable [] separator, byte @Nullable [] nullText) {
        List<byte[]> parts = new ArrayList<>();
        if (separator == null) {
            for (int at = 0; at < text.length; at += Utf8.sequenceLength(text[at])) {
                HeapRoom.requireForItem(parts.size());
                parts.add(TextFunctions.slice(text, at, at + Utf8.sequenceLength(text[at])));
            }
        } else if (text.length > 0) {
            parts = TextFunctions.split(text, separator);
        }
        Values elements = new Values(ArrayValue.checkSize(parts.size()));
        for (int i = 0; i < parts.size(); i++) {
            elements.setObject(i, Arrays.equals(parts.get(i), nullText) ? null : parts.get(i));
        }
        return ArrayValue.of(Types.TEXT, elements);
    }

    @Builtin("string_to_table -> setof text")
    public static RowSource splitToRows(byte[] text, byte @Nullable [] separator) {
        return unnest(split(text, separator));
    }

    @Builtin("string_to_table -> setof text")
    public static RowSource splitToRows(byte[] text, byte @Nullable [] separator, byte @Nullable [] nullText) {
        return unnest(split(text, separator, nullText));
    }
}
