package gajah.sql.function.extension;

import static gajah.sql.routine.Volatility.IMMUTABLE;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.InExtension;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Environment;
import gajah.sql.type.Hstore;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonParser;
import gajah.sql.type.json.JsonText;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of hstore. Its operators and casts are made of them when the extension is created. */
@InExtension("hstore")
public final class HstoreFunctions {
    private HstoreFunctions() {}

    @Builtin({"hstore(text, text) -> hstore", "tconvert(text, text) -> hstore"})
    public static Hstore ofPair(byte[] key, byte @Nullable [] value) {
        return Hstore.empty().add(key, value);
    }

    @Builtin("hstore(text[], text[]) -> hstore")
    public static Hstore ofArrays(ArrayValue keys, @Nullable ArrayValue values) {
        if (keys.dimensions() > 1 || (values != null && !keys.hasShapeOf(values))) {
            throw new DatabaseException(
                    SqlState.ARRAY_ELEMENT_ERROR, "the arrays must have one dimension, and the same bounds");
        }
        Hstore store = Hstore.empty();
        for (int i = 0; i < keys.size(); i++) {
            store.add(key(keys, i), values == null ? null : (byte[]) values.boxed(i));
        }
        return store;
    }

    @Builtin("hstore(text[]) -> hstore")
    public static Hstore ofArray(ArrayValue items) {
        if (items.dimensions() > 2 || items.size() % 2 != 0 || (items.dimensions() == 2 && items.length(1) != 2)) {
            throw new DatabaseException(
                    SqlState.ARRAY_ELEMENT_ERROR, "array must have an even number of elements, or two columns");
        }
        Hstore store = Hstore.empty();
        for (int i = 0; i < items.size(); i += 2) {
            store.add(key(items, i), (byte[]) items.boxed(i + 1));
        }
        return store;
    }

    private static byte[] key(ArrayValue keys, int index) {
        if (keys.boxed(index) instanceof byte[] key) {
            return key;
        }
        throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "null value not allowed for hstore key");
    }

    private static RecordValue rowOrNulls(Type type, @Nullable Object row) {
        if (row instanceof RecordValue given) {
            return given;
        } else if (type.baseType() instanceof CompositeType composite && row == null) {
            return composite.row(new Values(composite.fields().size()));
        }
        throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "first argument must be a rowtype");
    }

    @Builtin(value = "hstore(record) -> hstore", volatility = IMMUTABLE)
    public static Hstore ofRow(Environment environment, CallTypes types, @Nullable Object value) {
        Hstore store = Hstore.empty();
        if (value == null && types.argument(0) == Types.RECORD) {
            return store;
        }
        RecordValue row = rowOrNulls(types.argument(0), value);
        for (int i = 0; i < row.size(); i++) {
            Object field = row.boxed(i);
            store.add(
                    Utf8.encode(row.name(i)),
                    field == null ? null : Utf8.encode(row.types().get(i).formatBoxed(field, environment)));
        }
        return store;
    }

    @Builtin(value = "populate_record(anyelement, hstore) -> anyelement", volatility = IMMUTABLE)
    public static @Nullable Object populate(
            Environment environment, CallTypes types, @Nullable Object base, @Nullable Hstore store) {
        RecordValue row = rowOrNulls(types.result(), base);
        if (store == null) {
            return base;
        }
        for (int i = 0; i < row.size(); i++) {
            byte[] key = Utf8.encode(row.name(i));
            if (store.pairs().containsKey(key)) {
                int typmod = types.result().baseType() instanceof CompositeType named
                        ? named.fields().get(i).typmod()
                        : Type.NO_TYPMOD;
                row = row.with(
                        i,
                        store.pairs().get(key) instanceof byte[] text
                                ? row.types().get(i).parseBoxed(Utf8.decode(text), typmod, environment)
                                : null);
            }
        }
        types.result().checkDomains(Values.ofBoxed(row), 0, environment);
        return row;
    }

    @Builtin("fetchval(hstore, text)")
    public static byte @Nullable [] get(Hstore store, byte[] key) {
        return store.pairs().get(key);
    }

    @Builtin("slice_array(hstore, text[]) -> text[]")
    public static ArrayValue getEach(Hstore store, ArrayValue keys) {
        Values values = new Values(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            values.setBoxed(i, keys.boxed(i) instanceof byte[] key ? get(store, key) : null);
        }
        return keys.withElements(Types.TEXT, values);
    }

    private static Stream<byte[]> listed(ArrayValue keys) {
        return IntStream.range(0, keys.size())
                .filter(i -> !keys.elements().nulls[i])
                .mapToObj(i -> key(keys, i));
    }

    @Builtin("slice(hstore, text[]) -> hstore")
    public static Hstore slice(Hstore store, ArrayValue keys) {
        Hstore part = Hstore.empty();
        listed(keys).filter(store.pairs()::containsKey).forEach(key -> part.add(key, get(store, key)));
        return part;
    }

    @Builtin({"exist(hstore, text)", "isexists(hstore, text)"})
    public static boolean hasKey(Hstore store, byte[] key) {
        return store.pairs().containsKey(key);
    }

    @Builtin("exists_any(hstore, text[])")
    public static boolean hasAnyKey(Hstore store, ArrayValue keys) {
        return listed(keys).anyMatch(store.pairs()::containsKey);
    }

    @Builtin("exists_all(hstore, text[])")
    public static boolean hasAllKeys(Hstore store, ArrayValue keys) {
        return listed(keys).allMatch(store.pairs()::containsKey);
    }

    @Builtin({"defined(hstore, text)", "isdefined(hstore, text)"})
    public static boolean hasValue(Hstore store, byte[] key) {
        return get(store, key) != null;
    }

    @Builtin("hs_contains(hstore, hstore)")
    public static boolean contains(Hstore whole, Hstore part) {
        return part.pairs().entrySet().stream().allMatch(pair -> whole.has(pair.getKey(), pair.getValue()));
    }

    @Builtin("hs_contained(hstore, hstore)")
    public static boolean isContained(Hstore part, Hstore whole) {
        return contains(whole, part);
    }

    @Builtin("hs_concat(hstore, hstore) -> hstore")
    public static Hstore concatenate(Hstore first, Hstore second) {
        Hstore both = first.copy();
        both.pairs().putAll(second.pairs());
        return both;
    }

    @Builtin("delete(hstore, text) -> hstore")
    public static Hstore withoutKey(Hstore store, byte[] key) {
        return withoutKeys(store, ArrayValue.of(Types.TEXT, List.of(key)));
    }

    @Builtin("delete(hstore, text[]) -> hstore")
    public static Hstore withoutKeys(Hstore store, ArrayValue keys) {
        Hstore rest = store.copy();
        listed(keys).forEach(rest.pairs()::remove);
        return rest;
    }

    @Builtin("delete(hstore, hstore) -> hstore")
    public static Hstore withoutPairs(Hstore store, Hstore pairs) {
        Hstore rest = store.copy();
        rest.pairs().entrySet().removeIf(pair -> pairs.has(pair.getKey(), pair.getValue()));
        return rest;
    }

    @Builtin("akeys(hstore) -> text[]")
    public static ArrayValue keys(Hstore store) {
        return ArrayValue.of(Types.TEXT, new ArrayList<>(store.pairs().keySet()));
    }

    @Builtin("avals(hstore) -> text[]")
    public static ArrayValue values(Hstore store) {
        return getEach(store, keys(store));
    }

    @Builtin("skeys(hstore) -> setof text")
    public static RowSource eachKey(Hstore store) {
        Rows rows = new Rows();
        store.pairs().forEach((key, value) -> rows.add((Object) key));
        return rows;
    }

    @Builtin("svals(hstore) -> setof text")
    public static RowSource eachValue(Hstore store) {
        Rows rows = new Rows();
        store.pairs().forEach((key, value) -> rows.add((Object) value));
        return rows;
    }

    @Builtin("each(hs hstore) -> table(key text, value text)")
    public static RowSource each(Hstore store) {
        Rows rows = new Rows();
        store.pairs().forEach((key, value) -> rows.add(key, value));
        return rows;
    }

    @Builtin("hstore_to_array(hstore) -> text[]")
    public static ArrayValue toArray(Hstore store) {
        List<byte @Nullable []> items = new ArrayList<>();
        store.pairs().forEach((key, value) -> {
            items.add(key);
            items.add(value);
        });
        return ArrayValue.of(Types.TEXT, items);
    }

    @Builtin("hstore_to_matrix(hstore) -> text[]")
    public static ArrayValue toMatrix(Hstore store) {
        ArrayValue items = toArray(store);
        return items.size() == 0
                ? items
                : new ArrayValue(Types.TEXT, items.elements(), new int[] {items.size() / 2, 2}, new int[] {1, 1});
    }

    @Builtin("hstore_to_json(hstore) -> json")
    public static byte[] toJson(Hstore store) {
        return json(store, false);
    }

    @Builtin("hstore_to_json_loose(hstore) -> json")
    public static byte[] toLooseJson(Hstore store) {
        return json(store, true);
    }

    @Builtin("hstore_to_jsonb(hstore) -> jsonb")
    public static byte[] toJsonb(Hstore store) {
        return JsonParser.toJsonb(json(store, false));
    }

    @Builtin("hstore_to_jsonb_loose(hstore) -> jsonb")
    public static byte[] toLooseJsonb(Hstore store) {
        return JsonParser.toJsonb(json(store, true));
    }

    /** A loose one has booleans for t and f, and numbers for what looks like one. */
    private static byte[] json(Hstore store, boolean loose) {
        ByteSink out = new ByteSink().put('{');
        store.pairs().forEach((key, value) -> {
            JsonText.quote(key, out.putUtf8(out.length() > 1 ? ", " : ""));
            out.putUtf8(": ");
            String text = value == null ? "null" : Utf8.decode(value);
            if (loose && (text.equals("t") || text.equals("f"))) {
                out.putUtf8(Boolean.toString(text.equals("t")));
            } else if (value == null || (loose && text.matches("-?(0|[1-9][0-9]*+)(\\.[0-9]++)?([eE][-+]?[0-9]++)?"))) {
                out.putUtf8(text);
            } else {
                JsonText.quote(value, out);
            }
        });
        return out.put('}').toByteArray();
    }

    @Builtin("hstore_cmp(hstore, hstore)")
    public static int compare(Hstore left, Hstore right) {
        return Integer.signum(Types.HSTORE.compare(Values.ofBoxed(left), 0, Values.ofBoxed(right), 0));
    }

    @Builtin("hstore_eq(hstore, hstore)")
    public static boolean equal(Hstore left, Hstore right) {
        return compare(left, right) == 0;
    }

    @Builtin("hstore_ne(hstore, hstore)")
    public static boolean differ(Hstore left, Hstore right) {
        return !equal(left, right);
    }
}
