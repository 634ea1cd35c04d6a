package gajah.sql.analyze;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.query.SystemColumn;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Environment;
import gajah.sql.type.Formats;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints expressions as SQL, with every operation in parentheses as PostgreSQL does. */
public final class Deparser {
    private final Context context;
    private final @Nullable Table table;
    private final boolean portable;
    private final Function<Expr, @Nullable String> names;
    private final Map<Integer, Expr> boundValues = new HashMap<>();

    /** Prints dates and numbers so that they read back the same under any settings. */
    private record DefaultFormats(Context context) implements Environment {
        @Override
        public Formats formats() {
            return Formats.DEFAULT;
        }

        @Override
        public long transactionTimestamp() {
            return context.transactionTimestamp();
        }

        @Override
        public long statementTimestamp() {
            return context.statementTimestamp();
        }

        @Override
        public void checkInterrupt() {
            context.checkInterrupt();
        }

        @Override
        public @Nullable String objectName(Type aliasType, int oid) {
            Relation relation = aliasType == Types.REGCLASS ? context.catalog().relation(oid) : null;
            return relation == null
                    ? context.objectName(aliasType, oid)
                    : qualified(context, relation.schemaOid(), relation.name());
        }
    }

    private Deparser(Context context, @Nullable Table table, boolean portable, Function<Expr, @Nullable String> names) {
        this.context = context;
        this.names = names;
        this.table = table;
        this.portable = portable;
    }

    /** Text that means the same under any search path and settings. The table is that of a CHECK. */
    public static String stored(Context context, Expr expr, @Nullable Table table) {
        return new Deparser(context, table, true, node -> null).print(withoutAssignmentCasts(expr));
    }

    /** As {@code pg_get_expr} prints it: names are qualified only where the search path needs it. */
    public static String display(Context context, Expr expr, @Nullable Table table) {
        return new Deparser(context, table, false, node -> null).print(withoutAssignmentCasts(expr));
    }

    /** For a plan: {@code names} is asked about each node first, and must answer for columns and subqueries. */
    public static String displayInPlan(Context context, Expr expr, Function<Expr, @Nullable String> names) {
        return new Deparser(context, null, false, names).print(expr);
    }

    static String typeName(Type type, int typmod) {
        Type element = Objects.requireNonNullElse(type.elementType(), type);
        // Written with no length, character would mean character(1).
        if (element == Types.BPCHAR && typmod == Type.NO_TYPMOD) {
            return element == type ? "bpchar" : "bpchar[]";
        }
        return type.displayName(typmod);
    }

    /** Whoever reads the text converts it to the column's type again, and not as leniently as a written cast would. */
    private static Expr withoutAssignmentCasts(Expr expr) {
        return switch (expr) {
            case Expr.Call e
            when e.form() == Expr.Call.Form.IMPLICIT_CAST ->
                withoutAssignmentCasts(e.arguments().getFirst());
            case Expr.ArrayMap e
            when withoutAssignmentCasts(e.conversion()) instanceof Expr.Bound -> withoutAssignmentCasts(e.array());
            case Expr.Relabel e
            when e.type().category() == 'S' && e.operand().type().category() == 'S' -> e.operand();
            default -> expr;
        };
    }

    private String print(Expr expr) {
        String name = names.apply(expr);
        if (name != null) {
            return name;
        }
        return switch (expr) {
            case Expr.Constant e -> constant(e);
            case Expr.Parameter e -> "$" + (e.index() + 1);
            case Expr.ColumnRef e ->
                e.column() < 0
                        ? SystemColumn.of(e.column()).label()
                        : Keywords.quoteIdentifier(Objects.requireNonNull(table)
                                .columns()
                                .get(e.column())
                                .name());
            case Expr.Call e -> call(e);
            case Expr.Relabel e -> cast(e.operand(), e);
            case Expr.TextCast e -> cast(e.operand(), e);
            case Expr.ArrayMap e -> cast(e.array(), e);
            case Expr.And e -> "(" + list(e.operands(), " AND ") + ")";
            case Expr.Or e -> "(" + list(e.operands(), " OR ") + ")";
            case Expr.Not e -> "(NOT " + print(e.operand()) + ")";
            case Expr.Test e -> "(" + print(e.operand()) + (e.negated() ? " IS NOT " : " IS ") + e.outcome() + ")";
            case Expr.Case e -> choice(e, null);
            case Expr.Coalesce e -> "COALESCE(" + list(e.operands(), ", ") + ")";
            case Expr.Extreme e -> (e.greatest() ? "GREATEST(" : "LEAST(") + list(e.operands(), ", ") + ")";
            case Expr.Let e -> let(e);
            case Expr.Bound e -> print(Objects.requireNonNull(boundValues.get(e.id())));
            case Expr.ArrayOf e ->
                "ARRAY[" + list(e.elements(), ", ")
                        + (e.elements().isEmpty() ? "]::" + typeName(e.type(), e.typmod()) : "]");
            case Expr.ArrayTest e -> quantified(e);
            case Expr.WindowCall e -> throw DatabaseException.unsupported("printing a window");
            case Expr.Grouping e -> "GROUPING(" + list(e.arguments(), ", ") + ")";
            case Expr.Aggregate e -> aggregate(e);
            case Expr.Subquery e -> throw DatabaseException.unsupported("printing a subquery");
            case Expr.Quantified e -> throw DatabaseException.unsupported("printing a subquery");
        };
    }

    private String list(List<Expr> exprs, String separator) {
        StringJoiner text = new StringJoiner(separator);
        for (Expr expr : exprs) {
            text.add(print(expr));
        }
        return text.toString();
    }

    /** The type is left out where the bare literal has it. */
    private String constant(Expr.Constant constant) {
        Type type = constant.type();
        String literal = literal(constant);
        boolean bare = type == Types.UNKNOWN || (constant.value() != null && literal.charAt(0) != '\'');
        return bare
                ? literal
                : literal + "::" + typeName(type, constant.value() == null ? Type.NO_TYPMOD : constant.typmod());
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
        String text = type.formatBoxed(value, portable ? new DefaultFormats(context) : context);
        boolean number = (type == Types.INT4 || (type == Types.NUMERIC && text.contains(".")))
                && Character.isDigit(text.charAt(0));
        return number ? text : "'" + text.replace("'", "''") + "'";
    }

    private String cast(Expr operand, Expr result) {
        String type = "::" + typeName(result.type(), result.typmod());
        if (operand instanceof Expr.Constant constant
                && constant.type() == result.type()
                && constant.typmod() == Type.NO_TYPMOD) {
            return literal(constant) + type;
        }
        // A cast to a type with a length takes two steps, and prints as one.
        if (operand.type() == result.type() && operand.typmod() == Type.NO_TYPMOD) {
            Expr source = switch (operand) {
                case Expr.Relabel e -> e.operand();
                case Expr.TextCast e -> e.operand();
                case Expr.Call e
                when e.form() == Expr.Call.Form.EXPLICIT_CAST -> e.arguments().getFirst();
                default -> operand;
            };
            return "(" + print(source) + ")" + type;
        }
        return "(" + print(operand) + ")" + type;
    }

    private String call(Expr.Call call) {
        List<Expr> arguments = call.arguments();
        return switch (call.form()) {
            case OPERATOR ->
                "(" + (arguments.size() == 2 ? print(arguments.getFirst()) + " " : "")
                        + call.routine().operator() + " " + print(arguments.getLast()) + ")";
            case EXPLICIT_CAST, IMPLICIT_CAST -> cast(arguments.getFirst(), call);
            case ROW -> "ROW(" + list(arguments, ", ") + ")";
            case KEYWORD -> keyword(call);
            case SUBSCRIPT -> subscript(call);
            case FUNCTION -> function(call.routine(), arguments);
        };
    }

    private String function(Routine routine, List<Expr> arguments) {
        StringJoiner text = new StringJoiner(", ", routineName(routine) + "(", ")");
        boolean gathered = routine.isVariadic() && routine.parameterTypes().getLast() != Types.ANY;
        for (int i = 0; i < arguments.size(); i++) {
            text.add((gathered && i == arguments.size() - 1 ? "VARIADIC " : "") + print(arguments.get(i)));
        }
        return text.toString();
    }

    private String aggregate(Expr.Aggregate call) {
        StringBuilder text =
                new StringBuilder(routineName(call.routine())).append(call.distinct() ? "(DISTINCT " : "(");
        text.append(call.arguments().isEmpty() ? "*" : list(call.arguments(), ", "));
        String separator = " ORDER BY ";
        for (SortKey key : call.orderBy()) {
            text.append(separator).append(print(key.expr())).append(key.descending() ? " DESC" : "");
            if (key.nullsFirst() != key.descending()) {
                text.append(key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
            }
            separator = ", ";
        }
        text.append(')');
        return call.filter() == null ? text.toString() : text + " FILTER (WHERE " + print(call.filter()) + ")";
    }

    private String routineName(Routine routine) {
        Catalog catalog = context.catalog();
        if (routine instanceof UserRoutine user
                && (portable
                        || !catalog.routines(
                                        catalog.searchPath(context.settings().searchPath()), user.name())
                                .contains(user))) {
            return qualified(context, user.schemaOid(), user.name());
        }
        return Keywords.quoteIdentifier(routine.name());
    }

    private static String qualified(Context context, int schemaOid, String name) {
        return Keywords.quoteIdentifier(context.catalog().schemaName(schemaOid)) + "." + Keywords.quoteIdentifier(name);
    }

    private static String keyword(Expr.Call call) {
        Type type = call.type();
        if (type == Types.NAME) {
            String name = call.routine().name();
            return name.equals("current_database") ? "CURRENT_CATALOG" : name.toUpperCase(Locale.ROOT);
        }
        String word = type == Types.DATE
                ? "CURRENT_DATE"
                : type == Types.TIME ? "LOCALTIME" : type == Types.TIMESTAMP ? "LOCALTIMESTAMP" : "CURRENT_TIMESTAMP";
        return call.typmod() == Type.NO_TYPMOD ? word : word + "(" + call.typmod() + ")";
    }

    private String subscript(Expr.Call call) {
        List<Expr> arguments = call.arguments();
        Expr array = arguments.getFirst();
        StringBuilder text =
                new StringBuilder(array instanceof Expr.ColumnRef ? print(array) : "(" + print(array) + ")");
        boolean slice = call.type() == array.type();
        for (int i = 1; i < arguments.size(); i += slice ? 2 : 1) {
            text.append('[');
            text.append(
                    slice
                            ? bound(arguments.get(i), Integer.MIN_VALUE) + ":"
                                    + bound(arguments.get(i + 1), Integer.MAX_VALUE)
                            : print(arguments.get(i)));
            text.append(']');
        }
        return text.toString();
    }

    private String bound(Expr index, int omitted) {
        return index.equals(Literals.int4(omitted)) ? "" : print(index);
    }

    private String quantified(Expr.ArrayTest test) {
        Expr.Call comparison = (Expr.Call) test.test();
        return "(" + print(comparison.arguments().getFirst()) + " "
                + comparison.routine().operator() + (test.all() ? " ALL (" : " ANY (") + print(test.array()) + "))";
    }

    private String let(Expr.Let let) {
        return switch (let.origin()) {
            case SIMPLE_CASE -> choice((Expr.Case) let.body(), let.value());
            case NULLIF ->
                "NULLIF(" + print(let.value()) + ", "
                        + print(comparand(((Expr.Case) let.body()).branches().getFirst())) + ")";
            case IS_DISTINCT ->
                "(" + print(let.value()) + " IS DISTINCT FROM " + print(((Expr.Let) let.body()).value()) + ")";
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
        StringBuilder text = new StringBuilder(operand == null ? "\nCASE" : "\nCASE " + print(operand));
        for (Expr.Case.When branch : choice.branches()) {
            text.append("\n    WHEN ").append(print(operand == null ? branch.condition() : comparand(branch)));
            text.append(" THEN ").append(print(branch.result()));
        }
        return text.append("\n    ELSE ")
                .append(print(choice.otherwise()))
                .append("\nEND")
                .toString();
    }
}
