package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Subqueries in expressions. */
final class Subqueries {
    private Subqueries() {}

    static Expr analyze(Scope scope, Expression.Subquery subquery) {
        Expr own = analyzeAnew(scope, subquery);
        Map<String, Expr> known = scope.subqueries;
        if (known == null || !scope.matchesSubqueries() || subquery.tokens().isEmpty()) {
            return own;
        }
        return known.computeIfAbsent(subquery.kind() + subquery.tokens(), tokens -> own);
    }

    private static Expr analyzeAnew(Scope scope, Expression.Subquery subquery) {
        QueryTree.Select select = select(scope, subquery.query(), subquery.position());
        if (subquery.kind() == Expression.Subquery.Kind.EXISTS) {
            return new Expr.Subquery(Expr.Subquery.Kind.EXISTS, select, Types.BOOL, Type.NO_TYPMOD);
        }
        if (select.columns().size() != 1) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "subquery must return only one column")
                    .at(subquery.position());
        }
        ResultColumn column = select.columns().getFirst();
        if (subquery.kind() == Expression.Subquery.Kind.ARRAY) {
            Type type = column.type().isPlainArray() ? column.type() : Types.arrayOf(column.type());
            return new Expr.Subquery(Expr.Subquery.Kind.ARRAY, select, type, column.typmod());
        }
        scope.analysis.nameSubquery(subquery.query(), column.name());
        return new Expr.Subquery(Expr.Subquery.Kind.SCALAR, select, column.type(), column.typmod());
    }

    static Expr quantified(Scope scope, Expression.QuantifiedSubquery quantified) {
        Source.Derived rows = rows(scope, quantified.query(), quantified.position());
        List<Expr> left = Predicates.operands(scope, quantified.left());
        return new Expr.Quantified(
                rows,
                test(scope, quantified.operator(), left, rows, quantified.position()),
                quantified.all(),
                Types.BOOL);
    }

    /** {@code (a, b) = (SELECT ...)}, as a scalar subquery that makes the comparison. */
    static Expr compareRow(Scope scope, QualifiedName operator, List<Expr> left, Expression.Subquery subquery) {
        Source.Derived rows = rows(scope, subquery.query(), subquery.position());
        return scalar(scope.analysis, rows, test(scope, operator, left, rows, operator.position()));
    }

    /** The value for the source's only row, or NULL if it has none. */
    static Expr scalar(Analysis analysis, Source from, Expr value) {
        return new Expr.Subquery(
                Expr.Subquery.Kind.SCALAR, selectOne(analysis, from, value), value.type(), value.typmod());
    }

    static QueryTree.Select selectOne(Analysis analysis, @Nullable Source from, Expr value) {
        ResultColumn column = new ResultColumn("?column?", value.type(), value.typmod(), 0, 0);
        return QueryTree.Select.of(analysis.newId(), from, List.of(value), List.of(column));
    }

    static Source.Derived rows(Scope scope, Query query, int position) {
        return new Source.Derived(scope.analysis.newId(), select(scope, query, position));
    }

    static List<Expr> columnsOf(Source.Derived rows) {
        List<Expr> references = new ArrayList<>();
        for (ResultColumn column : rows.query().columns()) {
            references.add(new Expr.ColumnRef(rows.id(), references.size(), column.type(), column.typmod()));
        }
        return references;
    }

    private static Expr test(Scope scope, QualifiedName operator, List<Expr> left, Source.Derived rows, int position) {
        List<Expr> right = columnsOf(rows);
        if (left.size() != right.size()) {
            throw new DatabaseException(
                            SqlState.SYNTAX_ERROR,
                            "subquery has too " + (left.size() < right.size() ? "many" : "few") + " columns")
                    .at(position);
        }
        return Predicates.compareRows(scope.analysis, operator, left, right);
    }

    private static QueryTree.Select select(Scope scope, Query query, int position) {
        scope.clause.checkSubquery(position);
        return Selects.analyze(scope.child(), query, List.of());
    }
}
