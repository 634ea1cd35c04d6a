package gajah.sql.syntax.tree;

import org.jspecify.annotations.Nullable;

/** A key of an index or of ON CONFLICT: either a column or an expression. */
public record IndexElement(
        @Nullable String column,
        @Nullable SourceExpression expression,
        @Nullable QualifiedName collation,
        @Nullable QualifiedName operatorClass,
        boolean descending,
        SortItem.Nulls nulls,
        int position) {
    public boolean nullsFirst() {
        return nulls == SortItem.Nulls.DEFAULT ? descending : nulls == SortItem.Nulls.FIRST;
    }
}
