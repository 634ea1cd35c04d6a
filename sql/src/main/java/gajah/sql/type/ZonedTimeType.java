package gajah.sql.type;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/**
 * time with time zone. A value packs the time in UTC, not wrapped at midnight, above 17 bits of offset, so that it
 * sorts as a signed number: by the moment, and then from east to west.
 */
public final class ZonedTimeType extends LongType {
    private static final int OFFSET_BITS = 17;
    private static final int OFFSET_BIAS = 1 << (OFFSET_BITS - 1);
    private static final int OFFSET_LIMIT = 16 * 3600;

    ZonedTimeType() {
        super(1266, 1270, "timetz", "time with time zone", 'D', Long.BYTES);
    }

    /** The offset is in seconds east of Greenwich. */
    public static long of(long time, long offset) {
        if (Math.abs(offset) >= OFFSET_BIAS) {
            throw offsetOutOfRange();
        }
        return (time - offset * Calendar.MICROS_PER_SECOND) << OFFSET_BITS | (OFFSET_BIAS - offset);
    }

    private static DatabaseException offsetOutOfRange() {
        return new DatabaseException(
                SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE, "time zone displacement out of range");
    }

    public static int offset(long value) {
        return OFFSET_BIAS - (int) (value & (2 * OFFSET_BIAS - 1));
    }

    /** May be negative, or more than a day. */
    public static long timeInUtc(long value) {
        return value >> OFFSET_BITS;
    }

    public static long time(long value) {
        return timeInUtc(value) + offset(value) * Calendar.MICROS_PER_SECOND;
    }

    public static long fit(long value, int precision) {
        return of(Calendar.round(time(value), precision), offset(value));
    }

    @Override
    public int declaredLength() {
        return Long.BYTES + Integer.BYTES;
    }

    @Override
    public String displayName(int typmod) {
        return typmod < 0 ? displayName() : "time(" + typmod + ") with time zone";
    }

    @Override
    public int typmod(int[] modifiers) {
        return Calendar.precisionTypmod("TIME", modifiers);
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        return fit(
                new DateTimeParser(Utf8.decode(text, offset, length), displayName(), true, environment).zonedTime(),
                typmod);
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        DateTimeText.appendTime(time(value), out);
        DateTimeText.appendOffset(offset(value), out);
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        DataErrors.checkBinaryLength(length, declaredLength());
        Types.TIME.receive(bytes, offset, Long.BYTES, typmod, out, slot);
        long west = Bytes.getIntBigEndian(bytes, offset + Long.BYTES);
        if (Math.abs(west) >= OFFSET_LIMIT) {
            throw offsetOutOfRange();
        }
        out.setLong(slot, of(out.longs[slot], -west));
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        out.putLongBigEndian(time(in.longs[slot])).putIntBigEndian(-offset(in.longs[slot]));
    }
}
