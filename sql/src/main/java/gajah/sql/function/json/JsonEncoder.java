package gajah.sql.function.json;

import gajah.sql.type.ArrayValue;
import gajah.sql.type.BaseType;
import gajah.sql.type.EnumType;
import gajah.sql.type.Environment;
import gajah.sql.type.JsonDates;
import gajah.sql.type.RangeType;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.json.JsonText;
import gajah.sql.type.number.Numeric;
import gajah.storage.bytes.ByteSink;

/** Writes SQL values as JSON text. */
final class JsonEncoder {
    private final Environment environment;
    private final ByteSink out;

    JsonEncoder(Environment environment, ByteSink out) {
        this.environment = environment;
        this.out = out;
    }

    /** The separator goes between the outermost elements or fields. */
    void value(Values in, int slot, Type declared, String separator) {
        Type type = declared.baseType();
        if (in.nulls[slot]) {
            out.putUtf8("null");
        } else if (isText(type)) {
            JsonText.quote((byte[]) in.object(slot), out);
        } else if (type == Types.JSON || type == Types.JSONB) {
            type.format(in, slot, environment, out);
        } else if (type == Types.BOOL || type == Types.INT4 || type == Types.INT8 || type == Types.INT2) {
            scalar(in, slot, type, out);
        } else if (isFiniteNumber(in, slot, type)) {
            type.format(in, slot, environment, out);
        } else if (!type.byValue() && in.object(slot) instanceof ArrayValue array) {
            elements(array, 0, 0, separator);
        } else if (!type.byValue() && in.object(slot) instanceof RecordValue record) {
            fields(record, separator);
        } else if ((type instanceof EnumType
                        || type instanceof BaseType
                        || type instanceof RangeType
                        || type == Types.HSTORE)
                && environment.castToJson(type, in, slot) instanceof byte[] json) {
            out.put(json);
        } else {
            int start = out.put('"').length();
            scalar(in, slot, type, out);
            JsonText.closeQuote(start, out);
        }
    }

    static boolean isText(Type type) {
        return type == Types.TEXT || type == Types.VARCHAR || type == Types.UNKNOWN;
    }

    private static boolean isFiniteNumber(Values in, int slot, Type type) {
        return type == Types.NUMERIC
                ? ((Numeric) in.object(slot)).isFinite()
                : (type == Types.FLOAT8 || type == Types.FLOAT4) && Double.isFinite(in.getDouble(slot));
    }

    /** The text of a key, without quotes. It writes nothing. */
    byte[] key(Values in, int slot, Type declared) {
        Type type = declared.baseType();
        if (type == Types.JSON
                || type == Types.JSONB
                || type.elementType() != null
                || (!type.byValue() && in.object(slot) instanceof RecordValue)) {
            throw DataErrors.invalidParameter("key value must be scalar, not array, composite, or json");
        }
        if (isText(type)) {
            return (byte[]) in.object(slot);
        }
        ByteSink text = new ByteSink(32);
        scalar(in, slot, type, text);
        return text.toByteArray();
    }

    private void scalar(Values in, int slot, Type type, ByteSink to) {
        if (type == Types.BOOL) {
            to.putUtf8(in.longs[slot] != 0 ? "true" : "false");
        } else if (type == Types.DATE || type == Types.TIMESTAMP || type == Types.TIMESTAMPTZ) {
            JsonDates.append(type, in.longs[slot], environment.formats().zone(), to);
        } else {
            type.format(in, slot, environment, to);
        }
    }

    /** Returns the offset of the next element. */
    private int elements(ArrayValue array, int dimension, int first, String separator) {
        int next = first;
        out.put('[');
        for (int i = 0; array.size() > 0 && i < array.length(dimension); i++) {
            separate(i, separator);
            if (dimension + 1 < array.dimensions()) {
                next = elements(array, dimension + 1, next, ",");
            } else {
                value(array.slots(), next++, array.elementType(), ",");
            }
        }
        out.put(']');
        return next;
    }

    private void separate(int item, String separator) {
        if (item > 0) {
            out.putUtf8(separator);
        }
    }

    private void fields(RecordValue record, String separator) {
        out.put('{');
        for (int i = 0; i < record.size(); i++) {
            separate(i, separator);
            int start = out.put('"').length();
            JsonText.closeQuote(start, out.putUtf8(record.name(i)));
            out.put(':');
            value(record.fields(), i, record.types().get(i), ",");
        }
        out.put('}');
    }
}
