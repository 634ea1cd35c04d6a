package gajah.sql.type.time;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.time.zone.ZoneRulesProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Time zones by name, whatever its case. The rules of regions are the JDK's. */
public final class TimeZones {
    /** PostgreSQL's default abbreviations. Each line begins with the offset, in minutes east, of those on it. */
    private static final String ABBREVIATIONS = """
            -660 nut\s
            -600 ckt hst taht\s
            -570 mart\s
            -540 akst gamt\s
            -480 akdt pst\s
            -420 mst pdt\s
            -360 cst galt mdt\s
            -300 act cdt cot easst east est pet\s
            -240 amt ast bot edt gyt\s
            -210 nft nst\s
            -180 adt arst bra brt clst clt fkst gft pmst pyst uyt wgt\s
            -150 ndt\s
            -120 brst fnt pmdt uyst wgst\s
            -60 azot egt fnst\s
            0 azost egst gmt uct ut utc wet z zulu\s
            60 bst cet met mez wat wetdst\s
            120 bdst cest cetdst eet ist mest mesz metdst sast\s
            180 eat eest eetdst fet idt\s
            210 irt\s
            240 amst azst gest msd mut ret sct\s
            270 aft\s
            300 mawt must mvt pkt tft tjt tmt uzt\s
            345 npt\s
            360 almt bdt btt iot kgst omsst pkst uzst xjt yekst\s
            390 mmt\s
            420 almst cxt davt ict krast novst wast\s
            480 awst bnt bort cct hkt irkst myt pht ulat wadt\s
            525 acwst\s
            540 awsst jayt jst kst pwt ulast wdt yakst\s
            570 acst cast\s
            600 aest chut ddut kdt ligt mpt pgt trut vlast yapt\s
            630 acdt acsst cadt lhst sadt\s
            660 aedt aesst kost lhdt magst pont vut\s
            720 anast fjt gilt mht nzst nzt petst tvt wakt wft\s
            765 chast\s
            780 fjst nzdt tkt tot\s
            825 chadt\s
            840 lint\s
            """;

    private static final String SUMMER_ABBREVIATIONS = " acdt acsst adt aedt aesst akdt almst awsst azost bdst brst bst"
            + " cadt cdt cest cetdst chadt clst edt eest eetdst egst fjst fnst idt kdt kgst lhdt mdt mest mesz metdst msd"
            + " must ndt nzdt pdt pkst pmdt pyst sadt ulast uyst uzst wadt wdt wetdst wgst yekst ";

    private TimeZones() {}

    /** Those that have always had one offset, in lower case and in order. */
    public static List<String> abbreviations() {
        return Stream.of(ABBREVIATIONS.split("\\s+"))
                .filter(word -> Ascii.isLetter(word.charAt(0)))
                .sorted()
                .toList();
    }

    public static boolean isSummerTime(String abbreviation) {
        return SUMMER_ABBREVIATIONS.contains(" " + abbreviation + " ");
    }

    /**
     * A region, or a POSIX zone, whose offsets count west: UTC+3, or CET-1CEST,M3.5.0,M10.5.0/3. Null if it is neither.
     */
    public static @Nullable Zone parse(String name) {
        String lower = Ascii.toLower(name);
        return switch (lower) {
            case "utc", "etc/utc" -> new Zone(ZoneOffset.UTC);
            case "est", "mst", "hst" -> abbreviation(lower);
            default -> {
                String region = region(name);
                yield region != null ? new Zone(ZoneId.of(region)) : PosixZones.parse(name);
            }
        };
    }

    /** How SHOW prints a value that {@link #parse} accepts. */
    public static String canonicalName(String name) {
        String region = name.equalsIgnoreCase("UTC") ? null : region(name);
        return region != null ? region : name.toUpperCase(Locale.ROOT);
    }

    /** A zone as AT TIME ZONE takes it, where abbreviations come first. Fails with 22023 if there is none. */
    public static Zone require(String name) {
        Zone zone = abbreviation(Ascii.toLower(name));
        zone = zone != null ? zone : parse(name);
        if (zone == null) {
            throw DataErrors.invalidParameter("time zone \"" + name + "\" not recognized");
        }
        return zone;
    }

    private static @Nullable String region(String name) {
        Set<String> ids = ZoneRulesProvider.getAvailableZoneIds();
        if (ids.contains(name)) {
            return name;
        }
        for (String id : ids) {
            if (id.equalsIgnoreCase(name)) {
                return id;
            }
        }
        return null;
    }

    /** What a lower-case abbreviation stands for in a session's zone, whose own abbreviations come first. */
    public static @Nullable Zone abbreviation(String name, Zone session) {
        // The commonest ones mean the same everywhere, and asking the zone for its names is slow.
        boolean universal = name.equals("z") || name.equals("utc") || name.equals("gmt");
        Zone own = universal || changingRegion(name) != null ? null : session.meaningOf(name);
        return own != null ? own : abbreviation(name);
    }

    private static @Nullable Zone abbreviation(String name) {
        String region = changingRegion(name);
        if (region != null) {
            return standardTime(ZoneId.of(region).getRules(), name.toUpperCase(Locale.ROOT));
        }
        int at = name.contains(" ") || name.isEmpty() || !Ascii.isLetter(name.charAt(0))
                ? -1
                : ABBREVIATIONS.indexOf(" " + name + " ");
        if (at < 0) {
            return null;
        }
        int line = ABBREVIATIONS.lastIndexOf('\n', at) + 1;
        return Zone.fixed(
                60 * Integer.parseInt(ABBREVIATIONS, line, ABBREVIATIONS.indexOf(' ', line), 10),
                name.toUpperCase(Locale.ROOT));
    }

    /** For an abbreviation whose offset has changed over the years, the region whose standard time it is. */
    private static @Nullable String changingRegion(String name) {
        return switch (name) {
            case "art" -> "America/Argentina/Buenos_Aires";
            case "vet" -> "America/Caracas";
            case "pyt" -> "America/Asuncion";
            case "msk" -> "Europe/Moscow";
            case "volt" -> "Europe/Volgograd";
            case "yekt" -> "Asia/Yekaterinburg";
            case "omst" -> "Asia/Omsk";
            case "novt" -> "Asia/Novosibirsk";
            case "krat" -> "Asia/Krasnoyarsk";
            case "irkt" -> "Asia/Irkutsk";
            case "yakt" -> "Asia/Yakutsk";
            case "vlat" -> "Asia/Vladivostok";
            case "magt" -> "Asia/Magadan";
            case "pett" -> "Asia/Kamchatka";
            case "anat" -> "Asia/Anadyr";
            case "azt" -> "Asia/Baku";
            case "get" -> "Asia/Tbilisi";
            case "kgt" -> "Asia/Bishkek";
            case "lkt" -> "Asia/Colombo";
            case "sgt" -> "Asia/Singapore";
            case "fkt" -> "Atlantic/Stanley";
            default -> null;
        };
    }

    /** A region's time as if it had never had summer time. */
    private static Zone standardTime(ZoneRules region, String name) {
        ZoneOffset first = region.getStandardOffset(Instant.MIN);
        ZoneOffset current = first;
        List<ZoneOffsetTransition> changes = new ArrayList<>();
        for (ZoneOffsetTransition transition : region.getTransitions()) {
            ZoneOffset next = region.getStandardOffset(transition.getInstant());
            if (!next.equals(current)) {
                changes.add(ZoneOffsetTransition.of(
                        transition.getInstant().atOffset(current).toLocalDateTime(), current, next));
                current = next;
            }
        }
        return new Zone(ZoneRules.of(first, first, changes, changes, List.of()), name, name);
    }
}
