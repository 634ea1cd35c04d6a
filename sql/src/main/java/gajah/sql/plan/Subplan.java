package gajah.sql.plan;

import gajah.sql.query.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to compute a subquery that is part of an expression. */
public sealed interface Subplan {
    Node root();

    /** EXISTS has no column; the others have one. */
    public record Value(Expr.Subquery.Kind kind, Node root, List<Expr.ColumnRef> columns) implements Subplan {}

    /**
     * ANY or ALL.
     *
     * @param operands the parts of the test that are the same for all rows
     * @param keys if not null, the test is exactly these equalities, with the rows on the right
     */
    public record Test(
            Node root,
            List<Expr.ColumnRef> columns,
            List<Output> operands,
            Expr test,
            boolean all,
            @Nullable JoinKeys keys)
            implements Subplan {}
}
