package gajah.sql.query;

/** One key of an ordering, in the order of the expression's type. */
public record SortKey(Expr expr, boolean descending, boolean nullsFirst) {}
