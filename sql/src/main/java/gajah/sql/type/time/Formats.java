package gajah.sql.type.time;

import java.time.ZoneOffset;

/** The settings that decide how values read and print. */
public record Formats(
        Zone zone,
        DateStyle dateStyle,
        DateOrder dateOrder,
        IntervalStyle intervalStyle,
        int extraFloatDigits,
        boolean byteaHex) {
    /** PostgreSQL's defaults, in UTC. */
    public static final Formats DEFAULT =
            new Formats(new Zone(ZoneOffset.UTC), DateStyle.ISO, DateOrder.MDY, IntervalStyle.POSTGRES, 1, true);

    public enum DateStyle {
        ISO,
        POSTGRES,
        SQL,
        GERMAN
    }

    public enum DateOrder {
        MDY,
        DMY,
        YMD
    }

    public enum IntervalStyle {
        POSTGRES,
        POSTGRES_VERBOSE,
        SQL_STANDARD,
        ISO_8601
    }
}
