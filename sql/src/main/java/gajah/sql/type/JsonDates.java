package gajah.sql.type;

import gajah.storage.bytes.ByteSink;
import org.jspecify.annotations.Nullable;

/** Dates and timestamps as JSON has them: in ISO 8601's form, whatever the date style. */
public final class JsonDates {
    private JsonDates() {}

    public static void appendDate(long days, ByteSink out) {
        DateTimeText.appendDate(days, Formats.DEFAULT, out);
    }

    public static void appendTimestamp(long timestamp, @Nullable Zone zone, ByteSink out) {
        if (Calendar.isInfinite(timestamp)) {
            DateTimeText.appendInfinity(timestamp, out);
            return;
        }
        int offset = zone == null ? 0 : zone.offsetAt(timestamp);
        long local = timestamp + offset * Calendar.MICROS_PER_SECOND;
        appendDate(Calendar.dateOf(local), out);
        String era = out.array()[out.length() - 1] == 'C' ? " BC" : "";
        out.truncate(out.length() - era.length());
        DateTimeText.appendTime(Calendar.timeOf(local), out.put('T'));
        if (zone != null) {
            DateTimeText.appendOffset(offset, out);
            out.putUtf8(offset % 3600 == 0 ? ":00" : "");
        }
        out.putUtf8(era);
    }
}
