package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonPath;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Checks the calls that the parser makes of SQL/JSON, and fills in the result type and typmod, which it leaves open as
 * their first two arguments.
 */
final class SqlJsonCalls {
    static final Set<String> QUERIES = Set.of("json_exists", "json_value", "json_query", "json_column");

    // The places of a query's arguments.
    static final int VALUE = 2;
    static final int PATH = 3;
    static final int SHAPE = 4;
    static final int BEHAVIORS = 5;
    static final int DEFAULTS = 7;
    static final int VARIABLES = 9;

    private SqlJsonCalls() {}

    static void complete(Analysis analysis, QualifiedName name, List<Expr> arguments) {
        if (!"pg_catalog".equals(name.schema()) || arguments.size() < 2) {
            return;
        }
        Type first = arguments.getFirst().type().baseType();
        boolean isString = first == Types.UNKNOWN || first.category() == TypeCategory.STRING;
        boolean isJson = first == Types.JSON || first == Types.JSONB;
        switch (name.name()) {
            case "is_json" ->
                require(
                        isString || isJson || first == Types.BYTEA,
                        "cannot use type " + first + " in IS JSON predicate");
            case "json_formatted" -> {
                require(
                        first == Types.BYTEA || !isTrue(arguments.get(1)),
                        "JSON ENCODING clause is only allowed for bytea input type");
                require(
                        isString || isJson || first == Types.BYTEA,
                        "cannot use non-string types with explicit FORMAT JSON clause");
            }
            case "json" -> {
                require(
                        !isTrue(arguments.get(1))
                                || isString
                                || first == Types.BYTEA
                                || isFormatted(arguments.getFirst()),
                        "cannot use non-string types with WITH UNIQUE KEYS clause");
                if (!isString && !isJson && first != Types.BYTEA) {
                    throw new DatabaseException(SqlState.CANNOT_COERCE, "cannot cast type " + first + " to json");
                }
            }
            case "json_object",
                    "json_objectagg",
                    "json_array",
                    "json_arrayagg",
                    "json_serialize",
                    "json_exists",
                    "json_value",
                    "json_query",
                    "json_column" -> {
                if (arguments.size() > 2 && isOpen(arguments.get(1))) {
                    fill(analysis, name.name(), arguments);
                }
            }
            default -> {}
        }
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, message);
        }
    }

    static boolean isTrue(Expr argument) {
        return argument.equals(Literals.bool(true));
    }

    private static boolean isFormatted(Expr value) {
        return value instanceof Expr.Call call && call.routine().name().equals("json_formatted");
    }

    private static boolean isOpen(Expr argument) {
        return argument instanceof Expr.Constant constant
                && constant.type() == Types.UNKNOWN
                && constant.value() == null;
    }

    /** Without RETURNING, a constructor gives jsonb if it is given any. */
    private static void fill(Analysis analysis, String function, List<Expr> arguments) {
        Expr returning = arguments.getFirst();
        Type usual = Overloads.typesOf(arguments).contains(Types.JSONB) ? Types.JSONB : Types.JSON;
        Type type = isOpen(returning) ? usual : returning.type();
        if (type.category() == TypeCategory.PSEUDO) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "returning pseudo-types is not supported in SQL/JSON functions");
        }
        require(
                !function.equals("json_serialize") || type.category() == TypeCategory.STRING || type == Types.BYTEA,
                "cannot use type " + type + " in RETURNING clause of JSON_SERIALIZE()");
        arguments.set(0, new Expr.Constant(type, Type.NO_TYPMOD, null));
        arguments.set(1, Literals.int4(returning.typmod()));
        if (QUERIES.contains(function) && arguments.size() >= VARIABLES) {
            Expr path =
                    analysis.coercion.attempt(arguments.get(PATH), Types.JSONPATH, Type.NO_TYPMOD, Conversion.EXPLICIT);
            require(
                    path != null,
                    "JSON path expression must be of type jsonpath, not of type "
                            + arguments.get(PATH).type());
            arguments.set(PATH, Objects.requireNonNull(path));
            for (int i = DEFAULTS; i < VARIABLES; i++) {
                arguments.set(i, defaultValue(analysis, arguments.get(i), type, returning.typmod()));
            }
        }
    }

    private static Expr defaultValue(Analysis analysis, Expr value, Type type, int typmod) {
        if (isOpen(value)) {
            return value;
        }
        require(
                !Exprs.contains(
                        value,
                        node -> node instanceof Expr.ColumnRef
                                || node instanceof Expr.Subquery
                                || node instanceof Expr.Aggregate
                                || node instanceof Expr.WindowCall),
                "can only specify a constant, non-aggregate function, or operator expression for DEFAULT");
        require(!Exprs.returnsSet(value), "DEFAULT expression must not return a set");
        if (!Collation.orderAlike(value.type(), type)
                || (value.type().collation() != null && type.collation() == null && type.isCollatable())) {
            throw new DatabaseException(
                    SqlState.COLLATION_MISMATCH, "collation of DEFAULT expression conflicts with RETURNING clause");
        }
        boolean ofBits = type.baseType().category() == TypeCategory.BIT_STRING;
        Expr converted = analysis.coercion.attempt(
                value,
                type,
                typmod,
                ofBits || type.category() == TypeCategory.STRING ? Conversion.ASSIGNMENT : Conversion.EXPLICIT);
        if (converted == null) {
            throw new DatabaseException(
                    SqlState.CANNOT_COERCE, "cannot cast behavior expression of type " + value.type() + " to " + type);
        }
        return converted;
    }

    /** A query depends on the session's settings only through the dates and times in it. */
    static boolean isImmutable(Expr.Call call) {
        List<Expr> arguments = call.arguments();
        if (!QUERIES.contains(call.routine().name())
                || !(arguments.get(PATH) instanceof Expr.Constant constant
                        && constant.value() instanceof byte[] path)) {
            return false;
        }
        Map<String, Type> variables = new HashMap<>();
        for (int i = VARIABLES; i + 1 < arguments.size(); i += 2) {
            variables.putIfAbsent(
                    word(arguments.get(i)), arguments.get(i + 1).type().baseType());
        }
        return !PathMutability.dependsOnZone(JsonPath.parse(path), variables);
    }

    /** The text of a literal that the parser put in; empty for anything else. */
    static String word(Expr argument) {
        return argument instanceof Expr.Constant constant && constant.value() instanceof byte[] text
                ? Utf8.decode(text)
                : "";
    }
}
