package gajah.sql.syntax.tree;

import org.jspecify.annotations.Nullable;

/** One key of ORDER BY. */
public record SortItem(
        Expression expression, boolean descending, @Nullable QualifiedName using, Nulls nulls) {
    public enum Nulls {
        DEFAULT,
        FIRST,
        LAST
    }

    public boolean nullsFirst() {
        return nulls == Nulls.DEFAULT ? descending : nulls == Nulls.FIRST;
    }
}
