package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Expression.FunctionCall;
import gajah.sql.syntax.tree.Expression.Literal;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.SelectItem;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.syntax.tree.TypeName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The constructors and query functions of SQL/JSON, as calls whose arguments spell out every clause. Where there may be
 * a RETURNING clause, the first two are a NULL of that type and a NULL that the analyzer replaces with its typmod.
 */
final class SqlJsonParser {
    /** What ON EMPTY or ON ERROR asks for: error, true, false, array, object, or else default with its value. */
    private record Behavior(String word, Expression value) {}

    /** The value that a path runs on, and the names and values of the path's variables in turn. */
    record Input(Expression value, List<Expression> variables) {}

    private SqlJsonParser() {}

    static Expression call(TokenStream in) {
        Token word = in.next();
        QualifiedName name = QualifiedName.system(word.symbol(), word.position());
        in.expect("(");
        FunctionCall call = switch (name.name()) {
            case "json" -> call(name, value(in), truth(uniqueKeys(in)));
            case "json_scalar" -> call(name, ExpressionParser.expression(in));
            case "json_serialize" -> {
                Expression value = value(in);
                yield returning(name, type(in, "text"), List.of(value));
            }
            case "json_object" -> object(in, name);
            case "json_array" -> array(in, name);
            case "json_objectagg" -> finishObject(in, name, member(in, ExpressionParser.expression(in)));
            case "json_arrayagg" -> arrayAggregate(in, name);
            default -> query(in, name);
        };
        in.expect(")");
        return name.name().endsWith("agg") ? CallParser.clauses(in, call) : call;
    }

    /** After IS [NOT] JSON. */
    static Expression test(TokenStream in, Expression operand, int position) {
        String kind = in.at("value") || in.at("scalar") || in.at("array") || in.at("object")
                ? in.next().symbol()
                : "value";
        return call(QualifiedName.system("is_json", position), operand, word(kind), truth(uniqueKeys(in)));
    }

    private static FunctionCall call(QualifiedName name, Expression... arguments) {
        return FunctionCall.plain(name, List.of(arguments));
    }

    static Expression word(String text) {
        return new Literal(Literal.Kind.STRING, text, 0);
    }

    static Expression truth(boolean value) {
        return new Literal(Literal.Kind.BOOLEAN, Boolean.toString(value), 0);
    }

    private static Expression nothing() {
        return new Literal(Literal.Kind.NULL, "", 0);
    }

    static Expression cast(Expression value, String type) {
        return new Expression.Cast(value, TypeName.system(type, 0), 0);
    }

    private static FunctionCall returning(QualifiedName name, @Nullable TypeName type, List<Expression> rest) {
        List<Expression> arguments =
                new ArrayList<>(List.of(type == null ? nothing() : new Expression.Cast(nothing(), type, 0), nothing()));
        arguments.addAll(rest);
        return FunctionCall.plain(name, List.copyOf(arguments));
    }

    private static @Nullable TypeName type(TokenStream in) {
        if (!in.accept("returning")) {
            return null;
        }
        TypeName type = TypeParser.typeName(in);
        if (type.setOf()) {
            throw in.unsupported("returning SETOF types in SQL/JSON functions");
        }
        if (in.accept("format", "json") && encoding(in) && !type.name().name().equals("bytea")) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "cannot set JSON encoding for non-bytea output types");
        }
        return type;
    }

    private static TypeName type(TokenStream in, String fallback) {
        return Objects.requireNonNullElse(type(in), TypeName.system(fallback, 0));
    }

    static boolean format(TokenStream in) {
        boolean given = in.accept("format", "json");
        if (given) {
            encoding(in);
        }
        return given;
    }

    /** Whether one is given. */
    private static boolean encoding(TokenStream in) {
        String name = in.accept("encoding") ? in.name().toLowerCase(Locale.ROOT) : null;
        if (name != null && !name.equals("utf8")) {
            throw name.equals("utf16") || name.equals("utf32")
                    ? in.unsupported("a JSON encoding other than UTF8")
                    : new DatabaseException(SqlState.INVALID_PARAMETER_VALUE, "unrecognized JSON encoding: " + name);
        }
        return name != null;
    }

    static Expression value(TokenStream in) {
        return formatted(in, ExpressionParser.expression(in));
    }

    private static Expression formatted(TokenStream in, Expression value) {
        int position = in.position();
        return in.accept("format", "json")
                ? call(QualifiedName.system("json_formatted", position), value, truth(encoding(in)))
                : value;
    }

    private static boolean uniqueKeys(TokenStream in) {
        boolean unique = in.accept("with", "unique");
        if (unique || in.accept("without", "unique")) {
            in.accept("keys");
        }
        return unique;
    }

    private static Expression absentOnNull(TokenStream in, boolean usually) {
        return truth(in.acceptPhrase("absent", "on", "null") || (!in.acceptPhrase("null", "on", "null") && usually));
    }

    private static List<Expression> member(TokenStream in, Expression key) {
        in.expectOneOf(":", "value");
        return List.of(key, value(in));
    }

    /** The older function of this name takes plain arguments. */
    private static FunctionCall object(TokenStream in, QualifiedName name) {
        List<Expression> arguments = new ArrayList<>();
        if (!in.at(")") && !in.at("returning")) {
            Expression first = CallParser.argument(in);
            boolean plain = in.at(",") || in.at(")");
            arguments.addAll(plain ? List.of(first) : member(in, first));
            while (in.accept(",")) {
                arguments.addAll(
                        plain ? List.of(CallParser.argument(in)) : member(in, ExpressionParser.expression(in)));
            }
            if (plain) {
                return FunctionCall.plain(name, List.copyOf(arguments));
            }
        }
        return finishObject(in, name, arguments);
    }

    private static FunctionCall finishObject(TokenStream in, QualifiedName name, List<Expression> members) {
        List<Expression> arguments = new ArrayList<>(List.of(absentOnNull(in, false), truth(uniqueKeys(in))));
        arguments.addAll(members);
        return returning(name, type(in), arguments);
    }

    private static FunctionCall array(TokenStream in, QualifiedName name) {
        if (in.at("select") || in.at("with") || in.at("table") || in.at("values", "(")) {
            Query given = QueryParser.query(in);
            if (given.body() instanceof Query.Select select && select.items().size() != 1) {
                throw TokenStream.invalid("subquery must return only one column", name.position());
            }
            FromItem rows = new FromItem.Derived(given, false, new FromItem.Alias("q", List.of("a")), name.position());
            Expression element = formatted(in, new Expression.ColumnReference(List.of("a"), 0));
            Expression all = returning(
                    QualifiedName.system("json_arrayagg", name.position()), type(in), List.of(truth(true), element));
            Query query = Query.of(Query.Select.of(List.of(new SelectItem(all, null, 0)), List.of(rows)));
            return call(name, new Expression.Subquery(Expression.Subquery.Kind.SCALAR, query, name.position()));
        }
        List<Expression> arguments =
                new ArrayList<>(in.at(")") || in.at("returning") ? List.of() : in.list(SqlJsonParser::value));
        arguments.addFirst(absentOnNull(in, true));
        return returning(name, type(in), arguments);
    }

    private static FunctionCall arrayAggregate(TokenStream in, QualifiedName name) {
        Expression element = value(in);
        List<SortItem> order = QueryParser.orderBy(in);
        Expression absent = absentOnNull(in, true);
        List<Expression> arguments =
                returning(name, type(in), List.of(absent, element)).arguments();
        return new FunctionCall(name, arguments, false, false, false, order, false, null, null, name.position());
    }

    static List<Expression> passing(TokenStream in) {
        List<Expression> variables = new ArrayList<>();
        if (in.accept("passing")) {
            do {
                Expression value = value(in);
                in.expect("as");
                variables.addAll(List.of(word(in.label()), value));
            } while (in.accept(","));
        }
        return variables;
    }

    private static FunctionCall query(TokenStream in, QualifiedName name) {
        Expression value = cast(value(in), "jsonb");
        in.expect(",");
        Expression path = ExpressionParser.expression(in);
        Input input = new Input(value, passing(in));
        if (name.name().equals("json_value") && in.at("returning") && in.peek(2).is("format")) {
            throw TokenStream.invalid("cannot specify FORMAT JSON in RETURNING clause of JSON_VALUE()", in.position());
        }
        TypeName type = name.name().equals("json_exists")
                ? TypeName.system("bool", 0)
                : type(in, name.name().equals("json_value") ? "text" : "jsonb");
        return query(in, name, input, path, type);
    }

    /** Reads the clauses that follow the path and the type of JSON_EXISTS, JSON_VALUE or JSON_QUERY. */
    static FunctionCall query(TokenStream in, QualifiedName name, Input input, Expression path, TypeName type) {
        String function = name.name();
        String shape = switch (function) {
            case "json_exists" -> "exists";
            case "json_value" -> "scalar";
            case "json_column" -> "natural";
            default -> shape(in);
        };
        Behavior onEmpty = new Behavior("default", nothing());
        Behavior onError = function.equals("json_exists") ? new Behavior("false", nothing()) : onEmpty;
        Behavior written = behavior(in, function);
        if (written != null && !function.equals("json_exists") && in.accept("empty")) {
            onEmpty = written;
            written = behavior(in, function);
        }
        if (written != null) {
            in.expect("error");
            onError = written;
        }
        List<Expression> arguments = new ArrayList<>(List.of(
                input.value, path, word(shape), word(onEmpty.word), word(onError.word), onEmpty.value, onError.value));
        arguments.addAll(input.variables);
        return returning(name, type, arguments);
    }

    /** The wrapper and quotes clauses, as one of plain, unquoted, conditional and wrapped. */
    private static String shape(TokenStream in) {
        String shape = "plain";
        if (in.at("with") || in.at("without")) {
            if (in.next().is("with")) {
                shape = !in.accept("unconditional") && in.accept("conditional") ? "conditional" : "wrapped";
            }
            in.accept("array");
            in.expect("wrapper");
        }
        int position = in.position();
        boolean omit = in.accept("omit", "quotes");
        if (omit || in.accept("keep", "quotes")) {
            in.acceptPhrase("on", "scalar", "string");
        }
        if (omit && !shape.equals("plain")) {
            throw TokenStream.invalid(
                    "SQL/JSON QUOTES behavior must not be specified when WITH WRAPPER is used", position);
        }
        return omit ? "unquoted" : shape;
    }

    /** Reads up to the word after ON. */
    private static @Nullable Behavior behavior(TokenStream in, String function) {
        boolean exists = function.equals("json_exists");
        Behavior behavior;
        if (in.accept("error")) {
            behavior = new Behavior("error", nothing());
        } else if (in.accept(exists ? "unknown" : "null")) {
            behavior = new Behavior("default", nothing());
        } else if (exists && (in.at("true") || in.at("false"))) {
            behavior = new Behavior(in.next().symbol(), nothing());
        } else if (!exists && in.accept("default")) {
            behavior = new Behavior("default", ExpressionParser.expression(in));
        } else if (!exists && !function.equals("json_value") && in.accept("empty")) {
            behavior = new Behavior(!in.accept("array") && in.accept("object") ? "object" : "array", nothing());
        } else {
            return null;
        }
        in.expect("on");
        return behavior;
    }
}
