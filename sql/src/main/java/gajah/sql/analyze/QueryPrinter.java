package gajah.sql.analyze;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.query.CommonTable;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.query.Window;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a query, laid out as {@code pg_get_viewdef} does. Every source gets an alias that hides no other. */
final class QueryPrinter {
    private static final String LEVEL = "        ";

    private final Analysis analysis;
    private final SqlNames names;
    private final SqlStyle style;
    private final ExprPrinter exprs;
    private final SourceNames sources;
    private final SourcePrinter fromClauses;

    /** What the lines of the select being printed start with. */
    private String margin = "";

    private int depth;

    /** How many of the selects around this one are not operands of a set operation. */
    private int subqueries;

    private @Nullable UserRoutine routine;

    /** Whether columns go without their table's name, as they do in an outermost select with one source. */
    private boolean bareColumns;

    /** A merged column whose bare name would mean an output column. */
    private @Nullable Expr spelledOut;

    /** Set for the next select if nothing refers to its columns by name. */
    private boolean namesUnseen;

    QueryPrinter(Analysis analysis, SqlNames names, SqlStyle style) {
        this.analysis = analysis;
        this.names = names;
        this.style = style;
        exprs = new ExprPrinter(names, style, this::leaf);
        sources = new SourceNames(analysis, names, style);
        fromClauses = new SourcePrinter(analysis, names, sources, style, exprs, this);
    }

    /** For a statement of a routine's body. Parameters go by their names if the routine is given, else by number. */
    void withinRoutine(@Nullable UserRoutine named) {
        routine = named;

        depth = 1;
        margin = " ";
        namesUnseen = true;
    }

    /** The value of RETURN, on one line where it is only shown. */
    String value(Expr value) {
        String text = exprs.print(Deparser.withoutAssignmentCasts(value));
        return style == SqlStyle.PORTABLE || text.contains("'")
                ? text
                : text.replaceAll("\n *", " ").replace("( SELECT", "(SELECT").strip();
    }

    private @Nullable String parameter(int index) {
        if (routine == null || routine.parameterNames().get(index).isEmpty()) {
            return null;
        }
        return (sources.hasAnyInSight() ? Keywords.quoteIdentifier(routine.name()) + "." : "")
                + Keywords.quoteIdentifier(routine.parameterNames().get(index));
    }

    String margin() {
        return margin;
    }

    /** A query inside another, one level further in. */
    String nested(QueryTree.Select select) {
        String outer = margin;
        margin += LEVEL;
        subqueries++;
        String text = print(select, namesOf(select));
        subqueries--;
        margin = outer;
        exprs.indent = margin + LEVEL;
        return text;
    }

    private String anonymous(QueryTree.Select select) {
        namesUnseen = true;
        return nested(select);
    }

    static List<String> namesOf(QueryTree query) {
        List<String> names = new ArrayList<>();
        for (ResultColumn column : query.columns()) {
            names.add(column.name());
        }
        return names;
    }

    String print(QueryTree.Select select, List<String> columnNames) {
        boolean outerBare = bareColumns;
        Map<String, Window> outerWindows = exprs.windows;
        exprs.windows = analysis.origins.windows(select.id());
        depth++;
        // Nothing names the inner links of a chain of unions, and there may be thousands.
        boolean isLink = select.from() instanceof Source.Combined && !hasOwnClauses(select) && isWhole(select);
        int mark = sources.enter(isLink ? null : select.from());
        boolean named = !namesUnseen;
        namesUnseen = false;
        StringBuilder text = new StringBuilder(with(select.with()));
        boolean whole = isWhole(select);
        bareColumns = style != SqlStyle.PORTABLE && depth == 1 && select.from() instanceof Source.Leaf;
        exprs.indent = margin + LEVEL;
        if (whole && select.from() instanceof Source.Combined combined) {
            text.append(combination(combined, columnNames));
        } else if (whole && select.from() instanceof Source.ValueRows rows && columnNames.equals(namesOf(select))) {
            text.append(values(rows));
        } else {
            whole = false;
            body(select, columnNames, named, text);
        }
        tail(select, columnNames, whole, text);
        sources.leave(mark);
        depth--;
        bareColumns = outerBare;
        exprs.windows = outerWindows;
        return text.toString();
    }

    /** Whether the select does no more than order and limit a set operation or VALUES. */
    private boolean isWhole(QueryTree.Select select) {
        if (!(select.from() instanceof Source.Combined || select.from() instanceof Source.ValueRows)) {
            return false;
        }
        for (SortKey key : select.orderBy()) {
            if (!select.targets().contains(key.expr())) {
                return false;
            }
        }
        for (Expr target : select.targets()) {
            if (!(Deparser.withoutAssignmentCasts(target) instanceof Expr.ColumnRef)) {
                return false;
            }
        }
        return true;
    }

    private String with(List<CommonTable> tables) {
        if (tables.isEmpty()) {
            return "";
        }
        boolean recursive = false;
        for (CommonTable table : tables) {
            recursive |= table.recursiveTerm() != null;
            fromClauses.declare(table);
        }
        StringJoiner text = new StringJoiner(", ", recursive ? " WITH RECURSIVE " : " WITH ", "\n" + margin);
        String inner = "\n" + margin + LEVEL;
        for (CommonTable table : tables) {
            QueryTree.Select term = table.recursiveTerm();
            QueryTree.Select first = (QueryTree.Select) table.query();
            String query = term == null
                    ? nested(first)
                    : side(nested(first), first)
                            + inner
                            + (table.unionAll() ? "UNION ALL" : "UNION")
                            + inner
                            + side(anonymous(term), term);
            text.add(fromClauses.heading(table) + " (" + inner + query + inner + ")");
        }
        return text.toString();
    }

    private static String side(String text, QueryTree.Select select) {
        return needsParentheses(select) ? "(" + text + ")" : text;
    }

    private static boolean needsParentheses(QueryTree.Select select) {
        return select.from() instanceof Source.Combined || hasOwnClauses(select);
    }

    private static boolean hasOwnClauses(QueryTree.Select select) {
        return !select.with().isEmpty()
                || !select.orderBy().isEmpty()
                || select.limit() != null
                || select.offset() != null;
    }

    String combination(Source.Combined combined, List<String> columnNames) {
        QueryTree.Select left = combined.left();
        boolean chained = left.from() instanceof Source.Combined inner
                && inner.kind() == combined.kind()
                && inner.all() == combined.all()
                && !hasOwnClauses(left);
        boolean nested = !chained && isBareCombination(left);
        String first = chained ? print(left, columnNames) : operand(left, columnNames);
        namesUnseen = true;
        List<String> rightNames = subqueries > 0 ? namesOf(combined.right()) : columnNames;
        return first
                + (nested ? " " : "\n" + margin)
                + combined.kind()
                + (combined.all() ? " ALL" : "")
                + (isBareCombination(combined.right()) ? " " : "\n" + margin)
                + operand(combined.right(), rightNames);
    }

    private static boolean isBareCombination(QueryTree.Select select) {
        return select.from() instanceof Source.Combined && !hasOwnClauses(select);
    }

    private String operand(QueryTree.Select select, List<String> columnNames) {
        if (!isBareCombination(select)) {
            return side(print(select, columnNames), select);
        }
        String outer = margin;
        margin += LEVEL;
        String text = "(\n" + margin + print(select, columnNames) + "\n" + outer + ")";
        margin = outer;
        return text;
    }

    String values(Source.ValueRows rows) {
        StringJoiner text = new StringJoiner(", ", " VALUES ", "");
        for (List<Expr> row : rows.rows()) {
            StringJoiner cells = new StringJoiner(",", "(", ")");
            for (Expr cell : row) {
                boolean converted = cell instanceof Expr.Call call
                        && call.form() == Expr.Call.Form.IMPLICIT_CAST
                        && JoinNotation.columnsIn(cell).isEmpty();
                cells.add(
                        exprs.member(converted ? ((Expr.Call) cell).arguments().getFirst() : cell));
            }
            text.add(cells.toString());
        }
        return text.toString();
    }

    private void body(QueryTree.Select select, List<String> columnNames, boolean named, StringBuilder text) {
        text.append(" SELECT");
        if (!select.distinctOn().isEmpty()) {
            text.append(" DISTINCT");
            if (!select.distinctOn().equals(select.targets())) {
                text.append(" ON (")
                        .append(items(select, columnNames, select.distinctOn()))
                        .append(')');
            }
        }
        for (int i = 0; i < select.targets().size(); i++) {
            Expr target = analysis.origins.writtenTarget(select, i);
            String value = exprs.member(target);
            String name = columnNames.get(i);
            text.append(i == 0 ? "" : ",")
                    .append(value.startsWith("\n") ? "" : i == 0 ? " " : "\n" + margin + "    ")
                    .append(value);
            String own = sources.shownName(target);
            boolean implied = own == null ? !named && name.equals("?column?") : own.equals(name);
            if (!implied) {
                text.append(" AS ").append(Keywords.quoteIdentifier(name));
            }
        }
        if (select.from() != null) {
            line(text, "   FROM " + fromClauses.print(select.from()));
        }
        if (select.where() != null) {
            line(text, "  WHERE " + exprs.print(select.where()));
        }
        if (analysis.origins.grouping(select.id()) instanceof GroupBy.Notation written
                && written.items().stream().anyMatch(item -> item.kind() != null)) {
            line(
                    text,
                    "  GROUP BY " + (written.distinct() ? "DISTINCT " : "")
                            + groupings(select, columnNames, written.items(), null));
        } else if (!select.groupBy().isEmpty()) {
            line(text, "  GROUP BY " + items(select, columnNames, analysis.origins.writtenKeys(select)));
        } else if (select.grouped()
                && select.having() == null
                && Exprs.aggregates(select).isEmpty()) {
            line(text, "  GROUP BY ()");
        }
        if (select.having() != null) {
            line(text, " HAVING " + exprs.print(select.having()));
        }
        if (!exprs.windows.isEmpty()) {
            StringJoiner windows = new StringJoiner(", ", "  WINDOW ", "");
            exprs.windows.forEach(
                    (name, window) -> windows.add(Keywords.quoteIdentifier(name) + " AS " + exprs.window(window)));
            line(text, windows.toString());
        }
    }

    private String groupings(
            QueryTree.Select select,
            List<String> columnNames,
            List<GroupBy.Item> written,
            Expression.GroupingSet.@Nullable Kind within) {
        StringJoiner text = new StringJoiner(", ");
        boolean inSets = within == Expression.GroupingSet.Kind.SETS;
        for (GroupBy.Item item : written) {
            String members = groupings(select, columnNames, item.members(), item.kind());
            String keys = items(
                    select,
                    columnNames,
                    item.keys().stream().map(select.groupBy()::get).toList());
            text.add(
                    switch (item.kind()) {
                        case null -> inSets || (within != null && item.keys().size() > 1) ? "(" + keys + ")" : keys;
                        case EMPTY -> "()";
                        case SETS -> inSets ? members : "GROUPING SETS (" + members + ")";
                        case ROLLUP, CUBE -> item.kind() + "(" + members + ")";
                    });
        }
        return text.toString();
    }

    private void tail(QueryTree.Select select, List<String> columnNames, boolean byPosition, StringBuilder text) {
        if (!select.orderBy().isEmpty()) {
            line(
                    text,
                    "  ORDER BY "
                            + ExprPrinter.keys(select.orderBy(), key -> item(select, columnNames, key, byPosition)));
        }
        if (select.offset() != null) {
            line(text, " OFFSET " + exprs.print(Deparser.withoutAssignmentCasts(select.offset())));
        }
        if (select.limit() != null) {
            String count =
                    !select.withTies() && select.limit() instanceof Expr.Constant constant && constant.value() == null
                            ? "ALL"
                            : exprs.print(Deparser.withoutAssignmentCasts(select.limit()));
            line(text, select.withTies() ? " FETCH FIRST (" + count + ") ROWS WITH TIES" : " LIMIT " + count);
        }
        for (Source.RowLock lock : select.locks()) {
            String waiting =
                    lock.waitPolicy() == Source.RowLock.Wait.WAIT ? "" : " " + ExprPrinter.words(lock.waitPolicy());
            line(text, " FOR " + ExprPrinter.words(lock.mode()) + " OF " + sources.alias(lock.source()) + waiting);
        }
    }

    private void line(StringBuilder text, String line) {
        text.append('\n').append(margin).append(line);
    }

    private String items(QueryTree.Select select, List<String> columnNames, List<Expr> items) {
        StringJoiner text = new StringJoiner(", ");
        for (Expr item : items) {
            text.add(item(select, columnNames, item, false));
        }
        return text.toString();
    }

    /** An item of ORDER BY or GROUP BY, where a bare name or number would mean an output column. */
    private String item(QueryTree.Select select, List<String> columnNames, Expr item, boolean byPosition) {
        int position = select.targets().indexOf(item);
        if (position >= 0
                && (byPosition
                        || Exprs.contains(
                                item, node -> node instanceof Expr.Subquery || node instanceof Expr.Quantified))) {
            return Integer.toString(position + 1);
        }
        if (sources.throughJoin(item) instanceof String joined) {
            int namesake = columnNames.indexOf(sources.shownName(item));
            if (namesake < 0 || namesake == position || !sources.isUnqualified(item)) {
                return joined;
            }
            spelledOut = item;
        }
        if (item instanceof Expr.ColumnRef column) {
            int namesake = columnNames.indexOf(sources.columnName(column));
            return column(column, bareColumns && (namesake < 0 || namesake == position));
        }
        String text = item instanceof Expr.WindowCall ? "(" + exprs.print(item) + ")" : exprs.sortKey(item);
        return item instanceof Expr.Constant && !text.contains("::")
                ? text + "::" + item.type().displayName()
                : text;
    }

    private String column(Expr.ColumnRef column, boolean bare) {
        return (bare ? "" : sources.alias(column.source()) + ".")
                + Keywords.quoteIdentifier(sources.columnName(column));
    }

    private @Nullable String leaf(Expr node) {
        if (node != spelledOut && sources.throughJoin(node) instanceof String joined) {
            return joined;
        }
        return switch (node) {
            case Expr.ColumnRef column -> column(column, bareColumns);
            case Expr.Parameter parameter -> parameter(parameter.index());
            case Expr.Call call
            when call.form() == Expr.Call.Form.WHOLE_ROW -> {
                String alias = sources.wholeRowAlias(call);
                yield alias == null
                        ? null
                        : alias + ".*"
                                + (style == SqlStyle.PORTABLE ? "::" + names.type(call.type(), Type.NO_TYPMOD) : "");
            }
            case Expr.Call call
            when call.form() == Expr.Call.Form.FIELD
                    && call.arguments().getFirst().type() == Types.RECORD -> {
                Expr row = call.arguments().getFirst();
                List<ResultColumn> shape = Fields.shapeOf(analysis, row);
                yield shape == null
                        ? null
                        : "(" + exprs.print(row) + ")."
                                + Keywords.quoteIdentifier(
                                        shape.get(Fields.numberOf(call)).name());
            }
            case Expr.Subquery subquery ->
                switch (subquery.kind()) {
                    case SCALAR -> "(" + anonymous(subquery.query()) + ")";
                    case EXISTS -> "(EXISTS (" + anonymous(subquery.query()) + "))";
                    case ARRAY -> "ARRAY(" + anonymous(subquery.query()) + ")";
                };
            case Expr.Quantified quantified -> quantified(quantified);
            default -> null;
        };
    }

    /** Recovers the left operands from the comparisons that the test is made of. */
    private String quantified(Expr.Quantified quantified) {
        Map<Integer, Expr> left = new LinkedHashMap<>();
        List<String> symbols = new ArrayList<>();
        Exprs.walk(quantified.test(), node -> {
            if (node instanceof Expr.Call comparison) {
                left.putIfAbsent(
                        Exprs.outerReferences(comparison.arguments().getLast())
                                .iterator()
                                .next()
                                .column(),
                        comparison.arguments().getFirst());
                symbols.add(names.operator(comparison.routine()));
            }
            return !(node instanceof Expr.Call);
        });
        List<Expr> operands = List.copyOf(left.values());
        String subject = operands.size() == 1
                ? exprs.operand(operands.getFirst(), quantified, true)
                : operands.stream().map(exprs::member).collect(Collectors.joining(", ", "(", ")"));
        String symbol = symbols.getLast();
        String operator = quantified.all() ? symbol + " ALL" : symbol.equals("=") ? "IN" : symbol + " ANY";
        return "(" + subject + " " + operator + " ("
                + anonymous(quantified.rows().query()) + "))";
    }
}
