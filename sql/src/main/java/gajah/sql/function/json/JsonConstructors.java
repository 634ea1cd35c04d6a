package gajah.sql.function.json;

import gajah.sql.function.json.JsonCollector.Layout;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Arguments;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Volatility;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** Making json and jsonb from SQL values. */
public final class JsonConstructors {
    private JsonConstructors() {}

    @Builtin({
        "to_json(anyelement) -> json",
        "to_jsonb(anyelement) -> jsonb",
        "array_to_json(anyarray) -> json",
        "row_to_json(record) -> json"
    })
    public static byte[] convert(Environment environment, CallTypes types, Object value) {
        return convert(environment, types, value, false);
    }

    @Builtin({"array_to_json(anyarray, bool) -> json", "row_to_json(record, bool) -> json"})
    public static byte[] convert(Environment environment, CallTypes types, Object value, boolean pretty) {
        if (types.result() == Types.JSONB) {
            return JsonbEncoder.encode(environment, Values.ofBoxed(value), 0, types.argument(0));
        }
        ByteSink out = new ByteSink(128);
        new JsonEncoder(environment, out).value(Values.ofBoxed(value), 0, types.argument(0), pretty ? ",\n " : ",");
        return out.toByteArray();
    }

    @Builtin({"json_build_array() -> json", "jsonb_build_array() -> jsonb"})
    public static byte[] emptyArray(Environment environment, CallTypes types) {
        return array(environment, types, Arguments.none());
    }

    @Builtin({"json_build_array(variadic any) -> json", "jsonb_build_array(variadic any) -> jsonb"})
    public static byte[] array(Environment environment, CallTypes types, Arguments elements) {
        return collectArray(environment, types, false, elements).finish();
    }

    static JsonCollector collectArray(
            Environment environment, CallTypes types, boolean skipsNulls, Arguments elements) {
        JsonCollector array = new JsonCollector(environment, types, Layout.ARRAY, skipsNulls, false);
        for (int i = 0; i < elements.count(); i++) {
            array.addElement(elements.values(), elements.slot(i), elements.type(i));
        }
        return array;
    }

    @Builtin({"json_build_object() -> json", "jsonb_build_object() -> jsonb"})
    public static byte[] emptyObject(Environment environment, CallTypes types) {
        return object(environment, types, Arguments.none());
    }

    @Builtin({"json_build_object(variadic any) -> json", "jsonb_build_object(variadic any) -> jsonb"})
    public static byte[] object(Environment environment, CallTypes types, Arguments members) {
        return collectObject(environment, types, false, false, members).finish();
    }

    static JsonCollector collectObject(
            Environment environment, CallTypes types, boolean skipsNulls, boolean unique, Arguments members) {
        if (members.count() % 2 != 0) {
            throw DataErrors.invalidParameter("argument list must have even number of elements")
                    .hint("Give keys and values in turn.");
        }
        JsonCollector object = new JsonCollector(environment, types, Layout.OBJECT, skipsNulls, unique);
        for (int i = 0; i < members.count(); i += 2) {
            object.addMember(
                    members.values(), members.slot(i), members.type(i), members.slot(i + 1), members.type(i + 1));
        }
        return object;
    }

    @Builtin(
            value = {"json_object(text[]) -> json", "jsonb_object(text[]) -> jsonb"},
            volatility = Volatility.IMMUTABLE)
    public static byte[] fromPairs(Environment environment, CallTypes types, ArrayValue pairs) {
        checkShape(pairs.dimensions() <= 2, "wrong number of array subscripts");
        checkShape(pairs.dimensions() < 2 || pairs.length(1) == 2, "array must have two columns");
        checkShape(pairs.size() % 2 == 0, "array must have even number of elements");
        JsonCollector object = new JsonCollector(environment, types, Layout.OBJECT, false, false);
        for (int i = 0; i < pairs.size(); i += 2) {
            if (pairs.elements().nulls[i]) {
                throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "null value not allowed for object key");
            }
            object.addMember(pairs.elements(), i, Types.TEXT, i + 1, Types.TEXT);
        }
        return object.finish();
    }

    @Builtin(
            value = {"json_object(text[], text[]) -> json", "jsonb_object(text[], text[]) -> jsonb"},
            volatility = Volatility.IMMUTABLE)
    public static byte[] fromColumns(Environment environment, CallTypes types, ArrayValue keys, ArrayValue values) {
        checkShape(
                keys.dimensions() <= 1 && keys.dimensions() == values.dimensions(), "wrong number of array subscripts");
        checkShape(keys.size() == values.size(), "mismatched array dimensions");
        Values pairs = new Values(2 * keys.size());
        for (int i = 0; i < keys.size(); i++) {
            pairs.copy(2 * i, keys.elements(), i);
            pairs.copy(2 * i + 1, values.elements(), i);
        }
        return fromPairs(environment, types, ArrayValue.of(Types.TEXT, pairs));
    }

    private static void checkShape(boolean valid, String message) {
        if (!valid) {
            throw new DatabaseException(SqlState.ARRAY_ELEMENT_ERROR, message);
        }
    }

    @Builtin({"json_agg(anyelement) -> json", "jsonb_agg(anyelement) -> jsonb"})
    public static Accumulator elements(Environment environment, CallTypes types) {
        return new JsonCollector(environment, types, Layout.AGGREGATED_ARRAY, false, false);
    }

    @Builtin({"json_agg_strict(anyelement) -> json", "jsonb_agg_strict(anyelement) -> jsonb"})
    public static Accumulator presentElements(Environment environment, CallTypes types) {
        return new JsonCollector(environment, types, Layout.AGGREGATED_ARRAY, true, false);
    }

    @Builtin({"json_object_agg(key any, value any) -> json", "jsonb_object_agg(key any, value any) -> jsonb"})
    public static Accumulator members(Environment environment, CallTypes types) {
        return new JsonCollector(environment, types, Layout.AGGREGATED_OBJECT, false, false);
    }

    @Builtin({
        "json_object_agg_strict(key any, value any) -> json",
        "jsonb_object_agg_strict(key any, value any) -> jsonb"
    })
    public static Accumulator presentMembers(Environment environment, CallTypes types) {
        return new JsonCollector(environment, types, Layout.AGGREGATED_OBJECT, true, false);
    }

    @Builtin({
        "json_object_agg_unique(key any, value any) -> json",
        "jsonb_object_agg_unique(key any, value any) -> jsonb"
    })
    public static Accumulator uniqueMembers(Environment environment, CallTypes types) {
        return new JsonCollector(environment, types, Layout.AGGREGATED_OBJECT, false, true);
    }

    @Builtin({
        "json_object_agg_unique_strict(key any, value any) -> json",
        "jsonb_object_agg_unique_strict(key any, value any) -> jsonb"
    })
    public static Accumulator uniquePresentMembers(Environment environment, CallTypes types) {
        return new JsonCollector(environment, types, Layout.AGGREGATED_OBJECT, true, true);
    }
}
