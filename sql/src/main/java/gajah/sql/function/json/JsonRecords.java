package gajah.sql.function.json;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.RowSource;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.CompositeType;
import gajah.sql.type.CompositeType.Attribute;
import gajah.sql.type.Environment;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.TypeIdentity;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode;
import gajah.sql.type.json.JsonNode.Kind;
import gajah.sql.type.json.JsonParser;
import gajah.sql.type.json.Jsonb;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Making rows, arrays and scalars from JSON. A call with a column definition list has a composite result type. */
public final class JsonRecords {
    private JsonRecords() {}

    @Builtin({"json_to_record(json) -> record", "jsonb_to_record(jsonb) -> record"})
    public static @Nullable Object toRecord(Environment environment, CallTypes types, byte[] json) {
        return populate(environment, types, null, json);
    }

    @Builtin({"json_to_recordset(json) -> setof record", "jsonb_to_recordset(jsonb) -> setof record"})
    public static RowSource toRecords(Environment environment, CallTypes types, byte[] json) {
        return populateEach(environment, types, null, json);
    }

    @Builtin({
        "json_populate_record(base anyelement, from_json json) -> anyelement",
        "jsonb_populate_record(anyelement, jsonb) -> anyelement"
    })
    public static @Nullable Object populate(
            Environment environment, CallTypes types, @Nullable Object base, byte @Nullable [] json) {
        CompositeType shape = shapeOf(types.result(), base);
        return json == null
                ? base
                : checked(row(JsonNode.of(json), shape, base, environment), types.result(), environment);
    }

    @Builtin({
        "json_populate_recordset(base anyelement, from_json json) -> setof anyelement",
        "jsonb_populate_recordset(anyelement, jsonb) -> setof anyelement"
    })
    public static RowSource populateEach(Environment environment, CallTypes types, @Nullable Object base, byte[] json) {
        CompositeType shape = shapeOf(types.result(), base);
        Iterator<? extends JsonNode> items =
                JsonAccess.itemsOf(json, Kind.ARRAY, "make a set of rows from").iterator();
        return (out, slot) -> {
            boolean more = items.hasNext();
            if (more) {
                out.setObject(slot, checked(row(items.next(), shape, base, environment), types.result(), environment));
            }
            return more;
        };
    }

    @Builtin("jsonb_populate_record_valid(anyelement, jsonb)")
    public static boolean canPopulate(
            Environment environment, CallTypes types, @Nullable Object base, byte @Nullable [] json) {
        try {
            populate(environment, new CallTypes(types.arguments(), types.argument(0)), base, json);
            return true;
        } catch (DatabaseException e) {
            requireDataError(e);
            return false;
        }
    }

    /** Throws the error again unless it is about a value, which is what the quiet forms of functions pass over. */
    static void requireDataError(DatabaseException error) {
        boolean ofValue = error.code().startsWith("22") || error.code().startsWith("23");
        if (!ofValue || error.is(SqlState.INVALID_REGULAR_EXPRESSION)) {
            throw error;
        }
    }

    private static CompositeType shapeOf(Type type, @Nullable Object base) {
        if (type.baseType() instanceof CompositeType composite) {
            return composite;
        }
        if (type != Types.RECORD) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "first argument must be a row type");
        }
        if (!(base instanceof RecordValue record)) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "could not determine row type for result")
                    .hint("Pass a row that is not null, or call the function in FROM with a column definition list.");
        }
        List<Attribute> fields = new ArrayList<>();
        for (int i = 0; i < record.size(); i++) {
            fields.add(new Attribute(record.name(i), record.types().get(i), Type.NO_TYPMOD, false));
        }
        return new CompositeType(new TypeIdentity(type.oid(), 0, type.name(), type.displayName()), fields);
    }

    private static @Nullable Object checked(@Nullable Object value, Type type, Environment environment) {
        if (type.containsDomain()) {
            type.checkDomains(Values.ofBoxed(value), 0, environment);
        }
        return value;
    }

    /** A value of any type, boxed. */
    static @Nullable Object convert(@Nullable JsonNode node, Type type, int typmod, Environment environment) {
        return checked(convert(node, type, typmod, null, environment), type, environment);
    }

    private static @Nullable Object convert(
            @Nullable JsonNode node,
            Type declared,
            int declaredTypmod,
            @Nullable Object base,
            Environment environment) {
        if (node == null || node.kind() == Kind.NULL) {
            return null;
        }
        Type type = declared.baseType();
        int typmod = declared.baseTypmod(declaredTypmod);
        Type element = type.elementType();
        if (type == Types.JSON || type == Types.JSONB) {
            return type == Types.JSON
                    ? node.toJson()
                    : node instanceof Jsonb ? node.toValue() : JsonParser.toJsonb(node.toJson());
        }
        if (node.kind() != Kind.STRING && element != null) {
            return array(node, element, typmod, environment);
        }
        if (node.kind() != Kind.STRING && (type instanceof CompositeType || type == Types.RECORD)) {
            return row(node, shapeOf(type, base), base, environment);
        }
        return type.parseBoxed(Objects.requireNonNull(node.toText()), typmod, environment);
    }

    private static RecordValue row(JsonNode node, CompositeType type, @Nullable Object base, Environment environment) {
        if (node.kind() != Kind.OBJECT) {
            throw DataErrors.invalidParameter(
                    "cannot make a row from a JSON " + node.kind().label());
        }
        List<Attribute> fields = type.fields();
        Values values = base instanceof RecordValue record ? defaults(record, fields) : new Values(fields.size());
        for (int i = 0; i < fields.size(); i++) {
            Attribute field = fields.get(i);
            JsonNode member = node.field(Utf8.encode(field.name()));
            if (member != null) {
                values.setBoxed(
                        i, convert(member, field.type(), field.typmod(), values.boxed(i, field.type()), environment));
            }
        }
        return type.row(values);
    }

    private static Values defaults(RecordValue base, List<Attribute> fields) {
        boolean fits = base.size() == fields.size();
        for (int i = 0; fits && i < fields.size(); i++) {
            fits = base.types().get(i).oid() == fields.get(i).type().oid();
        }
        if (!fits) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH, "function return row and query-specified return row do not match");
        }
        return base.fields().resized(fields.size());
    }

    /** The first element at each depth decides whether there is another dimension. */
    private static ArrayValue array(JsonNode node, Type element, int typmod, Environment environment) {
        List<JsonNode> level = List.of(node);
        int[] lengths = {};
        do {
            ArrayValue.checkDimensions(lengths.length + 1);
            List<JsonNode> next = new ArrayList<>();
            int length = -1;
            for (JsonNode part : level) {
                if (part.kind() != Kind.ARRAY) {
                    throw new DatabaseException(SqlState.INVALID_TEXT_REPRESENTATION, "expected JSON array");
                }
                List<? extends JsonNode> items = part.items();
                if (length >= 0 && items.size() != length) {
                    throw new DatabaseException(SqlState.INVALID_TEXT_REPRESENTATION, "malformed JSON array")
                            .detail("Arrays at the same depth must have the same length.");
                }
                length = items.size();
                next.addAll(items);
            }
            lengths = Arrays.copyOf(lengths, lengths.length + 1);
            lengths[lengths.length - 1] = length;
            level = next;
        } while (!level.isEmpty() && level.getFirst().kind() == Kind.ARRAY);
        Values elements = new Values(level.size());
        for (int i = 0; i < level.size(); i++) {
            elements.setBoxed(i, convert(level.get(i), element, typmod, null, environment));
        }
        int[] lowerBounds = new int[lengths.length];
        Arrays.fill(lowerBounds, 1);
        return new ArrayValue(element, elements, lengths, lowerBounds);
    }
}
