package gajah.sql.syntax;

import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Expression.GroupingSet;
import gajah.sql.syntax.tree.Expression.Literal;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.Query.SetOperation;
import gajah.sql.syntax.tree.SelectItem;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.WindowDefinition;
import gajah.sql.syntax.tree.WithClause;
import gajah.storage.error.DatabaseException;
import gajah.storage.lock.RowLockMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SELECT, VALUES, TABLE and set operations. An instance reads one query, and remembers its INTO. */
final class QueryParser {
    private final TokenStream in;
    private boolean allowInto;
    private Definition.@Nullable TableHeader into;

    private QueryParser(TokenStream in, boolean allowInto) {
        this.in = in;
        this.allowInto = allowInto;
    }

    /** A query as a statement, which INTO turns into a definition. */
    static Statement statement(TokenStream in, @Nullable WithClause with, boolean allowInto) {
        QueryParser parser = new QueryParser(in, allowInto);
        Query query = parser.whole(with);
        return parser.into == null ? query : new Definition.CreateTableAs(parser.into, List.of(), query, true);
    }

    static Query withoutInto(TokenStream in, String holder) {
        if (statement(in, with(in), true) instanceof Query query) {
            return query;
        }
        throw DatabaseException.unsupported("SELECT INTO in " + holder);
    }

    static Query query(TokenStream in) {
        return new QueryParser(in, false).whole(with(in));
    }

    static Query parenthesized(TokenStream in) {
        return new QueryParser(in, false).inParentheses();
    }

    static Query selectTail(TokenStream in) {
        QueryParser parser = new QueryParser(in, false);
        return parser.trailingClauses(null, Query.of(parser.select()));
    }

    /**
     * Whether the parenthesis here holds a query and nothing else. In {@code ((select 1) + 1)} it does not, which shows
     * only in what follows each inner parenthesis.
     */
    static boolean atParenthesizedQuery(TokenStream in) {
        int ahead = 0;
        while (in.peek(ahead).is("(") && ahead <= TokenStream.MAX_DEPTH) {
            ahead++;
        }
        Token first = in.peek(ahead);
        boolean query = first.is("select")
                || first.is("with")
                || first.is("table")
                || (first.is("values") && in.peek(ahead + 1).is("("));
        if (ahead == 0 || !query) {
            return false;
        }
        int leading = ahead;
        for (int open = ahead; leading > 1 && in.peek(ahead).kind() != Token.Kind.END; ahead++) {
            if (in.peek(ahead).is("(")) {
                open++;
            } else if (in.peek(ahead).is(")") && --open < leading) {
                leading = open;
                if (!continuesQuery(in.peek(ahead + 1))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean continuesQuery(Token token) {
        return switch (token.symbol()) {
            case ")", "union", "intersect", "except", "order", "limit", "offset", "fetch", "for" -> true;
            default -> false;
        };
    }

    static boolean endsSelectItem(Token token) {
        return switch (token.symbol()) {
            case ",", ";", "from", "into", "where", "group", "having", "window", "on", "returning", "with" -> true;
            default -> token.kind() == Token.Kind.END || continuesQuery(token);
        };
    }

    static @Nullable WithClause with(TokenStream in) {
        int position = in.position();
        if (!in.accept("with")) {
            return null;
        }
        int outer = in.enter();
        boolean recursive = in.at("recursive") && in.peek(1).isName() && in.accept("recursive");
        WithClause with = new WithClause(recursive, in.list(QueryParser::withEntry), position);
        in.leave(outer);
        return with;
    }

    private static WithClause.Entry withEntry(TokenStream in) {
        Identifier name = in.identifier();
        List<String> columns = in.optionalNames();
        in.expect("as");
        Boolean materialized = null;
        if (in.at("not") || in.at("materialized")) {
            materialized = !in.accept("not");
            in.expect("materialized");
        }
        in.expect("(");
        Statement statement = StatementParser.preparable(in, false);
        in.expect(")");
        return new WithClause.Entry(
                name.name(), columns, materialized, statement, search(in), cycle(in), name.position());
    }

    private static WithClause.@Nullable Search search(TokenStream in) {
        int position = in.position();
        if (!in.accept("search")) {
            return null;
        }
        boolean breadthFirst = in.expectOneOf("breadth", "depth").equals("breadth");
        in.expect("first", "by");
        List<String> columns = in.list(TokenStream::name);
        in.expect("set");
        return new WithClause.Search(breadthFirst, columns, in.name(), position);
    }

    private static WithClause.@Nullable Cycle cycle(TokenStream in) {
        int position = in.position();
        if (!in.accept("cycle")) {
            return null;
        }
        List<String> columns = in.list(TokenStream::name);
        in.expect("set");
        String markColumn = in.name();
        Expression cycleMark = new Literal(Literal.Kind.BOOLEAN, "true", 0);
        Expression defaultMark = new Literal(Literal.Kind.BOOLEAN, "false", 0);
        if (in.accept("to")) {
            cycleMark = PrimaryParser.constant(in);
            in.expect("default");
            defaultMark = PrimaryParser.constant(in);
        }
        in.expect("using");
        return new WithClause.Cycle(columns, markColumn, cycleMark, defaultMark, in.name(), position);
    }

    private Query inParentheses() {
        in.expect("(");
        Query query = whole(with(in));
        in.expect(")");
        return query;
    }

    private Query whole(@Nullable WithClause with) {
        int outer = in.enter();
        Query left = intersection();
        while (in.at("union") || in.at("except")) {
            in.wrap();
            SetOperation.Kind kind = in.next().is("union") ? SetOperation.Kind.UNION : SetOperation.Kind.EXCEPT;
            left = Query.of(new SetOperation(kind, all(), left, intersection()));
        }
        Query query = trailingClauses(with, left);
        in.leave(outer);
        return query;
    }

    private Query intersection() {
        int outer = in.enter();
        Query left = operand();
        while (in.accept("intersect")) {
            in.wrap();
            left = Query.of(new SetOperation(SetOperation.Kind.INTERSECT, all(), left, operand()));
        }
        in.leave(outer);
        return left;
    }

    private boolean all() {
        return !in.accept("distinct") && in.accept("all");
    }

    private Query operand() {
        Query query;
        if (in.at("(")) {
            query = inParentheses();
        } else if (in.accept("values")) {
            query = Query.of(new Query.ValuesList(in.list(row -> row.parenthesized(ExpressionParser::expression))));
        } else if (in.accept("table")) {
            SelectItem star = new SelectItem(new Expression.Star(List.of(), 0), null, 0);
            query = Query.of(Query.Select.of(List.of(star), List.of(FromParser.relation(in))));
        } else {
            in.expect("select");
            query = Query.of(select());
        }
        allowInto = false;
        return query;
    }

    private Query.Select select() {
        boolean distinct = !in.accept("all") && in.accept("distinct");
        List<Expression> distinctOn =
                distinct && in.accept("on") ? in.parenthesized(ExpressionParser::expression) : List.of();
        boolean empty = !distinct && !in.at(",") && endsSelectItem(in.peek());
        List<SelectItem> items = empty ? List.of() : in.list(QueryParser::selectItem);
        if (in.accept("into")) {
            into();
        }
        List<FromItem> from = in.accept("from") ? in.list(FromParser::item) : List.of();
        Expression where = ExpressionParser.after(in, "where");
        List<Expression> groupBy = List.of();
        boolean groupDistinct = false;
        if (in.acceptPhrase("group", "by")) {
            groupDistinct = !in.accept("all") && in.accept("distinct");
            groupBy = in.list(QueryParser::groupItem);
        }
        Expression having = ExpressionParser.after(in, "having");
        List<WindowDefinition> windows = in.accept("window") ? in.list(QueryParser::namedWindow) : List.of();
        return new Query.Select(distinct, distinctOn, items, from, where, groupBy, groupDistinct, having, windows);
    }

    private void into() {
        boolean qualified = in.peek(1).isName() || in.peek(1).is("table");
        Definition.Persistence persistence = qualified ? TableParser.persistence(in) : Definition.Persistence.PERMANENT;
        in.accept("table");
        QualifiedName name = in.qualifiedName();
        if (!allowInto) {
            throw TokenStream.invalid("SELECT ... INTO is not allowed here", name.position());
        }
        into = new Definition.TableHeader(name, persistence, false, List.of(), null);
    }

    static SelectItem selectItem(TokenStream in) {
        int position = in.position();
        if (in.accept("*")) {
            return new SelectItem(new Expression.Star(List.of(), position), null, position);
        }
        Expression expression = ExpressionParser.selectItem(in);
        boolean labelled = in.accept("as")
                || (in.peek().isLabel() && Keywords.isBareLabel(in.peek().symbol()));
        return new SelectItem(expression, labelled ? in.label() : null, position);
    }

    private static Expression groupItem(TokenStream in) {
        int position = in.position();
        if (in.accept("(", ")")) {
            return new GroupingSet(GroupingSet.Kind.EMPTY, List.of(), position);
        }
        if (in.at("rollup", "(") || in.at("cube", "(")) {
            GroupingSet.Kind kind = in.next().is("cube") ? GroupingSet.Kind.CUBE : GroupingSet.Kind.ROLLUP;
            return new GroupingSet(kind, in.parenthesized(ExpressionParser::expression), position);
        }
        if (in.accept("grouping", "sets")) {
            int outer = in.enter();
            List<Expression> sets = in.parenthesized(QueryParser::groupItem);
            in.leave(outer);
            return new GroupingSet(GroupingSet.Kind.SETS, sets, position);
        }
        return ExpressionParser.expression(in);
    }

    private static WindowDefinition namedWindow(TokenStream in) {
        String name = in.name();
        in.expect("as");
        return CallParser.window(in, name);
    }

    static List<SortItem> orderBy(TokenStream in) {
        return in.acceptPhrase("order", "by") ? in.list(QueryParser::sortItem) : List.of();
    }

    static SortItem sortItem(TokenStream in) {
        Expression key = ExpressionParser.expression(in);
        QualifiedName using = in.accept("using") ? ExpressionParser.operator(in) : null;
        return new SortItem(key, using == null && descending(in), using, nulls(in));
    }

    static boolean descending(TokenStream in) {
        return !in.accept("asc") && in.accept("desc");
    }

    static SortItem.Nulls nulls(TokenStream in) {
        return in.accept("nulls", "first")
                ? SortItem.Nulls.FIRST
                : in.accept("nulls", "last") ? SortItem.Nulls.LAST : SortItem.Nulls.DEFAULT;
    }

    /** Adds ORDER BY, the limits and the locking clauses to those that the query had inside its parentheses. */
    private Query trailingClauses(@Nullable WithClause with, Query inner) {
        List<SortItem> orderBy = orderBy(in);
        if (!orderBy.isEmpty() && !inner.orderBy().isEmpty()) {
            throw repeated("ORDER BY", orderBy.getFirst().expression().position());
        }
        if (with != null && inner.with() != null) {
            throw repeated("WITH", with.position());
        }
        List<Query.Locking> locking = new ArrayList<>(inner.locking());
        boolean lockedFirst = locking(locking);
        Limits limits = new Limits(in);
        if (!lockedFirst) {
            locking(locking);
        }
        if (limits.offset != null && inner.offset() != null) {
            throw repeated("OFFSET", limits.offset.position());
        }
        if (limits.count != null && inner.limit() != null) {
            throw repeated("LIMIT", limits.count.position());
        }
        Query query = new Query(
                with != null ? with : inner.with(),
                inner.body(),
                orderBy.isEmpty() ? inner.orderBy() : orderBy,
                limits.count != null ? limits.count : inner.limit(),
                limits.offset != null ? limits.offset : inner.offset(),
                limits.tiesPosition > 0 || inner.withTies(),
                List.copyOf(locking));
        if (limits.tiesPosition > 0) {
            checkTies(query, limits.tiesPosition);
        }
        return query;
    }

    private static void checkTies(Query query, int position) {
        if (query.orderBy().isEmpty()) {
            throw TokenStream.invalid("WITH TIES cannot be specified without ORDER BY clause", position);
        }
        for (Query.Locking locking : query.locking()) {
            if (locking.waitPolicy() == Query.WaitPolicy.SKIP_LOCKED) {
                throw TokenStream.invalid("SKIP LOCKED and WITH TIES options cannot be used together", position);
            }
        }
    }

    private static DatabaseException repeated(String clause, int position) {
        return TokenStream.invalid("multiple " + clause + " clauses not allowed", position);
    }

    private boolean locking(List<Query.Locking> clauses) {
        if (in.accept("for", "read")) {
            in.expect("only");
            return true;
        }
        boolean found = in.at("for");
        while (in.accept("for")) {
            RowLockMode mode;
            if (in.acceptPhrase("no", "key", "update")) {
                mode = RowLockMode.NO_KEY_UPDATE;
            } else if (in.acceptPhrase("key", "share")) {
                mode = RowLockMode.KEY_SHARE;
            } else {
                mode = in.expectOneOf("update", "share").equals("share") ? RowLockMode.SHARE : RowLockMode.UPDATE;
            }
            List<QualifiedName> tables = in.accept("of") ? in.list(TokenStream::qualifiedName) : List.of();
            Query.WaitPolicy policy = in.accept("nowait")
                    ? Query.WaitPolicy.NOWAIT
                    : in.acceptPhrase("skip", "locked") ? Query.WaitPolicy.SKIP_LOCKED : Query.WaitPolicy.WAIT;
            clauses.add(new Query.Locking(mode, tables, policy));
        }
        return found;
    }

    /** LIMIT or FETCH, and OFFSET, in either order. */
    private static final class Limits {
        private @Nullable Expression count;
        private @Nullable Expression offset;
        private int tiesPosition;

        Limits(TokenStream in) {
            readOffset(in);
            int position = in.position();
            if (in.accept("limit")) {
                count = in.at("all")
                        ? new Literal(Literal.Kind.NULL, "", in.next().position())
                        : ExpressionParser.expression(in);
                if (in.at(",")) {
                    throw TokenStream.invalid("LIMIT #,# syntax is not supported", position)
                            .hint("Use separate LIMIT and OFFSET clauses.");
                }
            } else if (in.accept("fetch")) {
                readFetch(in);
            }
            if (offset == null) {
                readOffset(in);
            }
        }

        private void readOffset(TokenStream in) {
            offset = ExpressionParser.after(in, "offset");
            if (offset != null && !in.accept("row")) {
                in.accept("rows");
            }
        }

        private void readFetch(TokenStream in) {
            in.expectOneOf("first", "next");
            if ((in.at("row") || in.at("rows"))
                    && (in.peek(1).is("only") || in.peek(1).is("with"))) {
                count = new Literal(Literal.Kind.INTEGER, "1", 0);
            } else {
                count = in.at("-") || in.at("+") ? PrimaryParser.signedNumber(in) : PrimaryParser.primary(in);
            }
            in.expectOneOf("row", "rows");
            if (!in.accept("only")) {
                tiesPosition = in.position();
                in.expect("with", "ties");
            }
        }
    }
}
