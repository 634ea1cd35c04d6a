package gajah.sql.function.number;

import gajah.sql.routine.Builtin;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.Numeric;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** The mathematical functions of double precision. */
public final class MathFunctions {
    private static final double RADIANS_PER_DEGREE = Math.PI / 180;

    private MathFunctions() {}

    @Builtin({"round", "dround"})
    public static double round(double value) {
        return Math.rint(value);
    }

    @Builtin({"trunc", "dtrunc"})
    public static double truncate(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    @Builtin({"ceil", "ceiling"})
    public static double ceiling(double value) {
        return Math.ceil(value);
    }

    @Builtin("floor")
    public static double floor(double value) {
        return Math.floor(value);
    }

    @Builtin("sign")
    public static double sign(double value) {
        return value > 0 ? 1 : value < 0 ? -1 : 0;
    }

    @Builtin(value = "dsqrt", operator = "|/")
    @Builtin("sqrt")
    public static double squareRoot(double value) {
        checkRoot(sign(value));
        return Math.sqrt(value);
    }

    static void checkRoot(double sign) {
        if (sign < 0) {
            throw invalidPower("cannot take square root of a negative number");
        }
    }

    @Builtin(value = "dcbrt", operator = "||/")
    @Builtin("cbrt")
    public static double cubeRoot(double value) {
        return Math.cbrt(value);
    }

    @Builtin(value = "dpow", operator = "^")
    @Builtin({"power", "pow"})
    public static double power(double base, double exponent) {
        if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
            return 1;
        }
        checkPower(base == 0, base < 0, exponent < 0, Double.isNaN(exponent) || exponent == Math.rint(exponent));
        boolean limit = Double.isInfinite(base) || Double.isInfinite(exponent);
        return FloatFunctions.checked(Math.pow(base, exponent), limit, limit || base == 0);
    }

    static void checkPower(boolean zeroBase, boolean negativeBase, boolean negativeExponent, boolean wholeExponent) {
        if (zeroBase && negativeExponent) {
            throw invalidPower("zero raised to a negative power is undefined");
        }
        if (negativeBase && !wholeExponent) {
            throw invalidPower("a negative number raised to a non-integer power yields a complex result");
        }
    }

    private static DatabaseException invalidPower(String message) {
        return new DatabaseException(SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION, message);
    }

    @Builtin({"exp", "dexp"})
    public static double exp(double value) {
        return FloatFunctions.checked(Math.exp(value), Double.isInfinite(value), Double.isInfinite(value));
    }

    @Builtin({"ln", "dlog1"})
    public static double ln(double value) {
        checkLogarithm(value);
        return Math.log(value);
    }

    @Builtin({"log", "log10", "dlog10"})
    public static double log10(double value) {
        checkLogarithm(value);
        return Math.log10(value);
    }

    static void checkLogarithm(double sign) {
        if (sign <= 0) {
            throw new DatabaseException(
                    SqlState.INVALID_ARGUMENT_FOR_LOG,
                    "cannot take logarithm of " + (sign == 0 ? "zero" : "a negative number"));
        }
    }

    @Builtin("pi")
    public static double pi() {
        return Math.PI;
    }

    @Builtin("degrees")
    public static double degrees(double radians) {
        return FloatFunctions.divide(radians, RADIANS_PER_DEGREE);
    }

    @Builtin("radians")
    public static double radians(double degrees) {
        return FloatFunctions.multiply(degrees, RADIANS_PER_DEGREE);
    }

    /** The result, unless it shows that the input lies outside the function's domain. */
    static double defined(double result, double input) {
        if (Double.isNaN(result) && !Double.isNaN(input)) {
            throw DataErrors.outOfRange("input is out of range");
        }
        return result;
    }

    @Builtin("sin")
    public static double sin(double angle) {
        return defined(Math.sin(angle), angle);
    }

    @Builtin("cos")
    public static double cos(double angle) {
        return defined(Math.cos(angle), angle);
    }

    @Builtin("tan")
    public static double tan(double angle) {
        return defined(Math.tan(angle), angle);
    }

    @Builtin("cot")
    public static double cot(double angle) {
        return 1 / tan(angle);
    }

    @Builtin("asin")
    public static double asin(double value) {
        return defined(Math.asin(value), value);
    }

    @Builtin("acos")
    public static double acos(double value) {
        return defined(Math.acos(value), value);
    }

    @Builtin("atan")
    public static double atan(double value) {
        return Math.atan(value);
    }

    @Builtin("atan2")
    public static double atan2(double y, double x) {
        return Math.atan2(y, x);
    }

    @Builtin("sinh")
    public static double sinh(double value) {
        return Math.sinh(value);
    }

    @Builtin("cosh")
    public static double cosh(double value) {
        return Math.cosh(value);
    }

    @Builtin("tanh")
    public static double tanh(double value) {
        return Math.tanh(value);
    }

    @Builtin("width_bucket")
    public static int bucket(double value, double from, double to, int count) {
        checkBuckets(
                count,
                Double.isNaN(value) || Double.isNaN(from) || Double.isNaN(to),
                Double.isFinite(from) && Double.isFinite(to),
                from == to);
        if (from < to ? value < from : value > from) {
            return 0;
        }
        if (from < to ? value >= to : value <= to) {
            return IntegerFunctions.add(count, 1);
        }
        double share = Double.isInfinite(to - from)
                ? (value / 2 - from / 2) / (to / 2 - from / 2)
                : (value - from) / (to - from);
        return Math.min((int) (count * share), count - 1) + 1;
    }

    @Builtin("width_bucket")
    public static int bucket(Numeric value, Numeric from, Numeric to, int count) {
        int direction = Integer.signum(to.compareTo(from));
        checkBuckets(
                count, value.isNaN() || from.isNaN() || to.isNaN(), from.isFinite() && to.isFinite(), direction == 0);
        if (Integer.signum(value.compareTo(from)) == -direction) {
            return 0;
        }
        if (Integer.signum(value.compareTo(to)) != -direction) {
            return IntegerFunctions.add(count, 1);
        }
        return NumericFunctions.toInt4(NumericFunctions.divideWhole(
                        value.subtract(from).multiply(Numeric.of(count)), to.subtract(from)))
                + 1;
    }

    /** How many of the ascending thresholds are at or below the value. */
    @Builtin("width_bucket(anycompatible, anycompatiblearray)")
    public static int bucket(Object value, ArrayValue thresholds) {
        if (thresholds.dimensions() > 1) {
            throw DataErrors.subscriptError("thresholds must be one-dimensional array");
        }
        if (thresholds.hasNulls()) {
            throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "thresholds array must not contain NULLs");
        }
        Values wanted = Values.ofBoxed(value);
        int low = 0;
        int high = thresholds.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (thresholds.elementType().compare(wanted, 0, thresholds.elements(), middle) < 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private static void checkBuckets(int count, boolean anyNaN, boolean finiteBounds, boolean equalBounds) {
        String problem = null;
        if (count <= 0) {
            problem = "count must be greater than zero";
        } else if (anyNaN) {
            problem = "operand, lower bound, and upper bound cannot be NaN";
        } else if (!finiteBounds) {
            problem = "lower and upper bounds must be finite";
        } else if (equalBounds) {
            problem = "lower bound cannot equal upper bound";
        }
        if (problem != null) {
            throw new DatabaseException(SqlState.INVALID_ARGUMENT_FOR_WIDTH_BUCKET_FUNCTION, problem);
        }
    }
}
