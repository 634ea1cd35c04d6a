package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Expression.IsTruth.Truth;
import gajah.sql.syntax.tree.Expression.Literal;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SourceExpression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Operators, by precedence climbing. */
final class ExpressionParser {
    private static final int NONE = 0;
    private static final int OR = 1;
    private static final int AND = 2;
    private static final int NOT = 3;
    private static final int IS = 4;
    private static final int COMPARISON = 5;
    private static final int PATTERN = 6;
    private static final int OTHER = 7;
    private static final int ADDITIVE = 8;
    private static final int MULTIPLICATIVE = 9;
    private static final int POWER = 10;
    private static final int AT = 11;
    private static final int COLLATE = 12;
    private static final int SIGN = 13;
    private static final int CAST = 14;

    private enum Mode {
        FULL,
        /** Without the operators that are words, where a word such as AND, IN or NOT may follow. */
        RESTRICTED,
        /** Where an operator's word with nothing after it is a label. */
        SELECT_ITEM
    }

    private ExpressionParser() {}

    static Expression expression(TokenStream in) {
        return above(in, NONE, Mode.FULL);
    }

    static Expression restricted(TokenStream in) {
        return above(in, NONE, Mode.RESTRICTED);
    }

    static Expression selectItem(TokenStream in) {
        return above(in, NONE, Mode.SELECT_ITEM);
    }

    static @Nullable Expression after(TokenStream in, String word) {
        return in.accept(word) ? expression(in) : null;
    }

    static SourceExpression withSource(TokenStream in) {
        Token first = in.peek();
        return new SourceExpression(expression(in), in.textFrom(first));
    }

    static SourceExpression parenthesizedWithSource(TokenStream in) {
        in.expect("(");
        SourceExpression expression = withSource(in);
        in.expect(")");
        return expression;
    }

    /** Reads an expression whose operators all bind tighter than the floor. */
    private static Expression above(TokenStream in, int floor, Mode mode) {
        int outer = in.enter();
        Mode operands = mode == Mode.SELECT_ITEM ? Mode.FULL : mode;
        Expression left = prefix(in, operands);
        for (int level = precedence(in, mode); level > floor; level = precedence(in, mode)) {
            in.wrap();
            left = infix(in, left, level, operands);
        }
        in.leave(outer);
        return left;
    }

    private static int precedence(TokenStream in, Mode mode) {
        Token token = in.peek();
        if (token.kind() == Token.Kind.OPERATOR) {
            return operatorPrecedence(token.symbol());
        }
        if (token.kind() != Token.Kind.WORD) {
            return token.is("::") ? CAST : NONE;
        }
        int level = switch (token.symbol()) {
            case "or" -> OR;
            case "and" -> AND;
            case "is", "isnull", "notnull" -> IS;
            case "between", "in", "like", "ilike" -> PATTERN;
            case "similar" -> in.peek(1).is("to") ? PATTERN : NONE;
            case "not" -> isNegatedPattern(in.peek(1)) ? PATTERN : NONE;
            case "operator" -> in.peek(1).is("(") ? OTHER : NONE;
            case "at" -> in.peek(1).is("time") || in.peek(1).is("local") ? AT : NONE;
            case "collate" -> COLLATE;
            default -> NONE;
        };
        if (level == NONE || mode == Mode.FULL) {
            return level;
        }
        if (mode == Mode.RESTRICTED) {
            return level == OTHER || token.is("is") ? level : NONE;
        }
        return Keywords.isBareLabel(token.symbol()) && QueryParser.endsSelectItem(in.peek(1)) ? NONE : level;
    }

    private static boolean isNegatedPattern(Token word) {
        return word.is("between") || word.is("in") || word.is("like") || word.is("ilike") || word.is("similar");
    }

    private static int operatorPrecedence(String operator) {
        return switch (operator) {
            case "=", "<", ">", "<=", ">=", "<>" -> COMPARISON;
            case "+", "-" -> ADDITIVE;
            case "*", "/", "%" -> MULTIPLICATIVE;
            case "^" -> POWER;
            default -> OTHER;
        };
    }

    private static Expression prefix(TokenStream in, Mode mode) {
        Token token = in.peek();
        if (token.kind() == Token.Kind.OPERATOR || in.at("operator", "(")) {
            int level = operatorPrecedence(token.symbol());
            if (level != ADDITIVE && level != OTHER) {
                throw in.syntaxError();
            }
            QualifiedName operator = operator(in);
            Expression operand = above(in, level == ADDITIVE ? SIGN : OTHER, mode);
            return token.is("-") && operand instanceof Literal number && number.isNumber()
                    ? negate(number)
                    : new Expression.Operator(operator, null, operand, token.position());
        }
        if (mode == Mode.FULL && in.accept("not")) {
            return new Expression.Not(above(in, NOT, mode), token.position());
        }
        if (mode == Mode.FULL && in.accept("default")) {
            return new Expression.Default(token.position());
        }
        Expression primary = PrimaryParser.primary(in);
        return in.at("overlaps") && primary instanceof Expression.RowConstructor row ? overlaps(in, row) : primary;
    }

    static Literal negate(Literal number) {
        String text = number.isNegated() ? number.text().substring(1) : "-" + number.text();
        Literal.Kind kind = switch (text) {
            case "-2147483648" -> Literal.Kind.INTEGER;
            case "2147483648", "-9223372036854775808" -> Literal.Kind.BIGINT;
            case "9223372036854775808" -> Literal.Kind.NUMERIC;
            default -> number.kind();
        };
        return new Literal(kind, text, number.position());
    }

    private static Expression overlaps(TokenStream in, Expression.RowConstructor left) {
        int position = in.next().position();
        if (!(PrimaryParser.primary(in) instanceof Expression.RowConstructor right)) {
            throw in.syntaxError();
        }
        if (left.fields().size() != 2 || right.fields().size() != 2) {
            boolean onLeft = left.fields().size() != 2;
            throw TokenStream.invalid(
                    "wrong number of parameters on " + (onLeft ? "left" : "right") + " side of OVERLAPS expression",
                    (onLeft ? left : right).position());
        }
        List<Expression> a = left.fields();
        List<Expression> b = right.fields();
        return SpecialCallParser.call("overlaps", position, a.get(0), a.get(1), b.get(0), b.get(1));
    }

    /** A bare operator, or {@code OPERATOR(schema.op)}. */
    static QualifiedName operator(TokenStream in) {
        int position = in.position();
        boolean wrapped = in.accept("operator", "(");
        List<String> parts = new ArrayList<>(2);
        while (wrapped && in.peek().isName()) {
            parts.add(in.name());
            in.expect(".");
        }
        parts.add(in.take(in.peek().kind() == Token.Kind.OPERATOR));
        if (wrapped) {
            in.expect(")");
        }
        return TokenStream.qualify(parts, position);
    }

    private static Expression infix(TokenStream in, Expression left, int level, Mode mode) {
        int position = in.position();
        return switch (level) {
            case OR, AND -> {
                List<Expression> operands = new ArrayList<>(List.of(left));
                while (in.accept(level == OR ? "or" : "and")) {
                    operands.add(above(in, level, mode));
                }
                yield level == OR
                        ? new Expression.Or(List.copyOf(operands), position)
                        : new Expression.And(List.copyOf(operands), position);
            }
            case IS -> test(in, left, mode);
            case PATTERN -> pattern(in, left);
            case AT -> {
                in.next();
                if (in.accept("local")) {
                    yield SpecialCallParser.call("timezone", position, left);
                }
                in.expect("time", "zone");
                yield SpecialCallParser.call("timezone", position, above(in, AT, mode), left);
            }
            case COLLATE -> {
                in.next();
                yield new Expression.Collate(left, in.qualifiedName(), position);
            }
            case CAST -> {
                in.next();
                yield new Expression.Cast(left, TypeParser.typeName(in), position);
            }
            default -> {
                QualifiedName operator = operator(in);
                yield mode == Mode.FULL && atQuantifier(in)
                        ? quantified(in, left, operator)
                        : new Expression.Operator(operator, left, rightOperand(in, level, mode), position);
            }
        };
    }

    private static Expression rightOperand(TokenStream in, int level, Mode mode) {
        Expression right = above(in, level, mode);
        boolean associative = level > PATTERN;
        if (!associative && precedence(in, mode) == level) {
            throw in.syntaxError();
        }
        return right;
    }

    private static boolean atQuantifier(TokenStream in) {
        return in.at("any") || in.at("some") || in.at("all");
    }

    private static Expression quantified(TokenStream in, Expression left, QualifiedName operator) {
        boolean all = in.next().is("all");
        if (QueryParser.atParenthesizedQuery(in)) {
            return new Expression.QuantifiedSubquery(
                    left, operator, all, QueryParser.parenthesized(in), operator.position());
        }
        in.expect("(");
        Expression array = expression(in);
        in.expect(")");
        return new Expression.QuantifiedArray(left, operator, all, array, operator.position());
    }

    private static Expression test(TokenStream in, Expression left, Mode mode) {
        Token first = in.next();
        int position = first.position();
        if (!first.is("is")) {
            return new Expression.IsNull(left, first.is("notnull"), position);
        }
        boolean negated = in.accept("not");
        if (in.acceptPhrase("distinct", "from")) {
            return new Expression.IsDistinct(left, rightOperand(in, IS, mode), negated, position);
        }
        in.refuse("document", "IS DOCUMENT");
        if (mode == Mode.RESTRICTED) {
            throw in.syntaxError();
        }
        if (in.accept("json")) {
            Expression test = SqlJsonParser.test(in, left, position);
            return negated ? new Expression.Not(test, position) : test;
        }
        if (in.accept("null")) {
            return new Expression.IsNull(left, negated, position);
        }
        if (in.at("true") || in.at("false") || in.at("unknown")) {
            Token word = in.next();
            Truth truth = word.is("true") ? Truth.TRUE : word.is("false") ? Truth.FALSE : Truth.UNKNOWN;
            return new Expression.IsTruth(left, truth, negated, position);
        }
        Expression normalized = in.at("normalized")
                ? SpecialCallParser.call("is_normalized", position, left)
                : SpecialCallParser.call("is_normalized", position, left, SpecialCallParser.normalForm(in));
        in.expect("normalized");
        return negated ? new Expression.Not(normalized, position) : normalized;
    }

    private static Expression pattern(TokenStream in, Expression left) {
        int position = in.position();
        boolean negated = in.accept("not");
        Token word = in.next();
        if (word.is("in")) {
            return membership(in, left, negated, position);
        }
        if (word.is("between")) {
            boolean symmetric = !in.accept("asymmetric") && in.accept("symmetric");
            Expression low = restricted(in);
            in.expect("and");
            return new Expression.Between(
                    left, low, rightOperand(in, PATTERN, Mode.FULL), negated, symmetric, position);
        }
        boolean similar = word.is("similar");
        String symbol = similar ? "~" : word.is("like") ? "~~" : "~~*";
        QualifiedName operator = QualifiedName.of(negated ? "!" + symbol : symbol, position);
        if (similar) {
            in.expect("to");
        } else if (atQuantifier(in)) {
            return quantified(in, left, operator);
        }
        Expression pattern = rightOperand(in, PATTERN, Mode.FULL);
        String translator = similar ? "similar_to_escape" : "like_escape";
        if (in.accept("escape")) {
            pattern = SpecialCallParser.call(translator, position, pattern, rightOperand(in, PATTERN, Mode.FULL));
        } else if (similar) {
            pattern = SpecialCallParser.call(translator, position, pattern);
        }
        return new Expression.Operator(operator, left, pattern, position);
    }

    private static Expression membership(TokenStream in, Expression left, boolean negated, int position) {
        if (!QueryParser.atParenthesizedQuery(in)) {
            return new Expression.InList(left, in.parenthesized(ExpressionParser::expression), negated, position);
        }
        Expression any = new Expression.QuantifiedSubquery(
                left, QualifiedName.of("=", position), false, QueryParser.parenthesized(in), position);
        return negated ? new Expression.Not(any, position) : any;
    }
}
