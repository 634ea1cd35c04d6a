package gajah.sql.syntax;

import gajah.sql.syntax.tree.ColumnDefinition;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.FromItem.Alias;
import gajah.sql.syntax.tree.FromItem.Functions;
import gajah.sql.syntax.tree.FromItem.Join;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.TypeName;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The items of FROM: relations, subqueries, functions and joins. */
final class FromParser {
    private FromParser() {}

    static FromItem item(TokenStream in) {
        int outer = in.enter();
        FromItem left = operand(in);
        while (atJoin(in)) {
            in.wrap();
            left = join(in, left);
        }
        in.leave(outer);
        return left;
    }

    /** A table's name with ONLY before it or a star after it, and no alias. */
    static FromItem.Relation relation(TokenStream in) {
        boolean only = in.accept("only");
        boolean parenthesized = only && in.accept("(");
        QualifiedName name = in.qualifiedName();
        if (parenthesized) {
            in.expect(")");
        } else if (!only) {
            in.accept("*");
        }
        return new FromItem.Relation(name, only, null);
    }

    private static boolean atJoin(TokenStream in) {
        return switch (in.peek().symbol()) {
            case "join", "cross", "natural", "inner", "left", "right", "full" -> true;
            default -> false;
        };
    }

    private static FromItem join(TokenStream in, FromItem left) {
        if (in.acceptPhrase("cross", "join")) {
            return new Join(Join.Kind.INNER, false, left, operand(in), List.of(), null, null, null);
        }
        boolean natural = in.accept("natural");
        Join.Kind kind = switch (in.peek().symbol()) {
            case "left" -> Join.Kind.LEFT;
            case "right" -> Join.Kind.RIGHT;
            case "full" -> Join.Kind.FULL;
            default -> Join.Kind.INNER;
        };
        if (kind == Join.Kind.INNER) {
            in.accept("inner");
        } else {
            in.next();
            in.accept("outer");
        }
        in.expect("join");
        if (natural) {
            return new Join(kind, true, left, operand(in), List.of(), null, null, null);
        }
        // Joins that come before this one's condition belong to its right side.
        FromItem right = item(in);
        if (in.accept("using")) {
            List<String> columns = in.parenthesized(TokenStream::name);
            return new Join(kind, false, left, right, columns, in.accept("as") ? in.name() : null, null, null);
        }
        in.expect("on");
        return new Join(kind, false, left, right, List.of(), null, ExpressionParser.expression(in), null);
    }

    private static FromItem operand(TokenStream in) {
        boolean lateral = in.accept("lateral");
        int position = in.position();
        if (lateral ? in.at("(") : QueryParser.atParenthesizedQuery(in)) {
            return new FromItem.Derived(QueryParser.parenthesized(in), lateral, alias(in), position);
        }
        if (in.accept("(")) {
            if (!(item(in) instanceof Join join) || join.alias() != null) {
                throw in.syntaxError();
            }
            in.expect(")");
            return new Join(
                    join.kind(),
                    join.natural(),
                    join.left(),
                    join.right(),
                    join.using(),
                    join.usingAlias(),
                    join.on(),
                    alias(in));
        }
        if (in.at("json_table", "(")) {
            Query rows = new JsonTableParser(in).parse();
            Alias alias = Objects.requireNonNullElse(alias(in), new Alias("json_table", List.of()));
            return new FromItem.Derived(rows, true, alias, position);
        }
        if (lateral || in.at("rows", "from") || (!in.at("only") && CallParser.atCall(in))) {
            return functions(in);
        }
        FromItem.Relation relation = relation(in);
        Alias alias = alias(in);
        FromItem.Relation aliased = new FromItem.Relation(relation.name(), relation.only(), alias);
        return in.accept("tablesample") ? sampled(in, aliased) : aliased;
    }

    private static FromItem sampled(TokenStream in, FromItem.Relation relation) {
        QualifiedName method = CallParser.functionName(in);
        List<Expression> arguments = in.parenthesized(ExpressionParser::expression);
        Expression seed = null;
        if (in.accept("repeatable")) {
            in.expect("(");
            seed = ExpressionParser.expression(in);
            in.expect(")");
        }
        return new FromItem.Sampled(relation, method, arguments, seed);
    }

    private static @Nullable Alias alias(TokenStream in) {
        return in.accept("as") || in.peek().isName() ? new Alias(in.name(), in.optionalNames()) : null;
    }

    private static FromItem functions(TokenStream in) {
        boolean rowsFrom = in.accept("rows", "from");
        List<Functions.Call> calls = rowsFrom
                ? in.parenthesized(FromParser::rowsFromCall)
                : List.of(new Functions.Call(CallParser.windowless(in), List.of()));
        boolean ordinality = in.accept("with", "ordinality");
        Alias alias = null;
        boolean defined = in.at("as", "(") && in.accept("as");
        if (!defined && (in.accept("as") || in.peek().isName())) {
            String name = in.name();
            defined = in.at("(") && in.peek(2).isLabel();
            alias = new Alias(name, defined ? List.of() : in.optionalNames());
        }
        if (defined) {
            int listPosition = in.position() + 1;
            List<ColumnDefinition> columns = in.parenthesized(FromParser::resultColumn);
            checkColumnDefinitions(calls, ordinality, listPosition);
            calls = List.of(new Functions.Call(calls.getFirst().call(), columns));
        }
        return new Functions(calls, ordinality, alias);
    }

    private static void checkColumnDefinitions(List<Functions.Call> calls, boolean ordinality, int position) {
        if (calls.size() > 1) {
            throw TokenStream.invalid(
                    "ROWS FROM() with multiple functions cannot have a column definition list", position);
        }
        if (ordinality) {
            throw TokenStream.invalid("WITH ORDINALITY cannot be used with a column definition list", position);
        }
        if (!calls.getFirst().columns().isEmpty()) {
            throw TokenStream.invalid(
                    "multiple column definition lists are not allowed for the same function", position);
        }
    }

    private static Functions.Call rowsFromCall(TokenStream in) {
        Expression call = CallParser.windowless(in);
        return new Functions.Call(call, in.accept("as") ? in.parenthesized(FromParser::resultColumn) : List.of());
    }

    static ColumnDefinition resultColumn(TokenStream in) {
        Identifier name = in.identifier();
        TypeName type = TypeParser.typeName(in);
        return new ColumnDefinition(
                name.name(), type, null, null, TableParser.collation(in), List.of(), name.position());
    }
}
