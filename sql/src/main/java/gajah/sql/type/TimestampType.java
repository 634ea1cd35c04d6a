package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.DateTimeParser;
import gajah.sql.type.time.DateTimeText;
import gajah.sql.type.time.IsoInput;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;

/** timestamp, and timestamptz, which is in UTC. The typmod is the precision. */
final class TimestampType extends LongType {
    private final boolean withZone;

    TimestampType(int oid, int arrayOid, String name, boolean withZone) {
        super(oid, arrayOid, name, "timestamp" + zoneWords(withZone), TypeCategory.DATE_TIME, Long.BYTES);
        this.withZone = withZone;
    }

    private static String zoneWords(boolean withZone) {
        return withZone ? " with time zone" : " without time zone";
    }

    @Override
    public boolean isPreferred() {
        return withZone;
    }

    @Override
    public String displayName(int typmod) {
        return typmod < 0 ? displayName() : "timestamp(" + typmod + ")" + zoneWords(withZone);
    }

    @Override
    public int typmod(int[] modifiers) {
        return TimeType.precisionTypmod("TIMESTAMP", modifiers);
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        long value = IsoInput.timestamp(
                text, offset, length, withZone ? environment.formats().zone() : null);
        if (value == IsoInput.OTHER_FORM) {
            String written = Utf8.decode(text, offset, length);
            value = DateTimeParser.parse(written, withZone ? displayName() : name(), false, environment)
                    .timestamp(withZone);
        }
        return Calendar.round(value, typmod);
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        DateTimeText.appendTimestamp(value, withZone, environment.formats(), out);
    }

    @Override
    public void formatStored(byte[] bytes, int offset, int length, Environment environment, ByteSink out) {
        format(Bytes.getLong(bytes, offset), environment, out);
    }

    @Override
    long received(long value, int typmod) {
        return Calendar.isInfinite(value) ? value : Calendar.round(Calendar.checkTimestamp(value), typmod);
    }
}
