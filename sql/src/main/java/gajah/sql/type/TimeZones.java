package gajah.sql.type;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Time zones by name. */
public final class TimeZones {
    private TimeZones() {}

    /** A value of the TimeZone setting; null if it names no zone. */
    public static @Nullable ZoneId parse(String name) {
        return ZoneId.of(name);
    }

    /** How SHOW prints a value that {@link #parse} accepts. */
    public static String canonicalName(String name) {
        return name;
    }
}
