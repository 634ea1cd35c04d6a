package gajah.sql.function;

import static gajah.sql.routine.Cast.Context.EXPLICIT;

import gajah.sql.function.number.NumericFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.RangeType;
import gajah.sql.type.Ranges;
import gajah.sql.type.number.Numeric;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Making ranges and multiranges, and taking them apart. */
public final class RangeFunctions {
    private RangeFunctions() {}

    @Builtin({
        "int4range(int4, int4) -> int4range", "int8range(int8, int8) -> int8range",
                "numrange(numeric, numeric) -> numrange",
        "daterange(date, date) -> daterange", "tsrange(timestamp, timestamp) -> tsrange",
                "tstzrange(timestamptz, timestamptz) -> tstzrange"
    })
    public static Ranges range(CallTypes types, @Nullable Object lower, @Nullable Object upper) {
        return range(types, lower, upper, "[)");
    }

    @Builtin({
        "int4range(int4, int4, text) -> int4range", "int8range(int8, int8, text) -> int8range",
        "numrange(numeric, numeric, text) -> numrange", "daterange(date, date, text) -> daterange",
        "tsrange(timestamp, timestamp, text) -> tsrange", "tstzrange(timestamptz, timestamptz, text) -> tstzrange"
    })
    public static Ranges range(
            CallTypes types, @Nullable Object lower, @Nullable Object upper, @Nullable String brackets) {
        if (brackets == null) {
            throw new DatabaseException(SqlState.DATA_EXCEPTION, "range constructor flags argument must not be null");
        }
        if (!List.of("[)", "[]", "(]", "()").contains(brackets)) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "invalid range bound flags")
                    .hint("Valid values are \"[]\", \"[)\", \"(]\", and \"()\".");
        }
        return ((RangeType) types.result()).range(lower, brackets.startsWith("["), upper, brackets.endsWith("]"));
    }

    @Builtin({
        "int4multirange -> int4multirange", "int8multirange -> int8multirange", "nummultirange -> nummultirange",
        "datemultirange -> datemultirange", "tsmultirange -> tsmultirange", "tstzmultirange -> tstzmultirange"
    })
    public static Ranges emptyMultirange() {
        return Ranges.EMPTY;
    }

    @Builtin(
            value = {
                "int4multirange(int4range) -> int4multirange", "int8multirange(int8range) -> int8multirange",
                "nummultirange(numrange) -> nummultirange", "datemultirange(daterange) -> datemultirange",
                "tsmultirange(tsrange) -> tsmultirange", "tstzmultirange(tstzrange) -> tstzmultirange"
            },
            cast = EXPLICIT)
    @Builtin("multirange(anyrange) -> anymultirange")
    public static Ranges multirange(Ranges range) {
        return range;
    }

    @Builtin({
        "int4multirange(variadic int4range[]) -> int4multirange",
                "int8multirange(variadic int8range[]) -> int8multirange",
        "nummultirange(variadic numrange[]) -> nummultirange", "datemultirange(variadic daterange[]) -> datemultirange",
        "tsmultirange(variadic tsrange[]) -> tsmultirange", "tstzmultirange(variadic tstzrange[]) -> tstzmultirange"
    })
    public static Ranges multirange(ArrayValue ranges) {
        if (ranges.dimensions() > 1) {
            throw new DatabaseException(
                    SqlState.CARDINALITY_VIOLATION, "multiranges cannot be constructed from multidimensional arrays");
        }
        if (ranges.hasNulls()) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED, "multirange values cannot contain null members");
        }
        List<Ranges.Span> spans = new ArrayList<>();
        for (int i = 0; i < ranges.size(); i++) {
            spans.addAll(((Ranges) ranges.elements().object(i)).spans());
        }
        return Ranges.union(spans);
    }

    /** A range is canonical from the start. */
    @Builtin({
        "int4range_canonical(int4range) -> int4range #3914",
        "int8range_canonical(int8range) -> int8range #3928",
        "daterange_canonical(daterange) -> daterange #3915"
    })
    public static Ranges canonical(Ranges range) {
        return range;
    }

    @Builtin({
        "int4range_subdiff(int4, int4) #3922",
        "int8range_subdiff(int8, int8) #3923",
        "daterange_subdiff(date, date) #3925"
    })
    public static double difference(long left, long right) {
        return (double) left - (double) right;
    }

    @Builtin({"tsrange_subdiff(timestamp, timestamp) #3929", "tstzrange_subdiff(timestamptz, timestamptz) #3930"})
    public static double secondsBetween(long left, long right) {
        return difference(left, right) / 1e6;
    }

    @Builtin("numrange_subdiff #3924")
    public static double difference(Numeric left, Numeric right) {
        return NumericFunctions.subtract(left, right).toDouble();
    }

    @Builtin({"lower(anyrange) -> anyelement", "lower(anymultirange) -> anyelement"})
    public static @Nullable Object lower(Ranges value) {
        return value.isEmpty() ? null : value.lower().boxed();
    }

    @Builtin({"upper(anyrange) -> anyelement", "upper(anymultirange) -> anyelement"})
    public static @Nullable Object upper(Ranges value) {
        return value.isEmpty() ? null : value.upper().boxed();
    }

    @Builtin({"isempty(anyrange)", "isempty(anymultirange)"})
    public static boolean isEmpty(Ranges value) {
        return value.isEmpty();
    }

    @Builtin({"lower_inc(anyrange)", "lower_inc(anymultirange)"})
    public static boolean includesLower(Ranges value) {
        return !value.isEmpty() && value.lower().isInclusive();
    }

    @Builtin({"upper_inc(anyrange)", "upper_inc(anymultirange)"})
    public static boolean includesUpper(Ranges value) {
        return !value.isEmpty() && value.upper().isInclusive();
    }

    @Builtin({"lower_inf(anyrange)", "lower_inf(anymultirange)"})
    public static boolean lacksLower(Ranges value) {
        return !value.isEmpty() && value.lower().isInfinite();
    }

    @Builtin({"upper_inf(anyrange)", "upper_inf(anymultirange)"})
    public static boolean lacksUpper(Ranges value) {
        return !value.isEmpty() && value.upper().isInfinite();
    }

    @Builtin("range_merge(anymultirange) -> anyrange")
    public static Ranges hull(Ranges value) {
        return value.isEmpty() ? value : Ranges.between(value.lower(), value.upper());
    }

    @Builtin("range_merge(anyrange, anyrange) -> anyrange")
    public static Ranges hull(Ranges left, Ranges right) {
        return hull(left.plus(right));
    }

    @Builtin("unnest(anymultirange) -> setof anyrange")
    public static RowSource unnest(Ranges value) {
        Rows rows = new Rows();
        value.spans().forEach(span -> rows.add(new Ranges(List.of(span))));
        return rows;
    }
}
