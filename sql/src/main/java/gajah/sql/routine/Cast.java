package gajah.sql.routine;

import gajah.sql.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code pg_cast}. Without a routine the value stays as it is. A routine takes the value, then perhaps the
 * target's typmod, then perhaps whether the cast is explicit: as many of the three as it has parameters.
 */
public record Cast(
        Type source,
        Type target,
        Cast.Context context,
        @Nullable BuiltinRoutine routine) {
    /** Where a cast may be applied, from the most places to the fewest. */
    public enum Context {
        IMPLICIT,
        ASSIGNMENT,
        EXPLICIT
    }

    public boolean isAllowedIn(Cast.Context place) {
        return context.compareTo(place) <= 0;
    }
}
