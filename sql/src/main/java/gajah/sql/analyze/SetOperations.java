package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.syntax.tree.Query;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** UNION, INTERSECT and EXCEPT. */
final class SetOperations {
    private SetOperations() {}

    static Source.Combined analyze(Scope scope, Query.SetOperation operation) {
        return combine(scope.analysis, operation, side(scope, operation.left()), side(scope, operation.right()));
    }

    static QueryTree.Select side(Scope scope, Query query) {
        Scope inner = scope.child();
        new RowLocks(inner, query.locking(), List.of()).refuseIf(true, "UNION/INTERSECT/EXCEPT");
        return Selects.analyzeUntyped(inner, query);
    }

    /** Converts each column of both sides to their common type. */
    static Source.Combined combine(
            Analysis analysis, Query.SetOperation operation, QueryTree.Select left, QueryTree.Select right) {
        String construct = operation.kind().name();
        if (left.targets().size() != right.targets().size()) {
            throw new DatabaseException(
                            SqlState.SYNTAX_ERROR, "each " + construct + " query must have the same number of columns")
                    .at(
                            right.targets().isEmpty()
                                    ? 0
                                    : analysis.position(right.targets().getFirst()));
        }
        if (analysis.keepsNotation) {
            analysis.origins.addOwnTypes(left);
            analysis.origins.addOwnTypes(right);
        }
        List<Expr> leftValues = new ArrayList<>();
        List<Expr> rightValues = new ArrayList<>();
        for (int i = 0; i < left.targets().size(); i++) {
            List<Expr> pair = analysis.coercion.unify(
                    List.of(left.targets().get(i), right.targets().get(i)), construct);
            if (operation.kind() != Query.SetOperation.Kind.UNION || !operation.all()) {
                Orderings.checkEquality(pair.getFirst().type(), analysis.position(pair.getFirst()));
            }
            leftValues.add(pair.getFirst());
            rightValues.add(pair.getLast());
        }
        Source.Combined.Kind kind = switch (operation.kind()) {
            case UNION -> Source.Combined.Kind.UNION;
            case INTERSECT -> Source.Combined.Kind.INTERSECT;
            case EXCEPT -> Source.Combined.Kind.EXCEPT;
        };
        return new Source.Combined(
                analysis.newId(), kind, operation.all(), retarget(left, leftValues), retarget(right, rightValues));
    }

    /** The select with its targets converted. */
    static QueryTree.Select retarget(QueryTree.Select select, List<Expr> values) {
        List<ResultColumn> columns = new ArrayList<>();
        for (Expr value : values) {
            columns.add(
                    new ResultColumn(select.columns().get(columns.size()).name(), value.type(), value.typmod(), 0, 0));
        }
        return select.withTargets(List.copyOf(values), List.copyOf(columns));
    }

    /** The names come from the left side. */
    static List<ResultColumn> columns(Source.Combined combined) {
        List<ResultColumn> columns = new ArrayList<>();
        for (ResultColumn left : combined.left().columns()) {
            boolean sameTypmod = left.typmod()
                    == combined.right().columns().get(columns.size()).typmod();
            columns.add(new ResultColumn(left.name(), left.type(), sameTypmod ? left.typmod() : Type.NO_TYPMOD, 0, 0));
        }
        return List.copyOf(columns);
    }
}
