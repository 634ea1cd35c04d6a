package gajah.sql.plan;

import gajah.sql.query.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries that an index scan visits.
 *
 * @param prefix one value for each leading key; at most one of them is a list
 * @param lower bounds the next key's value, whichever way that key is ordered
 * @param notNull whether the next key must not be NULL, as either bound implies
 * @param conditions what all this stands for
 */
public record IndexRange(
        List<Equal> prefix, @Nullable Bound lower, @Nullable Bound upper, boolean notNull, List<Expr> conditions) {
    public enum Match {
        VALUE,
        /** Any element of an array. */
        LIST,
        /** The value is a NULL, which here matches NULLs. */
        NULL,
        /** Each value that the first key has, in turn. The scan puts it in the place of the NULL that is given. */
        SKIP
    }

    public record Equal(Match match, Expr value) {}

    /**
     * A pattern bounds the text that starts with its prefix, so its condition must still be tested.
     *
     * @param following from a comparison of rows: inclusive bounds on the keys after this one, where this one ties
     */
    public record Bound(
            Expr value, boolean inclusive, @Nullable Prefix pattern, List<Expr> following) {
        public Bound(Expr value, boolean inclusive, @Nullable Prefix pattern) {
            this(value, inclusive, pattern, List.of());
        }
    }

    public boolean skips() {
        return !prefix.isEmpty() && prefix.getFirst().match() == Match.SKIP;
    }

    /** Those of the prefix, then of the bounds, then those that follow the bounds. */
    public List<Expr> values() {
        List<Expr> values = new ArrayList<>();
        for (Equal equal : prefix) {
            values.add(equal.value());
        }
        if (lower != null) {
            values.add(lower.value());
        }
        if (upper != null) {
            values.add(upper.value());
        }
        values.addAll(lower == null ? List.of() : lower.following());
        values.addAll(upper == null ? List.of() : upper.following());
        return values;
    }
}
