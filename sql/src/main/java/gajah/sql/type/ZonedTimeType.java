package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.DateTimeParser;
import gajah.sql.type.time.DateTimeText;
import gajah.sql.type.time.ZonedTimes;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;

/** time with time zone. */
public final class ZonedTimeType extends LongType {
    private static final int OFFSET_LIMIT = 16 * Calendar.SECONDS_PER_HOUR;

    ZonedTimeType() {
        super(1266, 1270, "timetz", "time with time zone", TypeCategory.DATE_TIME, Long.BYTES);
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
        return TimeType.precisionTypmod("TIME", modifiers);
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        return ZonedTimes.fit(
                DateTimeParser.parse(Utf8.decode(text, offset, length), displayName(), true, environment)
                        .zonedTime(),
                typmod);
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        DateTimeText.appendTime(ZonedTimes.time(value), out);
        DateTimeText.appendOffset(ZonedTimes.offset(value), out);
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        DataErrors.checkBinaryLength(length, declaredLength());
        Types.TIME.receive(bytes, offset, Long.BYTES, typmod, out, slot);
        long west = Bytes.getIntBigEndian(bytes, offset + Long.BYTES);
        if (Math.abs(west) >= OFFSET_LIMIT) {
            throw ZonedTimes.offsetOutOfRange();
        }
        out.setLong(slot, ZonedTimes.of(out.longs[slot], -west));
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        out.putLongBigEndian(ZonedTimes.time(in.longs[slot])).putIntBigEndian(-ZonedTimes.offset(in.longs[slot]));
    }
}
