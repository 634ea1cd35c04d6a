package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.Bound;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.RangeType;
import gajah.sql.type.Ranges;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** The operators of ranges and multiranges. An empty one is inside everything, and beside nothing. */
public final class RangeOperators {
    private RangeOperators() {}

    @Comparisons({"range_(anyrange, anyrange)", "multirange_(anymultirange, anymultirange)"})
    public static int compare(Ranges left, Ranges right) {
        return left.compareTo(right);
    }

    @Builtin(
            value = {
                "range_contains(anyrange, anyrange)",
                "range_contains_multirange(anyrange, anymultirange)",
                "multirange_contains_range(anymultirange, anyrange)",
                "multirange_contains_multirange(anymultirange, anymultirange)"
            },
            operator = "@>")
    public static boolean contains(Ranges outer, Ranges inner) {
        return inner.minus(outer).isEmpty();
    }

    @Builtin(
            value = {
                "range_contained_by(anyrange, anyrange)",
                "range_contained_by_multirange(anyrange, anymultirange)",
                "multirange_contained_by_range(anymultirange, anyrange)",
                "multirange_contained_by_multirange(anymultirange, anymultirange)"
            },
            operator = "<@")
    public static boolean isContained(Ranges inner, Ranges outer) {
        return contains(outer, inner);
    }

    @Builtin(
            value = {"range_contains_elem(anyrange, anyelement)", "multirange_contains_elem(anymultirange, anyelement)"
            },
            operator = "@>")
    public static boolean containsValue(CallTypes types, Ranges ranges, Object value) {
        return holds(ranges, types.argument(0), value);
    }

    @Builtin(
            value = {
                "elem_contained_by_range(anyelement, anyrange)",
                "elem_contained_by_multirange(anyelement, anymultirange)"
            },
            operator = "<@")
    public static boolean isValueContained(CallTypes types, Object value, Ranges ranges) {
        return holds(ranges, types.argument(1), value);
    }

    private static boolean holds(Ranges ranges, Type type, Object value) {
        Type subtype = type instanceof MultirangeType several ? several.subtype() : ((RangeType) type).subtype();
        Bound point = new Bound(subtype, value, true, true);
        for (Ranges.Span span : ranges.spans()) {
            if (point.compareTo(span.upper()) <= 0) {
                return point.compareTo(span.lower()) >= 0;
            }
        }
        return false;
    }

    @Builtin(
            value = {
                "range_overlaps(anyrange, anyrange)",
                "range_overlaps_multirange(anyrange, anymultirange)",
                "multirange_overlaps_range(anymultirange, anyrange)",
                "multirange_overlaps_multirange(anymultirange, anymultirange)"
            },
            operator = "&&")
    public static boolean overlap(Ranges left, Ranges right) {
        return !left.intersect(right).isEmpty();
    }

    @Builtin(
            value = {
                "range_before(anyrange, anyrange)",
                "range_before_multirange(anyrange, anymultirange)",
                "multirange_before_range(anymultirange, anyrange)",
                "multirange_before_multirange(anymultirange, anymultirange)"
            },
            operator = "<<")
    public static boolean isBefore(Ranges ranges, Ranges other) {
        return neitherEmpty(ranges, other) && ranges.upper().compareTo(other.lower()) < 0;
    }

    @Builtin(
            value = {
                "range_after(anyrange, anyrange)",
                "range_after_multirange(anyrange, anymultirange)",
                "multirange_after_range(anymultirange, anyrange)",
                "multirange_after_multirange(anymultirange, anymultirange)"
            },
            operator = ">>")
    public static boolean isAfter(Ranges later, Ranges earlier) {
        return isBefore(earlier, later);
    }

    @Builtin(
            value = {
                "range_overleft(anyrange, anyrange)",
                "range_overleft_multirange(anyrange, anymultirange)",
                "multirange_overleft_range(anymultirange, anyrange)",
                "multirange_overleft_multirange(anymultirange, anymultirange)"
            },
            operator = "&<")
    public static boolean endsNoLater(Ranges left, Ranges right) {
        return neitherEmpty(left, right) && left.upper().compareTo(right.upper()) <= 0;
    }

    @Builtin(
            value = {
                "range_overright(anyrange, anyrange)",
                "range_overright_multirange(anyrange, anymultirange)",
                "multirange_overright_range(anymultirange, anyrange)",
                "multirange_overright_multirange(anymultirange, anymultirange)"
            },
            operator = "&>")
    public static boolean startsNoEarlier(Ranges left, Ranges right) {
        return neitherEmpty(left, right) && left.lower().compareTo(right.lower()) >= 0;
    }

    @Builtin(
            value = {
                "range_adjacent(anyrange, anyrange)",
                "range_adjacent_multirange(anyrange, anymultirange)",
                "multirange_adjacent_range(anymultirange, anyrange)",
                "multirange_adjacent_multirange(anymultirange, anymultirange)"
            },
            operator = "-|-")
    public static boolean areAdjacent(Ranges left, Ranges right) {
        return neitherEmpty(left, right)
                && (left.upper().touches(right.lower()) || right.upper().touches(left.lower()));
    }

    private static boolean neitherEmpty(Ranges left, Ranges right) {
        return !left.isEmpty() && !right.isEmpty();
    }

    @Builtin(
            value = {
                "range_union(anyrange, anyrange) -> anyrange",
                "multirange_union(anymultirange, anymultirange) -> anymultirange"
            },
            operator = "+")
    public static Ranges union(CallTypes types, Ranges left, Ranges right) {
        return checked(types, left.plus(right), "union");
    }

    @Builtin(
            value = {
                "range_minus(anyrange, anyrange) -> anyrange",
                "multirange_minus(anymultirange, anymultirange) -> anymultirange"
            },
            operator = "-")
    public static Ranges difference(CallTypes types, Ranges left, Ranges right) {
        return checked(types, left.minus(right), "difference");
    }

    @Builtin(
            value = {
                "range_intersect(anyrange, anyrange) -> anyrange",
                "multirange_intersect(anymultirange, anymultirange) -> anymultirange"
            },
            operator = "*")
    public static Ranges intersection(Ranges left, Ranges right) {
        return left.intersect(right);
    }

    private static Ranges checked(CallTypes types, Ranges result, String operation) {
        if (types.result() instanceof RangeType && result.spans().size() > 1) {
            throw new DatabaseException(
                    SqlState.DATA_EXCEPTION, "result of range " + operation + " would not be contiguous");
        }
        return result;
    }
}
