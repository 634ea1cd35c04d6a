package gajah.sql.function;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;
import static gajah.sql.routine.Cast.Context.EXPLICIT;

import gajah.sql.routine.Arguments;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;

/** Operators and casts of boolean, and counting NULLs. */
public final class BooleanFunctions {
    private BooleanFunctions() {}

    @Comparisons("bool")
    public static int compare(boolean left, boolean right) {
        return Boolean.compare(left, right);
    }

    @Builtin(value = "bool", cast = EXPLICIT)
    public static boolean fromInt4(int value) {
        return value != 0;
    }

    @Builtin(
            value = {"text", "varchar -> varchar", "bpchar -> bpchar"},
            cast = ASSIGNMENT)
    public static String toText(boolean value) {
        return Boolean.toString(value);
    }

    @Builtin("num_nulls(variadic any)")
    public static int countNulls(Arguments arguments) {
        int count = 0;
        for (int i = 0; i < arguments.count(); i++) {
            count += arguments.isNull(i) ? 1 : 0;
        }
        return count;
    }

    @Builtin("num_nonnulls(variadic any)")
    public static int countValues(Arguments arguments) {
        return arguments.count() - countNulls(arguments);
    }
}
