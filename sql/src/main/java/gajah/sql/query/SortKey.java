package gajah.sql.query;

/** One key of an ordering, in the order of the expression's type. */
public record SortKey(Expr expr, boolean descending, boolean nullsFirst) {
    /** The same direction, for another expression. */
    public SortKey with(Expr other) {
        return new SortKey(other, descending, nullsFirst);
    }
}
