package gajah.sql.function.number;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;
import static gajah.sql.routine.Cast.Context.EXPLICIT;
import static gajah.sql.routine.Cast.Context.IMPLICIT;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;

/** Arithmetic on the integers. The narrow ones compute in 64 bits, and then check that the result fits. */
public final class IntegerFunctions {
    private IntegerFunctions() {}

    @Comparisons({
        "int2(int2, int2)", "int24(int2, int4)", "int28(int2, int8)",
        "int42(int4, int2)", "int4(int4, int4)", "int48(int4, int8)",
        "int82(int8, int2)", "int84(int8, int4)", "int8(int8, int8)"
    })
    public static int compare(long left, long right) {
        return Long.compare(left, right);
    }

    @Builtin(
            value = {"int2(int4)", "int2(int8)"},
            cast = ASSIGNMENT)
    public static short toInt2(long value) {
        if (value != (short) value) {
            throw outOfRange(Types.INT2);
        }
        return (short) value;
    }

    @Builtin(value = "int4(int8)", cast = ASSIGNMENT)
    @Builtin(value = "int4(int2)", cast = IMPLICIT)
    public static int toInt4(long value) {
        if (value != (int) value) {
            throw outOfRange(Types.INT4);
        }
        return (int) value;
    }

    @Builtin(
            value = {"int8(int2)", "int8(int4)"},
            cast = IMPLICIT)
    @Builtin(value = "int4(bool) -> int4", cast = EXPLICIT)
    @Builtin(
            value = {"int2up(int2) -> int2", "int4up(int4) -> int4", "int8up"},
            operator = "+")
    public static long same(long value) {
        return value;
    }

    public static DatabaseException outOfRange(Type type) {
        return DataErrors.outOfRange(type + " out of range");
    }

    @Builtin(value = "int2pl", operator = "+")
    public static short add(short left, short right) {
        return toInt2(left + right);
    }

    @Builtin(
            value = {"int4pl", "int24pl(int2, int4)", "int42pl(int4, int2)"},
            operator = "+")
    public static int add(int left, int right) {
        return toInt4((long) left + right);
    }

    @Builtin(
            value = {
                "int8pl",
                "int28pl(int2, int8)",
                "int48pl(int4, int8)",
                "int82pl(int8, int2)",
                "int84pl(int8, int4)"
            },
            operator = "+")
    public static long add(long left, long right) {
        long sum = left + right;
        if (((left ^ sum) & (right ^ sum)) < 0) {
            throw outOfRange(Types.INT8);
        }
        return sum;
    }

    @Builtin(value = "int2mi", operator = "-")
    public static short subtract(short left, short right) {
        return toInt2(left - right);
    }

    @Builtin(
            value = {"int4mi", "int24mi(int2, int4)", "int42mi(int4, int2)"},
            operator = "-")
    public static int subtract(int left, int right) {
        return toInt4((long) left - right);
    }

    @Builtin(
            value = {
                "int8mi",
                "int28mi(int2, int8)",
                "int48mi(int4, int8)",
                "int82mi(int8, int2)",
                "int84mi(int8, int4)"
            },
            operator = "-")
    public static long subtract(long left, long right) {
        long difference = left - right;
        if (((left ^ right) & (left ^ difference)) < 0) {
            throw outOfRange(Types.INT8);
        }
        return difference;
    }

    @Builtin(value = "int2mul", operator = "*")
    public static short multiply(short left, short right) {
        return toInt2((long) left * right);
    }

    @Builtin(
            value = {"int4mul", "int24mul(int2, int4)", "int42mul(int4, int2)"},
            operator = "*")
    public static int multiply(int left, int right) {
        return toInt4((long) left * right);
    }

    @Builtin(
            value = {
                "int8mul",
                "int28mul(int2, int8)",
                "int48mul(int4, int8)",
                "int82mul(int8, int2)",
                "int84mul(int8, int4)"
            },
            operator = "*")
    public static long multiply(long left, long right) {
        long product = left * right;
        if (Math.multiplyHigh(left, right) != product >> 63) {
            throw outOfRange(Types.INT8);
        }
        return product;
    }

    @Builtin(value = "int2div", operator = "/")
    public static short divide(short left, short right) {
        return toInt2(divide((int) left, (int) right));
    }

    @Builtin(
            value = {"int4div", "int24div(int2, int4)", "int42div(int4, int2)"},
            operator = "/")
    public static int divide(int left, int right) {
        checkDivisor(right);
        return right == -1 ? negate(left) : left / right;
    }

    @Builtin(
            value = {
                "int8div",
                "int28div(int2, int8)",
                "int48div(int4, int8)",
                "int82div(int8, int2)",
                "int84div(int8, int4)"
            },
            operator = "/")
    public static long divide(long left, long right) {
        checkDivisor(right);
        return right == -1 ? negate(left) : left / right;
    }

    @Builtin(
            value = {"int4mod", "int2mod(int2, int2) -> int2"},
            operator = "%")
    @Builtin({"mod", "mod(int2, int2) -> int2"})
    public static int remainder(int left, int right) {
        checkDivisor(right);
        return left % right;
    }

    @Builtin(value = "int8mod", operator = "%")
    @Builtin("mod")
    public static long remainder(long left, long right) {
        checkDivisor(right);
        return left % right;
    }

    private static void checkDivisor(long divisor) {
        if (divisor == 0) {
            throw DataErrors.divisionByZero();
        }
    }

    @Builtin(value = "int2um", operator = "-")
    public static short negate(short value) {
        return toInt2(-value);
    }

    @Builtin(value = "int4um", operator = "-")
    public static int negate(int value) {
        return toInt4(-(long) value);
    }

    @Builtin(value = "int8um", operator = "-")
    public static long negate(long value) {
        return subtract(0, value);
    }

    @Builtin(value = "int2abs", operator = "@")
    @Builtin("abs")
    public static short abs(short value) {
        return value < 0 ? negate(value) : value;
    }

    @Builtin(value = "int4abs", operator = "@")
    @Builtin("abs")
    public static int abs(int value) {
        return value < 0 ? negate(value) : value;
    }

    @Builtin(value = "int8abs", operator = "@")
    @Builtin("abs")
    public static long abs(long value) {
        return value < 0 ? negate(value) : value;
    }

    @Builtin(
            value = {"int8and", "int4and(int4, int4) -> int4", "int2and(int2, int2) -> int2"},
            operator = "&")
    public static long and(long left, long right) {
        return left & right;
    }

    @Builtin(
            value = {"int8or", "int4or(int4, int4) -> int4", "int2or(int2, int2) -> int2"},
            operator = "|")
    public static long or(long left, long right) {
        return left | right;
    }

    @Builtin(
            value = {"int8xor", "int4xor(int4, int4) -> int4", "int2xor(int2, int2) -> int2"},
            operator = "#")
    public static long xor(long left, long right) {
        return left ^ right;
    }

    @Builtin(
            value = {"int8not", "int4not(int4) -> int4", "int2not(int2) -> int2"},
            operator = "~")
    public static long not(long value) {
        return ~value;
    }

    @Builtin(value = "int2shl", operator = "<<")
    public static short shiftLeft(short value, int count) {
        return (short) (value << count);
    }

    @Builtin(value = "int4shl", operator = "<<")
    public static int shiftLeft(int value, int count) {
        return value << count;
    }

    @Builtin(value = "int8shl", operator = "<<")
    public static long shiftLeft(long value, int count) {
        return value << count;
    }

    @Builtin(
            value = {"int4shr", "int2shr(int2, int4) -> int2"},
            operator = ">>")
    public static int shiftRight(int value, int count) {
        return value >> count;
    }

    @Builtin(value = "int8shr", operator = ">>")
    public static long shiftRight(long value, int count) {
        return value >> count;
    }

    @Builtin("gcd")
    public static int gcd(int left, int right) {
        return toInt4(signedGcd(Math.abs((long) left), Math.abs((long) right)));
    }

    @Builtin("gcd")
    public static long gcd(long left, long right) {
        return abs(signedGcd(left, right));
    }

    private static long signedGcd(long left, long right) {
        return right == 0 ? left : signedGcd(right, left % right);
    }

    @Builtin("lcm")
    public static int lcm(int left, int right) {
        return toInt4(lcm((long) left, (long) right));
    }

    @Builtin("lcm")
    public static long lcm(long left, long right) {
        return left == 0 || right == 0 ? 0 : abs(multiply(left / gcd(left, right), right));
    }

    @Builtin("to_hex")
    public static String toHex(int value) {
        return Integer.toHexString(value);
    }

    @Builtin("to_hex")
    public static String toHex(long value) {
        return Long.toHexString(value);
    }

    @Builtin("to_oct")
    public static String toOctal(int value) {
        return Integer.toOctalString(value);
    }

    @Builtin("to_oct")
    public static String toOctal(long value) {
        return Long.toOctalString(value);
    }

    @Builtin("to_bin")
    public static String toBinary(int value) {
        return Integer.toBinaryString(value);
    }

    @Builtin("to_bin")
    public static String toBinary(long value) {
        return Long.toBinaryString(value);
    }
}
