package gajah.sql.function;

import gajah.sql.function.number.FloatFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.type.Point;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** Points. They multiply and divide as complex numbers, and coordinates that are very close count as equal. */
public final class PointFunctions {
    private static final double TOLERANCE = 1e-6;

    private PointFunctions() {}

    @Builtin("point -> point")
    public static Point make(double x, double y) {
        return new Point(x, y);
    }

    /** What the analyzer turns p[0] and p[1] into. */
    @Builtin("point_subscript(point, int4)")
    public static @Nullable Double coordinate(Point point, int index) {
        return index == 0 || index == 1 ? (index == 0 ? point.x() : point.y()) : null;
    }

    /** A NULL for either the point or the coordinate changes nothing. */
    @Builtin("point_assign(point, float8, int4) -> point")
    public static @Nullable Point withCoordinate(
            @Nullable Point point, @Nullable Double value, @Nullable Integer index) {
        if (index == null) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED, "array subscript in assignment must not be null");
        }
        if (point == null || value == null) {
            return point;
        }
        if (index != 0 && index != 1) {
            throw DataErrors.subscriptError("array subscript out of range");
        }
        return index == 0 ? new Point(value, point.y()) : new Point(point.x(), value);
    }

    private static boolean isClose(double left, double right) {
        return left == right || Math.abs(left - right) <= TOLERANCE;
    }

    @Builtin(value = "point_eq(point, point)", operator = "~=")
    public static boolean same(Point left, Point right) {
        if (Double.isNaN(left.x()) || Double.isNaN(left.y())) {
            return FloatFunctions.compare(left.x(), right.x()) == 0 && FloatFunctions.compare(left.y(), right.y()) == 0;
        }
        return isVertical(left, right) && isHorizontal(left, right);
    }

    @Builtin(value = "point_ne(point, point)", operator = "<>")
    public static boolean different(Point left, Point right) {
        return !same(left, right);
    }

    @Builtin(value = "point_horiz(point, point)", operator = "?-")
    @Builtin("ishorizontal(point, point)")
    public static boolean isHorizontal(Point left, Point right) {
        return isClose(left.y(), right.y());
    }

    @Builtin(value = "point_vert(point, point)", operator = "?|")
    @Builtin("isvertical(point, point)")
    public static boolean isVertical(Point left, Point right) {
        return isClose(left.x(), right.x());
    }

    @Builtin(value = "point_left(point, point)", operator = "<<")
    public static boolean isLeftOf(Point point, Point other) {
        return point.x() + TOLERANCE < other.x();
    }

    @Builtin(value = "point_right(point, point)", operator = ">>")
    public static boolean isRightOf(Point point, Point other) {
        return point.x() > other.x() + TOLERANCE;
    }

    @Builtin(value = "point_below(point, point)", operator = "<<|")
    @Builtin(value = "point_under(point, point)", operator = "<^")
    public static boolean isBelow(Point point, Point other) {
        return point.y() + TOLERANCE < other.y();
    }

    @Builtin(value = "point_above(point, point)", operator = "|>>")
    @Builtin(value = "point_over(point, point)", operator = ">^")
    public static boolean isAbove(Point point, Point other) {
        return point.y() > other.y() + TOLERANCE;
    }

    @Builtin(value = "point_distance(point, point)", operator = "<->")
    public static double distance(Point left, Point right) {
        Point step = subtract(left, right);
        double longer = Math.max(Math.abs(step.x()), Math.abs(step.y()));
        double shorter = Math.min(Math.abs(step.x()), Math.abs(step.y()));
        if (shorter == 0 || !Double.isFinite(longer)) {
            return Math.hypot(step.x(), step.y());
        }
        // Not Math.hypot, whose last digit would differ from PostgreSQL's.
        return FloatFunctions.multiply(longer, Math.sqrt(1 + shorter / longer * (shorter / longer)));
    }

    @Builtin("slope(point, point)")
    public static double slope(Point left, Point right) {
        if (isVertical(left, right)) {
            return Double.POSITIVE_INFINITY;
        }
        Point step = subtract(left, right);
        return isHorizontal(left, right) ? 0 : FloatFunctions.divide(step.y(), step.x());
    }

    @Builtin(value = "point_add(point, point) -> point", operator = "+")
    public static Point add(Point left, Point right) {
        return new Point(FloatFunctions.add(left.x(), right.x()), FloatFunctions.add(left.y(), right.y()));
    }

    @Builtin(value = "point_sub(point, point) -> point", operator = "-")
    public static Point subtract(Point left, Point right) {
        return add(left, new Point(-right.x(), -right.y()));
    }

    @Builtin(value = "point_mul(point, point) -> point", operator = "*")
    public static Point multiply(Point left, Point right) {
        return new Point(dot(left, right.x(), -right.y()), dot(left, right.y(), right.x()));
    }

    @Builtin(value = "point_div(point, point) -> point", operator = "/")
    public static Point divide(Point left, Point right) {
        double norm = dot(right, right.x(), right.y());
        Point product = multiply(left, new Point(right.x(), -right.y()));
        return new Point(FloatFunctions.divide(product.x(), norm), FloatFunctions.divide(product.y(), norm));
    }

    private static double dot(Point point, double x, double y) {
        return FloatFunctions.add(FloatFunctions.multiply(point.x(), x), FloatFunctions.multiply(point.y(), y));
    }
}
