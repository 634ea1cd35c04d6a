package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.DateTimeParser;
import gajah.sql.type.time.DateTimeText;
import gajah.storage.bytes.ByteSink;

/** time: microseconds since midnight, up to 24:00:00. The typmod is the precision. */
final class TimeType extends LongType {
    private static final int MAX_PRECISION = 6;

    TimeType() {
        super(1083, 1183, "time", "time without time zone", TypeCategory.DATE_TIME, Long.BYTES);
    }

    @Override
    public String displayName(int typmod) {
        return typmod < 0 ? displayName() : "time(" + typmod + ") without time zone";
    }

    @Override
    public int typmod(int[] modifiers) {
        return precisionTypmod("TIME", modifiers);
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        return Calendar.round(
                DateTimeParser.parse(Utf8.decode(text, offset, length), name(), true, environment)
                        .time(),
                typmod);
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        DateTimeText.appendTime(value, out);
    }

    @Override
    long received(long value, int typmod) {
        if (value < 0 || value > Calendar.MICROS_PER_DAY) {
            throw DataErrors.dateTimeOverflow("time out of range");
        }
        return Calendar.round(value, typmod);
    }

    /** The typmod of time(p) or timestamp(p). */
    static int precisionTypmod(String typeName, int[] modifiers) {
        if (modifiers.length == 0) {
            return Type.NO_TYPMOD;
        }
        if (modifiers.length > 1) {
            throw DataErrors.invalidParameter("invalid type modifier");
        }
        if (modifiers[0] < 0) {
            throw DataErrors.invalidParameter(typeName + "(" + modifiers[0] + ") precision must not be negative");
        }
        return Math.min(modifiers[0], MAX_PRECISION);
    }
}
