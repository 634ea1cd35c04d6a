package gajah.sql.type;

import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.DateTimeText;
import gajah.sql.type.time.Formats;
import gajah.sql.type.time.Zone;
import gajah.sql.type.time.ZonedTimes;
import gajah.storage.bytes.ByteSink;

/** Dates and times as JSON has them: in ISO 8601's form, whatever the date style. */
public final class JsonDates {
    private JsonDates() {}

    /** The zone is for a timestamptz. */
    public static void append(Type type, long value, Zone zone, ByteSink out) {
        if (type == Types.DATE) {
            DateTimeText.appendDate(value, Formats.DEFAULT, out);
        } else if (type == Types.TIME) {
            DateTimeText.appendTime(value, out);
        } else if (type == Types.TIMETZ) {
            DateTimeText.appendTime(ZonedTimes.time(value), out);
            appendOffset(ZonedTimes.offset(value), out);
        } else if (Calendar.isInfinite(value)) {
            DateTimeText.appendInfinity(value, out);
        } else {
            int offset = type == Types.TIMESTAMP ? 0 : zone.offsetAt(value);
            long local = value + offset * Calendar.MICROS_PER_SECOND;
            DateTimeText.appendDate(Calendar.dateOf(local), Formats.DEFAULT, out);
            String era = out.array()[out.length() - 1] == 'C' ? " BC" : "";
            out.truncate(out.length() - era.length());
            DateTimeText.appendTime(Calendar.timeOf(local), out.put('T'));
            if (type == Types.TIMESTAMPTZ) {
                appendOffset(offset, out);
            }
            out.putUtf8(era);
        }
    }

    private static void appendOffset(int seconds, ByteSink out) {
        DateTimeText.appendOffset(seconds, out);
        out.putUtf8(seconds % Calendar.SECONDS_PER_HOUR == 0 ? ":00" : "");
    }
}
