package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Modification;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The SET list of an UPDATE, of ON CONFLICT DO UPDATE or of MERGE. */
final class SetClauses {
    private SetClauses() {}

    /** The old row is the id of the source that has the row before the change. */
    static List<QueryTree.Assignment> analyze(
            Scope scope, TargetColumns columns, List<Modification.SetClause> clauses, int oldRow) {
        List<TargetColumns.Part> parts = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (Modification.SetClause clause : clauses) {
            for (int i = 0; i < clause.targets().size(); i++) {
                TargetColumns.Part part = columns.part(clause.targets().get(i), true);
                parts.add(part);
                values.add(columns.updated(
                        part,
                        clause.multiple()
                                ? member(scope, columns, clause, i, part)
                                : columns.analyze(part, clause.value(), Clause.UPDATE, true)));
            }
        }
        List<QueryTree.Assignment> assignments = new ArrayList<>();
        for (Map.Entry<Integer, Expr> value :
                columns.store(parts, values, oldRow).entrySet()) {
            assignments.add(new QueryTree.Assignment(value.getKey(), value.getValue()));
        }
        return List.copyOf(assignments);
    }

    /** One column's value in {@code SET (a, b) = ...}; null for DEFAULT. */
    private static @Nullable Expr member(
            Scope scope, TargetColumns columns, Modification.SetClause clause, int index, TargetColumns.Part part) {
        int position = clause.value().position();
        scope.clause = Clause.UPDATE;
        if (clause.value() instanceof Expression.RowConstructor row) {
            if (row.fields().stream().anyMatch(Written::isStar)) {
                return member(clause, Composites.fields(scope, row), index);
            }
            return columns.analyze(part, member(clause, row.fields(), index), Clause.UPDATE, true);
        }
        if (!(clause.value() instanceof Expression.Subquery subquery)
                || subquery.kind() != Expression.Subquery.Kind.SCALAR) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "source for a multiple-column UPDATE item must be a sub-SELECT or ROW() expression")
                    .at(position);
        }
        Source.Derived rows = Subqueries.rows(scope, subquery.query(), position);
        Expr value = Subqueries.scalar(scope.analysis, rows, member(clause, Subqueries.columnsOf(rows), index));
        // Each column runs the subquery for itself, which is right only if every run gives the same row.
        if (clause.targets().size() > 1 && Exprs.volatility(value) == Volatility.VOLATILE) {
            throw DatabaseException.unsupported("assigning several columns from a volatile subquery")
                    .at(position);
        }
        return scope.analysis.written(value, subquery);
    }

    private static <T> T member(Modification.SetClause clause, List<T> members, int index) {
        if (members.size() != clause.targets().size()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "number of columns does not match number of values")
                    .at(clause.value().position());
        }
        return members.get(index);
    }
}
