package gajah.sql.function.json;

import gajah.sql.routine.Accumulator;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode;
import gajah.sql.type.json.JsonText;
import gajah.sql.type.json.JsonbWriter;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers an array's elements or an object's members, for an aggregate or a constructor. */
final class JsonCollector implements Accumulator {
    /** The punctuation, in which PostgreSQL's functions differ. An array has no colon. */
    enum Layout {
        ARRAY("[", "", "]"),
        AGGREGATED_ARRAY("[", "", "]"),
        OBJECT("{", " : ", "}"),
        AGGREGATED_OBJECT("{ ", " : ", " }");

        private final String opening;
        private final String colon;
        private final String closing;

        Layout(String opening, String colon, String closing) {
            this.opening = opening;
            this.colon = colon;
            this.closing = closing;
        }
    }

    private static final int BYTES_PER_KEY = 80;

    /** Stays empty if the result is jsonb. */
    private final ByteSink text;

    private final @Nullable JsonbWriter binary;
    private final int container;
    private final Environment environment;
    private final JsonEncoder encoder;
    private final CallTypes types;
    private final Layout layout;
    private final boolean skipsNulls;
    private final @Nullable Set<String> keys;
    private boolean anyRow;

    JsonCollector(Environment environment, CallTypes types, Layout layout, boolean skipsNulls, boolean unique) {
        binary = types.result() == Types.JSONB ? new JsonbWriter() : null;
        container =
                binary == null ? 0 : binary.begin(layout.colon.isEmpty() ? JsonNode.Kind.ARRAY : JsonNode.Kind.OBJECT);
        text = binary == null ? new ByteSink(96).putUtf8(layout.opening) : new ByteSink(0);
        this.environment = environment;
        this.encoder = new JsonEncoder(environment, text);
        this.types = types;
        this.layout = layout;
        this.skipsNulls = skipsNulls;
        this.keys = unique ? new HashSet<>() : null;
    }

    static DatabaseException duplicateKey(String key) {
        return new DatabaseException(
                SqlState.DUPLICATE_JSON_OBJECT_KEY_VALUE, "duplicate JSON object key value: \"" + key + "\"");
    }

    void addElement(Values in, int slot, Type type) {
        anyRow = true;
        if (in.nulls[slot] && skipsNulls) {
            return;
        }
        if (binary != null) {
            new JsonbEncoder(environment, binary).value(in, slot, type, 1);
            return;
        }
        if (hasText()) {
            Object value = type.byValue() ? null : in.boxed(slot, type);
            boolean structured = value instanceof RecordValue || value instanceof ArrayValue;
            text.putUtf8(layout == Layout.AGGREGATED_ARRAY && structured ? ", \n " : ", ");
        }
        encoder.value(in, slot, type, ",");
    }

    void addMember(Values in, int keySlot, Type keyType, int slot, Type type) {
        anyRow = true;
        if (in.nulls[keySlot]) {
            throw types.result() == Types.JSONB
                    ? DataErrors.invalidParameter("key must not be null")
                    : new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "null value not allowed for object key");
        }
        byte[] key = encoder.key(in, keySlot, keyType);
        if (keys != null && !keys.add(Utf8.decode(key))) {
            throw duplicateKey(Utf8.decode(key));
        }
        if (skipsNulls && (in.nulls[slot] || isJsonbNull(in, slot, type))) {
            return;
        }
        if (binary != null) {
            binary.scalar(JsonNode.Kind.STRING).put(key);
            new JsonbEncoder(environment, binary).value(in, slot, type, 1);
        } else {
            JsonText.quote(key, hasText() ? text.putUtf8(", ") : text);
            text.putUtf8(layout.colon);
            encoder.value(in, slot, type, ",");
        }
    }

    private boolean hasText() {
        return text.length() > layout.opening.length();
    }

    /** A jsonb object that leaves out NULLs leaves out JSON's null too. */
    private boolean isJsonbNull(Values in, int slot, Type type) {
        return types.result() == Types.JSONB
                && (type == Types.JSONB || type == Types.JSON)
                && JsonNode.of((byte[]) in.object(slot)).kind() == JsonNode.Kind.NULL;
    }

    /** As jsonb if that is the type of the result, and else as text. Nothing may be added afterwards. */
    byte[] finish() {
        return binary == null ? closedText() : closed(binary);
    }

    /** As {@link #finish}, but a window's aggregate may go on. */
    byte[] current() {
        return binary == null ? closedText() : closed(binary.copy());
    }

    private byte[] closed(JsonbWriter writer) {
        writer.end(container);
        return writer.toByteArray();
    }

    private byte[] closedText() {
        byte[] whole = text.putUtf8(layout.closing).toByteArray();
        text.truncate(whole.length - layout.closing.length());
        return whole;
    }

    /** Any arguments before the element, or before the key and the value, are not for this class. */
    @Override
    public void add(Values row, int[] slots) {
        int last = slots.length - 1;
        if (layout.colon.isEmpty()) {
            addElement(row, slots[last], types.argument(last));
        } else {
            addMember(row, slots[last - 1], types.argument(last - 1), slots[last], types.argument(last));
        }
    }

    @Override
    public void result(Values out, int slot) {
        out.setObject(slot, anyRow ? current() : null);
    }

    @Override
    public int sizeBytes() {
        return 128
                + (binary == null ? text.array().length : binary.sizeBytes())
                + (keys == null ? 0 : keys.size() * BYTES_PER_KEY);
    }
}
