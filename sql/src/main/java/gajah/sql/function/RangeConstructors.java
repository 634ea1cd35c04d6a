package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.InExtension;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Ranges;
import org.jspecify.annotations.Nullable;

/** What the constructors of users' range types call. */
@InExtension(RangeConstructors.GROUP)
public final class RangeConstructors {
    public static final String GROUP = "ranges";

    private RangeConstructors() {}

    @Builtin("range_constructor2(anyelement, anyelement) -> anyrange")
    public static Ranges range(CallTypes types, @Nullable Object lower, @Nullable Object upper) {
        return RangeFunctions.range(types, lower, upper);
    }

    @Builtin("range_constructor3(anyelement, anyelement, text) -> anyrange")
    public static Ranges range(
            CallTypes types, @Nullable Object lower, @Nullable Object upper, @Nullable String brackets) {
        return RangeFunctions.range(types, lower, upper, brackets);
    }

    @Builtin("multirange_constructor0() -> anymultirange")
    public static Ranges empty() {
        return Ranges.EMPTY;
    }

    @Builtin("multirange_constructor1(anyrange) -> anymultirange")
    public static Ranges single(Ranges range) {
        return range;
    }

    @Builtin("multirange_constructor2(anyarray) -> anymultirange")
    public static Ranges several(ArrayValue ranges) {
        return RangeFunctions.multirange(ranges);
    }
}
