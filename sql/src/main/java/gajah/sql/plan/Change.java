package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.table.RowChange;
import java.util.List;

/**
 * One way of changing a table's row.
 *
 * @param newRow the source whose columns the new row becomes
 * @param row a value for every column; none for a delete
 * @param assigned the columns that the statement sets, ascending
 */
public record Change(
        RowChange.Kind kind,
        Source.Stored table,
        int newRow,
        List<Output> row,
        List<Integer> assigned,
        List<Output> generated,
        List<QueryTree.Check> checks,
        List<QueryTree.Check> viewChecks) {
    /** What is evaluated on the new row. */
    public List<Expr> rules() {
        List<Expr> all = Output.values(generated);
        for (QueryTree.Check check : Expressions.concat(checks, viewChecks)) {
            all.add(check.condition());
        }
        return all;
    }

    List<Expr> expressions() {
        return Expressions.concat(Output.values(row), rules());
    }
}
