package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Comparisons;
import gajah.sql.routine.Volatility;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.EnumType;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all enums share. The functions that list labels look only at the type of their argument. */
public final class EnumFunctions {
    private EnumFunctions() {}

    @Comparisons("enum_(anyenum, anyenum)")
    public static int compare(long left, long right) {
        return Long.compare(left, right);
    }

    @Builtin(value = "enum_first(anyenum) -> anyenum", volatility = Volatility.STABLE)
    public static long first(CallTypes types, @Nullable Long unused) {
        EnumType type = withLabels(types);
        return type.valueOf(type.labels().getFirst());
    }

    @Builtin(value = "enum_last(anyenum) -> anyenum", volatility = Volatility.STABLE)
    public static long last(CallTypes types, @Nullable Long unused) {
        EnumType type = withLabels(types);
        return type.valueOf(type.labels().getLast());
    }

    private static EnumType withLabels(CallTypes types) {
        EnumType type = (EnumType) types.argument(0).baseType();
        if (type.labels().isEmpty()) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "enum " + type + " contains no values");
        }
        return type;
    }

    @Builtin(value = "enum_range(anyenum) -> anyarray", volatility = Volatility.STABLE)
    public static ArrayValue all(CallTypes types, @Nullable Long unused) {
        return range(types, null, null);
    }

    @Builtin(value = "enum_range(anyenum, anyenum) -> anyarray", volatility = Volatility.STABLE)
    public static ArrayValue range(CallTypes types, @Nullable Long first, @Nullable Long last) {
        EnumType type = (EnumType) types.argument(0).baseType();
        List<Long> values = new ArrayList<>();
        for (EnumType.Label label : type.labels()) {
            if ((first == null || label.key() >= first) && (last == null || label.key() <= last)) {
                values.add(type.valueOf(label));
            }
        }
        return ArrayValue.of(type, values);
    }
}
