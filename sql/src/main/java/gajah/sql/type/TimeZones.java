package gajah.sql.type;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Time zones by name, whatever its case. The rules are the JDK's. */
public final class TimeZones {
    private static final int MAX_OFFSET_SECONDS = 18 * 3600;

    /** Apart, so that a session in UTC compiles no pattern. */
    private static final class Patterns {
        static final Pattern POSIX =
                Pattern.compile("(?:[A-Za-z]*|<[^>]*>)([+-]?)(\\d{1,3})(?::([0-5]?\\d)(?::([0-5]?\\d))?)?");

        private Patterns() {}
    }

    private TimeZones() {}

    /** How SHOW prints a value that {@link #parse} accepts. */
    public static String canonicalName(String name) {
        String region = name.equalsIgnoreCase("UTC") ? null : region(name);
        return region != null ? region : name.toUpperCase(Locale.ROOT);
    }

    /** A zone as AT TIME ZONE takes it, where abbreviations come first. Fails with 22023 if there is none. */
    public static ZoneId require(String name) {
        ZoneId zone = abbreviation(Ascii.toLower(name));
        zone = zone != null ? zone : parse(name);
        if (zone == null) {
            throw DataErrors.invalidParameter("time zone \"" + name + "\" not recognized");
        }
        return zone;
    }

    /** A region, or a POSIX zone without summer time, whose offset counts west: UTC+3. Null if it is neither. */
    public static @Nullable ZoneId parse(String name) {
        switch (Ascii.toLower(name)) {
            case "utc", "etc/utc" -> {
                return ZoneOffset.UTC;
            }
            case "est", "mst", "hst" -> {
                return abbreviation(Ascii.toLower(name));
            }
            default -> {}
        }
        String region = region(name);
        if (region != null) {
            return ZoneId.of(region);
        }
        Matcher posix = Patterns.POSIX.matcher(name);
        if (!posix.matches()) {
            return null;
        }
        int seconds = 0;
        for (int group = 2; group <= 4; group++) {
            seconds = seconds * 60 + (posix.group(group) == null ? 0 : Integer.parseInt(posix.group(group)));
        }
        return offset(posix.group(1).equals("-") ? seconds : -seconds);
    }

    private static @Nullable String region(String name) {
        for (String id : ZoneId.getAvailableZoneIds()) {
            if (id.equalsIgnoreCase(name)) {
                return id;
            }
        }
        return null;
    }

    private static @Nullable ZoneOffset offset(double seconds) {
        return Math.abs(seconds) > MAX_OFFSET_SECONDS ? null : ZoneOffset.ofTotalSeconds((int) seconds);
    }

    /** The offset that a lower-case abbreviation stands for. */
    static @Nullable ZoneOffset abbreviation(String name) {
        double hours = switch (name) {
            case "hst", "taht" -> -10;
            case "akst" -> -9;
            case "pst", "akdt" -> -8;
            case "mst", "pdt" -> -7;
            case "cst", "mdt" -> -6;
            case "est", "cdt", "cot", "pet" -> -5;
            case "ast", "edt", "bot" -> -4;
            case "nst" -> -3.5;
            case "adt", "brt", "uyt", "clst" -> -3;
            case "ndt" -> -2.5;
            case "brst", "fnt" -> -2;
            case "z", "zulu", "ut", "utc", "uct", "gmt", "wet" -> 0;
            case "cet", "met", "mez", "bst", "wat", "wetdst" -> 1;
            case "cest", "cetdst", "mest", "mesz", "metdst", "eet", "sast", "ist" -> 2;
            case "eest", "eetdst", "eat", "idt", "msk" -> 3;
            case "msd", "mut" -> 4;
            case "aft" -> 4.5;
            case "pkt", "uzt" -> 5;
            case "npt" -> 5.75;
            case "bdt", "btt" -> 6;
            case "mmt" -> 6.5;
            case "ict" -> 7;
            case "awst", "hkt", "myt", "pht", "sgt" -> 8;
            case "jst", "kst" -> 9;
            case "acst" -> 9.5;
            case "aest", "pgt" -> 10;
            case "acdt", "acsst" -> 10.5;
            case "aedt", "aesst" -> 11;
            case "nzst", "nzt", "fjt" -> 12;
            case "nzdt" -> 13;
            default -> Double.NaN;
        };
        return Double.isNaN(hours) ? null : offset(hours * 3600);
    }
}
