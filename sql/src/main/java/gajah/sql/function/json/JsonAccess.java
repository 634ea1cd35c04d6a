package gajah.sql.function.json;

import gajah.sql.routine.Arguments;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode;
import gajah.sql.type.json.JsonNode.Kind;
import gajah.sql.type.json.JsonParser;
import gajah.sql.type.json.JsonText;
import gajah.sql.type.json.Jsonb;
import gajah.sql.type.json.JsonbWriter;
import gajah.storage.bytes.ByteSink;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Taking json and jsonb apart. */
public final class JsonAccess {
    private JsonAccess() {}

    /** As in PostgreSQL, no field comes out of a json value that has a bad escape anywhere. */
    private static JsonNode readable(byte[] json) {
        JsonNode node = JsonNode.of(json);
        if (node instanceof JsonText) {
            JsonParser.checkEscapes(json);
        }
        return node;
    }

    private static byte @Nullable [] valueOf(@Nullable JsonNode node) {
        return node == null ? null : node.toValue();
    }

    private static byte @Nullable [] textOf(@Nullable JsonNode node) {
        return node == null ? null : node.toText();
    }

    @Builtin(
            value = {
                "json_object_field(from_json json, field_name text) -> json",
                "jsonb_object_field(from_json jsonb, field_name text) -> jsonb"
            },
            operator = "->")
    public static byte @Nullable [] field(byte[] json, byte[] key) {
        return valueOf(readable(json).field(key));
    }

    @Builtin(
            value = {
                "json_object_field_text(from_json json, field_name text)",
                "jsonb_object_field_text(from_json jsonb, field_name text)"
            },
            operator = "->>")
    public static byte @Nullable [] fieldText(byte[] json, byte[] key) {
        return textOf(readable(json).field(key));
    }

    @Builtin(
            value = {
                "json_array_element(from_json json, element_index int4) -> json",
                "jsonb_array_element(from_json jsonb, element_index int4) -> jsonb"
            },
            operator = "->")
    public static byte @Nullable [] element(byte[] json, int index) {
        return valueOf(elementOf(json, index));
    }

    @Builtin(
            value = {
                "json_array_element_text(from_json json, element_index int4)",
                "jsonb_array_element_text(from_json jsonb, element_index int4)"
            },
            operator = "->>")
    public static byte @Nullable [] elementText(byte[] json, int index) {
        return textOf(elementOf(json, index));
    }

    /** For these operators a jsonb scalar is an array of itself, as in PostgreSQL. */
    private static @Nullable JsonNode elementOf(byte[] json, int index) {
        JsonNode node = JsonNode.of(json);
        return node instanceof Jsonb && node.isScalar() && (index == 0 || index == -1) ? node : node.element(index);
    }

    @Builtin({
        "json_extract_path(from_json json, variadic path_elems text[]) -> json",
        "jsonb_extract_path(from_json jsonb, variadic path_elems text[]) -> jsonb"
    })
    @Builtin(
            value = {"json_at_path(json, text[]) -> json", "jsonb_at_path(jsonb, text[]) -> jsonb"},
            operator = "#>")
    public static byte @Nullable [] atPath(byte[] json, ArrayValue path) {
        return valueOf(follow(json, path.elements()));
    }

    @Builtin({
        "json_extract_path_text(from_json json, variadic path_elems text[])",
        "jsonb_extract_path_text(from_json jsonb, variadic path_elems text[])"
    })
    @Builtin(
            value = {"json_text_at_path(json, text[])", "jsonb_text_at_path(jsonb, text[])"},
            operator = "#>>")
    public static byte @Nullable [] textAtPath(byte[] json, ArrayValue path) {
        return textOf(follow(json, path.elements()));
    }

    /** What the analyzer makes of {@code value[a][b]}. Each subscript is an integer or text. */
    @Builtin("jsonb_subscript(jsonb, variadic any) -> jsonb")
    public static byte @Nullable [] subscript(byte[] json, Arguments subscripts) {
        return valueOf(follow(json, pathOf(subscripts)));
    }

    static Values pathOf(Arguments subscripts) {
        Values path = subscripts.copy();
        for (int i = 0; i < path.size(); i++) {
            if (!path.nulls[i] && subscripts.type(i).byValue()) {
                path.setJava(i, Long.toString(path.longs[i]));
            }
        }
        return path;
    }

    private static @Nullable JsonNode follow(byte[] json, Values path) {
        return follow(JsonNode.of(json), path, 0);
    }

    private static @Nullable JsonNode follow(@Nullable JsonNode node, Values path, int at) {
        if (node == null || at == path.size()) {
            return node;
        }
        if (path.nulls[at]) {
            return null;
        }
        byte[] step = (byte[]) path.object(at);
        Integer index = node.kind() == Kind.ARRAY ? indexOf(step) : null;
        if (index == null && node instanceof JsonText text) {
            return text.searchField(step, value -> follow(value, path, at + 1));
        }
        return follow(index == null ? node.field(step) : node.element(index), path, at + 1);
    }

    /** Null if the step of a path is no integer. */
    static @Nullable Integer indexOf(byte[] step) {
        try {
            return Utf8.isAscii(step) ? Integer.valueOf(Utf8.decode(step).stripLeading()) : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    @Builtin({"json_typeof(json)", "jsonb_typeof(jsonb)"})
    public static String typeOf(byte[] json) {
        return JsonNode.of(json).kind().label();
    }

    @Builtin({"json_array_length(json)", "jsonb_array_length(jsonb)"})
    public static int length(byte[] json) {
        return itemsOf(json, Kind.ARRAY, "get array length of").size();
    }

    static List<? extends JsonNode> itemsOf(byte[] json, Kind kind, String action) {
        JsonNode node = JsonNode.of(json);
        if (node.kind() != kind) {
            throw DataErrors.invalidParameter("cannot " + action + " "
                    + (node.isScalar() ? "a scalar" : "an " + node.kind().label()));
        }
        return node.items();
    }

    @Builtin({
        "json_array_elements(from_json json) -> table(value json)",
        "jsonb_array_elements(from_json jsonb) -> table(value jsonb)"
    })
    public static RowSource elements(byte[] json) {
        return rows(json, Kind.ARRAY, false);
    }

    @Builtin({
        "json_array_elements_text(from_json json) -> table(value text)",
        "jsonb_array_elements_text(from_json jsonb) -> table(value text)"
    })
    public static RowSource elementTexts(byte[] json) {
        return rows(json, Kind.ARRAY, true);
    }

    @Builtin({
        "json_each(from_json json) -> table(key text, value json)",
        "jsonb_each(from_json jsonb) -> table(key text, value jsonb)"
    })
    public static RowSource members(byte[] json) {
        return rows(json, Kind.OBJECT, false);
    }

    @Builtin({
        "json_each_text(from_json json) -> table(key text, value text)",
        "jsonb_each_text(from_json jsonb) -> table(key text, value text)"
    })
    public static RowSource memberTexts(byte[] json) {
        return rows(json, Kind.OBJECT, true);
    }

    private static RowSource rows(byte[] json, Kind kind, boolean asText) {
        boolean keyed = kind == Kind.OBJECT;
        Iterator<? extends JsonNode> items = itemsOf(
                        json, kind, keyed ? "extract members from" : "extract elements from")
                .iterator();
        return (out, slot) -> {
            if (!items.hasNext()) {
                return false;
            }
            if (keyed) {
                out.setObject(slot, items.next().string());
            }
            JsonNode value = items.next();
            out.setObject(keyed ? slot + 1 : slot, asText ? value.toText() : value.toValue());
            return true;
        };
    }

    @Builtin({"json_object_keys(json) -> setof text", "jsonb_object_keys(jsonb) -> setof text"})
    public static RowSource keys(byte[] json) {
        List<? extends JsonNode> items = itemsOf(json, Kind.OBJECT, "extract keys from");
        Rows rows = new Rows();
        for (int i = 0; i < items.size(); i += 2) {
            rows.add((Object) items.get(i).string());
        }
        return rows;
    }

    @Builtin("json_strip_nulls(target json, strip_in_arrays bool = false) -> json")
    public static byte[] stripNulls(byte[] json, boolean inArrays) {
        ByteSink out = new ByteSink(json.length);
        appendStripped(JsonNode.of(json), inArrays, out);
        return out.toByteArray();
    }

    @Builtin("jsonb_strip_nulls(target jsonb, strip_in_arrays bool = false) -> jsonb")
    public static byte[] stripNullsOfJsonb(byte[] jsonb, boolean inArrays) {
        JsonbWriter out = new JsonbWriter(jsonb.length);
        addStripped(Jsonb.of(jsonb), inArrays, out);
        return out.toByteArray();
    }

    private static void addStripped(Jsonb node, boolean inArrays, JsonbWriter out) {
        if (node.isScalar()) {
            out.add(node);
            return;
        }
        int keys = node.kind() == Kind.OBJECT ? 1 : 0;
        int container = out.begin(node.kind());
        for (int i = keys; i < node.count(); i += 1 + keys) {
            Jsonb item = node.item(i);
            if (item.kind() != Kind.NULL || !(keys > 0 || inArrays)) {
                out.addItems(node, i - keys, i);
                addStripped(item, inArrays, out);
            }
        }
        out.endInOrder(container);
    }

    private static void appendStripped(JsonNode node, boolean inArrays, ByteSink out) {
        if (node.kind() == Kind.STRING) {
            JsonText.quote(node.string(), out);
        } else if (node.isScalar()) {
            node.format(out);
        } else {
            boolean keyed = node.kind() == Kind.OBJECT;
            int start = out.put(keyed ? '{' : '[').length();
            List<? extends JsonNode> items = node.items();
            for (int i = keyed ? 1 : 0; i < items.size(); i += keyed ? 2 : 1) {
                if (items.get(i).kind() != Kind.NULL || !(keyed || inArrays)) {
                    out.putUtf8(out.length() > start ? "," : "");
                    if (keyed) {
                        JsonText.quote(items.get(i - 1).string(), out);
                        out.put(':');
                    }
                    appendStripped(items.get(i), inArrays, out);
                }
            }
            out.put(keyed ? '}' : ']');
        }
    }
}
