package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Source;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a join was written. A stored query joins with ON and names the columns of tables, because that keeps its meaning
 * when they gain columns; the notation goes along as a call around the condition, so that it can be shown again.
 *
 * @param usingAlias empty if there is none, and so is {@code alias}
 * @param columns for a join with an alias, the columns that it had by their {@link #place}, with the names that the
 *     alias gave them or else empty ones
 */
record JoinNotation(List<String> using, String usingAlias, String alias, Map<String, String> columns) {
    private static final String MARK = "noted_join";

    static JoinNotation of(FromItem.Join written, List<String> using, Source.Join join, List<Range.Field> fields) {
        FromItem.Alias alias = written.alias();
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = 0; alias != null && i < fields.size(); i++) {
            columns.put(
                    place(join, fields.get(i).value()),
                    i < alias.columns().size() ? alias.columns().get(i) : "");
        }
        return new JoinNotation(
                using,
                Objects.requireNonNullElse(written.usingAlias(), ""),
                alias == null ? "" : alias.name(),
                columns);
    }

    /** Identifies a column of the join, whatever is renamed or added: by the first source column that it reads. */
    static String place(Source.Join join, Expr column) {
        Expr.ColumnRef first = columnsIn(column).getFirst();
        return leafIds(join).indexOf(first.source()) + "." + first.column();
    }

    static List<Expr.ColumnRef> columnsIn(Expr expr) {
        List<Expr.ColumnRef> found = new ArrayList<>();
        Exprs.walk(expr, node -> !(node instanceof Expr.ColumnRef column) || found.add(column));
        return found;
    }

    static List<Integer> leafIds(Source source) {
        return source instanceof Source.Join join
                ? Stream.concat(leafIds(join.left()).stream(), leafIds(join.right()).stream())
                        .toList()
                : List.of(((Source.Leaf) source).id());
    }

    /** What follows ON in a stored query. */
    String around(@Nullable String condition) {
        List<String> words = new ArrayList<>(List.of(alias, usingAlias, Integer.toString(using.size())));
        words.addAll(using);
        columns.forEach((place, name) -> words.addAll(List.of(place, name)));
        return words.stream()
                        .map(word -> "'" + word.replace("'", "''") + "'")
                        .collect(Collectors.joining(",", "pg_catalog." + MARK + "(ARRAY[", "]"))
                + (condition == null ? ")" : ", " + condition + ")");
    }

    /** The call that {@link #around} printed. */
    static Expression.@Nullable FunctionCall mark(FromItem.Join join) {
        return join.on() instanceof Expression.FunctionCall call
                        && !call.arguments().isEmpty()
                        && "pg_catalog".equals(call.name().schema())
                        && call.name().name().equals(MARK)
                ? call
                : null;
    }

    static @Nullable Expression condition(Expression.FunctionCall mark) {
        return mark.arguments().size() == 1 ? null : mark.arguments().getLast();
    }

    static JoinNotation read(Expression.FunctionCall mark) {
        List<String> words = ((Expression.ArrayConstructor) mark.arguments().getFirst())
                .elements().stream()
                        .map(word -> ((Expression.Literal) word).text())
                        .toList();
        int end = 3 + Integer.parseInt(words.get(2));
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = end; i < words.size(); i += 2) {
            columns.put(words.get(i), words.get(i + 1));
        }
        return new JoinNotation(words.subList(3, end), words.get(1), words.get(0), columns);
    }
}
