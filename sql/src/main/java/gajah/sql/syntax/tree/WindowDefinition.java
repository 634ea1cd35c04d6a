package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window. As an entry of the WINDOW clause it has a name. {@code OVER w} has that name and nothing else, while
 * {@code OVER (w ...)} has w as its base.
 */
public record WindowDefinition(
        @Nullable String name,
        @Nullable String base,
        List<Expression> partitionBy,
        List<SortItem> orderBy,
        @Nullable Frame frame,
        int position) {
    public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {}

    public record Bound(BoundKind kind, @Nullable Expression offset) {}

    public enum Unit {
        RANGE,
        ROWS,
        GROUPS
    }

    public enum BoundKind {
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
