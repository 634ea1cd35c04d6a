package gajah.sql.type;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One end of a range: a value, or none for no limit. Bounds of one subtype are ordered by where they cut it. */
public final class Bound implements Comparable<Bound> {
    private final Type subtype;
    private final Values value;
    private final boolean inclusive;
    private final boolean lower;

    /** The value is boxed as by {@link Values#boxed}. */
    public Bound(Type subtype, @Nullable Object value, boolean inclusive, boolean lower) {
        this.subtype = subtype;
        this.value = Values.ofBoxed(value);
        this.inclusive = inclusive && value != null;
        this.lower = lower;
    }

    public @Nullable Object boxed() {
        return value.boxed(0, subtype);
    }

    /** In slot 0. */
    Values value() {
        return value;
    }

    public boolean isInfinite() {
        return value.nulls[0];
    }

    public boolean isInclusive() {
        return inclusive;
    }

    /** The bound of what lies on the other side of this one. */
    Bound opposite() {
        return new Bound(subtype, boxed(), !inclusive, !lower);
    }

    /** Whether it lies just before its value (-1), on it (0) or just after it (1). */
    int side() {
        return inclusive ? 0 : lower ? 1 : -1;
    }

    @Override
    public int compareTo(Bound other) {
        if (isInfinite() || other.isInfinite()) {
            return Integer.compare(isInfinite() ? -side() : 0, other.isInfinite() ? -other.side() : 0);
        }
        int order = subtype.compare(value, 0, other.value, 0);
        return order != 0 ? order : Integer.compare(side(), other.side());
    }

    /** Whether a lower bound takes up exactly where this upper one ends. */
    public boolean touches(Bound next) {
        return !isInfinite() && opposite().compareTo(next) == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bound that
                && inclusive == that.inclusive
                && lower == that.lower
                && Objects.deepEquals(boxed(), that.boxed());
    }

    @Override
    public int hashCode() {
        return isInfinite() ? 0 : subtype.hash(value, 0);
    }
}
