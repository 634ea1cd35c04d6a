package gajah.sql.system;

import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Interval;
import gajah.sql.type.time.TimeZones;
import gajah.sql.type.time.Zone;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeSet;

/** The time zones and their abbreviations, as they stand at the start of the transaction. */
public final class TimeZoneViews {
    private TimeZoneViews() {}

    @SystemView("pg_timezone_names(name text, abbrev text, utc_offset interval, is_dst bool) #12126")
    public static RowSource names(Context context) {
        Rows rows = new Rows();
        long now = context.transactionTimestamp();
        Instant instant = Instant.ofEpochSecond(now / Calendar.MICROS_PER_SECOND + Calendar.EPOCH_SECONDS);
        for (String name : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
            if (!name.startsWith("SystemV/")) {
                Zone zone = Objects.requireNonNull(TimeZones.parse(name));
                int seconds = zone.offsetAt(now);
                rows.add(
                        name,
                        Objects.requireNonNullElse(zone.abbreviationAt(now), digits(seconds)),
                        interval(seconds),
                        ZoneId.of(name).getRules().isDaylightSavings(instant));
            }
        }
        return rows;
    }

    /** Such as +07 or -0330. */
    private static String digits(int offsetSeconds) {
        int minutes = Math.abs(offsetSeconds) / 60;
        String full =
                String.format(Locale.ROOT, "%s%02d%02d", offsetSeconds < 0 ? "-" : "+", minutes / 60, minutes % 60);
        return minutes % 60 == 0 ? full.substring(0, 3) : full;
    }

    private static Interval interval(int seconds) {
        return new Interval(0, 0, seconds * Calendar.MICROS_PER_SECOND);
    }

    @SystemView("pg_timezone_abbrevs(abbrev text, utc_offset interval, is_dst bool) #12122")
    public static RowSource abbreviations(Context context) {
        Rows rows = new Rows();
        for (String name : TimeZones.abbreviations()) {
            rows.add(
                    name.toUpperCase(Locale.ROOT),
                    interval(TimeZones.require(name).offsetAt(context.transactionTimestamp())),
                    TimeZones.isSummerTime(name));
        }
        return rows;
    }
}
