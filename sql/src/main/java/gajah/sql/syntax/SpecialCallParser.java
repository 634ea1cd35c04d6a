package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Expression.FunctionCall;
import gajah.sql.syntax.tree.Expression.Literal;
import gajah.sql.syntax.tree.Expression.ValueFunction;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The standard's functions that have a syntax of their own. Most become plain calls. */
final class SpecialCallParser {
    private SpecialCallParser() {}

    static Expression call(String name, int position, Expression... arguments) {
        return FunctionCall.spelled(name, position, List.of(arguments));
    }

    static boolean atCallWithoutParentheses(TokenStream in) {
        return switch (in.peek().symbol()) {
            case "current_date",
                    "current_time",
                    "current_timestamp",
                    "localtime",
                    "localtimestamp",
                    "current_role",
                    "current_user",
                    "session_user",
                    "system_user",
                    "user",
                    "current_catalog" -> true;
            case "current_schema" -> !in.peek(1).is("(");
            case "collation" -> in.peek(1).is("for");
            default -> false;
        };
    }

    /** Returns null, having taken nothing, unless a special form starts here. */
    static @Nullable Expression tryParse(TokenStream in) {
        if (atCallWithoutParentheses(in)) {
            return keywordCall(in);
        }
        if (!in.peek(1).is("(")) {
            return null;
        }
        String name = in.peek().symbol();
        return switch (name) {
            case "cast",
                    "treat",
                    "coalesce",
                    "greatest",
                    "least",
                    "nullif",
                    "extract",
                    "normalize",
                    "overlay",
                    "position",
                    "substring",
                    "trim" -> {
                int position = in.next().position();
                in.next();
                Expression result = inside(in, name, position);
                in.expect(")");
                yield result;
            }
            case "merge_action" -> {
                int position = in.next().position();
                in.expect("(", ")");
                yield call(name, position);
            }
            case "json",
                    "json_array",
                    "json_arrayagg",
                    "json_exists",
                    "json_object",
                    "json_objectagg",
                    "json_query",
                    "json_scalar",
                    "json_serialize",
                    "json_value" -> SqlJsonParser.call(in);
            case "xmlconcat",
                    "xmlelement",
                    "xmlexists",
                    "xmlforest",
                    "xmlparse",
                    "xmlpi",
                    "xmlroot",
                    "xmlserialize",
                    "xmltable" -> throw in.unsupported(name.toUpperCase(Locale.ROOT));
            default -> null;
        };
    }

    private static Expression keywordCall(TokenStream in) {
        Token word = in.next();
        int position = word.position();
        if (word.is("system_user")) {
            return call("system_user", position);
        }
        if (word.is("collation")) {
            in.expect("for", "(");
            Expression operand = ExpressionParser.expression(in);
            in.expect(")");
            return call("pg_collation_for", position, operand);
        }
        int precision = -1;
        if (word.symbol().contains("time") && in.accept("(")) {
            precision = in.integer();
            in.expect(")");
        }
        return new ValueFunction(
                ValueFunction.Kind.valueOf(word.symbol().toUpperCase(Locale.ROOT)), precision, position);
    }

    private static Expression inside(TokenStream in, String name, int position) {
        return switch (name) {
            case "cast", "treat" -> {
                Expression operand = ExpressionParser.expression(in);
                in.expect("as");
                TypeName type = TypeParser.typeName(in);
                yield name.equals("cast")
                        ? new Expression.Cast(operand, type, position)
                        : call(type.name().name(), position, operand);
            }
            case "coalesce" -> new Expression.Coalesce(PrimaryParser.expressions(in), position);
            case "greatest", "least" ->
                new Expression.Extreme(name.equals("greatest"), PrimaryParser.expressions(in), position);
            case "nullif" -> {
                Expression left = ExpressionParser.expression(in);
                in.expect(",");
                yield new Expression.NullIf(left, ExpressionParser.expression(in), position);
            }
            case "extract" -> {
                Token field = in.peek();
                in.take(field.isString() || (field.isName() && field.isTypeOrFunctionName()));
                in.expect("from");
                Literal unit = new Literal(Literal.Kind.STRING, field.value(), field.position());
                yield call(name, position, unit, ExpressionParser.expression(in));
            }
            case "normalize" -> {
                Expression text = ExpressionParser.expression(in);
                yield in.accept(",") ? call(name, position, text, normalForm(in)) : call(name, position, text);
            }
            case "position" -> {
                Expression sought = ExpressionParser.restricted(in);
                in.expect("in");
                yield call(name, position, ExpressionParser.restricted(in), sought);
            }
            case "trim" -> trim(in, position);
            default -> substringOrOverlay(in, name, position);
        };
    }

    static Literal normalForm(TokenStream in) {
        int position = in.position();
        String form = in.expectOneOf("nfc", "nfd", "nfkc", "nfkd");
        return new Literal(Literal.Kind.STRING, form.toUpperCase(Locale.ROOT), position);
    }

    private static Expression trim(TokenStream in, int position) {
        String name = in.accept("both")
                ? "btrim"
                : in.accept("leading") ? "ltrim" : in.accept("trailing") ? "rtrim" : "btrim";
        boolean from = in.accept("from");
        List<Expression> arguments = PrimaryParser.expressions(in);
        if (!from && arguments.size() == 1 && in.accept("from")) {
            List<Expression> reordered = new ArrayList<>(PrimaryParser.expressions(in));
            reordered.add(arguments.getFirst());
            arguments = List.copyOf(reordered);
        }
        return FunctionCall.spelled(name, position, arguments);
    }

    /** Either may also be called with commas, and then follows the search path. */
    private static Expression substringOrOverlay(TokenStream in, String name, int position) {
        List<Expression> arguments = in.at(")") ? List.of() : in.list(CallParser::argument);
        if (arguments.size() != 1 || in.at(")")) {
            return FunctionCall.plain(QualifiedName.of(name, position), arguments);
        }
        Expression text = arguments.getFirst();
        if (name.equals("overlay")) {
            Expression placed = operandAfter(in, "placing");
            Expression from = operandAfter(in, "from");
            return in.at("for")
                    ? call(name, position, text, placed, from, operandAfter(in, "for"))
                    : call(name, position, text, placed, from);
        }
        if (in.at("similar")) {
            return call(name, position, text, operandAfter(in, "similar"), operandAfter(in, "escape"));
        }
        if (in.at("from")) {
            Expression from = operandAfter(in, "from");
            return in.at("for")
                    ? call(name, position, text, from, operandAfter(in, "for"))
                    : call(name, position, text, from);
        }
        Expression length = operandAfter(in, "for");
        if (in.at("from")) {
            return call(name, position, text, operandAfter(in, "from"), length);
        }
        // The cast keeps a length that is an untyped string from being taken for a pattern.
        Expression integer = new Expression.Cast(length, TypeName.system("int4", 0), 0);
        return call(name, position, text, new Literal(Literal.Kind.INTEGER, "1", 0), integer);
    }

    private static Expression operandAfter(TokenStream in, String word) {
        in.expect(word);
        return ExpressionParser.expression(in);
    }
}
