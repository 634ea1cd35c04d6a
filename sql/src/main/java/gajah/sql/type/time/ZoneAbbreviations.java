package gajah.sql.type.time;

import gajah.sql.type.codec.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a region's offsets have been called over the years. The JDK has the offsets, but only today's names. */
final class ZoneAbbreviations {
    private record Use(String name, int offsetSeconds, long sinceEpochSecond) {}

    private static final String NONE = "-";

    private final List<Use> newestFirst = new ArrayList<>();

    ZoneAbbreviations(String region) {
        String table = table();
        int at = table.indexOf(" " + region + " ");
        if (at < 0) {
            return;
        }
        for (String use : table.substring(table.indexOf(": ", at) + 2, table.indexOf('\n', at))
                .split(" ", -1)) {
            String[] fields = use.split(",", -1);
            newestFirst.addFirst(new Use(
                    fields[0],
                    Integer.parseInt(fields[1]),
                    fields.length > 2 ? Long.parseLong(fields[2]) : Long.MIN_VALUE));
        }
    }

    private static String table() {
        try (InputStream in =
                Objects.requireNonNull(ZoneAbbreviations.class.getResourceAsStream("zone-abbreviations.txt"))) {
            return Utf8.decode(in.readAllBytes()).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Nullable
    String nameOf(int offsetSeconds, long epochSecond) {
        for (Use use : newestFirst) {
            if (use.offsetSeconds == offsetSeconds && use.sinceEpochSecond <= epochSecond) {
                return use.name.equals(NONE) ? null : use.name;
            }
        }
        return null;
    }

    /** The offset that it last stood for. */
    @Nullable
    Integer offsetOf(String name) {
        for (Use use : newestFirst) {
            if (use.name.equalsIgnoreCase(name)) {
                return use.offsetSeconds;
            }
        }
        return null;
    }
}
