package gajah.sql.function.number;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;
import static gajah.sql.routine.Cast.Context.IMPLICIT;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;

/** Operators and casts of real and double precision. A result that leaves the type's range is an error. */
public final class FloatFunctions {
    private FloatFunctions() {}

    @Comparisons({
        "float4(float4, float4)",
        "float48(float4, float8)",
        "float84(float8, float4)",
        "float8(float8, float8)"
    })
    public static int compare(double left, double right) {
        return left == right ? 0 : Double.compare(left, right);
    }

    static DatabaseException overflow() {
        return DataErrors.outOfRange("value out of range: overflow");
    }

    /** Lets an infinity or a zero pass only if the operands explain it. */
    public static double checked(double result, boolean mayBeInfinite, boolean mayBeZero) {
        if (Double.isInfinite(result) && !mayBeInfinite) {
            throw overflow();
        }
        if (result == 0 && !mayBeZero) {
            throw DataErrors.outOfRange("value out of range: underflow");
        }
        return result;
    }

    @Builtin(
            value = {"float8pl", "float48pl(float4, float8)", "float84pl(float8, float4)"},
            operator = "+")
    public static double add(double left, double right) {
        return checked(left + right, Double.isInfinite(left) || Double.isInfinite(right), true);
    }

    @Builtin(
            value = {"float8mi", "float48mi(float4, float8)", "float84mi(float8, float4)"},
            operator = "-")
    public static double subtract(double left, double right) {
        return add(left, -right);
    }

    @Builtin(
            value = {"float8mul", "float48mul(float4, float8)", "float84mul(float8, float4)"},
            operator = "*")
    public static double multiply(double left, double right) {
        return checked(left * right, Double.isInfinite(left) || Double.isInfinite(right), left == 0 || right == 0);
    }

    @Builtin(
            value = {"float8div", "float48div(float4, float8)", "float84div(float8, float4)"},
            operator = "/")
    public static double divide(double left, double right) {
        if (right == 0 && !Double.isNaN(left)) {
            throw DataErrors.divisionByZero();
        }
        return checked(left / right, Double.isInfinite(left), left == 0 || Double.isInfinite(right));
    }

    // A double has so many more digits than a real that rounding twice gives the same result as rounding once.

    @Builtin(value = "float4pl", operator = "+")
    public static float add(float left, float right) {
        return toFloat4(add((double) left, (double) right));
    }

    @Builtin(value = "float4mi", operator = "-")
    public static float subtract(float left, float right) {
        return add(left, -right);
    }

    @Builtin(value = "float4mul", operator = "*")
    public static float multiply(float left, float right) {
        return toFloat4(multiply((double) left, (double) right));
    }

    @Builtin(value = "float4div", operator = "/")
    public static float divide(float left, float right) {
        return toFloat4(divide((double) left, (double) right));
    }

    @Builtin(
            value = {"float8um", "float4um(float4) -> float4"},
            operator = "-")
    public static double negate(double value) {
        return -value;
    }

    @Builtin(
            value = {"float8abs", "float4abs(float4) -> float4"},
            operator = "@")
    @Builtin({"abs", "abs(float4) -> float4"})
    public static double abs(double value) {
        return Math.abs(value);
    }

    @Builtin(
            value = {"float8up", "float4up(float4) -> float4"},
            operator = "+")
    @Builtin(value = "float8(float4)", cast = IMPLICIT)
    public static double same(double value) {
        return value;
    }

    @Builtin(value = "float4", cast = ASSIGNMENT)
    public static float toFloat4(double value) {
        return (float) checked((float) value, Double.isInfinite(value), value == 0);
    }

    @Builtin(
            value = {"float4(int2)", "float4(int4)", "float4(int8)"},
            cast = IMPLICIT)
    public static float integerToFloat4(long value) {
        return (float) value;
    }

    @Builtin(
            value = {"float8(int2)", "float8(int4)", "float8(int8)"},
            cast = IMPLICIT)
    public static double integerToFloat8(long value) {
        return (double) value;
    }

    @Builtin(
            value = {"int2(float4)", "int2(float8)"},
            cast = ASSIGNMENT)
    public static short toInt2(double value) {
        return (short) toInteger(value, 0x1p15, Types.INT2);
    }

    @Builtin(
            value = {"int4(float4)", "int4(float8)"},
            cast = ASSIGNMENT)
    public static int toInt4(double value) {
        return (int) toInteger(value, 0x1p31, Types.INT4);
    }

    @Builtin(
            value = {"int8(float4)", "int8(float8)"},
            cast = ASSIGNMENT)
    public static long toInt8(double value) {
        return toInteger(value, 0x1p63, Types.INT8);
    }

    static long toInteger(double value, double limit, Type type) {
        double rounded = Math.rint(value);
        if (rounded >= -limit && rounded < limit) {
            return (long) rounded;
        }
        throw IntegerFunctions.outOfRange(type);
    }
}
