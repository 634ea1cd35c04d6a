package gajah.sql.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What OVER says, with any named window filled in. */
public record Window(
        List<Expr> partitionBy, List<SortKey> orderBy, Unit unit, Bound start, Bound end, Exclusion exclusion) {
    /** With the default frame: up to the current row's last peer. */
    public static Window of(List<Expr> partitionBy, List<SortKey> orderBy) {
        return new Window(
                partitionBy,
                orderBy,
                Unit.RANGE,
                new Bound(Side.UNBOUNDED_PRECEDING, null),
                new Bound(Side.CURRENT_ROW, null),
                Exclusion.NO_OTHERS);
    }

    public enum Unit {
        RANGE,
        ROWS,
        GROUPS
    }

    /**
     * One end of the frame. The offset reads no column of this query, and may still be NULL or negative. It is a
     * bigint, except under RANGE, where there is one sort key: bigint for an integer key, numeric for a numeric, double
     * precision for a float, and interval for the rest.
     */
    public record Bound(Side side, @Nullable Expr offset) {}

    public enum Side {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }
}
