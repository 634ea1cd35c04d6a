package gajah.sql.function.number;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Types;
import gajah.sql.type.number.Numeric;
import java.util.List;

/** Arithmetic and casts of money, which counts cents. */
public final class MoneyFunctions {
    private static final List<String> SMALL_NUMBERS = List.of(
            "zero",
            "one",
            "two",
            "three",
            "four",
            "five",
            "six",
            "seven",
            "eight",
            "nine",
            "ten",
            "eleven",
            "twelve",
            "thirteen",
            "fourteen",
            "fifteen",
            "sixteen",
            "seventeen",
            "eighteen",
            "nineteen");
    private static final List<String> TENS =
            List.of("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety");
    private static final List<String> THOUSANDS =
            List.of("", " thousand ", " million ", " billion ", " trillion ", " quadrillion ");

    private MoneyFunctions() {}

    @Comparisons("cash_(money, money)")
    public static int compare(long left, long right) {
        return Long.compare(left, right);
    }

    private static long checked(Numeric cents) {
        if (!cents.isSmall() && !cents.equals(Numeric.of(Long.MIN_VALUE))) {
            throw IntegerFunctions.outOfRange(Types.MONEY);
        }
        return NumericFunctions.toInt8(cents);
    }

    @Builtin(value = "cash_pl(money, money) -> money", operator = "+")
    public static long add(long left, long right) {
        return checked(Numeric.of(left).add(Numeric.of(right)));
    }

    @Builtin(value = "cash_mi(money, money) -> money", operator = "-")
    public static long subtract(long left, long right) {
        return checked(Numeric.of(left).subtract(Numeric.of(right)));
    }

    @Builtin(
            value = {
                "cash_mul_int2(money, int2) -> money", "cash_mul_int4(money, int4) -> money",
                        "cash_mul_int8(money, int8) -> money",
                "int2_mul_cash(int2, money) -> money", "int4_mul_cash(int4, money) -> money",
                        "int8_mul_cash(int8, money) -> money"
            },
            operator = "*")
    public static long multiply(long left, long right) {
        return checked(Numeric.of(left).multiply(Numeric.of(right)));
    }

    @Builtin(
            value = {"cash_mul_flt4(money, float4) -> money", "cash_mul_flt8(money, float8) -> money"},
            operator = "*")
    public static long scale(long cents, double factor) {
        return FloatFunctions.toInteger(FloatFunctions.multiply((double) cents, factor), 0x1p63, Types.MONEY);
    }

    @Builtin(
            value = {"flt4_mul_cash(float4, money) -> money", "flt8_mul_cash(float8, money) -> money"},
            operator = "*")
    public static long scale(double factor, long cents) {
        return scale(cents, factor);
    }

    @Builtin(
            value = {
                "cash_div_int2(money, int2) -> money",
                "cash_div_int4(money, int4) -> money",
                "cash_div_int8(money, int8) -> money"
            },
            operator = "/")
    public static long divide(long cents, long divisor) {
        return divisor == -1 ? subtract(0, cents) : IntegerFunctions.divide(cents, divisor);
    }

    @Builtin(
            value = {"cash_div_flt4(money, float4) -> money", "cash_div_flt8(money, float8) -> money"},
            operator = "/")
    public static long divideByFloat(long cents, double divisor) {
        return FloatFunctions.toInteger(FloatFunctions.divide((double) cents, divisor), 0x1p63, Types.MONEY);
    }

    @Builtin(value = "cash_div_cash(money, money)", operator = "/")
    public static double ratio(long left, long right) {
        return FloatFunctions.divide((double) left, (double) right);
    }

    @Builtin(value = "numeric(money)", cast = ASSIGNMENT, volatility = Volatility.STABLE)
    public static Numeric toNumeric(long cents) {
        return Numeric.of(cents, 2);
    }

    @Builtin(value = "money -> money", cast = ASSIGNMENT, volatility = Volatility.STABLE)
    public static long fromNumeric(Numeric amount) {
        return NumericFunctions.toInt8(amount.multiply(Numeric.of(100)));
    }

    @Builtin(
            value = {"money(int4) -> money", "money(int8) -> money"},
            cast = ASSIGNMENT,
            volatility = Volatility.STABLE)
    public static long fromInteger(long amount) {
        return IntegerFunctions.multiply(amount, 100);
    }

    @Builtin("cashlarger(money, money) -> money")
    public static long larger(long left, long right) {
        return Math.max(left, right);
    }

    @Builtin("cashsmaller(money, money) -> money")
    public static long smaller(long left, long right) {
        return Math.min(left, right);
    }

    @Builtin("cash_words(money)")
    public static String words(long amount) {
        long dollars = Math.abs(amount / 100);
        int cents = (int) Math.abs(amount % 100);
        StringBuilder text = new StringBuilder(amount < 0 ? "minus " : "").append(dollars == 0 ? "zero" : "");
        for (int power = THOUSANDS.size() - 1; power >= 0; power--) {
            int group = (int) (dollars / Numeric.powerOfTen(3 * power) % 1000);
            if (group != 0) {
                text.append(belowThousand(group)).append(THOUSANDS.get(power));
            }
        }
        text.append(dollars == 1 ? " dollar and " : " dollars and ")
                .append(belowThousand(cents))
                .append(cents == 1 ? " cent" : " cents");
        text.setCharAt(0, Character.toUpperCase(text.charAt(0)));
        return text.toString();
    }

    private static String belowThousand(int number) {
        int rest = number % 100;
        if (number >= 100) {
            return SMALL_NUMBERS.get(number / 100) + " hundred"
                    + (rest == 0 ? "" : (rest < 20 ? " and " : " ") + belowThousand(rest));
        }
        return rest < 20
                ? SMALL_NUMBERS.get(rest)
                : TENS.get(rest / 10 - 2) + (rest % 10 == 0 ? "" : " " + SMALL_NUMBERS.get(rest % 10));
    }
}
