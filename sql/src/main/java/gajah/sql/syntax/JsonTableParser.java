package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Expression.FunctionCall;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Indirection;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.SelectItem;
import gajah.sql.syntax.tree.TypeName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * JSON_TABLE, as a query over a function. Each row of that function has an item and its number for each of the paths
 * that it comes from, and a column is a query function on one of those items.
 */
final class JsonTableParser {
    private final TokenStream in;
    private final List<Expression> paths = new ArrayList<>();
    /** For each path, the number from 1 of the one that it is nested in. */
    private final StringJoiner parents = new StringJoiner(",", "{", "}");

    private final List<SelectItem> columns = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final Set<Integer> numberedPaths = new HashSet<>();
    private List<Expression> variables = List.of();

    JsonTableParser(TokenStream in) {
        this.in = in;
    }

    Query parse() {
        QualifiedName name = QualifiedName.system("json_table", in.next().position());
        in.expect("(");
        Expression value = SqlJsonParser.cast(SqlJsonParser.value(in), "jsonb");
        in.expect(",");
        rowPath(0);
        variables = SqlJsonParser.passing(in);
        columns();
        boolean raises = in.acceptPhrase("error", "on", "error");
        if (!raises && in.accept("empty")) {
            in.accept("array");
            in.expect("on", "error");
        }
        in.expect(")");
        List<Expression> arguments = new ArrayList<>(List.of(
                value,
                new Expression.ArrayConstructor(paths, 0),
                SqlJsonParser.word(parents.toString()),
                SqlJsonParser.truth(raises)));
        arguments.addAll(variables);
        FromItem.Functions.Call call = new FromItem.Functions.Call(FunctionCall.plain(name, arguments), List.of());
        return Query.of(Query.Select.of(columns, List.of(new FromItem.Functions(List.of(call), false, null))));
    }

    private void rowPath(int parent) {
        if (parent == 0 && (!in.peek().isString() || in.peek(1).kind() == Token.Kind.OPERATOR)) {
            throw in.unsupported("a path of JSON_TABLE that is not a string constant");
        }
        paths.add(SqlJsonParser.cast(SqlJsonParser.word(in.string()), "jsonpath"));
        parents.add(Integer.toString(parent));
        if (in.accept("as")) {
            uniqueName();
        }
    }

    private String uniqueName() {
        int position = in.position();
        String name = in.name();
        if (!names.add(name)) {
            throw new DatabaseException(SqlState.DUPLICATE_ALIAS, "duplicate JSON_TABLE column or path name: " + name)
                    .at(position);
        }
        return name;
    }

    /** The columns of the last path. Those of nested paths come after them. */
    private void columns() {
        int outer = in.enter();
        int path = paths.size();
        int place = columns.size();
        in.expect("columns", "(");
        do {
            if (in.at("nested", "path") || (in.at("nested") && in.peek(1).isString())) {
                in.next();
                in.accept("path");
                rowPath(path);
                columns();
            } else {
                int position = in.position();
                String name = uniqueName();
                columns.add(place++, new SelectItem(column(name, path, position), name, position));
            }
        } while (in.accept(","));
        in.expect(")");
        in.leave(outer);
    }

    private Expression column(String name, int rowPath, int position) {
        if (in.accept("for", "ordinality")) {
            if (!numberedPaths.add(rowPath)) {
                throw TokenStream.invalid("only one FOR ORDINALITY column is allowed", position);
            }
            return ofPath("json_table_numbers", rowPath);
        }
        TypeName type = TypeParser.typeName(in);
        boolean exists = in.accept("exists");
        boolean formatted = !exists && SqlJsonParser.format(in);
        Expression path = SqlJsonParser.word(
                in.accept("path")
                        ? in.string()
                        : "$.\"" + name.replace("\\", "\\\\").replace("\"", "\\\"") + "\"");
        SqlJsonParser.Input input = new SqlJsonParser.Input(ofPath("json_table_items", rowPath), variables);

        boolean shaped = formatted || in.at("with") || in.at("without") || in.at("keep") || in.at("omit");
        String function = exists ? "json_exists" : shaped ? "json_query" : "json_column";
        return SqlJsonParser.query(in, QualifiedName.system(function, position), input, path, type);
    }

    private static Expression ofPath(String column, int path) {
        Expression number = new Expression.Literal(Expression.Literal.Kind.INTEGER, Integer.toString(path), 0);
        return new Expression.Subscript(
                new Expression.ColumnReference(List.of(column), 0),
                List.of(new Indirection.Index(null, number, false)),
                0);
    }
}
