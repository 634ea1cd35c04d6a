package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.FloatText;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** point, which has no order. */
final class PointType extends ObjectType<Point> {
    PointType() {
        super(Point.class, TypeIdentity.builtin(600, 1017, "point"), TypeCategory.GEOMETRIC, 2 * Double.BYTES);
    }

    @Override
    Point parse(String text, int typmod, Environment environment) {
        String pair = Ascii.trim(text);
        if (pair.startsWith("(") && pair.endsWith(")")) {
            pair = pair.substring(1, pair.length() - 1);
        }
        int comma = pair.indexOf(',');
        try {
            return new Point(
                    FloatText.parse(pair.substring(0, Math.max(comma, 0)), false),
                    FloatText.parse(pair.substring(comma + 1), false));
        } catch (DatabaseException e) {
            throw e.is(SqlState.INVALID_TEXT_REPRESENTATION) ? DataErrors.invalidText(name(), text) : e;
        }
    }

    @Override
    void format(Point value, Environment environment, ByteSink out) {
        int extraDigits = environment.formats().extraFloatDigits();
        FloatText.format(value.x(), false, extraDigits, out.put('('));
        FloatText.format(value.y(), false, extraDigits, out.put(','));
        out.put(')');
    }

    @Override
    Point receive(ByteReader in, int typmod) {
        return new Point(Double.longBitsToDouble(in.nextLong()), Double.longBitsToDouble(in.nextLong()));
    }

    @Override
    void send(Point value, ByteSink out) {
        out.putLongBigEndian(Double.doubleToLongBits(value.x())).putLongBigEndian(Double.doubleToLongBits(value.y()));
    }

    @Override
    public boolean isOrdered() {
        return false;
    }

    @Override
    int compare(Point left, Point right) {
        throw unordered();
    }

    @Override
    void appendKey(Point value, ByteSink out) {
        throw unordered();
    }
}
