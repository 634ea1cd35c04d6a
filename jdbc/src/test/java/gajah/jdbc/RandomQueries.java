package gajah.jdbc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Writes random queries over three tables with the columns a, b and c. Each has one right answer, in one order. */
final class RandomQueries {
    private static final int TABLES = 3;
    private static final int VALUES = 8;

    private static final List<String> INDEXES = List.of(
            "(a)",
            "(b desc, c)",
            "(c nulls first, a desc)",
            "((a + 1))",
            "(b) where a > 3",
            "(c) where b is not null",
            "((c::text))");

    private static final List<String> PARTITIONS = List.of(
            "create table low partition of t2 for values from (minvalue) to (2)",
            "create table middle partition of t2 for values from (2) to (5) partition by list (b)",
            "create table listed partition of middle for values in (1, 4, null)",
            "create table unlisted partition of middle default",
            "create table high partition of t2 for values from (6) to (7)",
            "create table other partition of t2 default");

    private final Random random;
    private int aliases;
    private List<String> tables = List.of();

    RandomQueries(long seed) {
        random = new Random(seed);
    }

    List<String> tables() {
        List<String> statements = new ArrayList<>();
        for (int table = 0; table < TABLES; table++) {
            List<String> rows = new ArrayList<>();
            for (int row = 0; row < 8 + 4 * table; row++) {
                rows.add("(" + value() + ", " + value() + ", " + value() + ")");
            }
            boolean partitioned = table == TABLES - 1;
            statements.add("create table t" + table + " (a int, b bigint, c smallint)"
                    + (partitioned ? " partition by range (a)" : ""));
            statements.addAll(partitioned ? PARTITIONS : List.of());
            statements.add("insert into t" + table + " values " + String.join(", ", rows));
            for (String keys : INDEXES) {
                if (random.nextInt(3) > 0) {
                    statements.add("create index on t" + table + " " + keys);
                }
            }
        }
        return statements;
    }

    String query() {
        aliases = 0;
        String with = "";
        tables = new ArrayList<>(List.of("t0", "t1", "t2"));
        if (random.nextInt(6) == 0) {
            with = "with w as " + pick("", "materialized ") + "(" + select(List.of(), 1) + ") ";
            tables.addAll(List.of("w", "w"));
        }
        return with + select(List.of(), 2) + order();
    }

    private String order() {
        List<String> keys = new ArrayList<>(List.of("1", "2", "3"));
        Collections.shuffle(keys, random);
        keys.replaceAll(key -> key + pick("", "", " desc", " nulls first"));
        return " order by " + String.join(", ", keys) + pick("", "", " limit 5", " offset 2 limit 3");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String value() {
        return random.nextInt(VALUES) == 0 ? "null::int" : Integer.toString(random.nextInt(VALUES));
    }

    private String column(List<String> scope) {
        return scope.get(random.nextInt(scope.size())) + pick(".a", ".b", ".c");
    }

    private String expression(List<String> scope) {
        return switch (random.nextInt(10)) {
            case 0 -> "coalesce(" + column(scope) + ", 1)";
            case 1 -> column(scope) + " + 1";
            case 2 -> random.nextInt(VALUES) + "::int";
            case 3 -> pick("nullif(", "greatest(") + column(scope) + ", " + column(scope) + ")";
            default -> column(scope);
        };
    }

    private static List<String> both(List<String> left, List<String> right) {
        List<String> all = new ArrayList<>(left);
        all.addAll(right);
        return all;
    }

    private String select(List<String> outer, int depth) {
        List<String> scope = new ArrayList<>();
        String from = " from " + source(outer, scope, depth);
        int conditions = random.nextInt(3);
        from += conditions > 0 ? " where " + condition(scope, outer, depth) : "";
        from += conditions > 1 ? " and " + condition(scope, outer, 0) : "";
        List<String> visible = random.nextInt(4) == 0 ? both(scope, outer) : scope;
        return switch (random.nextInt(12)) {
            case 2 ->
                "select " + column(scope) + " as a, " + column(scope) + " as b, " + window(scope) + " as c" + from;
            case 3 ->
                "select " + column(scope) + " as a, " + column(scope) + " * 2 as b, count(" + pick("", "distinct ")
                        + column(scope) + ") as c" + from + " group by "
                        + pick("rollup (1, 2)", "cube (1, 2)", "grouping sets (1, 2)", "1, 2 having count(*) > 1");
            case 0 ->
                "select " + column(scope) + " as a, count(*) as b, max(" + column(scope) + ") as c" + from
                        + " group by 1";
            case 1 -> {
                String column = column(scope);
                yield "select min(" + column + ") as a, max(" + column + ") as b, min(" + column(scope) + ") as c"
                        + from;
            }
            default ->
                "select " + pick("", "", "", "distinct ") + expression(visible) + " as a, " + expression(visible)
                        + " as b, " + column(scope) + " as c" + from;
        };
    }

    /** Only calls whose result does not depend on the order of peers. */
    private String window(List<String> scope) {
        String call = pick(
                "rank()", "dense_rank()", "count(*)", "max(" + column(scope) + ")", "sum(" + column(scope) + "::int)");
        String frame = pick("range", "groups") + " between " + pick("unbounded preceding", "2 preceding", "current row")
                + " and " + pick("current row", "1 following", "unbounded following")
                + pick("", "", " exclude group", " exclude ties", " exclude current row");
        return call + " over (" + pick("", "partition by " + column(scope)) + " order by " + column(scope)
                + pick(" ", " desc ", " nulls first ") + frame + ")";
    }

    /** Adds the aliases that it makes to the scope. */
    private String source(List<String> outer, List<String> scope, int depth) {
        int kind = depth == 0 ? 0 : random.nextInt(10);
        if (kind >= 5) {
            List<String> left = new ArrayList<>();
            List<String> right = new ArrayList<>();
            String join = pick("inner", "inner", "left", "left", "right", "full");
            boolean lateral = (join.equals("inner") || join.equals("left")) && random.nextInt(3) == 0;
            String text = source(outer, left, depth - 1) + " " + join + " join "
                    + (lateral ? leaf(3, both(outer, left), right, depth) : source(outer, right, depth - 1));
            scope.addAll(both(left, right));
            String equal = column(left) + " = " + column(right);
            String other = condition(both(left, right), outer, depth - 1);
            return "(" + text + " on "
                    + (join.equals("full") ? equal : pick(equal, equal, equal + " and " + other, other)) + ")";
        }
        return leaf(kind, outer, scope, depth);
    }

    private String leaf(int kind, List<String> outer, List<String> scope, int depth) {
        String alias = "s" + aliases++;
        scope.add(alias);
        return switch (kind) {
            case 3 -> "lateral (" + select(outer, depth - 1) + pick("", "", order()) + ") " + alias;
            case 4 ->
                "lateral (" + select(outer, depth - 1) + pick(" union ", " union all ", " except ", " intersect all ")
                        + select(outer, 0) + ") " + alias;
            default -> tables.get(random.nextInt(tables.size())) + " " + alias;
        };
    }

    private String condition(List<String> scope, List<String> outer, int depth) {
        List<String> visible = both(scope, outer);
        String comparison = pick(" = ", " = ", " < ", " >= ", " > ", " <= ", " <> ");
        return switch (random.nextInt(depth == 0 ? 7 : 11)) {
            case 0, 1 -> column(scope) + comparison + value();
            case 2, 3 -> column(scope) + comparison + expression(outer.isEmpty() ? scope : outer);
            case 4 ->
                column(visible)
                        + pick(" is null", " is not null", " is distinct from 2", " + 1 = 4", "::text like '3%'");
            case 5 -> column(scope) + " in (" + value() + ", " + value() + ", " + value() + ")";
            case 6 -> "(" + condition(scope, outer, 0) + " or " + condition(scope, outer, depth) + ")";
            case 7, 8 -> pick("", "not ") + "exists (" + select(visible, depth - 1) + ")";
            case 9 ->
                column(scope) + pick(" in ", " in ", " not in ", " < all ") + "(select a from ("
                        + select(random.nextBoolean() ? visible : List.of(), depth - 1) + ") q)";
            default -> column(scope) + comparison + "(select max(a) from (" + select(visible, depth - 1) + ") q)";
        };
    }
}
