package gajah.sql.analyze;

import gajah.sql.function.ArraySubscripts;
import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.query.Window;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Collation;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints an expression in the forms, and with the parentheses, that PostgreSQL uses. */
final class ExprPrinter {
    private final SqlNames names;
    private final boolean pretty;
    private final boolean portable;
    private final Function<Expr, @Nullable String> leaves;
    private final Map<Integer, Expr> boundValues = new HashMap<>();

    /** What a CASE starts its lines with. */
    String indent = "";

    /** The named ones of the select being printed. */
    Map<String, Window> windows = Map.of();

    /** {@code leaves} is asked about each node first, and must answer for columns and subqueries. */
    ExprPrinter(SqlNames names, SqlStyle style, Function<Expr, @Nullable String> leaves) {
        this.names = names;
        this.leaves = leaves;
        pretty = style == SqlStyle.PRETTY;
        portable = style == SqlStyle.PORTABLE;
    }

    String print(Expr expr) {
        String leaf = leaves.apply(expr);
        if (leaf != null) {
            return leaf;
        }
        return switch (expr) {
            case Expr.Constant e -> constant(e);
            case Expr.Parameter e -> "$" + (e.index() + 1);
            case Expr.Call e -> call(e);
            case Expr.Relabel e
            when Collating.isRelabeling(e) ->
                Collating.written(e) instanceof Collation collation
                        ? operation(operand(e.operand(), e, true) + " COLLATE " + names.collation(collation))
                        : print(e.operand());
            case Expr.Relabel e -> cast(e.operand(), e);
            case Expr.TextCast e -> cast(e.operand(), e);
            case Expr.ArrayMap e -> cast(e.array(), e);
            case Expr.And e -> operation(operands(e.operands(), " AND ", e));
            case Expr.Or e -> operation(operands(e.operands(), " OR ", e));
            case Expr.Not e -> operation("NOT " + operand(e.operand(), e, true));
            case Expr.Test e ->
                operation(operand(e.operand(), e, true) + (e.negated() ? " IS NOT " : " IS ") + e.outcome());
            case Expr.Case e -> choice(e, null);
            case Expr.Coalesce e -> "COALESCE(" + list(e.operands()) + ")";
            case Expr.Extreme e -> (e.greatest() ? "GREATEST(" : "LEAST(") + list(e.operands()) + ")";
            case Expr.Let e -> let(e);
            case Expr.Bound e -> print(resolved(e));
            case Expr.ArrayOf e ->
                "ARRAY[" + list(e.elements())
                        + (e.elements().isEmpty() ? "]::" + names.type(e.type(), e.typmod()) : "]");
            case Expr.ArrayTest e -> quantified(e);
            case Expr.Aggregate e -> aggregate(e);
            case Expr.WindowCall e -> windowCall(e);
            case Expr.Grouping e -> "GROUPING(" + list(e.arguments()) + ")";
            case Expr.ColumnRef e -> throw new AssertionError("nobody names " + e);
            case Expr.Subquery e -> throw new AssertionError("nobody prints " + e);
            case Expr.Quantified e -> throw new AssertionError("nobody prints " + e);
        };
    }

    private String list(List<Expr> exprs) {
        StringJoiner text = new StringJoiner(", ");
        for (Expr expr : exprs) {
            text.add(print(expr));
        }
        return text.toString();
    }

    /** An item of a list in which a star would be expanded. */
    String member(Expr expr) {
        String text = print(expr);
        return text.endsWith(".*") ? text + "::" + names.type(expr.type(), Type.NO_TYPMOD) : text;
    }

    private String operation(String text) {
        return pretty ? text : "(" + text + ")";
    }

    private String operands(List<Expr> operands, String separator, Expr parent) {
        StringJoiner text = new StringJoiner(separator);
        for (Expr operand : operands) {
            text.add(operand(operand, parent, true));
        }
        return text.toString();
    }

    String operand(Expr operand, Expr parent, boolean first) {
        return pretty && !standsAlone(resolved(operand), parent, first) ? "(" + print(operand) + ")" : print(operand);
    }

    private Expr resolved(Expr expr) {
        return expr instanceof Expr.Bound bound ? Objects.requireNonNull(boundValues.get(bound.id())) : expr;
    }

    private static boolean standsAlone(Expr operand, Expr parent, boolean first) {
        boolean inLogic = parent instanceof Expr.And || parent instanceof Expr.Or || parent instanceof Expr.Not;
        return switch (operand) {
            case Expr.Relabel e
            when Collating.isRelabeling(e) -> Collating.written(e) == null && standsAlone(e.operand(), parent, first);
            case Expr.Relabel e -> standsAlone(e.operand(), e, true);
            case Expr.TextCast e -> standsAlone(e.operand(), e, true);
            case Expr.Call e
            when e.form() == Expr.Call.Form.OPERATOR -> {
                int own = precedence(e);
                int outer = precedence(parent);
                yield inLogic || (own > 0 && outer > 0 && (own > outer || (own == outer && first)));
            }
            case Expr.And e -> inLogic && !(parent instanceof Expr.Not);
            case Expr.Not e -> inLogic && !(parent instanceof Expr.Not);
            case Expr.Or e -> parent instanceof Expr.Or;
            case Expr.Test e -> inLogic;
            case Expr.Call e when rowTest(e) != null -> inLogic;
            case Expr.ArrayTest e -> false;
            case Expr.Let e ->
                e.origin() != Expr.Let.Origin.OTHER && (inLogic || e.origin() != Expr.Let.Origin.IS_DISTINCT);
            default -> true;
        };
    }

    /** 0 for anything but arithmetic. */
    private static int precedence(Expr expr) {
        if (!(expr instanceof Expr.Call call)
                || call.form() != Expr.Call.Form.OPERATOR
                || call.arguments().size() != 2) {
            return 0;
        }
        return switch (Objects.requireNonNullElse(call.routine().operator(), "")) {
            case "+", "-" -> 1;
            case "*", "/", "%" -> 2;
            default -> 0;
        };
    }

    /** The type is left out where the bare literal has it. */
    private String constant(Expr.Constant constant) {
        Type type = constant.type();
        String literal = literal(constant);
        boolean bare = type == Types.UNKNOWN || (constant.value() != null && literal.charAt(0) != '\'');
        return bare ? literal : literal + "::" + names.type(type, constant.typmod());
    }

    private String literal(Expr.Constant constant) {
        Type type = constant.type();
        Object value = constant.value();
        if (value == null) {
            return "NULL";
        }
        if (type == Types.BOOL) {
            return value.equals(0L) ? "false" : "true";
        }
        String text = names.text(type, value);
        boolean number = (type == Types.INT4 || (type == Types.NUMERIC && text.contains(".")))
                && Character.isDigit(text.charAt(0));
        return number ? text : "'" + text.replace("'", "''") + "'";
    }

    private String cast(Expr operand, Expr result) {
        if (operand instanceof Expr.Relabel base
                && base.operand().type() instanceof DomainType
                && base.type() == result.type()
                && result.typmod() == Type.NO_TYPMOD) {
            return cast(base.operand(), base);
        }
        // A domain's value has its typmod already.
        boolean unwraps = operand.type() instanceof DomainType && result instanceof Expr.Relabel;
        String type = "::" + names.type(result.type(), unwraps ? Type.NO_TYPMOD : result.typmod());
        Expr source = operand;
        // A cast to a domain, or to a type with a length, takes two steps and prints as one.
        if (operand.type() == result.type() && operand.typmod() == Type.NO_TYPMOD) {
            if (operand instanceof Expr.Constant constant) {
                return literal(constant) + type;
            }
            source = switch (operand) {
                case Expr.Relabel e -> e.operand();
                case Expr.TextCast e -> e.operand();
                case Expr.Call e
                when e.form() == Expr.Call.Form.EXPLICIT_CAST -> e.arguments().getFirst();
                default -> operand;
            };
        }
        boolean bare =
                pretty && !(source instanceof Expr.Subquery && result.type().category() == TypeCategory.ARRAY);
        return (bare ? operand(source, result, true) : "(" + print(source) + ")") + type;
    }

    /** The catalog keeps SQL/JSON as the calls that the parser makes of it. */
    private @Nullable String sqlJson(Routine routine, List<Expr> arguments, String order) {
        return portable ? null : new SqlJsonPrinter(this, names, pretty).print(routine, arguments, order);
    }

    private static @Nullable String rowTest(Expr.Call call) {
        return switch (call.routine() instanceof BuiltinRoutine builtin ? builtin.name() : "") {
            case "record_is_null" -> " IS NULL";
            case "record_is_not_null" -> " IS NOT NULL";
            default -> null;
        };
    }

    private String call(Expr.Call call) {
        List<Expr> arguments = call.arguments();
        if (rowTest(call) instanceof String test) {
            return operation(operand(arguments.getFirst(), call, true) + test);
        }
        if (Composites.isOfOutputs(call)) {
            return call((Expr.Call) arguments.getFirst());
        }
        if (call.form() == Expr.Call.Form.FUNCTION && sqlJson(call.routine(), arguments, "") instanceof String json) {
            return json;
        }
        return switch (call.form()) {
            case OPERATOR ->
                operation((arguments.size() == 2 ? operand(arguments.getFirst(), call, true) + " " : "")
                        + names.operator(call.routine()) + " " + operand(arguments.getLast(), call, false));
            case EXPLICIT_CAST, IMPLICIT_CAST -> cast(arguments.getFirst(), call);
            case ROW, WHOLE_ROW ->
                portable && Composites.namesOf(call) != null
                        ? names.routine(call.routine()) + "(" + list(arguments) + ")"
                        : "ROW("
                                + Composites.membersOf(call).stream()
                                        .map(this::member)
                                        .collect(Collectors.joining(", "))
                                + (call.type() == Types.RECORD ? ")" : ")::" + names.type(call.type(), Type.NO_TYPMOD));
            case FIELD -> field(call);
            case KEYWORD -> keyword(call);
            case SPELLED -> SpelledCalls.print(call, this);
            case SUBSCRIPT -> subscript(call);
            case BARRIER -> print(arguments.getFirst());
            case FUNCTION -> names.routine(call.routine()) + "(" + arguments(call.routine(), arguments) + ")";
        };
    }

    private String arguments(Routine routine, List<Expr> arguments) {
        if (arguments.stream().anyMatch(argument -> notedPlace(argument) != null)) {
            return notedArguments(names.current(routine), arguments);
        }
        boolean spreads = routine instanceof BuiltinRoutine builtin && builtin.spreadsArray();
        if (!spreads && (!routine.isVariadic() || routine.parameterTypes().getLast() == Types.ANY)) {
            return list(arguments);
        }
        String fixed = list(arguments.subList(0, arguments.size() - 1));
        return (fixed.isEmpty() ? "" : fixed + ", ") + "VARIADIC " + print(arguments.getLast());
    }

    private static @Nullable Integer notedPlace(Expr argument) {
        return argument instanceof Expr.Call call && call.routine().name().equals(Calls.NOTED_ARGUMENT)
                ? Fields.numberOf(call)
                : null;
    }

    /** In the order written, with their names, and without the defaults. */
    private String notedArguments(Routine routine, List<Expr> arguments) {
        Map<Integer, String> written = new TreeMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            Integer place = notedPlace(arguments.get(i));
            String variadic = routine.isVariadic() && i == arguments.size() - 1 ? "VARIADIC " : "";
            if (place == null) {
                written.put(i, variadic + print(arguments.get(i)));
            } else if (place >= 0) {
                written.put(
                        place,
                        variadic
                                + Keywords.quoteIdentifier(
                                        routine.parameterNames().get(i)) + " => "
                                + print(((Expr.Call) arguments.get(i))
                                        .arguments()
                                        .getFirst()));
            }
        }
        return String.join(", ", written.values());
    }

    private String field(Expr.Call call) {
        Expr row = call.arguments().getFirst();
        int number = Fields.numberOf(call);
        if (!(row.type().baseType() instanceof CompositeType composite) || composite.oid() == Types.RECORD.oid()) {
            throw DatabaseException.unsupported("storing an expression that selects a field of an anonymous row");
        }
        boolean chained = row instanceof Expr.Call inner
                && (inner.form() == Expr.Call.Form.FIELD || inner.form() == Expr.Call.Form.SUBSCRIPT);
        return (chained ? print(row) : "(" + print(row) + ")") + "."
                + Keywords.quoteIdentifier(names.field(composite, number));
    }

    private String aggregate(Expr.Aggregate call) {
        List<Expr> arguments = call.arguments();
        String order = call.orderBy().isEmpty() ? "" : "ORDER BY " + keys(call.orderBy(), this::sortKey);
        if (sqlJson(call.routine(), arguments, order) instanceof String json) {
            return json + filter(call.filter());
        }
        String inside = OrderedSets.isOrderedSet(call.routine())
                ? list(arguments.subList(0, arguments.size() - 1)) + ") WITHIN GROUP (" + order
                : (call.distinct() ? "DISTINCT " : "")
                        + (arguments.isEmpty() ? "*" : arguments(call.routine(), arguments))
                        + (order.isEmpty() ? "" : " " + order);
        return names.routine(call.routine()) + "(" + inside + ")" + filter(call.filter());
    }

    private String filter(@Nullable Expr filter) {
        return filter == null ? "" : " FILTER (WHERE " + print(filter) + ")";
    }

    /** An item of ORDER BY or PARTITION BY. */
    String sortKey(Expr key) {
        boolean isCall = (key instanceof Expr.Call call && call.form() != Expr.Call.Form.OPERATOR)
                || key instanceof Expr.Aggregate;
        return !(key instanceof Expr.ColumnRef || key instanceof Expr.Constant) && (pretty || isCall)
                ? "(" + print(key) + ")"
                : print(key);
    }

    static String keys(List<SortKey> keys, Function<Expr, String> printer) {
        StringJoiner text = new StringJoiner(", ");
        for (SortKey key : keys) {
            String nulls =
                    key.nullsFirst() == key.descending() ? "" : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
            text.add(printer.apply(key.expr()) + (key.descending() ? " DESC" : "") + nulls);
        }
        return text.toString();
    }

    String window(Window window) {
        StringJoiner over = new StringJoiner(" ", "(", ")");
        if (!window.partitionBy().isEmpty()) {
            over.add("PARTITION BY "
                    + window.partitionBy().stream().map(this::sortKey).collect(Collectors.joining(", ")));
        }
        if (!window.orderBy().isEmpty()) {
            over.add("ORDER BY " + keys(window.orderBy(), this::sortKey));
        }
        if (!window.equals(Window.of(window.partitionBy(), window.orderBy()))) {
            over.add(window.unit() + " BETWEEN " + frameBound(window.start()) + " AND " + frameBound(window.end()));
        }
        if (window.exclusion() != Window.Exclusion.NO_OTHERS) {
            over.add("EXCLUDE " + words(window.exclusion()));
        }
        return over.toString();
    }

    private String windowCall(Expr.WindowCall call) {
        String over = " OVER "
                + windows.entrySet().stream()
                        .filter(named -> named.getValue().equals(call.window()))
                        .map(named -> Keywords.quoteIdentifier(named.getKey()))
                        .findFirst()
                        .orElseGet(() -> window(call.window()));
        boolean star = call.arguments().isEmpty() && call.routine().kind() == Routine.Kind.AGGREGATE;
        return names.routine(call.routine()) + "(" + (star ? "*" : arguments(call.routine(), call.arguments())) + ")"
                + filter(call.filter()) + over;
    }

    private String frameBound(Window.Bound bound) {
        return (bound.offset() == null ? "" : print(Deparser.withoutAssignmentCasts(bound.offset())) + " ")
                + words(bound.side());
    }

    static String words(Enum<?> keyword) {
        return keyword.name().replace('_', ' ');
    }

    private static String keyword(Expr.Call call) {
        String word = switch (call.type().name()) {
            case "date" -> "CURRENT_DATE";
            case "time" -> "LOCALTIME";
            case "timetz" -> "CURRENT_TIME";
            case "timestamp" -> "LOCALTIMESTAMP";
            case "timestamptz" -> "CURRENT_TIMESTAMP";
            default -> call.routine().name().replace("database", "catalog").toUpperCase(Locale.ROOT);
        };
        return call.typmod() == Type.NO_TYPMOD ? word : word + "(" + call.typmod() + ")";
    }

    private String subscript(Expr.Call call) {
        List<Expr> arguments = call.arguments();
        Expr array = arguments.getFirst();
        boolean bare = array instanceof Expr.ColumnRef
                || (array instanceof Expr.Call inner && inner.form() == Expr.Call.Form.FIELD);
        StringBuilder text = new StringBuilder(bare ? print(array) : "(" + print(array) + ")");
        boolean slice = call.routine().name().equals("array_slice");
        for (int i = 1; i < arguments.size(); i += slice ? 2 : 1) {
            text.append('[');
            text.append(
                    slice
                            ? sliceBound(arguments.get(i)) + ":" + sliceBound(arguments.get(i + 1))
                            : print(arguments.get(i)));
            text.append(']');
        }
        return text.toString();
    }

    private String sliceBound(Expr index) {
        return index.type() == ArraySubscripts.OMITTED ? "" : print(index);
    }

    private String quantified(Expr.ArrayTest test) {
        Expr.Call comparison = (Expr.Call) test.test();
        return operation(operand(comparison.arguments().getFirst(), test, true) + " "
                + names.operator(comparison.routine()) + (test.all() ? " ALL (" : " ANY (") + arrayOperand(test.array())
                + ")");
    }

    /** Without a cast, a subquery here would be read as the rows to compare with. */
    private String arrayOperand(Expr array) {
        return array instanceof Expr.Subquery subquery && subquery.kind() == Expr.Subquery.Kind.SCALAR
                ? "(" + print(array) + ")::" + names.type(array.type(), array.typmod())
                : print(array);
    }

    private String let(Expr.Let let) {
        return switch (let.origin()) {
            case SIMPLE_CASE -> choice((Expr.Case) let.body(), let.value());
            case NULLIF ->
                "NULLIF(" + print(let.value()) + ", "
                        + print(comparand(((Expr.Case) let.body()).branches().getFirst())) + ")";
            case IS_DISTINCT ->
                operation(operand(let.value(), let, true) + " IS DISTINCT FROM "
                        + operand(((Expr.Let) let.body()).value(), let, false));
            case OTHER -> {
                boundValues.put(let.id(), let.value());
                yield print(let.body());
            }
        };
    }

    private static Expr comparand(Expr.Case.When branch) {
        return ((Expr.Call) branch.condition()).arguments().getLast();
    }

    private String choice(Expr.Case choice, @Nullable Expr operand) {
        String outer = indent;
        StringBuilder text = new StringBuilder("\n" + outer + (operand == null ? "CASE" : "CASE " + print(operand)));
        indent = outer + "    ";
        for (Expr.Case.When branch : choice.branches()) {
            text.append('\n')
                    .append(indent)
                    .append("WHEN ")
                    .append(print(operand == null ? branch.condition() : comparand(branch)));
            text.append(" THEN ").append(print(branch.result()));
        }
        text.append('\n').append(indent).append("ELSE ").append(print(choice.otherwise()));
        indent = outer;
        return text.append('\n').append(outer).append("END").toString();
    }
}
