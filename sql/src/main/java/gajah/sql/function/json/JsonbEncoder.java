package gajah.sql.function.json;

import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.json.JsonNode;
import gajah.sql.type.json.JsonNode.Kind;
import gajah.sql.type.json.JsonParser;
import gajah.sql.type.json.Jsonb;
import gajah.sql.type.json.JsonbWriter;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.number.NumericForms;
import gajah.storage.bytes.ByteSink;
import org.jspecify.annotations.Nullable;

/** Writes SQL values as jsonb. Those of the less common types go by way of {@link JsonEncoder}'s text. */
final class JsonbEncoder {
    private final Environment environment;
    private final JsonbWriter out;
    private @Nullable ByteSink scratch;

    JsonbEncoder(Environment environment, JsonbWriter out) {
        this.environment = environment;
        this.out = out;
    }

    static byte[] encode(Environment environment, Values in, int slot, Type type) {
        JsonbWriter out = new JsonbWriter();
        new JsonbEncoder(environment, out).value(in, slot, type, 0);
        return out.toByteArray();
    }

    /** The depth is the number of containers around the value. */
    void value(Values in, int slot, Type declared, int depth) {
        Type type = declared.baseType();
        Object value = type.byValue() ? null : in.objects[slot];
        if (in.nulls[slot]) {
            out.begin(Kind.NULL);
        } else if (type == Types.INT4 || type == Types.INT8) {
            NumericForms.store(Numeric.of(in.longs[slot]), out.scalar(Kind.NUMBER));
        } else if (JsonEncoder.isText(type)) {
            out.scalar(Kind.STRING).put((byte[]) in.object(slot));
        } else if (type == Types.BOOL) {
            out.scalar(Kind.BOOLEAN).put((int) in.longs[slot]);
        } else if (type == Types.JSONB) {
            out.add(Jsonb.of((byte[]) in.object(slot)).nestable(depth));
        } else if (value instanceof Numeric number && number.isFinite()) {
            NumericForms.store(number, out.scalar(Kind.NUMBER));
        } else if (value instanceof ArrayValue array) {
            elements(array, 0, 0, depth + 1);
        } else if (value instanceof RecordValue record) {
            fields(record, depth + 1);
        } else {
            throughText(in, slot, type, depth);
        }
    }

    private void throughText(Values in, int slot, Type type, int depth) {
        ByteSink text = scratch == null ? new ByteSink() : scratch;
        scratch = text;
        text.clear();
        new JsonEncoder(environment, text).value(in, slot, type, ",");
        JsonParser.append(text.array(), 0, text.length(), depth, out);
    }

    /** Returns the offset of the next element. */
    private int elements(ArrayValue array, int dimension, int first, int depth) {
        JsonNode.checkDepth(depth);
        int next = first;
        int container = out.begin(Kind.ARRAY);
        for (int i = 0; array.size() > 0 && i < array.length(dimension); i++) {
            if (dimension + 1 < array.dimensions()) {
                next = elements(array, dimension + 1, next, depth + 1);
            } else {
                value(array.slots(), next++, array.elementType(), depth);
            }
        }
        out.end(container);
        return next;
    }

    private void fields(RecordValue record, int depth) {
        JsonNode.checkDepth(depth);
        int container = out.begin(Kind.OBJECT);
        for (int i = 0; i < record.size(); i++) {
            out.scalar(Kind.STRING).putUtf8(record.name(i));
            value(record.fields(), i, record.types().get(i), depth);
        }
        out.end(container);
    }
}
