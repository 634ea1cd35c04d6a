package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.List;

/** Fills in the result type and typmod, which the parser leaves open as the first two arguments of a SQL/JSON call. */
final class SqlJsonCalls {
    private SqlJsonCalls() {}

    static void complete(QualifiedName name, List<Expr> arguments) {
        if (arguments.size() < 3
                || !"pg_catalog".equals(name.schema())
                || !name.name().startsWith("json_")
                || !isOpen(arguments.get(1))) {
            return;
        }
        switch (name.name()) {
            case "json_object", "json_objectagg", "json_array", "json_arrayagg", "json_serialize" -> fill(arguments);
            case "json_exists", "json_value", "json_query", "json_column" -> fill(arguments);
            default -> {}
        }
    }

    private static boolean isOpen(Expr argument) {
        return argument instanceof Expr.Constant constant
                && constant.type() == Types.UNKNOWN
                && constant.value() == null;
    }

    /** Without RETURNING, a constructor gives jsonb if it is given any. */
    private static void fill(List<Expr> arguments) {
        Expr returning = arguments.getFirst();
        Type usual = Overloads.typesOf(arguments).contains(Types.JSONB) ? Types.JSONB : Types.JSON;
        arguments.set(0, new Expr.Constant(isOpen(returning) ? usual : returning.type(), Type.NO_TYPMOD, null));
        arguments.set(1, Literals.int4(returning.typmod()));
    }
}
