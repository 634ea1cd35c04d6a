package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Expression.FunctionCall;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.syntax.tree.WindowDefinition;
import gajah.sql.syntax.tree.WindowDefinition.Bound;
import gajah.sql.syntax.tree.WindowDefinition.BoundKind;
import gajah.sql.syntax.tree.WindowDefinition.Exclusion;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Calls in their ordinary form, with the clauses of aggregates and window functions. */
final class CallParser {
    private CallParser() {}

    static QualifiedName functionName(TokenStream in) {
        int position = in.position();
        return in.peek().isTypeOrFunctionName() && !in.peek(1).is(".")
                ? QualifiedName.of(in.label(), position)
                : qualifiedFunctionName(in);
    }

    private static QualifiedName qualifiedFunctionName(TokenStream in) {
        QualifiedName name = in.qualifiedName();
        if (name.schema() == null) {
            throw in.syntaxError();
        }
        return name;
    }

    /** Whether a call, ordinary or special, starts here where a plain name could stand too. */
    static boolean atCall(TokenStream in) {
        int ahead = 1;
        while (in.peek(ahead).is(".")) {
            ahead += 2;
        }
        return in.peek().isLabel() && (in.peek(ahead).is("(") || SpecialCallParser.atCallWithoutParentheses(in));
    }

    /** A call without the clauses that may follow its parentheses, as FROM and index keys allow. */
    static Expression windowless(TokenStream in) {
        Expression special = SpecialCallParser.tryParse(in);
        return special != null ? special : arguments(in, functionName(in));
    }

    static FunctionCall arguments(TokenStream in, QualifiedName name) {
        in.expect("(");
        boolean star = in.accept("*");
        boolean distinct = false;
        boolean variadic = false;
        List<Expression> arguments = new ArrayList<>(4);
        List<SortItem> orderBy = List.of();
        if (!star && !in.at(")")) {
            distinct = !in.accept("all") && in.accept("distinct");
            do {
                variadic = !distinct && in.accept("variadic");
                arguments.add(argument(in));
            } while (!variadic && in.accept(","));
            orderBy = QueryParser.orderBy(in);
        }
        in.expect(")");
        return new FunctionCall(
                name, List.copyOf(arguments), star, distinct, variadic, orderBy, false, null, null, name.position());
    }

    static Expression argument(TokenStream in) {
        if (in.peek().isLabel()
                && (in.peek(1).is("=>") || in.peek(1).is(":="))
                && in.peek().isTypeOrFunctionName()) {
            Token name = in.next();
            in.next();
            return new Expression.NamedArgument(name.value(), ExpressionParser.expression(in), name.position());
        }
        return ExpressionParser.expression(in);
    }

    /** Adds WITHIN GROUP, FILTER and OVER. */
    static FunctionCall clauses(TokenStream in, FunctionCall call) {
        int position = in.position();
        List<SortItem> orderBy = call.orderBy();
        boolean withinGroup = in.acceptPhrase("within", "group", "(", "order", "by");
        if (withinGroup) {
            if (!orderBy.isEmpty() || call.distinct() || call.variadic()) {
                String clash =
                        !orderBy.isEmpty() ? "multiple ORDER BY clauses" : call.distinct() ? "DISTINCT" : "VARIADIC";
                throw TokenStream.invalid("cannot use " + clash + " with WITHIN GROUP", position);
            }
            orderBy = in.list(QueryParser::sortItem);
            in.expect(")");
        }
        Expression filter = null;
        if (in.acceptPhrase("filter", "(", "where")) {
            filter = ExpressionParser.expression(in);
            in.expect(")");
        }
        WindowDefinition over = null;
        if (in.accept("over")) {
            int at = in.position();
            over = in.at("(")
                    ? window(in, null)
                    : new WindowDefinition(in.name(), null, List.of(), List.of(), null, at);
        }
        return new FunctionCall(
                call.name(),
                call.arguments(),
                call.star(),
                call.distinct(),
                call.variadic(),
                orderBy,
                withinGroup,
                filter,
                over,
                call.position());
    }

    static WindowDefinition window(TokenStream in, @Nullable String name) {
        int position = in.position();
        in.expect("(");
        String base = in.peek().isName() && !in.at("partition") && !atFrame(in) ? in.name() : null;
        List<Expression> partitionBy = in.acceptPhrase("partition", "by") ? PrimaryParser.expressions(in) : List.of();
        List<SortItem> orderBy = QueryParser.orderBy(in);
        WindowDefinition.Frame frame = atFrame(in) ? frame(in) : null;
        in.expect(")");
        return new WindowDefinition(name, base, partitionBy, orderBy, frame, position);
    }

    private static boolean atFrame(TokenStream in) {
        return in.at("range") || in.at("rows") || in.at("groups");
    }

    private static WindowDefinition.Frame frame(TokenStream in) {
        WindowDefinition.Unit unit =
                WindowDefinition.Unit.valueOf(in.next().symbol().toUpperCase(Locale.ROOT));
        boolean between = in.accept("between");
        int startPosition = in.position();
        Bound start = bound(in);
        if (start.kind() == BoundKind.UNBOUNDED_FOLLOWING) {
            throw badFrame("frame start cannot be UNBOUNDED FOLLOWING", startPosition);
        }
        Bound end = new Bound(BoundKind.CURRENT_ROW, null);
        if (between) {
            in.expect("and");
            int endPosition = in.position();
            end = bound(in);
            if (end.kind() == BoundKind.UNBOUNDED_PRECEDING) {
                throw badFrame("frame end cannot be UNBOUNDED PRECEDING", endPosition);
            }
            if (end.kind().compareTo(start.kind()) < 0) {
                String row = start.kind() == BoundKind.CURRENT_ROW ? "current" : "following";
                throw badFrame("frame starting from " + row + " row cannot have preceding rows", endPosition);
            }
        } else if (start.kind() == BoundKind.FOLLOWING) {
            throw badFrame("frame starting from following row cannot end with current row", startPosition);
        }
        return new WindowDefinition.Frame(unit, start, end, exclusion(in));
    }

    private static Bound bound(TokenStream in) {
        if (in.accept("unbounded", "preceding")) {
            return new Bound(BoundKind.UNBOUNDED_PRECEDING, null);
        }
        if (in.accept("unbounded", "following")) {
            return new Bound(BoundKind.UNBOUNDED_FOLLOWING, null);
        }
        if (in.accept("current", "row")) {
            return new Bound(BoundKind.CURRENT_ROW, null);
        }
        Expression offset = ExpressionParser.expression(in);
        boolean preceding = in.expectOneOf("preceding", "following").equals("preceding");
        return new Bound(preceding ? BoundKind.PRECEDING : BoundKind.FOLLOWING, offset);
    }

    private static Exclusion exclusion(TokenStream in) {
        if (!in.accept("exclude") || in.acceptPhrase("no", "others")) {
            return Exclusion.NO_OTHERS;
        }
        if (in.acceptPhrase("current", "row")) {
            return Exclusion.CURRENT_ROW;
        }
        return in.expectOneOf("group", "ties").equals("group") ? Exclusion.GROUP : Exclusion.TIES;
    }

    private static DatabaseException badFrame(String message, int position) {
        return new DatabaseException(SqlState.WINDOWING_ERROR, message).at(position);
    }
}
