package gajah.sql.function.number;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;
import static gajah.sql.routine.Cast.Context.IMPLICIT;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Environment;
import gajah.sql.type.NumericType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.FloatText;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.number.NumericForms;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The exact operations on numeric, and its casts. */
public final class NumericFunctions {
    private static final int MAX_FACTORIAL = 32_177;

    private NumericFunctions() {}

    @Comparisons("numeric_")
    public static int compare(Numeric left, Numeric right) {
        return left.compareTo(right);
    }

    @Builtin(value = "numeric_add", operator = "+")
    public static Numeric add(Numeric left, Numeric right) {
        return left.add(right);
    }

    @Builtin(value = "numeric_sub", operator = "-")
    public static Numeric subtract(Numeric left, Numeric right) {
        return left.subtract(right);
    }

    @Builtin(value = "numeric_mul", operator = "*")
    public static Numeric multiply(Numeric left, Numeric right) {
        return left.multiply(right);
    }

    @Builtin(value = "numeric_div", operator = "/")
    public static Numeric divide(Numeric left, Numeric right) {
        return left.divide(right);
    }

    @Builtin("numeric_inc")
    public static Numeric increment(Numeric value) {
        return add(value, Numeric.of(1));
    }

    @Builtin({"div", "numeric_div_trunc"})
    public static Numeric divideWhole(Numeric left, Numeric right) {
        return left.divide(right, 0, RoundingMode.DOWN);
    }

    @Builtin(value = "numeric_mod", operator = "%")
    @Builtin("mod")
    public static Numeric remainder(Numeric left, Numeric right) {
        return left.remainder(right);
    }

    @Builtin(value = "numeric_uminus", operator = "-")
    public static Numeric negate(Numeric value) {
        return value.negate();
    }

    @Builtin(value = "numeric_uplus", operator = "+")
    public static Numeric same(Numeric value) {
        return value;
    }

    @Builtin(value = "numeric_abs", operator = "@")
    @Builtin("abs")
    public static Numeric abs(Numeric value) {
        return value.abs();
    }

    @Builtin("sign")
    public static Numeric sign(Numeric value) {
        return value.isNaN() ? value : Numeric.of(value.signum());
    }

    @Builtin("round")
    public static Numeric round(Numeric value) {
        return value.round(0);
    }

    @Builtin("round")
    public static Numeric round(Numeric value, int scale) {
        return value.round(scale);
    }

    @Builtin("trunc")
    public static Numeric truncate(Numeric value) {
        return truncate(value, 0);
    }

    @Builtin("trunc")
    public static Numeric truncate(Numeric value, int scale) {
        return value.round(scale, RoundingMode.DOWN);
    }

    @Builtin({"ceil", "ceiling"})
    public static Numeric ceiling(Numeric value) {
        return value.round(0, RoundingMode.CEILING);
    }

    @Builtin("floor")
    public static Numeric floor(Numeric value) {
        return value.round(0, RoundingMode.FLOOR);
    }

    @Builtin("scale")
    public static @Nullable Integer scale(Numeric value) {
        return value.isFinite() ? value.scale() : null;
    }

    @Builtin("min_scale")
    public static @Nullable Integer minScale(Numeric value) {
        return scale(trimScale(value));
    }

    @Builtin("trim_scale")
    public static Numeric trimScale(Numeric value) {
        if (!value.isFinite()) {
            return value;
        }
        return value.round(
                value.signum() == 0
                        ? 0
                        : Math.max(0, NumericForms.significantDigits(value).length() - value.magnitude()));
    }

    @Builtin(value = "gcd", volatility = Volatility.IMMUTABLE)
    public static Numeric gcd(Environment environment, Numeric left, Numeric right) {
        if (!left.isFinite() || !right.isFinite()) {
            return Numeric.NAN;
        }
        int scale = Math.max(left.scale(), right.scale());
        BigInteger digits = left.toBigDecimal().setScale(scale).unscaledValue();
        return Numeric.of(new BigDecimal(
                CommonDivisor.of(digits, right.toBigDecimal().setScale(scale).unscaledValue(), environment), scale));
    }

    @Builtin(value = "lcm", volatility = Volatility.IMMUTABLE)
    public static Numeric lcm(Environment environment, Numeric left, Numeric right) {
        Numeric gcd = gcd(environment, left, right);
        return gcd.isNaN() || gcd.signum() == 0
                ? gcd
                : divideWhole(left, gcd).multiply(right).abs().round(gcd.scale());
    }

    @Builtin("factorial")
    public static Numeric factorial(long value) {
        if (value < 0) {
            throw DataErrors.outOfRange("factorial of a negative number is undefined");
        }
        if (value > MAX_FACTORIAL) {
            throw Numeric.overflow();
        }
        return Numeric.of(new BigDecimal(product(1, Math.max(1, value))));
    }

    private static BigInteger product(long first, long last) {
        long middle = (first + last) / 2;
        return first == last
                ? BigInteger.valueOf(first)
                : product(first, middle).multiply(product(middle + 1, last));
    }

    @Builtin(value = "numeric", cast = IMPLICIT)
    public static Numeric fit(Numeric value, int typmod) {
        return NumericType.fit(value, typmod);
    }

    @Builtin(
            value = {"numeric(int2)", "numeric(int4)", "numeric(int8)"},
            cast = IMPLICIT)
    public static Numeric fromInteger(long value) {
        return Numeric.of(value);
    }

    @Builtin(value = "numeric", cast = ASSIGNMENT)
    public static Numeric fromFloat4(float value) {
        return fromFloat(value, true);
    }

    @Builtin(value = "numeric", cast = ASSIGNMENT)
    public static Numeric fromFloat8(double value) {
        return fromFloat(value, false);
    }

    private static Numeric fromFloat(double value, boolean single) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? Numeric.NAN : Numeric.infinity(value > 0 ? 1 : -1);
        }
        return FloatText.toNumeric(value, FloatText.safeDigits(single));
    }

    @Builtin(value = "float4", cast = IMPLICIT)
    public static float toFloat4(Numeric value) {
        return (float) FloatText.parse(value.toString(), true);
    }

    @Builtin(value = "float8", cast = IMPLICIT)
    public static double toFloat8(Numeric value) {
        return value.toDouble();
    }

    @Builtin(value = "int2", cast = ASSIGNMENT)
    public static short toInt2(Numeric value) {
        return IntegerFunctions.toInt2(toInteger(value, Types.INT2));
    }

    @Builtin(value = "int4", cast = ASSIGNMENT)
    public static int toInt4(Numeric value) {
        return IntegerFunctions.toInt4(toInteger(value, Types.INT4));
    }

    @Builtin(value = "int8", cast = ASSIGNMENT)
    public static long toInt8(Numeric value) {
        return toInteger(value, Types.INT8);
    }

    private static long toInteger(Numeric value, Type type) {
        Numeric rounded = value.round(0);
        if (rounded.isSmall()) {
            return rounded.unscaled();
        }
        requireFinite(value, type);
        if (!rounded.equals(Numeric.of(Long.MIN_VALUE))) {
            throw IntegerFunctions.outOfRange(type);
        }
        return Long.MIN_VALUE;
    }

    public static void requireFinite(Numeric value, Type target) {
        if (!value.isFinite()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot convert " + (value.isNaN() ? "NaN" : "infinity") + " to " + target);
        }
    }
}
