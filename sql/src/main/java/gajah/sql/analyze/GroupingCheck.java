package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** Checks that the expressions of a grouped select have one value for each group. */
final class GroupingCheck {
    private final Scope scope;
    private final GroupBy groupBy;

    /** Adds to {@code groupBy} the columns that are used and that a grouped primary key determines. */
    GroupingCheck(Scope scope, GroupBy groupBy) {
        this.scope = scope;
        this.groupBy = groupBy;
    }

    void verify(Expr expr) {
        verify(expr, false);
    }

    private void verify(Expr expr, boolean inSubquery) {
        if (expr instanceof Expr.Aggregate aggregate && aggregate.owner() == scope.id()) {
            return;
        }
        if ((!inSubquery || expr instanceof Expr.ColumnRef) && groupBy.isKey(expr)) {
            return;
        }
        switch (expr) {
            case Expr.ColumnRef column -> verifyColumn(column, inSubquery);
            case Expr.Grouping grouping
            when grouping.owner() == scope.id() -> {
                for (Expr argument : grouping.arguments()) {
                    if (!groupBy.isKey(argument)) {
                        throw new DatabaseException(
                                        SqlState.GROUPING_ERROR,
                                        "arguments to GROUPING must be grouping expressions of the associated query level")
                                .at(scope.analysis.position(argument));
                    }
                }
            }
            case Expr.Quantified quantified -> {
                Exprs.forEachExpression(quantified.rows(), child -> verify(child, true));
                verify(quantified.test(), inSubquery);
            }
            default -> Exprs.forEachChild(expr, child -> verify(child, inSubquery || expr instanceof Expr.Subquery));
        }
    }

    private void verifyColumn(Expr.ColumnRef column, boolean inSubquery) {
        Range range = scope.analysis.rangeOf(column);
        if (range == null || range.scope() != scope) {
            return;
        }
        if (isPrimaryKeyGrouped(range)) {
            groupBy.addDependent(column);
            return;
        }
        String name = "\"" + range.shownName() + "." + range.field(column).name() + "\"";
        throw new DatabaseException(
                        SqlState.GROUPING_ERROR,
                        inSubquery
                                ? "subquery uses ungrouped column " + name + " from outer query"
                                : "column " + name
                                        + " must appear in the GROUP BY clause or be used in an aggregate function")
                .at(scope.analysis.position(column));
    }

    private boolean isPrimaryKeyGrouped(Range range) {
        Table table = range.table();
        Index primaryKey = table == null ? null : table.primaryKey();
        if (table == null || primaryKey == null) {
            return false;
        }
        for (Index.Key key : primaryKey.keys()) {
            Column column = table.columns().get(key.column());
            if (!groupBy.isInEverySet(
                    new Expr.ColumnRef(range.source(), key.column(), column.type(), column.typmod()))) {
                return false;
            }
        }
        scope.analysis.resolver.dependOn(primaryKey.oid());
        return true;
    }
}
