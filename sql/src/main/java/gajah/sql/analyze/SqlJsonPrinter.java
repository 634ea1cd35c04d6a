package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Shows the calls that the parser makes of SQL/JSON in the syntax that they came from. */
record SqlJsonPrinter(ExprPrinter exprs, SqlNames names, boolean pretty) {
    /** Null for any other call. The order is an aggregate's clause, or empty. */
    @Nullable
    String print(Routine routine, List<Expr> arguments, String order) {
        if (!(routine instanceof BuiltinRoutine) || arguments.isEmpty()) {
            return null;
        }
        boolean returns = arguments.size() > 2 && routine.parameterTypes().getFirst() == Types.ANYELEMENT;
        Expr first = arguments.getFirst();
        String inside = switch (routine.name()) {
            case "json" -> arguments.size() != 2 ? null : value(first) + unique(arguments.get(1));
            case "json_scalar" -> value(first);
            case "json_serialize" -> value(arguments.get(2)) + returning(arguments);
            case "json_object", "json_objectagg" ->
                !returns
                        ? null
                        : members(arguments.subList(4, arguments.size()), true)
                                + (SqlJsonCalls.isTrue(arguments.get(2)) ? " ABSENT ON NULL" : "")
                                + unique(arguments.get(3))
                                + returning(arguments);
            case "json_array", "json_arrayagg" ->
                !returns
                        ? null
                        : members(arguments.subList(3, arguments.size()), false)
                                + (order.isEmpty() ? "" : " " + order)
                                + (SqlJsonCalls.isTrue(arguments.get(2)) ? "" : " NULL ON NULL")
                                + returning(arguments);
            case "json_exists", "json_value", "json_query" -> query(routine.name(), arguments);
            default -> null;
        };
        if (inside != null) {
            return routine.name().toUpperCase(Locale.ROOT) + "(" + inside + ")";
        }
        if (routine.name().equals("json_array") && arguments.size() == 1) {
            return exprs.print(first);
        }
        if (routine.name().equals("is_json")) {
            String kind = SqlJsonCalls.word(arguments.get(1)).toUpperCase(Locale.ROOT);
            String test =
                    value(first) + " IS JSON" + (kind.equals("VALUE") ? "" : " " + kind) + unique(arguments.get(2));
            return pretty ? test : "(" + test + ")";
        }
        return routine.name().equals("json_formatted")
                ? value(first) + " FORMAT JSON" + (SqlJsonCalls.isTrue(arguments.get(1)) ? " ENCODING UTF8" : "")
                : null;
    }

    String value(Expr value) {
        return exprs.print(value) + (value.type() == Types.UNKNOWN ? "::text" : "");
    }

    private static String unique(Expr flag) {
        return SqlJsonCalls.isTrue(flag) ? " WITH UNIQUE KEYS" : "";
    }

    private String returning(List<Expr> arguments) {
        return " RETURNING " + resultType(arguments);
    }

    String resultType(List<Expr> arguments) {
        int typmod = arguments.get(1) instanceof Expr.Constant constant && constant.value() instanceof Long value
                ? value.intValue()
                : Type.NO_TYPMOD;
        return names.type(arguments.getFirst().type(), typmod);
    }

    private String members(List<Expr> items, boolean keyed) {
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < items.size(); i++) {
            text.add((keyed ? exprs.print(items.get(i++)) + " : " : "") + value(items.get(i)));
        }
        return text.toString();
    }

    private String query(String function, List<Expr> arguments) {
        List<String> variables = variables(arguments.subList(SqlJsonCalls.VARIABLES, arguments.size()));
        return value(arguments.get(SqlJsonCalls.VALUE)) + ", " + path(arguments.get(SqlJsonCalls.PATH))
                + (variables.isEmpty() ? "" : " PASSING " + String.join(", ", variables))
                + (function.equals("json_exists") ? "" : returning(arguments))
                + clauses(function, arguments);
    }

    String path(Expr path) {
        return path instanceof Expr.Constant ? exprs.print(path).replaceFirst("::jsonpath$", "") : exprs.print(path);
    }

    /** The items of PASSING, from names and values in turn. */
    List<String> variables(List<Expr> pairs) {
        List<String> items = new ArrayList<>();
        for (int i = 0; i + 1 < pairs.size(); i += 2) {
            items.add(value(pairs.get(i + 1)) + " AS " + Keywords.quoteIdentifier(SqlJsonCalls.word(pairs.get(i))));
        }
        return items;
    }

    /** What follows the path and the type of a query function. */
    String clauses(String function, List<Expr> arguments) {
        StringBuilder text = new StringBuilder();
        if (function.equals("json_query")) {
            text.append(
                    switch (SqlJsonCalls.word(arguments.get(SqlJsonCalls.SHAPE))) {
                        case "wrapped" -> " WITH UNCONDITIONAL WRAPPER KEEP QUOTES";
                        case "conditional" -> " WITH CONDITIONAL WRAPPER KEEP QUOTES";
                        case "unquoted" -> " WITHOUT WRAPPER OMIT QUOTES";
                        default -> " WITHOUT WRAPPER KEEP QUOTES";
                    });
        }
        for (int i = 0; i < 2; i++) {
            String behavior = behavior(
                    function.equals("json_exists") && i == 1,
                    SqlJsonCalls.word(arguments.get(SqlJsonCalls.BEHAVIORS + i)),
                    arguments.get(SqlJsonCalls.DEFAULTS + i));
            text.append(behavior.isEmpty() ? "" : " " + behavior + (i == 0 ? " ON EMPTY" : " ON ERROR"));
        }
        return text.toString();
    }

    /** Empty for what happens anyway. */
    private String behavior(boolean ofExists, String word, Expr value) {
        boolean none = value instanceof Expr.Constant constant && constant.value() == null;
        return switch (word) {
            case "error", "true" -> word.toUpperCase(Locale.ROOT);
            case "false" -> "";
            case "array", "object" -> "EMPTY " + word.toUpperCase(Locale.ROOT);
            default -> ofExists ? "UNKNOWN" : none ? "" : "DEFAULT " + exprs.print(value);
        };
    }
}
