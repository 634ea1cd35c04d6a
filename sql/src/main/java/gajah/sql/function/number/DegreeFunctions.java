package gajah.sql.function.number;

import gajah.sql.routine.Builtin;

/** Trigonometry in degrees. Each function is scaled piecewise, so that it is exact at 30, 45, 60 and 90 degrees. */
public final class DegreeFunctions {
    private static final double SIN_30 = Math.sin(Math.toRadians(30));
    private static final double ONE_MINUS_COS_60 = 1 - Math.cos(Math.toRadians(60));
    private static final double TAN_45 = sinOfAcute(45) / cosOfAcute(45);

    private DegreeFunctions() {}

    private static double sinOfAcute(double angle) {
        return angle <= 30 ? Math.sin(Math.toRadians(angle)) / SIN_30 / 2 : cosOfAcute(90 - angle);
    }

    private static double cosOfAcute(double angle) {
        return angle > 60 ? sinOfAcute(90 - angle) : 1 - (1 - Math.cos(Math.toRadians(angle))) / ONE_MINUS_COS_60 / 2;
    }

    /** The angle with the same sine and cosine that lies from -180 to 180 degrees. */
    private static double reduced(double angle) {
        double rest = MathFunctions.defined(angle % 360, angle);
        return Math.abs(rest) > 180 ? rest - Math.copySign(360, rest) : rest;
    }

    @Builtin("sind")
    public static double sin(double angle) {
        double size = Math.abs(reduced(angle));
        double sine = sinOfAcute(Math.min(size, 180 - size));
        return reduced(angle) < 0 ? -sine : sine;
    }

    @Builtin("cosd")
    public static double cos(double angle) {
        double size = Math.abs(reduced(angle));
        return size > 90 ? -cosOfAcute(180 - size) : cosOfAcute(size);
    }

    /** Adding zero turns -0 into 0. */
    @Builtin("tand")
    public static double tan(double angle) {
        return sin(angle) / cos(angle) / TAN_45 + 0.0;
    }

    @Builtin("cotd")
    public static double cot(double angle) {
        return cos(angle) / sin(angle) * TAN_45 + 0.0;
    }

    @Builtin("asind")
    public static double asin(double value) {
        double size = Math.abs(value);
        return Math.copySign(size > 0.5 ? 90 - acos(size) : MathFunctions.asin(size) / Math.asin(0.5) * 30, value);
    }

    @Builtin("acosd")
    public static double acos(double value) {
        return value > 0.5 ? MathFunctions.acos(value) / Math.acos(0.5) * 60 : 90 - asin(value);
    }

    @Builtin("atand")
    public static double atan(double value) {
        return atan2(value, 1);
    }

    @Builtin("atan2d")
    public static double atan2(double y, double x) {
        return Math.atan2(y, x) / Math.atan(1) * 45;
    }
}
