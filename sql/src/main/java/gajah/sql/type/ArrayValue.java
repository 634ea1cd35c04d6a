package gajah.sql.type;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * An immutable array of any number of dimensions. Its elements lie in row-major order; an empty one has no dimension.
 */
public final class ArrayValue {
    public static final int MAX_DIMENSIONS = 6;
    /** PostgreSQL's limit. */
    public static final int MAX_SIZE = 134_217_727;

    private static final int MIN_SHARED_SIZE = 16;
    private static final int[] NO_DIMENSIONS = {};

    private final Type elementType;
    private final int size;

    /** The elements, and after {@link #appended} perhaps more slots, which belong to longer arrays. */
    private final Values elements;

    /** How many of those slots some array has claimed; null if there are none to spare. */
    private final @Nullable AtomicInteger claimed;

    /** The elements alone, once asked for. */
    private volatile @Nullable Values trimmed;

    private final int[] lengths;
    private final int[] lowerBounds;

    /** Keeps its arguments, which nobody may change afterwards. */
    public ArrayValue(Type elementType, Values elements, int[] lengths, int[] lowerBounds) {
        this(elementType, elements, elements.size(), null, lengths, lowerBounds);
    }

    private ArrayValue(
            Type elementType,
            Values elements,
            int size,
            @Nullable AtomicInteger claimed,
            int[] lengths,
            int[] lowerBounds) {
        checkDimensions(lengths.length);
        for (int i = 0; i < lengths.length; i++) {
            if ((long) lowerBounds[i] + lengths[i] > Integer.MAX_VALUE) {
                throw new DatabaseException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED, "array lower bound is too large: " + lowerBounds[i]);
            }
        }
        this.elementType = elementType;
        this.elements = elements;
        this.size = size;
        this.claimed = claimed;
        this.lengths = size == 0 ? NO_DIMENSIONS : lengths;
        this.lowerBounds = size == 0 ? NO_DIMENSIONS : lowerBounds;
    }

    /** One dimension, counted from 1. Keeps the elements. */
    public static ArrayValue of(Type elementType, Values elements) {
        return of(elementType, elements, 1);
    }

    public static ArrayValue of(Type elementType, Values elements, int lowerBound) {
        return new ArrayValue(elementType, elements, new int[] {elements.size()}, new int[] {lowerBound});
    }

    /** One dimension, from plain Java values as {@link Values#setJava} takes them. */
    public static ArrayValue of(Type elementType, List<? extends @Nullable Object> items) {
        Values elements = new Values(items.size());
        int slot = 0;
        for (Object item : items) {
            elements.setJava(slot++, item);
        }
        return of(elementType, elements);
    }

    public static ArrayValue empty(Type elementType) {
        return of(elementType, new Values(0));
    }

    /** ARRAY[a, b, ...] of arrays: one more dimension than the parts, which must all have the same shape. */
    public static ArrayValue stack(Type elementType, Values parts) {
        ArrayValue first = null;
        boolean anyEmpty = false;
        for (int i = 0; i < parts.size(); i++) {
            if (parts.nulls[i] || ((ArrayValue) parts.object(i)).size() == 0) {
                anyEmpty = true;
            } else if (first == null) {
                first = (ArrayValue) parts.object(i);
            } else if (!first.hasShapeOf((ArrayValue) parts.object(i))) {
                throw mismatchedParts();
            }
        }
        if (first == null) {
            return empty(elementType);
        }
        if (anyEmpty) {
            throw mismatchedParts();
        }
        Values elements = new Values(checkSize((long) first.size() * parts.size()));
        for (int i = 0; i < parts.size(); i++) {
            elements.copy(i * first.size(), ((ArrayValue) parts.object(i)).elements, 0, first.size());
        }
        return new ArrayValue(
                elementType, elements, prepend(parts.size(), first.lengths), prepend(1, first.lowerBounds));
    }

    private static DatabaseException mismatchedParts() {
        return new DatabaseException(
                SqlState.ARRAY_ELEMENT_ERROR,
                "multidimensional arrays must have array expressions with matching dimensions");
    }

    private static int[] prepend(int first, int[] rest) {
        int[] all = new int[rest.length + 1];
        all[0] = first;
        System.arraycopy(rest, 0, all, 1, rest.length);
        return all;
    }

    public static int checkSize(long size) {
        if (size < 0 || size > MAX_SIZE) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "array size exceeds the maximum allowed (" + MAX_SIZE + ")");
        }
        return (int) size;
    }

    /** The number of elements in an array of these lengths. */
    public static int sizeOf(int[] lengths) {
        int size = lengths.length == 0 ? 0 : 1;
        for (int length : lengths) {
            size = checkSize((long) size * checkSize(length));
        }
        return size;
    }

    /** The next capacity for elements that are being gathered. */
    public static int grownSize(int size) {
        return Math.max(checkSize(size + 1L), Math.min(2 * size, MAX_SIZE));
    }

    /** By elements, with NULL the largest; then by shape. */
    public static int compare(ArrayValue left, ArrayValue right) {
        return compare(left.elementType, left, right);
    }

    static int compare(Type elementType, ArrayValue left, ArrayValue right) {
        elementType.requireOrdered();
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            int order = elementType.compareNullsLast(left.elements, i, right.elements, i);
            if (order != 0) {
                return order;
            }
        }
        int order = Integer.compare(left.size(), right.size());
        order = order != 0 ? order : Integer.compare(left.dimensions(), right.dimensions());
        order = order != 0 ? order : Arrays.compare(left.lengths, right.lengths);
        return order != 0 ? order : Arrays.compare(left.lowerBounds, right.lowerBounds);
    }

    public static void checkDimensions(int count) {
        if (count > MAX_DIMENSIONS) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "number of array dimensions (" + count + ") exceeds the maximum allowed (" + MAX_DIMENSIONS + ")");
        }
    }

    /** The same shape with other elements, which it keeps. */
    public ArrayValue withElements(Type newElementType, Values newElements) {
        assert newElements.size() == size();
        return new ArrayValue(newElementType, newElements, lengths, lowerBounds);
    }

    public Type elementType() {
        return elementType;
    }

    /**
     * An array of at most one dimension, with more elements after {@code gap} NULLs. The first array to extend another
     * shares its slots, so a loop of appends takes linear time.
     */
    public ArrayValue appended(int gap, Values source, int first, int count) {
        int total = checkSize((long) size + gap + count);
        Values slots = elements;
        AtomicInteger claim = claimed;
        if (claim == null || total > slots.size() || !claim.compareAndSet(size, total)) {
            slots = new Values(total < MIN_SHARED_SIZE ? total : Math.min(total + total / 2, MAX_SIZE));
            slots.copy(0, elements, 0, size);
            claim = slots.size() == total ? null : new AtomicInteger(total);
        }
        slots.copy(size + gap, source, first, count);
        return new ArrayValue(
                elementType, slots, total, claim, new int[] {total}, size == 0 ? new int[] {1} : lowerBounds);
    }

    /** Only for reading. */
    public Values elements() {
        if (elements.size() == size) {
            return elements;
        }
        Values exact = trimmed;
        if (exact == null) {
            exact = elements.resized(size);
            trimmed = exact;
        }
        return exact;
    }

    /**
     * The elements in constant time, perhaps with other slots after them. Only whoever alone has the array may write.
     */
    public Values slots() {
        return elements;
    }

    /** An element by its offset from 0, as {@link Values#boxed} gives it. */
    public @Nullable Object boxed(int offset) {
        return elements.boxed(offset, elementType);
    }

    /** The number of elements, over all dimensions. */
    public int size() {
        return size;
    }

    public int dimensions() {
        return lengths.length;
    }

    /** Dimensions count from 0. */
    public int length(int dimension) {
        return lengths[dimension];
    }

    public int lowerBound(int dimension) {
        return lowerBounds[dimension];
    }

    public int upperBound(int dimension) {
        return lowerBounds[dimension] + lengths[dimension] - 1;
    }

    public int[] lengths() {
        return lengths.clone();
    }

    public int[] lowerBounds() {
        return lowerBounds.clone();
    }

    /** As in [1:2][0:3]. */
    public String boundsText() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < lengths.length; i++) {
            text.append('[')
                    .append(lowerBound(i))
                    .append(':')
                    .append(upperBound(i))
                    .append(']');
        }
        return text.toString();
    }

    public boolean hasNulls() {
        for (int i = 0; i < size; i++) {
            if (elements.nulls[i]) {
                return true;
            }
        }
        return false;
    }

    public boolean hasShapeOf(ArrayValue other) {
        return Arrays.equals(lengths, other.lengths) && Arrays.equals(lowerBounds, other.lowerBounds);
    }

    /** Identity of content, not SQL's equality: 1.0 differs from 1.00. */
    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof ArrayValue that) || elementType.oid() != that.elementType.oid() || !hasShapeOf(that)) {
            return false;
        }
        for (int i = 0; i < size(); i++) {
            if (!Objects.deepEquals(boxed(i), that.boxed(i))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        return 31 * elementType.oid() + size();
    }
}
