package gajah.sql.function.number;

import gajah.sql.routine.Builtin;
import gajah.sql.type.number.Numeric;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** The functions of double precision that the JDK lacks: inverse hyperbolic, error and gamma functions. */
public final class SpecialFunctions {
    /** Past this, x squared plus one is x squared. */
    private static final double LARGE = 0x1p28;

    private static final double LN_2 = Math.log(2);
    private static final double ROOT_OF_PI = 1.772453850905516;
    private static final int DIGITS = 30;
    /** From here on Stirling's series, cut off as below, is good to more digits than a double has. */
    private static final int STIRLING_START = 40;
    /** The numerators and denominators of its coefficients. */
    private static final List<Integer> STIRLING = List.of(1, 12, -1, 360, 1, 1260, -1, 1680, 1, 1188, -691, 360_360);

    private SpecialFunctions() {}

    @Builtin("asinh")
    public static double asinh(double value) {
        double x = Math.abs(value);
        double size = x > LARGE ? Math.log(x) + LN_2 : Math.log1p(x + x * x / (1 + Math.sqrt(1 + x * x)));
        return Math.copySign(size, value);
    }

    @Builtin("acosh")
    public static double acosh(double value) {
        double excess = MathFunctions.defined(value < 1 ? Double.NaN : value - 1, value);
        return value > LARGE ? Math.log(value) + LN_2 : Math.log1p(excess + Math.sqrt(2 * excess + excess * excess));
    }

    @Builtin("atanh")
    public static double atanh(double value) {
        double x = Math.abs(value);
        return Math.copySign(MathFunctions.defined(Math.log1p(2 * x / (1 - x)) / 2, value), value);
    }

    /** By its Taylor series near zero. */
    @Builtin("erf")
    public static double erf(double value) {
        if (Math.abs(value) >= 1) {
            return Math.copySign(1 - erfc(Math.abs(value)), value);
        }
        double sum = 0;
        for (int n = 20; n >= 1; n--) {
            sum = -value * value / n * (1.0 / (2 * n + 1) + sum);
        }
        return (value + value * sum) * (2 / ROOT_OF_PI);
    }

    /** By its continued fraction away from zero. */
    @Builtin("erfc")
    public static double erfc(double value) {
        if (value < 1 || Double.isNaN(value)) {
            return 1 - erf(value);
        }
        if (value > 28) {
            return 0;
        }
        double fraction = value;
        for (int n = 300; n >= 1; n--) {
            fraction = value + n / 2.0 / fraction;
        }
        double square = value * value;
        double roundingError = Math.fma(value, value, -square);
        return Math.exp(-square) * (1 - roundingError) / (fraction * ROOT_OF_PI);
    }

    @Builtin("gamma")
    public static double gamma(double value) {
        if (Double.isNaN(value) || value == Double.POSITIVE_INFINITY) {
            return value;
        }
        BigDecimal logarithm = lnGamma(value);
        double size = Math.abs(logarithm.doubleValue()) > 800
                ? Math.exp(logarithm.doubleValue())
                : NumericMath.exp(() -> {}, logarithm, DIGITS).doubleValue();
        return FloatFunctions.checked(value < 0 && Math.floor(value) % 2 != 0 ? -size : size, false, false);
    }

    @Builtin("lgamma")
    public static double logGamma(double value) {
        if (!Double.isFinite(value)) {
            return Math.abs(value);
        }
        return value == 1 || value == 2
                ? 0
                : FloatFunctions.checked(lnGamma(value).doubleValue(), false, true);
    }

    /** The logarithm of the absolute value, in decimal arithmetic, because exp magnifies any error in it. */
    private static BigDecimal lnGamma(double value) {
        if (value <= 0 && value == Math.rint(value)) {
            throw FloatFunctions.overflow();
        }
        if (value > -STIRLING_START) {
            return lnGamma(new BigDecimal(value));
        }
        double sine = Math.abs(Math.sin(Math.PI * (value - Math.rint(value))));
        return ln(new BigDecimal(Math.PI / sine)).subtract(lnGamma(BigDecimal.ONE.subtract(new BigDecimal(value))));
    }

    private static BigDecimal lnGamma(BigDecimal value) {
        MathContext context = new MathContext(DIGITS);
        BigDecimal x = value;
        BigDecimal skipped = BigDecimal.ONE;
        for (; x.doubleValue() < STIRLING_START; x = x.add(BigDecimal.ONE)) {
            skipped = skipped.multiply(x, context);
        }
        BigDecimal halfLnTwoPi = new BigDecimal("0.918938533204672741780329736406");
        BigDecimal sum =
                x.subtract(new BigDecimal("0.5")).multiply(ln(x)).subtract(x).add(halfLnTwoPi);
        for (int i = 0; i < STIRLING.size(); i += 2) {
            BigDecimal divisor = x.pow(i + 1, context).multiply(new BigDecimal(STIRLING.get(i + 1)));
            sum = sum.add(new BigDecimal(STIRLING.get(i)).divide(divisor, context), context);
        }
        return sum.subtract(ln(skipped.abs()));
    }

    private static BigDecimal ln(BigDecimal value) {
        return NumericMath.ln(() -> {}, Numeric.of(value), DIGITS);
    }
}
