package gajah.jdbc.random;

import java.util.ArrayList;
import java.util.List;

/** Random tables, data and indexes. One table has a unique key, one is partitioned and one has a child. */
final class RandomSchema {
    static final List<String> TABLES = List.of("t0", "t1", "t2", "t3");

    private static final List<String> INDEXES = List.of(
            "(a)",
            "(b)",
            "(b desc, c)",
            "(c nulls first, a desc)",
            "(c, a, b)",
            "((a + 1))",
            "(b) where a > 3",
            "(c) where b is not null",
            "(t)",
            "(lower(t), n)",
            "(n desc)",
            "(d)",
            "(s)",
            "using hash (t)",
            "using gin (r)",
            "using brin (d, n)");

    private static final List<String> PARTITIONS = List.of(
            "create table low partition of t2 for values from (minvalue) to (2)",
            "create table middle partition of t2 for values from (2) to (5) partition by list (b)",
            "create table listed partition of middle for values in (1, 4, null)",
            "create table unlisted partition of middle default",
            "create table high partition of t2 for values from (6) to (7)",
            "create table other partition of t2 default");

    /** Large tables bring out other plans. Their queries join only by equalities of the first two columns. */
    final boolean large;

    private final Dice dice;

    RandomSchema(Dice dice, boolean large) {
        this.dice = dice;
        this.large = large;
    }

    List<String> statements() {
        List<String> statements = new ArrayList<>();
        for (String table : TABLES) {
            statements.add("create table " + table + " (" + Kind.list(kind -> kind.column() + " " + kind.type) + ")"
                    + (table.equals("t2") ? " partition by range (a)" : ""));
        }
        statements.addAll(PARTITIONS);
        statements.add("create table child () inherits (t3)");
        statements.add("create unique index on t0 " + dice.pick("(a)", "(a, b)"));
        for (String table : List.of("t0", "t1", "t2", "t3", "child")) {
            List<String> rows = new ArrayList<>();
            for (int left = large ? 300 + dice.below(900) : 3 + dice.below(14); left > 0; left--) {
                rows.add("(" + Kind.list(this::value) + ")");
            }
            statements.add("insert into " + table + " values " + String.join(", ", rows) + " on conflict do nothing");
            for (String keys : INDEXES) {
                if (dice.oneIn(2) || (large && INDEXES.indexOf(keys) < 2)) {
                    statements.add("create index on " + table + " " + keys);
                }
            }
            statements.add("update " + table + " set c = c + 1 where b % 5 = 0");
        }
        if (large || dice.oneIn(2)) {
            statements.add("analyze");
        }
        return statements;
    }

    /** Sometimes NULL. */
    String value(Kind kind) {
        return dice.oneIn(8) ? "null::" + kind.type : literal(kind);
    }

    String literal(Kind kind) {
        return switch (kind) {
            case A, B -> Integer.toString(dice.below(large ? 700 : 8));
            case C -> Integer.toString(dice.below(8));
            case N -> dice.below(6) + dice.pick(".00", ".50");
            case T -> dice.pick("''", "'a'", "'A'", "'ab'", "'abc'", "'b'", "'b%'", "'é'") + "::text";
            case D -> "date '2024-03-0" + (1 + dice.below(6)) + "'";
            case S -> "timestamp '2024-03-0" + (1 + dice.below(6)) + dice.pick("", " 12:00") + "'";
            case R -> dice.pick("'{}'", "'{1}'", "'{2}'", "'{1,2}'", "'{3,1,4}'", "'{5,null}'") + "::int[]";
        };
    }
}
