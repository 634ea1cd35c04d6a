package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Comparing arrays, and finding elements in them. A search for NULL finds NULLs, but containment never does. */
public final class ArraySearches {
    private ArraySearches() {}

    @Comparisons({"array_(anyarray, anyarray)", "oidvector(oidvector, oidvector)"})
    public static int compare(ArrayValue left, ArrayValue right) {
        return ArrayValue.compare(left, right);
    }

    @Builtin(value = "arraycontains(anyarray, anyarray)", operator = "@>")
    public static boolean contains(ArrayValue whole, ArrayValue part) {
        IntPredicate held = heldIn(whole, part);
        for (int i = 0; i < part.size(); i++) {
            if (!held.test(i)) {
                return false;
            }
        }
        return true;
    }

    @Builtin(value = "arraycontained(anyarray, anyarray)", operator = "<@")
    public static boolean isContained(ArrayValue part, ArrayValue whole) {
        return contains(whole, part);
    }

    @Builtin(value = "arrayoverlap(anyarray, anyarray)", operator = "&&")
    public static boolean overlap(ArrayValue left, ArrayValue right) {
        IntPredicate held = heldIn(left, right);
        for (int i = 0; i < right.size(); i++) {
            if (held.test(i)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Tests the other's elements by their offsets. Two long arrays are worth a sort, which keeps the time near linear.
     */
    private static IntPredicate heldIn(ArrayValue array, ArrayValue other) {
        if (Math.min(array.size(), other.size()) <= Long.SIZE) {
            return index -> holds(array, other, index);
        }
        Type type = array.elementType();
        type.requireOrdered();
        Values elements = array.elements();
        List<Integer> sorted =
                new ArrayList<>(IntStream.range(0, array.size()).boxed().toList());
        sorted.sort((left, right) -> type.compareNullsLast(elements, left, elements, right));
        return index -> !other.elements().nulls[index]
                && Collections.binarySearch(
                                sorted,
                                index,
                                (own, wanted) -> type.compareNullsLast(elements, own, other.elements(), wanted))
                        >= 0;
    }

    private static boolean holds(ArrayValue array, ArrayValue other, int index) {
        return !other.elements().nulls[index] && find(array, 0, other.elements(), index) < array.size();
    }

    /** The offset of the next element that is not distinct from the value, or the array's size. */
    private static int find(ArrayValue array, int from, Values wanted, int slot) {
        array.elementType().requireOrdered();
        int at = from;
        while (at < array.size() && array.elementType().compareNullsLast(array.elements(), at, wanted, slot) != 0) {
            at++;
        }
        return at;
    }

    private static List<Integer> findAll(ArrayValue array, @Nullable Object value) {
        Values wanted = Values.ofBoxed(value);
        List<Integer> offsets = new ArrayList<>();
        for (int at = find(array, 0, wanted, 0); at < array.size(); at = find(array, at + 1, wanted, 0)) {
            offsets.add(at);
        }
        return offsets;
    }

    /** The subscript of the first element. */
    private static int origin(ArrayValue array, String action) {
        if (array.dimensions() > 1) {
            throw DatabaseException.unsupported(action + " multidimensional arrays");
        }
        return array.size() == 0 ? 1 : array.lowerBound(0);
    }

    @Builtin("array_position(anycompatiblearray, anycompatible)")
    public static @Nullable Integer position(ArrayValue array, @Nullable Object value) {
        return position(array, value, Integer.MIN_VALUE);
    }

    @Builtin("array_position(anycompatiblearray, anycompatible, int4)")
    public static @Nullable Integer position(ArrayValue array, @Nullable Object value, @Nullable Integer start) {
        int origin = origin(array, "searching for elements in");
        if (start == null) {
            throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "initial position must not be null");
        }
        int at = find(array, Math.clamp((long) start - origin, 0, array.size()), Values.ofBoxed(value), 0);
        return at == array.size() ? null : origin + at;
    }

    @Builtin("array_positions(anycompatiblearray, anycompatible) -> int4[]")
    public static ArrayValue positions(ArrayValue array, @Nullable Object value) {
        int origin = origin(array, "searching for elements in");
        List<Integer> found = findAll(array, value);
        found.replaceAll(offset -> origin + offset);
        return ArrayValue.of(Types.INT4, found);
    }

    @Builtin("array_remove(anycompatiblearray, anycompatible) -> anycompatiblearray")
    public static ArrayValue remove(ArrayValue array, @Nullable Object value) {
        int origin = origin(array, "removing elements from");
        Values unwanted = Values.ofBoxed(value);
        Values kept = new Values(array.size());
        int count = 0;
        for (int i = 0; i < array.size(); i++) {
            if (array.elementType().compareNullsLast(array.elements(), i, unwanted, 0) != 0) {
                kept.copy(count++, array.elements(), i);
            }
        }
        return ArrayValue.of(array.elementType(), kept.resized(count), origin);
    }

    @Builtin("array_replace(anycompatiblearray, anycompatible, anycompatible) -> anycompatiblearray")
    public static ArrayValue replace(ArrayValue array, @Nullable Object value, @Nullable Object replacement) {
        Values elements = array.elements().resized(array.size());
        for (int offset : findAll(array, value)) {
            elements.setBoxed(offset, replacement);
        }
        return array.withElements(array.elementType(), elements);
    }
}
