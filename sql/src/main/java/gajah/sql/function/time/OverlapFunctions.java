package gajah.sql.function.time;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.time.Formats;
import gajah.sql.type.time.Interval;
import org.jspecify.annotations.Nullable;

/** OVERLAPS. A period holds its start but not its end, unless they are equal. A NULL end is unknown. */
public final class OverlapFunctions {
    private OverlapFunctions() {}

    @Builtin({
        "overlaps(time, time, time, time)", "overlaps(timetz, timetz, timetz, timetz)",
        "overlaps(timestamp, timestamp, timestamp, timestamp)",
                "overlaps(timestamptz, timestamptz, timestamptz, timestamptz)"
    })
    public static @Nullable Boolean overlaps(
            @Nullable Long from, @Nullable Long to, @Nullable Long otherFrom, @Nullable Long otherTo) {
        Long start = earlier(from, to);
        Long otherStart = earlier(otherFrom, otherTo);
        if (start == null || otherStart == null) {
            return null;
        }
        Long end = later(from, to);
        Long otherEnd = later(otherFrom, otherTo);
        int order = start.compareTo(otherStart);
        Long firstEnd = order < 0 ? end : otherEnd;
        if (order != 0 && firstEnd != null && Math.max(start, otherStart) < firstEnd) {
            return true;
        }
        return (end == null || otherEnd == null) ? null : order == 0;
    }

    private static @Nullable Long earlier(@Nullable Long first, @Nullable Long second) {
        return first == null || (second != null && second < first) ? second : first;
    }

    private static @Nullable Long later(@Nullable Long first, @Nullable Long second) {
        return first == null || second == null ? null : Math.max(first, second);
    }

    @Builtin({
        "overlaps(time, interval, time, interval)",
        "overlaps(time, time, time, interval)",
        "overlaps(time, interval, time, time)",
        "overlaps(timestamp, interval, timestamp, interval)",
        "overlaps(timestamp, timestamp, timestamp, interval)",
        "overlaps(timestamp, interval, timestamp, timestamp)",
        "overlaps(timestamptz, interval, timestamptz, interval)",
        "overlaps(timestamptz, timestamptz, timestamptz, interval)",
        "overlaps(timestamptz, interval, timestamptz, timestamptz)"
    })
    public static @Nullable Boolean overlapsWithLengths(
            Environment environment,
            CallTypes types,
            @Nullable Long from,
            @Nullable Object to,
            @Nullable Long otherFrom,
            @Nullable Object otherTo) {
        Type type = types.argument(0);
        return overlaps(from, end(environment, type, from, to), otherFrom, end(environment, type, otherFrom, otherTo));
    }

    private static @Nullable Long end(
            Environment environment, Type type, @Nullable Long start, @Nullable Object endOrLength) {
        if (!(endOrLength instanceof Interval length)) {
            return (Long) endOrLength;
        }
        if (start == null) {
            return null;
        }
        if (type == Types.TIME) {
            return IntervalFunctions.addToTime(start, length);
        }
        return TimestampFunctions.add(
                (type == Types.TIMESTAMP ? Formats.DEFAULT : environment.formats()).zone(), start, length);
    }
}
