package gajah.jdbc.random;

import java.util.List;

/** Random values and conditions over the rows of some aliases. None can fail, and each has one right answer. */
final class RandomExpressions {
    private final Dice dice;
    private final RandomSchema schema;
    private final RandomQueries queries;

    RandomExpressions(Dice dice, RandomSchema schema, RandomQueries queries) {
        this.dice = dice;
        this.schema = schema;
        this.queries = queries;
    }

    String column(List<String> aliases, Kind kind) {
        Kind like = Kind.INTEGERS.contains(kind) && dice.oneIn(3) ? dice.pick(Kind.INTEGERS) : kind;
        return dice.pick(aliases) + "." + like.column();
    }

    /** The depth is how far subqueries may still nest. */
    String value(List<String> aliases, Kind kind, int depth) {
        String column = column(aliases, kind);
        return switch (dice.below(20)) {
            case 0 -> schema.value(kind);
            case 1 -> "coalesce(" + column + ", " + value(aliases, kind, depth) + ")";
            case 2 ->
                "case when " + test(aliases) + " then " + column + dice.pick("", " else " + column(aliases, kind))
                        + " end";
            case 3 -> dice.pick("nullif(", "greatest(", "least(") + column + ", " + column(aliases, kind) + ")";
            case 4, 5 -> computed(column, aliases, kind);
            case 6 -> depth > 0 && dice.oneIn(2) ? queries.scalar(aliases, kind, depth - 1) : column;
            default -> column;
        };
    }

    private String computed(String column, List<String> aliases, Kind kind) {
        return switch (kind) {
            case A, B, C -> "(" + column + dice.pick(" + 1", " % 3", " - " + column(aliases, kind)) + ")";
            case N -> "(" + column + dice.pick(" * 2", " + " + column(aliases, Kind.C)) + ")";
            case T ->
                dice.pick(
                        "lower(" + column + ")",
                        "left(" + column + ", 1)",
                        "(" + column + " || 'b')",
                        column + "::varchar");
            case D -> dice.pick("(" + column + " + 1)", column(aliases, Kind.S) + "::date");
            case S -> "(" + dice.pick(column, column(aliases, Kind.D)) + " + interval '12 hours')";
            case R -> dice.pick(column + "[1:1]", "array[" + column(aliases, Kind.A) + "::int]");
        };
    }

    String condition(List<String> aliases, int depth) {
        return switch (dice.below(12)) {
            case 0, 1 -> condition(aliases, depth) + " and " + condition(aliases, depth);
            case 2 -> "(" + condition(aliases, depth) + " or " + condition(aliases, depth) + ")";
            case 3 ->
                dice.pick(
                        "not (" + condition(aliases, depth) + ")",
                        "(" + condition(aliases, depth) + ") is not " + dice.pick("true", "false"));
            case 4, 5, 6 -> depth > 0 ? queries.subqueryTest(aliases, depth - 1) : test(aliases);
            case 7 ->
                "(" + test(aliases) + " and " + test(aliases) + " or " + test(aliases) + " and " + test(aliases) + ")";
            default -> test(aliases);
        };
    }

    String comparison() {
        return dice.pick(" = ", " = ", " <> ", " < ", " <= ", " > ", " >= ");
    }

    private String test(List<String> aliases) {
        Kind kind = dice.pick(dice.oneIn(2) ? Kind.INTEGERS : Kind.ALL);
        String left = value(aliases, kind, 0);
        String alias = dice.pick(aliases);
        return switch (dice.below(14)) {
            case 0 -> left + dice.pick(" is null", " is not null");
            case 1 ->
                left + dice.pick(" in (", " in (", " not in (") + schema.value(kind) + ", " + schema.literal(kind)
                        + ", " + schema.literal(kind) + ")";
            case 2 -> left + " between " + schema.literal(kind) + " and " + schema.literal(kind);
            case 3 -> left + dice.pick(" is distinct from ", " is not distinct from ") + value(aliases, kind, 0);
            case 4 -> left + comparison() + value(aliases, kind, 0);
            case 5 -> alias + ".t" + dice.pick(" like ", " not like ") + dice.pick("'a%'", "'ab_'", "'%b'", "'b\\%'");
            case 6 -> alias + ".r" + dice.pick(" @> ", " <@ ", " && ") + schema.literal(Kind.R);
            case 7 ->
                "(" + alias + ".c, " + alias + ".a, " + alias + ".b)" + comparison() + "(" + schema.value(Kind.C) + ", "
                        + schema.value(Kind.A) + ", " + schema.value(Kind.B) + ")";
            case 8 ->
                alias
                        + dice.pick(".d", ".s")
                        + comparison()
                        + dice.pick(
                                schema.literal(Kind.D),
                                schema.literal(Kind.S),
                                column(aliases, Kind.S),
                                schema.literal(Kind.S) + "::timestamptz");
            case 9 -> left + " = " + schema.literal(kind);
            default -> left + comparison() + schema.value(kind);
        };
    }

    /** Mostly an equality between the two sides. A hashable one always has one. */
    String link(List<String> left, List<String> right, boolean hashable) {
        if (schema.large) {
            return dice.pick(left) + dice.pick(".a", ".b") + " = " + dice.pick(right) + dice.pick(".a", ".b");
        }
        Kind kind = dice.pick(dice.oneIn(4) ? Kind.ALL : Kind.INTEGERS);
        String link = column(left, kind) + (hashable || !dice.oneIn(6) ? " = " : comparison()) + column(right, kind);
        return dice.oneIn(5) ? link + " and " + link(left, right, hashable) : link;
    }

    /** Its value has the kind's type, or can be cast to it. */
    String aggregate(List<String> aliases, Kind kind, boolean windowed) {
        String argument = value(aliases, kind, 0);
        String distinct = windowed ? "" : dice.pick("", "", "distinct ");
        String call = switch (kind) {
            case A, C -> dice.pick("min(" + argument + ")", "max(" + argument + ")");
            case B ->
                dice.pick(
                        "count(*)",
                        "count(" + distinct + column(aliases, dice.pick(Kind.ALL)) + ")",
                        "sum(" + distinct + argument + ")");
            case N -> dice.pick("avg(", "max(", "min(") + distinct + argument + ")";
            case T -> windowed || dice.oneIn(2) ? "min(" + argument + ")" : "string_agg(distinct " + argument + ", '')";
            case D, S, R -> dice.pick("min(", "max(") + argument + ")";
        };
        return call + (dice.oneIn(6) ? " filter (where " + test(aliases) + ")" : "");
    }

    /** Peers get the same value, so the order of ties does not show. */
    String window(List<String> aliases, Kind kind) {
        String partition = dice.pick("", "partition by " + column(aliases, dice.pick(Kind.ALL)));
        String order = " order by " + column(aliases, Kind.A) + dice.pick("", " desc", " nulls first");
        if (kind == Kind.B && dice.oneIn(2)) {
            return dice.pick("rank()", "dense_rank()") + " over (" + partition + order + ")";
        }
        String frame = dice.pick(" range", " groups") + " between "
                + dice.pick("unbounded preceding", "1 preceding", "current row") + " and "
                + dice.pick("current row", "2 following")
                + dice.pick("", "", " exclude group", " exclude current row", " exclude ties");
        return aggregate(aliases, kind, true) + " over (" + partition
                + (schema.large ? dice.pick("", order) : dice.pick("", order, order + frame)) + ")";
    }
}
