package gajah.sql.function.json;

import gajah.sql.function.format.TemplateFunctions.Temporal;
import gajah.sql.routine.Arguments;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.RowSource;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode.Kind;
import gajah.sql.type.json.Jsonb;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the parser makes of JSON_EXISTS, JSON_VALUE, JSON_QUERY and JSON_TABLE. The parameters are a NULL of the
 * result's type, its typmod, the value, the path, the result's shape, what to do on empty and on error, the defaults
 * for those two, and the names and values of the variables in turn.
 */
public final class SqlJsonQueries {
    private static final String PARAMETERS =
            "(anyelement, int4, jsonb, jsonpath, text, text, text, variadic any) -> anyelement";
    private static final int DEFAULTS = 2;

    private SqlJsonQueries() {}

    private static Map<String, Object> variables(Environment environment, Arguments arguments, int first) {
        if (arguments.count() <= first) {
            return Map.of();
        }
        Map<String, Object> variables = new HashMap<>();
        Values values = arguments.copy();
        for (int i = first + 1; i < values.size(); i += 2) {
            ByteSink name = new ByteSink();
            if (!arguments.isNull(i - 1)) {
                arguments.format(i - 1, environment, name);
            }
            variables.putIfAbsent(
                    name.toString(), item(values, i, arguments.type(i).baseType(), environment));
        }
        return variables;
    }

    private static Object item(Values values, int slot, Type type, Environment environment) {
        if (type.category() == TypeCategory.DATE_TIME && !values.nulls[slot]) {
            long value = values.longs[slot];

            return new Temporal(type, value, 0);
        }
        return Jsonb.of(JsonbEncoder.encode(environment, values, slot, type));
    }

    private static boolean isStructured(Type declared) {
        Type type = declared.baseType();
        return type == Types.JSON || type == Types.JSONB || type.elementType() != null || type instanceof CompositeType;
    }

    /**
     * The shape says which it is. A column of JSON_TABLE that names no shape has the one that is natural for its type.
     */
    @Builtin({
        "json_exists" + PARAMETERS,
        "json_value" + PARAMETERS,
        "json_query" + PARAMETERS,
        "json_column" + PARAMETERS
    })
    public static @Nullable Object query(
            Environment environment,
            CallTypes types,
            @Nullable Object returning,
            int typmod,
            byte[] jsonb,
            byte[] path,
            String shape,
            String onEmpty,
            String onError,
            Arguments rest) {
        Request request = new Request(environment, types.result(), typmod, rest);
        try {
            PathEvaluator evaluator =
                    new PathEvaluator(environment, jsonb, path, variables(environment, rest, DEFAULTS)::get, true);
            if (shape.equals("exists")) {
                return request.truth(evaluator.exists());
            }
            List<Object> items = new ArrayList<>();
            evaluator.addAll(items);
            if (!items.isEmpty()) {
                boolean scalar = shape.equals("scalar") || (shape.equals("natural") && !isStructured(types.result()));
                return scalar ? request.scalar(items) : request.shaped(items, shape);
            }
        } catch (DatabaseException e) {
            return request.recover(e, onError, 1);
        }
        return request.recover(
                new DatabaseException(SqlState.NO_SQL_JSON_ITEM, "no SQL/JSON item found for specified path"),
                onEmpty,
                0);
    }

    private record Request(Environment environment, Type type, int typmod, Arguments defaults) {
        @Nullable
        Object recover(DatabaseException error, String behavior, int defaultIndex) {
            JsonRecords.requireDataError(error);
            if (behavior.equals("error")) {
                throw error;
            }
            try {
                return substitute(behavior, defaultIndex);
            } catch (DatabaseException e) {
                JsonRecords.requireDataError(e);
                throw new DatabaseException(
                                SqlState.DATATYPE_MISMATCH,
                                "could not coerce ON " + (defaultIndex == 0 ? "EMPTY" : "ERROR")
                                        + " expression to the RETURNING type")
                        .detail(String.valueOf(e.getMessage()));
            }
        }

        private @Nullable Object substitute(String behavior, int defaultIndex) {
            return switch (behavior) {
                case "true", "false" -> truth(behavior.equals("true"));
                case "array", "object" ->
                    convert(Jsonb.of(behavior.equals("array") ? Kind.ARRAY : Kind.OBJECT, List.of()));
                default -> {
                    if (defaultIndex >= defaults.count() || defaults.isNull(defaultIndex)) {
                        yield convert(null);
                    }
                    // Anyone may call the function, with a default of any type.
                    if (defaults.type(defaultIndex).oid() != type.oid()) {
                        throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "the default is not of type " + type);
                    }
                    yield defaults.boxed(defaultIndex);
                }
            };
        }

        private @Nullable Object convert(@Nullable Jsonb value) {
            return JsonRecords.convert(value, type, typmod, environment);
        }

        @Nullable
        Object truth(boolean value) {
            return parse(Utf8.encode(type.baseType() == Types.INT4 ? (value ? "1" : "0") : Boolean.toString(value)));
        }

        private @Nullable Object parse(byte[] text) {
            Values value = new Values(1);
            type.parse(text, 0, text.length, typmod, environment, value, 0);
            type.checkDomains(value, 0, environment);
            return value.boxed(0, type);
        }

        private static Jsonb single(List<Object> items) {
            if (items.size() > 1) {
                throw new DatabaseException(
                        SqlState.MORE_THAN_ONE_SQL_JSON_ITEM, "JSON path expression must return a single item");
            }
            return PathEvaluator.toJsonb(items.getFirst());
        }

        @Nullable
        Object scalar(List<Object> items) {
            Jsonb item = single(items);
            if (!item.isScalar()) {
                throw new DatabaseException(
                        SqlState.SQL_JSON_SCALAR_REQUIRED, "JSON path expression must return a scalar item");
            }
            if (!isStructured(type) && items.getFirst() instanceof Temporal temporal) {
                return parse(Utf8.encode(temporal.type().formatBoxed(temporal.value(), environment)));
            }
            return type.category() == TypeCategory.STRING && item.kind() == Kind.BOOLEAN
                    ? parse(Utf8.encode(item.truth() ? "t" : "f"))
                    : convert(item);
        }

        @Nullable
        Object shaped(List<Object> items, String shape) {
            boolean wraps = shape.equals("wrapped") || (shape.equals("conditional") && items.size() > 1);
            Jsonb item = wraps
                    ? PathFunctions.array(
                            items.stream().map(PathEvaluator::toJsonb).toList())
                    : single(items);
            if (item.kind() == Kind.STRING && shape.equals("unquoted")) {
                return parse(item.string());
            }
            boolean textual = type.category() == TypeCategory.STRING
                    || type.baseType() == Types.JSON
                    || type.baseType() == Types.JSONB;
            return textual || item.kind() == Kind.STRING ? parse(item.toJson()) : convert(item);
        }
    }

    /** The variadic arguments are whether errors are raised, and then the variables. */
    @Builtin(
            "json_table(jsonb, jsonpath[], int4[], variadic any) -> table(json_table_items jsonb[], json_table_numbers int4[])")
    public static RowSource table(
            Environment environment, byte[] jsonb, ArrayValue paths, ArrayValue parents, Arguments rest) {
        boolean raises = rest.boxed(0) instanceof Long truth && truth != 0;
        return new JsonTableRows(environment, jsonb, paths, parents, variables(environment, rest, 1), raises);
    }
}
