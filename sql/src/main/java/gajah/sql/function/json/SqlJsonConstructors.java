package gajah.sql.function.json;

import gajah.sql.function.json.JsonCollector.Layout;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Arguments;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode.Kind;
import gajah.sql.type.json.JsonParser;
import gajah.sql.type.json.JsonText;
import gajah.sql.type.json.Jsonb;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the parser makes of the constructors of SQL/JSON, and of IS JSON. A leading NULL gives the result its type, and
 * the typmod follows it.
 */
public final class SqlJsonConstructors {
    private SqlJsonConstructors() {}

    /** Text as it is, whether it is JSON or not. */
    private static byte[] textOf(Object value, Type declared) {
        Type type = declared.baseType();
        if (type == Types.JSONB) {
            return Jsonb.of((byte[]) value).toJson();
        }
        if (type != Types.JSON
                && type != Types.BYTEA
                && type != Types.UNKNOWN
                && type.category() != TypeCategory.STRING) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "cannot use type " + declared + " as JSON text");
        }
        byte[] text = (byte[]) value;
        if (type == Types.BYTEA) {
            Utf8.validate(text, 0, text.length);
        }
        return text;
    }

    /** A value of a string or JSON type, or bytea. */
    private static Object returned(byte[] text, Type declared, int typmod, Environment environment) {
        Type type = declared.baseType();
        if (type != Types.JSON
                && type != Types.JSONB
                && type != Types.BYTEA
                && type.category() != TypeCategory.STRING) {
            throw new DatabaseException(SqlState.CANNOT_COERCE, "cannot cast type json to " + declared);
        }
        Values value = Values.ofBoxed(text);
        if (type != Types.BYTEA) {
            declared.parse(text, 0, text.length, typmod, environment, value, 0);
        }
        declared.checkDomains(value, 0, environment);
        return value.object(0);
    }

    /** What a collector made needs no more work if it is to be json or jsonb. */
    private static Object collected(byte[] value, Type declared, int typmod, Environment environment) {
        return declared == Types.JSON || declared == Types.JSONB
                ? value
                : returned(value, declared, typmod, environment);
    }

    private static void checkText(byte[] text, boolean uniqueKeys) {
        JsonParser.validate(text, 0, text.length);
        if (uniqueKeys) {
            checkUniqueKeys(JsonText.of(text));
        }
    }

    private static void checkUniqueKeys(JsonText node) {
        List<JsonText> items = node.isScalar() ? List.of() : node.items();
        Set<String> keys = new HashSet<>();
        for (int i = 0; i < items.size(); i++) {
            if (node.kind() == Kind.OBJECT
                    && i % 2 == 0
                    && !keys.add(Utf8.decode(items.get(i).string()))) {
                throw JsonCollector.duplicateKey(Utf8.decode(items.get(i).string()));
            }
            checkUniqueKeys(items.get(i));
        }
    }

    @Builtin("is_json(any, text, bool)")
    public static boolean isJson(CallTypes types, Object value, String kind, boolean uniqueKeys) {
        byte[] text = textOf(value, types.argument(0));
        try {
            checkText(text, uniqueKeys);
        } catch (DatabaseException e) {
            JsonRecords.requireDataError(e);
            return false;
        }
        JsonText node = JsonText.of(text);
        return kind.equals("value")
                || kind.equals(node.isScalar() ? "scalar" : node.kind().label());
    }

    @Builtin("json(any, bool) -> json")
    public static byte[] parse(CallTypes types, Object value, boolean uniqueKeys) {
        byte[] text = textOf(value, types.argument(0));
        checkText(text, uniqueKeys);
        return text;
    }

    /** A value with FORMAT JSON. */
    @Builtin("json_formatted(any, bool) -> json")
    public static byte[] formatted(CallTypes types, Object value, boolean namesEncoding) {
        return parse(types, value, false);
    }

    @Builtin("json_scalar(any) -> json")
    public static byte[] scalar(Environment environment, CallTypes types, Object value) {
        return JsonConstructors.convert(environment, types, value);
    }

    @Builtin("json_serialize(anyelement, int4, any) -> anyelement")
    public static Object serialize(
            Environment environment, CallTypes types, @Nullable Object returning, int typmod, Object value) {
        return returned(
                parse(new CallTypes(List.of(types.argument(2)), Types.JSON), value, false),
                types.result(),
                typmod,
                environment);
    }

    /** Names the column of JSON_ARRAY(query), whose argument has done the work. */
    @Builtin("json_array(anyelement) -> anyelement")
    public static Object ofQuery(Object array) {
        return array;
    }

    @Builtin("json_array(anyelement, int4, bool) -> anyelement")
    public static Object emptyArray(
            Environment environment, CallTypes types, @Nullable Object returning, int typmod, boolean skipsNulls) {
        return array(environment, types, returning, typmod, skipsNulls, Arguments.none());
    }

    @Builtin("json_array(anyelement, int4, bool, variadic any) -> anyelement")
    public static Object array(
            Environment environment,
            CallTypes types,
            @Nullable Object returning,
            int typmod,
            boolean skipsNulls,
            Arguments elements) {
        return collected(
                JsonConstructors.collectArray(environment, types, skipsNulls, elements)
                        .finish(),
                types.result(),
                typmod,
                environment);
    }

    @Builtin("json_object(anyelement, int4, bool, bool) -> anyelement")
    public static Object emptyObject(
            Environment environment,
            CallTypes types,
            @Nullable Object returning,
            int typmod,
            boolean skipsNulls,
            boolean unique) {
        return object(environment, types, returning, typmod, skipsNulls, unique, Arguments.none());
    }

    @Builtin("json_object(anyelement, int4, bool, bool, variadic any) -> anyelement")
    public static Object object(
            Environment environment,
            CallTypes types,
            @Nullable Object returning,
            int typmod,
            boolean skipsNulls,
            boolean unique,
            Arguments members) {
        return collected(
                JsonConstructors.collectObject(environment, types, skipsNulls, unique, members)
                        .finish(),
                types.result(),
                typmod,
                environment);
    }

    @Builtin({
        "json_arrayagg(anyelement, int4, bool, any) -> anyelement",
        "json_objectagg(anyelement, int4, bool, bool, any, any) -> anyelement"
    })
    public static Accumulator aggregate(Environment environment, CallTypes types) {
        return new Aggregate(environment, types);
    }

    /** Learns its options from the first row. */
    private static final class Aggregate implements Accumulator {
        private final Environment environment;
        private final CallTypes types;
        private @Nullable JsonCollector collector;
        private int typmod;

        Aggregate(Environment environment, CallTypes types) {
            this.environment = environment;
            this.types = types;
        }

        @Override
        public void add(Values row, int[] slots) {
            boolean keyed = slots.length > 4;
            if (collector == null) {
                typmod = (int) row.longs[slots[1]];
                Layout layout = keyed ? Layout.AGGREGATED_OBJECT : Layout.AGGREGATED_ARRAY;
                collector = new JsonCollector(
                        environment, types, layout, row.longs[slots[2]] != 0, keyed && row.longs[slots[3]] != 0);
            }
            collector.add(row, slots);
        }

        @Override
        public void result(Values out, int slot) {
            out.setObject(
                    slot,
                    collector == null ? null : collected(collector.current(), types.result(), typmod, environment));
        }

        @Override
        public int sizeBytes() {
            return collector == null ? 32 : collector.sizeBytes();
        }
    }
}
