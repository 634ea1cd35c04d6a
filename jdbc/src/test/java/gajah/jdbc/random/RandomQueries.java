package gajah.jdbc.random;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes random queries over a {@link RandomSchema}. Each has one right answer, in one order. */
final class RandomQueries {
    private record From(String text, List<String> aliases) {}

    private final Dice dice;
    private final RandomSchema schema;
    private final RandomExpressions expressions;
    private int aliasCount;
    private List<String> tables = RandomSchema.TABLES;

    RandomQueries(Dice dice, RandomSchema schema) {
        this.dice = dice;
        this.schema = schema;
        expressions = new RandomExpressions(dice, schema, this);
    }

    String next() {
        aliasCount = 0;
        tables = RandomSchema.TABLES;
        String with = "";
        if (dice.oneIn(8)) {
            with = "with w as " + dice.pick("", "materialized ") + "(" + query(List.of(), 0) + ") ";
            tables = concat(tables, List.of("w", "w"));
        }
        return with + query(List.of(), dice.below(3)) + order() + dice.pick("", "", " limit 5", " offset 2 limit 3");
    }

    private String order() {
        return " order by "
                + dice.shuffled(Kind.ALL).stream()
                        .map(kind -> (kind.ordinal() + 1) + dice.pick("", "", " desc", " nulls first"))
                        .collect(Collectors.joining(", "));
    }

    private String query(List<String> outer, int depth) {
        if (dice.oneIn(8)) {
            return select(outer, 0)
                    + dice.pick(" union", " union", " intersect", " except")
                    + dice.pick(" ", " all ")
                    + select(outer, 0);
        }
        return select(outer, depth);
    }

    private String select(List<String> outer, int depth) {
        From from = from(outer, depth, 1 + dice.below(depth > 0 && dice.oneIn(5) ? 5 : 2));
        List<String> own = from.aliases();
        List<String> visible = dice.oneIn(3) ? concat(own, outer) : own;
        String rows = " from " + from.text() + where(own, outer, depth);
        return switch (dice.below(10)) {
            case 0, 1 -> grouped(own, rows);
            case 2 ->
                "select "
                        + targets(kind -> dice.oneIn(4) ? expressions.window(own, kind) : expressions.column(own, kind))
                        + rows;
            case 3 ->
                "select distinct "
                        + targets(kind -> dice.oneIn(2) ? schema.literal(kind) : expressions.column(visible, kind))
                        + rows;
            default ->
                "select "
                        + targets(kind -> dice.oneIn(3)
                                ? expressions.value(visible, kind, depth)
                                : dice.pick(own) + "." + kind.column())
                        + rows;
        };
    }

    private static String targets(Function<Kind, String> value) {
        return Kind.list(kind -> "(" + value.apply(kind) + ")::" + kind.type + " as " + kind.column());
    }

    private String grouped(List<String> own, String rows) {
        Map<Kind, String> keys = new LinkedHashMap<>();
        for (int count = dice.below(3); count > 0; count--) {
            Kind kind = dice.pick(dice.oneIn(2) ? Kind.INTEGERS : Kind.ALL);
            keys.put(kind, dice.pick(own) + "." + kind.column());
        }
        String list = String.join(", ", keys.values());
        String groups = keys.isEmpty()
                ? ""
                : " group by " + dice.pick(list, list, list, "rollup (" + list + ")", "grouping sets (" + list + ")");
        String having = dice.oneIn(4)
                ? " having " + keys.getOrDefault(Kind.A, "count(*)") + expressions.comparison() + dice.below(4)
                : "";
        return "select "
                + targets(kind -> keys.containsKey(kind) ? keys.get(kind) : expressions.aggregate(own, kind, false))
                + rows + groups + having;
    }

    private String where(List<String> own, List<String> outer, int depth) {
        List<String> parts = new ArrayList<>();
        if (!outer.isEmpty() && (schema.large || !dice.oneIn(4))) {
            parts.add(expressions.link(own, outer, false));
        }
        if (schema.large && outer.isEmpty() && dice.oneIn(2)) {
            parts.add(dice.pick(own) + dice.pick(".a", ".b") + dice.pick(" = " + schema.literal(Kind.A), " < 9"));
        }
        if (!dice.oneIn(3)) {
            parts.add(expressions.condition(dice.oneIn(3) ? concat(own, outer) : own, depth));
        }
        return parts.isEmpty() ? "" : " where " + String.join(" and ", parts);
    }

    private From from(List<String> outer, int depth, int items) {
        if (items == 1) {
            return item(outer, depth, "");
        }
        int onRight = dice.oneIn(3) ? 1 + dice.below(items - 1) : 1;
        From left = from(outer, depth, items - onRight);
        String kind = dice.pick("", "", "", "left ", "left ", "right ", "full ");
        boolean lateral = onRight == 1 && depth > 0 && (kind.isEmpty() || kind.equals("left ")) && dice.oneIn(6);
        From right = lateral ? item(concat(left.aliases(), outer), depth, "lateral ") : from(outer, depth, onRight);
        List<String> both = concat(left.aliases(), right.aliases());
        boolean full = kind.equals("full ");
        String on = expressions.link(left.aliases(), right.aliases(), full)
                + (!full && dice.oneIn(4) ? " and " + expressions.condition(both, depth / 2) : "");
        return new From("(" + left.text() + " " + kind + "join " + right.text() + " on " + on + ")", both);
    }

    private From item(List<String> outer, int depth, String lateral) {
        String alias = "x" + aliasCount++;
        if (lateral.isEmpty() && (depth == 0 || !dice.oneIn(3))) {
            return new From(dice.pick(tables) + " " + alias, List.of(alias));
        }
        String query =
                query(lateral.isEmpty() ? List.of() : outer, depth - 1) + (dice.oneIn(5) ? order() + " limit 4" : "");
        return new From(lateral + "(" + query + ") " + alias, List.of(alias));
    }

    String scalar(List<String> outer, Kind kind, int depth) {
        From from = from(outer, depth, 1);
        String rows = " from " + from.text() + where(from.aliases(), outer, depth);
        return "(select "
                + (dice.oneIn(3)
                        ? expressions.column(from.aliases(), kind) + rows + " order by 1 limit 1"
                        : expressions.aggregate(from.aliases(), kind, false) + rows)
                + ")";
    }

    String subqueryTest(List<String> outer, int depth) {
        Kind kind = dice.pick(dice.oneIn(3) ? Kind.ALL : Kind.INTEGERS);
        if (dice.oneIn(6)) {
            return expressions.column(outer, kind) + expressions.comparison() + scalar(outer, kind, depth);
        }
        From from = from(outer, depth, 1 + dice.below(2));
        if (dice.oneIn(2)) {
            return dice.pick("exists", "not exists") + " (select from " + from.text()
                    + where(from.aliases(), outer, depth) + ")";
        }
        String rows = " from " + from.text() + where(from.aliases(), dice.oneIn(3) ? outer : List.of(), depth) + ")";
        if (dice.oneIn(4)) {
            return "(" + expressions.column(outer, kind) + ", " + expressions.column(outer, Kind.C) + ")"
                    + dice.pick(" in", " not in") + " (select " + expressions.column(from.aliases(), kind) + ", "
                    + expressions.column(from.aliases(), Kind.C) + rows;
        }
        String operator = dice.pick(
                " in", " in", " not in", schema.large ? " in" : expressions.comparison() + dice.pick("any", "all"));
        return expressions.value(outer, kind, 0) + operator + " (select " + expressions.value(from.aliases(), kind, 0)
                + rows;
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
