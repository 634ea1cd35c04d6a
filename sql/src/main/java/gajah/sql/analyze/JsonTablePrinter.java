package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Shows the query that the parser makes of JSON_TABLE in the syntax that it came from. */
final class JsonTablePrinter {
    private static final int FIRST_VARIABLE = 4;
    private static final String INDENT = "    ";

    private final SqlJsonPrinter json;
    private final QueryTree.Select select;
    private final List<Expr> arguments;
    private final List<Expr> paths;
    private final ArrayValue parents;

    private JsonTablePrinter(
            SqlJsonPrinter json, QueryTree.Select select, List<Expr> arguments, List<Expr> paths, ArrayValue parents) {
        this.json = json;
        this.select = select;
        this.arguments = arguments;
        this.paths = paths;
        this.parents = parents;
    }

    /** Null for any other query. */
    static @Nullable String print(Origins origins, SqlJsonPrinter json, QueryTree.Select select, String margin) {
        if (select.from() instanceof Source.Leaf leaf
                && origins.functions(leaf.id()) instanceof Origins.Functions functions
                && functions.calls().getFirst() instanceof Expr.Call call
                && call.routine() instanceof BuiltinRoutine
                && call.routine().name().equals("json_table")
                && call.arguments().get(1) instanceof Expr.ArrayOf paths
                && call.arguments().get(2) instanceof Expr.Constant numbers
                && numbers.value() instanceof ArrayValue parents
                && select.targets().stream().allMatch(column -> pathOf(column) != 0)) {
            return new JsonTablePrinter(json, select, call.arguments(), paths.elements(), parents)
                    .table("\n" + margin + INDENT.repeat(2));
        }
        return null;
    }

    /** The number from 1 of the path that a column reads; 0 if it is no column of JSON_TABLE. */
    private static int pathOf(Expr column) {
        if (!(column instanceof Expr.Call call)) {
            return 0;
        }
        if (isQuery(call)) {
            return pathOf(call.arguments().get(SqlJsonCalls.VALUE));
        }
        return call.routine().name().equals("array_subscript")
                        && call.arguments().getLast() instanceof Expr.Constant number
                        && number.value() instanceof Long path
                ? path.intValue()
                : 0;
    }

    private static boolean isQuery(Expr.Call call) {
        return SqlJsonCalls.QUERIES.contains(call.routine().name());
    }

    private String table(String newLine) {
        String inner = newLine + INDENT;
        List<String> variables = json.variables(arguments.subList(FIRST_VARIABLE, arguments.size()));
        return "JSON_TABLE(" + inner + json.value(arguments.getFirst()) + ", " + path(1)
                + (variables.isEmpty()
                        ? ""
                        : inner + "PASSING" + inner + INDENT + String.join("," + inner + INDENT, variables))
                + columns(1, inner)
                + (SqlJsonCalls.isTrue(arguments.get(3)) ? " ERROR ON ERROR" : "") + newLine + ")";
    }

    private String path(int number) {
        return json.path(paths.get(number - 1)) + " AS json_table_path_" + (number - 1);
    }

    private String columns(int path, String newLine) {
        String inner = newLine + INDENT;
        StringJoiner text = new StringJoiner("," + inner, newLine + "COLUMNS (" + inner, newLine + ")");
        List<String> names = QueryPrinter.namesOf(select);
        for (int i = 0; i < names.size(); i++) {
            if (pathOf(select.targets().get(i)) == path) {
                text.add(Keywords.quoteIdentifier(names.get(i)) + " "
                        + column((Expr.Call) select.targets().get(i)));
            }
        }
        for (int nested = path + 1; nested <= paths.size(); nested++) {
            if (parents.boxed(nested - 1) instanceof Long parent && parent == path) {
                text.add("NESTED PATH " + path(nested) + columns(nested, inner));
            }
        }
        return text.toString();
    }

    private String column(Expr.Call call) {
        if (!isQuery(call)) {
            return "FOR ORDINALITY";
        }
        String function = call.routine().name();
        Type type = call.type().baseType();
        boolean isJson = type == Types.JSON || type == Types.JSONB;
        boolean isNested = isJson || type.elementType() != null || type instanceof CompositeType;
        String kind = function.equals("json_exists")
                ? " EXISTS"
                : function.equals("json_query") && type.category() == TypeCategory.STRING ? " FORMAT JSON" : "";
        return json.resultType(call.arguments()) + kind + " PATH "
                + json.path(call.arguments().get(SqlJsonCalls.PATH))
                + json.clauses(function.equals("json_column") && isNested ? "json_query" : function, call.arguments());
    }
}
