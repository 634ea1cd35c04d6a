package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Expression.FunctionCall;
import gajah.sql.syntax.tree.Expression.Literal;
import gajah.sql.syntax.tree.Expression.Subquery;
import gajah.sql.syntax.tree.Indirection;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;

/** The operands of expressions: constants, names, calls, constructors and whatever is in parentheses. */
final class PrimaryParser {
    private PrimaryParser() {}

    static Expression primary(TokenStream in) {
        int position = in.position();
        return switch (in.peek().kind()) {
            case INTEGER, BIGINT, NUMERIC -> number(in);
            case STRING -> string(in);
            case BIT_STRING -> new Literal(Literal.Kind.BIT_STRING, in.next().value(), position);
            case NATIONAL_STRING ->
                new Expression.Cast(
                        new Literal(Literal.Kind.STRING, in.next().value(), position),
                        TypeName.system("bpchar", position),
                        position);
            case PARAMETER ->
                indirection(
                        in, new Expression.Parameter(Integer.parseInt(in.next().value()), position));
            case WORD -> word(in);
            case QUOTED_NAME -> named(in);
            default -> parenthesized(in);
        };
    }

    /** A literal, which may have its type's name before it. */
    static Expression constant(TokenStream in) {
        Token first = in.peek();
        Expression value = primary(in);
        if (value instanceof Literal || (value instanceof Expression.Cast cast && cast.operand() instanceof Literal)) {
            return value;
        }
        throw in.errorNear("syntax error", first);
    }

    private static Literal number(TokenStream in) {
        Token token = in.peek();
        Literal.Kind kind = switch (token.kind()) {
            case INTEGER -> Literal.Kind.INTEGER;
            case BIGINT -> Literal.Kind.BIGINT;
            default -> Literal.Kind.NUMERIC;
        };
        return new Literal(kind, in.take(token.isNumber()), token.position());
    }

    static Literal signedNumber(TokenStream in) {
        boolean negative = !in.accept("+") && in.accept("-");
        return negative ? ExpressionParser.negate(number(in)) : number(in);
    }

    static Literal string(TokenStream in) {
        int position = in.position();
        return new Literal(Literal.Kind.STRING, in.string(), position);
    }

    private static Expression parenthesized(TokenStream in) {
        int position = in.position();
        if (QueryParser.atParenthesizedQuery(in)) {
            return indirection(in, subquery(in, Subquery.Kind.SCALAR, position));
        }
        in.expect("(");
        List<Expression> fields = expressions(in);
        in.expect(")");
        return fields.size() == 1
                ? indirection(in, fields.getFirst())
                : new Expression.RowConstructor(fields, false, position);
    }

    /** A list without the detour through a function object, which would cost stack at each level of nesting. */
    static List<Expression> expressions(TokenStream in) {
        List<Expression> list = new ArrayList<>(4);
        do {
            list.add(ExpressionParser.expression(in));
        } while (in.accept(","));
        return List.copyOf(list);
    }

    private static Expression word(TokenStream in) {
        Token token = in.peek();
        int position = token.position();
        switch (token.symbol()) {
            case "true", "false" -> {
                return new Literal(Literal.Kind.BOOLEAN, in.next().value(), position);
            }
            case "null" -> {
                in.next();
                return new Literal(Literal.Kind.NULL, "", position);
            }
            case "case" -> {
                return caseExpression(in);
            }
            case "array" -> {
                in.next();
                return in.at("(") ? subquery(in, Subquery.Kind.ARRAY, position) : array(in, position);
            }
            case "unique" -> throw in.peek(1).is("(") ? in.unsupported("the UNIQUE predicate") : in.syntaxError();
            default -> {}
        }
        if (in.peek(1).is("(")) {
            if (in.accept("exists")) {
                return subquery(in, Subquery.Kind.EXISTS, position);
            }
            if (in.accept("row")) {
                return new Expression.RowConstructor(
                        in.parenthesizedOrEmpty(ExpressionParser::expression), true, position);
            }
            if (in.accept("grouping")) {
                return new Expression.Grouping(in.parenthesized(ExpressionParser::expression), position);
            }
        }
        if (TypeParser.startsTypedLiteral(in)) {
            return typedLiteral(in);
        }
        Expression special = SpecialCallParser.tryParse(in);
        return special != null ? special : named(in);
    }

    static Expression.Cast typedLiteral(TokenStream in) {
        int position = in.position();
        TypeName type = TypeParser.simple(in, true);
        Literal text = string(in);
        boolean fieldsMayFollow =
                type.name().name().equals("interval") && type.modifiers().isEmpty();
        return new Expression.Cast(text, fieldsMayFollow ? TypeParser.interval(in, position) : type, position);
    }

    /** A column, a call, or a literal after its type's name. */
    private static Expression named(TokenStream in) {
        Token first = in.peek();
        int position = first.position();
        boolean column = first.isName();
        List<String> names = new ArrayList<>(2);
        names.add(in.take(first.isNonReservedWord()));
        while (column && in.accept(".")) {
            if (in.accept("*")) {
                return new Expression.Star(List.copyOf(names), position);
            }
            names.add(in.label());
        }
        if ((in.at("(") || in.peek().isString()) && (names.size() > 1 || first.isTypeOrFunctionName())) {
            return callOrLiteral(in, TokenStream.qualify(names, position));
        }
        if (!column) {
            throw in.syntaxError();
        }
        return indirection(in, new Expression.ColumnReference(List.copyOf(names), position));
    }

    private static Expression callOrLiteral(TokenStream in, QualifiedName name) {
        List<String> modifiers = new ArrayList<>();
        if (in.at("(")) {
            FunctionCall call = CallParser.arguments(in, name);
            if (!in.peek().isString() || !call.isPlain() || call.arguments().isEmpty()) {
                return CallParser.clauses(in, call);
            }
            for (Expression argument : call.arguments()) {
                modifiers.add(TypeParser.modifier(argument));
            }
        }
        TypeName type = new TypeName(name, List.copyOf(modifiers), 0, false, false);
        return new Expression.Cast(string(in), type, name.position());
    }

    private static Expression indirection(TokenStream in, Expression base) {
        Expression value = base;
        while (in.at(".") || in.at("[")) {
            in.wrap();
            if (in.accept(".", "*")) {
                return new Expression.FieldSelection(value, null, base.position());
            }
            if (in.accept(".")) {
                value = new Expression.FieldSelection(value, in.label(), base.position());
            } else {
                List<Indirection.Index> indexes = new ArrayList<>(2);
                while (in.at("[")) {
                    indexes.add(index(in));
                }
                value = new Expression.Subscript(value, List.copyOf(indexes), base.position());
            }
        }
        return value;
    }

    static Indirection.Index index(TokenStream in) {
        in.expect("[");
        Expression first = in.at(":") ? null : ExpressionParser.expression(in);
        Indirection.Index index = in.accept(":")
                ? new Indirection.Index(first, in.at("]") ? null : ExpressionParser.expression(in), true)
                : new Indirection.Index(null, first, false);
        in.expect("]");
        return index;
    }

    private static Expression array(TokenStream in, int position) {
        int outer = in.enter();
        in.expect("[");
        List<Expression> elements = in.at("]")
                ? List.of()
                : in.at("[") ? in.list(inner -> array(inner, inner.position())) : expressions(in);
        in.expect("]");
        in.leave(outer);
        return new Expression.ArrayConstructor(elements, position);
    }

    private static Expression caseExpression(TokenStream in) {
        int position = in.next().position();
        Expression operand = in.at("when") ? null : ExpressionParser.expression(in);
        List<Expression.Case.When> whens = new ArrayList<>();
        do {
            int whenPosition = in.position();
            in.expect("when");
            Expression condition = ExpressionParser.expression(in);
            in.expect("then");
            whens.add(new Expression.Case.When(condition, ExpressionParser.expression(in), whenPosition));
        } while (in.at("when"));
        Expression otherwise = ExpressionParser.after(in, "else");
        in.expect("end");
        return new Expression.Case(operand, List.copyOf(whens), otherwise, position);
    }

    private static Subquery subquery(TokenStream in, Subquery.Kind kind, int position) {
        Token first = in.peek();
        return new Subquery(kind, QueryParser.parenthesized(in), in.textFrom(first), position);
    }
}
