package gajah.sql.analyze;

import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import java.util.List;

/**
 * An expression outside of any statement.
 *
 * @param simple whether it can be evaluated with no plan and no new view: it has no subquery, aggregate, set or stable
 *     user routine
 * @param columns the columns of the table that a CHECK reads, from 0
 * @param dependencies the OIDs of the user routines and relations that it names
 */
public record AnalyzedExpression(
        Expr expr, boolean simple, List<Integer> columns, List<Integer> dependencies, Lookups lookups) {
    public boolean isCurrent(Context context) {
        return lookups.isCurrent(context);
    }
}
