package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.syntax.tree.Expression;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** Rows as values: constructors, the results of functions with several outputs, and their fields. */
final class Composites {
    private Composites() {}

    /** The fields of a row constructor, in which {@code name.*} stands for several. */
    static List<Expr> fields(Scope scope, Expression.RowConstructor row) {
        List<Expr> fields = new ArrayList<>();
        for (Expression field : row.fields()) {
            if (field instanceof Expression.Star star) {
                for (Range.Field column : ColumnReferences.expand(scope, star)) {
                    fields.add(scope.analysis.written(ColumnReferences.valueOf(scope, column, star.position()), star));
                }
            } else {
                fields.add(Expressions.analyze(scope, field));
            }
        }
        return fields;
    }

    static Expr row(Analysis analysis, List<Expr> fields, int position) {
        throw DatabaseException.unsupported("a row as a value").at(position);
    }

    static boolean hasColumns(Expr expr) {
        return expr instanceof Expr.Call call && call.routine().outputs().size() > 1;
    }

    static Expr valueOfCall(Scope scope, Expr call, int position) {
        if (hasColumns(call)) {
            throw DatabaseException.unsupported("calling a function with several output columns outside FROM")
                    .at(position);
        }
        return call;
    }

    static Expr field(Scope scope, Expression.FieldSelection selection) {
        String name = selection.field();
        if (name == null) {
            throw DatabaseException.unsupported("row expansion via \"*\" here").at(selection.position());
        }
        Expr value = Expressions.analyze(scope, selection.value());
        throw new DatabaseException(
                        SqlState.WRONG_OBJECT_TYPE,
                        "column notation ." + name + " applied to type " + value.type()
                                + ", which is not a composite type")
                .at(Written.start(selection));
    }
}
