package gajah.sql.type.json;

import gajah.sql.type.codec.Ascii;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A view of a json or jsonb value, or of a part of one. The parts of a node are in the same form as the node. */
public sealed interface JsonNode permits Jsonb, JsonText {
    /** How deep arrays and objects may nest, which bounds every recursion over a value. */
    int MAX_DEPTH = 1000;

    /** In jsonb's sort order. */
    public enum Kind {
        NULL,
        STRING,
        NUMBER,
        BOOLEAN,
        ARRAY,
        OBJECT;

        public String label() {
            return Ascii.toLower(name());
        }
    }

    /** Takes a value of either type: jsonb begins with a byte below any that JSON text may hold. */
    static JsonNode of(byte[] value) {
        return value[0] < '\t' ? Jsonb.of(value) : JsonText.of(value);
    }

    static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new DatabaseException(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded")
                    .detail("JSON may be nested " + MAX_DEPTH + " levels deep.");
        }
    }

    Kind kind();

    default boolean isScalar() {
        return kind() != Kind.ARRAY && kind() != Kind.OBJECT;
    }

    /** An array's elements, or an object's keys and values in turn. */
    List<? extends JsonNode> items();

    /** Null unless this is an object that has the key. */
    @Nullable
    JsonNode field(byte[] key);

    /** Null unless this is an array that has the element. A negative index counts from the end. */
    default @Nullable JsonNode element(int index) {
        List<? extends JsonNode> items = kind() == Kind.ARRAY ? items() : List.of();
        int at = index < 0 ? index + items.size() : index;
        return at >= 0 && at < items.size() ? items.get(at) : null;
    }

    /** The content of a string. */
    byte[] string();

    /** As JSON text. */
    void format(ByteSink out);

    /** As a SQL value of its own type. */
    byte[] toValue();

    default byte[] toJson() {
        ByteSink out = new ByteSink();
        format(out);
        return out.toByteArray();
    }

    /** As SQL text: a string without its quotes, and NULL for null. */
    default byte @Nullable [] toText() {
        return kind() == Kind.NULL ? null : kind() == Kind.STRING ? string() : toJson();
    }
}
