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
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonParser;
import gajah.sql.type.json.JsonText;
import gajah.storage.bytes.ByteSink;

/** Writes SQL values as JSON text. */
final class JsonEncoder {
    private final Environment environment;
    private final ByteSink out;

    JsonEncoder(Environment environment, ByteSink out) {
        this.environment = environment;
        this.out = out;
    }

    /** JSON text that was built here, as a value of json or jsonb. */
    static byte[] finish(byte[] text, Type type) {
        return type == Types.JSONB ? JsonParser.toJsonb(text) : text;
    }

    /** The separator goes between the outermost elements or fields. */
    void value(Values in, int slot, Type declared, String separator) {
        Type type = declared.baseType();
        if (in.nulls[slot]) {
            out.putUtf8("null");
        } else if (type == Types.JSON || type == Types.JSONB) {
            type.format(in, slot, environment, out);
        } else if (type == Types.BOOL || type == Types.INT4 || type == Types.INT8) {
            scalar(in, slot, type, out);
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
            byte[] text = text(in, slot, type);
            if (isNumber(type) && Ascii.isDigit(text[text.length - 1])) {
                out.put(text);
            } else {
                JsonText.quote(text, out);
            }
        }
    }

    private static boolean isNumber(Type type) {
        return type == Types.NUMERIC || type == Types.FLOAT8 || type == Types.FLOAT4 || type == Types.INT2;
    }

    /** Returns the key's text. */
    byte[] key(Values in, int slot, Type declared) {
        Type type = declared.baseType();
        if (type == Types.JSON
                || type == Types.JSONB
                || type.elementType() != null
                || (!type.byValue() && in.object(slot) instanceof RecordValue)) {
            throw DataErrors.invalidParameter("key value must be scalar, not array, composite, or json");
        }
        byte[] text = text(in, slot, type);
        JsonText.quote(text, out);
        return text;
    }

    /** A scalar's text, without quotes. */
    private byte[] text(Values in, int slot, Type type) {
        if (type == Types.TEXT || type == Types.VARCHAR || type == Types.UNKNOWN) {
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
            out.putUtf8(i > 0 ? separator : "");
            if (dimension + 1 < array.dimensions()) {
                next = elements(array, dimension + 1, next, ",");
            } else {
                value(array.elements(), next++, array.elementType(), ",");
            }
        }
        out.put(']');
        return next;
    }

    private void fields(RecordValue record, String separator) {
        out.put('{');
        for (int i = 0; i < record.size(); i++) {
            for (int at = 0; i > 0 && at < separator.length(); at++) {
                out.put(separator.charAt(at));
            }
            JsonText.quote(Utf8.encode(record.name(i)), out);
            out.put(':');
            value(record.fields(), i, record.types().get(i), ",");
        }
        out.put('}');
    }
}
