package gajah.sql.type;

import java.time.ZoneId;

/** The settings that decide how values read and print. */
public record Formats(
        ZoneId timeZone,
        DateStyle dateStyle,
        DateOrder dateOrder,
        IntervalStyle intervalStyle,
        int extraFloatDigits,
        boolean byteaHex) {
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
