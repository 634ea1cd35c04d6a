package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Indirection;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** The subscripts of a jsonb value, each of which is an integer or text. */
final class JsonbSubscripts {
    private JsonbSubscripts() {}

    static List<Expr> indexes(Scope scope, List<Indirection.Index> indexes, int position) {
        Coercion coercion = scope.analysis.coercion;
        List<Expr> values = new ArrayList<>();
        for (Indirection.Index index : indexes) {
            Expression written = index.upper();
            if (index.slice() || written == null) {
                throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "jsonb subscript does not support slices")
                        .at(position);
            }
            Expr value = Expressions.analyze(scope, written);
            boolean text = coercion.allows(value.type(), Types.TEXT, Conversion.IMPLICIT);
            if (!text && !coercion.allows(value.type(), Types.INT4, Conversion.IMPLICIT)) {
                throw new DatabaseException(
                                SqlState.DATATYPE_MISMATCH, "subscript type " + value.type() + " is not supported")
                        .hint("A jsonb subscript is an integer or text.")
                        .at(Written.start(written));
            }
            values.add(coercion.implicit(value, text ? Types.TEXT : Types.INT4));
        }
        return values;
    }
}
