package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Keys;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.DateUnit;
import gajah.sql.type.time.Formats;
import gajah.sql.type.time.Interval;
import gajah.sql.type.time.IntervalParser;
import gajah.sql.type.time.IntervalText;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** interval. The typmod is a mask of the fields that it keeps, shifted left by 16, and the precision of its seconds. */
public final class IntervalType extends Type {
    private static final int MONTH = 1 << 1;
    private static final int YEAR = 1 << 2;
    private static final int DAY = 1 << 3;
    private static final int HOUR = 1 << 10;
    private static final int MINUTE = 1 << 11;
    private static final int SECOND = 1 << 12;
    private static final int ALL_FIELDS = 0x7FFF;
    private static final int FULL_PRECISION = 0xFFFF;
    private static final int LENGTH = 16;

    IntervalType() {
        super(1186, 1187, "interval", "interval", TypeCategory.TIMESPAN, LENGTH, false);
    }

    @Override
    public boolean isPreferred() {
        return true;
    }

    private static @Nullable String fieldWords(int fields) {
        return switch (fields) {
            case ALL_FIELDS -> "";
            case YEAR -> " year";
            case MONTH -> " month";
            case DAY -> " day";
            case HOUR -> " hour";
            case MINUTE -> " minute";
            case SECOND -> " second";
            case YEAR | MONTH -> " year to month";
            case DAY | HOUR -> " day to hour";
            case DAY | HOUR | MINUTE -> " day to minute";
            case DAY | HOUR | MINUTE | SECOND -> " day to second";
            case HOUR | MINUTE -> " hour to minute";
            case HOUR | MINUTE | SECOND -> " hour to second";
            case MINUTE | SECOND -> " minute to second";
            default -> null;
        };
    }

    private static DateUnit lastField(int typmod) {
        int fields = typmod >> 16;
        if ((fields & SECOND) != 0) {
            return DateUnit.SECOND;
        }
        if ((fields & (MINUTE | HOUR)) != 0) {
            return (fields & MINUTE) != 0 ? DateUnit.MINUTE : DateUnit.HOUR;
        }
        return fields == DAY ? DateUnit.DAY : fields == YEAR ? DateUnit.YEAR : DateUnit.MONTH;
    }

    @Override
    public String displayName(int typmod) {
        int precision = typmod & FULL_PRECISION;
        return typmod < 0
                ? name()
                : name() + fieldWords(typmod >> 16) + (precision == FULL_PRECISION ? "" : "(" + precision + ")");
    }

    /** The modifiers are the mask of fields, and perhaps the precision. */
    @Override
    public int typmod(int[] modifiers) {
        if (modifiers.length == 0 || (modifiers.length == 1 && modifiers[0] == ALL_FIELDS)) {
            return NO_TYPMOD;
        }
        if (modifiers.length > 2 || fieldWords(modifiers[0]) == null) {
            throw DataErrors.invalidParameter("invalid INTERVAL type modifier");
        }
        return modifiers[0] << 16
                | (TimeType.precisionTypmod("INTERVAL", Arrays.copyOfRange(modifiers, 1, modifiers.length))
                        & FULL_PRECISION);
    }

    /** Drops what lies below the typmod's last field, and rounds the seconds. */
    public static Interval fit(Interval value, int typmod) {
        if (typmod < 0 || value.infinitySign() != 0) {
            return value;
        }
        DateUnit last = lastField(typmod);
        if (last != DateUnit.SECOND) {
            return value.truncate(last);
        }
        int precision = typmod & FULL_PRECISION;
        long micros = Calendar.round(value.micros(), precision);
        if (precision < 6 && (Calendar.isInfinite(micros) || (micros != 0 && (micros ^ value.micros()) < 0))) {
            throw Interval.outOfRange();
        }
        return new Interval(value.months(), value.days(), micros);
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        IntervalParser parser = new IntervalParser(Utf8.decode(text, offset, length));
        boolean standard = environment.formats().intervalStyle() == Formats.IntervalStyle.SQL_STANDARD;
        out.setObject(slot, fit(parser.parse(lastField(typmod), typmod >> 16 == (MINUTE | SECOND), standard), typmod));
    }

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {
        IntervalText.append((Interval) in.object(slot), environment.formats().intervalStyle(), out);
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        DataErrors.checkBinaryLength(length, LENGTH);
        Interval value = new Interval(
                Bytes.getIntBigEndian(bytes, offset + 12),
                Bytes.getIntBigEndian(bytes, offset + 8),
                Bytes.getLongBigEndian(bytes, offset));
        out.setObject(slot, fit(value, typmod));
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        Interval value = (Interval) in.object(slot);
        out.putLongBigEndian(value.micros()).putIntBigEndian(value.days()).putIntBigEndian(value.months());
    }

    @Override
    public void store(Values in, int slot, ByteSink out) {
        send(in, slot, out);
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        receive(bytes, offset, length, NO_TYPMOD, out, slot);
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return ((Interval) left.object(leftSlot)).compareTo((Interval) right.object(rightSlot));
    }

    @Override
    public int hash(Values in, int slot) {
        Interval value = (Interval) in.object(slot);
        return Keys.hash(value.spanDays(), value.spanMicros());
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        Interval value = (Interval) in.object(slot);
        Keys.appendSigned(value.spanDays(), out);
        Keys.appendSigned(value.spanMicros(), out);
    }
}
