package gajah.sql.type.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneOffsetTransitionRule;
import java.time.zone.ZoneRules;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A time zone that remembers the last stretch of time in which its offset stayed the same. Thread-safe. */
public final class Zone {
    private static final long SECONDS_PER_DAY = 86_400;

    /** In seconds since 2000, the end excluded. Immutable, so threads may race to replace it. */
    private record Stretch(long start, long end, int offsetSeconds) {}

    private final ZoneRules rules;
    /** Null unless the zone is a region. */
    private final @Nullable ZoneId region;
    /** Empty if there is none. */
    private final String standardName;

    private final String summerName;
    private Stretch last;
    private volatile @Nullable ZoneAbbreviations abbreviations;

    public Zone(ZoneId id) {
        this(id.getRules(), id instanceof ZoneOffset ? null : id, id.equals(ZoneOffset.UTC) ? "UTC" : "", "");
    }

    Zone(ZoneRules rules, String standardName, String summerName) {
        this(rules, null, standardName, summerName);
    }

    private Zone(ZoneRules rules, @Nullable ZoneId region, String standardName, String summerName) {
        this.rules = rules;
        this.region = region;
        this.standardName = standardName;
        this.summerName = summerName;
        last = isFixed()
                ? new Stretch(
                        Long.MIN_VALUE,
                        Long.MAX_VALUE,
                        rules.getOffset(Instant.EPOCH).getTotalSeconds())
                : new Stretch(0, 0, 0);
    }

    static Zone fixed(int offsetSeconds, String name) {
        return new Zone(ZoneOffset.ofTotalSeconds(offsetSeconds).getRules(), name, name);
    }

    /** Whether its offset never changes. */
    public boolean isFixed() {
        return rules.isFixedOffset();
    }

    /** Seconds east of Greenwich at this moment. */
    public int offsetAt(long timestamp) {
        long second = Math.floorDiv(timestamp, Calendar.MICROS_PER_SECOND);
        Stretch stretch = last;
        return (second >= stretch.start() && second < stretch.end() ? stretch : find(second)).offsetSeconds();
    }

    private Stretch find(long second) {
        Instant instant = Instant.ofEpochSecond(second + Calendar.EPOCH_SECONDS);
        ZoneOffsetTransition before = rules.previousTransition(instant.plusSeconds(1));
        ZoneOffsetTransition after = rules.nextTransition(instant);
        Stretch stretch = new Stretch(
                before == null ? Long.MIN_VALUE : before.toEpochSecond() - Calendar.EPOCH_SECONDS,
                after == null ? Long.MAX_VALUE : after.toEpochSecond() - Calendar.EPOCH_SECONDS,
                rules.getOffset(instant).getTotalSeconds());
        last = stretch;
        return stretch;
    }

    /** What this zone's clocks show at a finite moment. Not checked against the range of timestamps. */
    public long toLocal(long timestamp) {
        return timestamp + offsetAt(timestamp) * Calendar.MICROS_PER_SECOND;
    }

    /**
     * The moment at which the clocks show this, unchecked. A time that they skip is read with the offset before the
     * jump, and one that they show twice with the offset after it; an abbreviation takes the later one in both cases.
     * Infinities stay.
     */
    public long fromLocal(long local) {
        if (Math.abs(local / Calendar.MICROS_PER_DAY) >= Long.MAX_VALUE / Calendar.MICROS_PER_DAY) {
            return local;
        }
        long second = Math.floorDiv(local, Calendar.MICROS_PER_SECOND);
        Stretch stretch = last;
        int offset = stretch.offsetSeconds();
        if (second - SECONDS_PER_DAY < stretch.start() || second + SECONDS_PER_DAY >= stretch.end()) {
            LocalDateTime time = LocalDateTime.ofEpochSecond(second + Calendar.EPOCH_SECONDS, 0, ZoneOffset.UTC);
            ZoneOffsetTransition jump = rules.getTransition(time);
            offset = jump == null
                    ? find(second - rules.getOffset(time).getTotalSeconds()).offsetSeconds()
                    : (jump.isGap() && (region != null || !standardName.equals(summerName))
                                    ? jump.getOffsetBefore()
                                    : jump.getOffsetAfter())
                            .getTotalSeconds();
        }
        return local - offset * Calendar.MICROS_PER_SECOND;
    }

    /** The offset with which {@link #fromLocal} reads a finite time. */
    public int offsetOfLocal(long local) {
        return (int) ((local - fromLocal(local)) / Calendar.MICROS_PER_SECOND);
    }

    /** Such as PST; null if the zone has none at this moment, and prints its offset instead. */
    public @Nullable String abbreviationAt(long timestamp) {
        Instant instant =
                Instant.ofEpochSecond(Math.floorDiv(timestamp, Calendar.MICROS_PER_SECOND) + Calendar.EPOCH_SECONDS);
        if (region != null && !isFixed() && rules.previousTransition(instant.plusSeconds(1)) == null) {
            return "LMT";
        }
        if (region != null) {
            return abbreviations(region).nameOf(offsetAt(timestamp), instant.getEpochSecond());
        }
        String name = rules.isDaylightSavings(instant) ? summerName : standardName;
        return name.isEmpty() ? null : name;
    }

    private ZoneAbbreviations abbreviations(ZoneId id) {
        ZoneAbbreviations known = abbreviations;
        if (known == null) {
            known = new ZoneAbbreviations(id.getId());
            abbreviations = known;
        }
        return known;
    }

    /** The offset that a word stands for, if it is one of this zone's abbreviations. */
    @Nullable
    Zone meaningOf(String word) {
        if (region != null && word.equalsIgnoreCase("LMT")) {
            return fixed(rules.getOffset(Instant.MIN).getTotalSeconds(), word);
        }
        if (region != null) {
            return abbreviations(region).offsetOf(word) instanceof Integer offset ? fixed(offset, word) : null;
        }
        if (word.equalsIgnoreCase(standardName)) {
            return fixed(rules.getStandardOffset(Instant.MAX).getTotalSeconds(), word);
        }
        for (ZoneOffsetTransitionRule rule : rules.getTransitionRules()) {
            if (!rule.getOffsetAfter().equals(rule.getStandardOffset()) && word.equalsIgnoreCase(summerName)) {
                return fixed(rule.getOffsetAfter().getTotalSeconds(), word);
            }
        }
        return null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Zone that
                && Objects.equals(region, that.region)
                && standardName.equals(that.standardName)
                && summerName.equals(that.summerName)
                && rules.equals(that.rules);
    }

    @Override
    public int hashCode() {
        return Objects.hash(region, standardName);
    }
}
