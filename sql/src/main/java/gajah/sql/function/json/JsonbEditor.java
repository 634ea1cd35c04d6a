package gajah.sql.function.json;

import gajah.sql.routine.Arguments;
import gajah.sql.routine.Builtin;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode.Kind;
import gajah.sql.type.json.Jsonb;
import gajah.sql.type.json.JsonbWriter;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Changed copies of jsonb values. An instance is one change at the end of a path. */
public final class JsonbEditor {
    /** How many nulls one assignment may put before its element. */
    private static final int MAX_GAP = 1 << 24;

    private enum Change {
        DELETE,
        REPLACE,
        SET,
        INSERT_BEFORE,
        INSERT_AFTER,
        /** Also makes what is missing along the path. */
        ASSIGN
    }

    private final Change change;
    private final Values path;
    private final Jsonb value;

    private JsonbEditor(Change change, Values path, Jsonb value) {
        this.change = change;
        this.path = path;
        this.value = value;
    }

    @Builtin(value = "jsonb_concat(jsonb, jsonb) -> jsonb", operator = "||")
    public static byte[] concatenate(byte[] left, byte[] right) {
        Jsonb first = Jsonb.of(left);
        Jsonb second = Jsonb.of(right);
        boolean objects = first.kind() == Kind.OBJECT && second.kind() == Kind.OBJECT;
        JsonbWriter out = new JsonbWriter(left.length + right.length);
        int container = out.begin(objects ? Kind.OBJECT : Kind.ARRAY);
        if (objects) {
            merge(first, second, out);
        } else {
            addElements(first, out);
            addElements(second, out);
        }
        out.endInOrder(container);
        return out.toByteArray();
    }

    private static void merge(Jsonb object, Jsonb overriding, JsonbWriter out) {
        int copied = 0;
        for (int key = 0; key < overriding.count(); key += 2) {
            int member = object.search(overriding.item(key));
            out.addItems(object, copied, 2 * (member < 0 ? ~member : member));
            out.addItems(overriding, key, key + 2);
            copied = 2 * (member < 0 ? ~member : member + 1);
        }
        out.addItems(object, copied, object.count());
    }

    private static void addElements(Jsonb value, JsonbWriter out) {
        if (value.kind() == Kind.ARRAY) {
            out.addItems(value, 0, value.count());
        } else {
            out.add(value.nestable(1));
        }
    }

    private static Jsonb container(byte[] jsonb, String action) {
        Jsonb value = Jsonb.of(jsonb);
        if (value.isScalar()) {
            throw DataErrors.invalidParameter("cannot " + action + " scalar");
        }
        return value;
    }

    private static Values flat(ArrayValue array) {
        if (array.dimensions() > 1) {
            throw new DatabaseException(SqlState.ARRAY_ELEMENT_ERROR, "wrong number of array subscripts");
        }
        return array.elements();
    }

    @Builtin(value = "jsonb_delete(jsonb, text) -> jsonb", operator = "-")
    public static byte[] deleteKey(byte[] jsonb, byte[] key) {
        Jsonb from = Jsonb.of(jsonb);
        if (from.kind() == Kind.OBJECT) {
            int member = from.search(Jsonb.ofString(key));
            return member < 0
                    ? jsonb
                    : from.spliced(2 * member, 2 * member + 2, List.of()).toValue();
        }
        return deleteKeys(jsonb, ArrayValue.of(Types.TEXT, Values.ofBoxed(key)));
    }

    @Builtin(value = "jsonb_delete_keys(jsonb, text[]) -> jsonb", operator = "-")
    @Builtin("jsonb_delete(from_json jsonb, variadic path_elems text[]) -> jsonb")
    public static byte[] deleteKeys(byte[] jsonb, ArrayValue keys) {
        Set<Jsonb> unwanted = new TreeSet<>();
        for (int i = 0; i < flat(keys).size(); i++) {
            if (keys.boxed(i) instanceof byte[] key) {
                unwanted.add(Jsonb.ofString(key));
            }
        }
        Jsonb from = container(jsonb, "delete from");
        int step = from.kind() == Kind.OBJECT ? 2 : 1;
        JsonbWriter out = new JsonbWriter(jsonb.length);
        int container = out.begin(from.kind());
        for (int i = 0; i < from.count(); i += step) {
            if (!unwanted.contains(from.item(i))) {
                out.addItems(from, i, i + step);
            }
        }
        out.endInOrder(container);
        return out.toByteArray();
    }

    @Builtin(value = "jsonb_delete(jsonb, int4) -> jsonb", operator = "-")
    public static byte[] deleteElement(byte[] jsonb, int index) {
        if (container(jsonb, "delete from").kind() == Kind.OBJECT) {
            throw DataErrors.invalidParameter("cannot delete from object using integer index");
        }
        return deletePath(jsonb, ArrayValue.of(Types.TEXT, List.of(Integer.toString(index))));
    }

    @Builtin(value = "jsonb_delete_path(jsonb, text[]) -> jsonb", operator = "#-")
    public static byte[] deletePath(byte[] jsonb, ArrayValue path) {
        return new JsonbEditor(Change.DELETE, flat(path), Jsonb.NULL).apply(container(jsonb, "delete path in"));
    }

    @Builtin("jsonb_set(jsonb_in jsonb, path text[], replacement jsonb, create_if_missing bool = true) -> jsonb")
    public static byte[] set(byte[] jsonb, ArrayValue path, byte[] value, boolean create) {
        return new JsonbEditor(create ? Change.SET : Change.REPLACE, flat(path), Jsonb.of(value))
                .apply(container(jsonb, "set path in"));
    }

    @Builtin(
            "jsonb_set_lax(jsonb_in jsonb, path text[], replacement jsonb, create_if_missing bool = true, null_value_treatment text = 'use_json_null') -> jsonb")
    public static byte[] setLax(
            byte[] jsonb, ArrayValue path, byte @Nullable [] value, boolean create, @Nullable String onNull) {
        if (value != null && onNull != null) {
            return set(jsonb, path, value, create);
        }
        return switch (String.valueOf(onNull)) {
            case "use_json_null" -> set(jsonb, path, Jsonb.NULL.toValue(), create);
            case "delete_key" -> deletePath(jsonb, path);
            case "return_target" -> jsonb;
            case "raise_exception" ->
                throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "JSON value must not be null");
            default ->
                throw DataErrors.invalidParameter(
                        "null_value_treatment must be \"delete_key\", \"return_target\", \"use_json_null\", or \"raise_exception\"");
        };
    }

    @Builtin("jsonb_insert(jsonb_in jsonb, path text[], replacement jsonb, insert_after bool = false) -> jsonb")
    public static byte[] insert(byte[] jsonb, ArrayValue path, byte[] value, boolean after) {
        return new JsonbEditor(after ? Change.INSERT_AFTER : Change.INSERT_BEFORE, flat(path), Jsonb.of(value))
                .apply(container(jsonb, "set path in"));
    }

    /** What the analyzer makes of an assignment to {@code target[a][b]}. */
    @Builtin("jsonb_assign(jsonb, jsonb, variadic any) -> jsonb")
    public static byte[] assign(byte @Nullable [] target, byte @Nullable [] value, Arguments subscripts) {
        for (int i = 0; i < subscripts.count(); i++) {
            if (subscripts.isNull(i)) {
                throw new DatabaseException(
                        SqlState.NULL_VALUE_NOT_ALLOWED, "jsonb subscript in assignment must not be null");
            }
        }
        return new JsonbEditor(
                        Change.ASSIGN, JsonAccess.pathOf(subscripts), value == null ? Jsonb.NULL : Jsonb.of(value))
                .apply(target == null ? empty(subscripts.type(0).byValue()) : Jsonb.of(target));
    }

    private static Jsonb empty(boolean array) {
        return Jsonb.of(array ? Kind.ARRAY : Kind.OBJECT, List.of());
    }

    private byte[] apply(Jsonb root) {
        if (path.size() == 0 || (root.count() == 0 && !adds())) {
            return root.toValue();
        }
        value.nestable(path.size());
        return edit(root, 0).toValue();
    }

    private boolean adds() {
        return change != Change.DELETE && change != Change.REPLACE;
    }

    private boolean inserts() {
        return change == Change.INSERT_BEFORE || change == Change.INSERT_AFTER;
    }

    private Jsonb edit(Jsonb node, int level) {
        if (path.nulls[level]) {
            throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, describe(level) + " is null");
        }
        if (node.isScalar()) {
            if (change == Change.ASSIGN) {
                throw DataErrors.invalidParameter("cannot replace existing key")
                        .detail("The path leads through a scalar.");
            }
            return node;
        }
        byte[] step = (byte[]) path.object(level);
        return node.kind() == Kind.OBJECT
                ? editObject(node, Jsonb.ofString(step), level)
                : editArray(node, step, level);
    }

    private static String describe(int level) {
        return "path element at position " + (level + 1);
    }

    private boolean isLast(int level) {
        return level == path.size() - 1;
    }

    private Jsonb editObject(Jsonb object, Jsonb key, int level) {
        int member = object.search(key);
        if (member < 0) {
            return (isLast(level) ? adds() : change == Change.ASSIGN)
                    ? object.spliced(2 * ~member, 2 * ~member, List.of(key, created(level)))
                    : object;
        }
        if (isLast(level) && inserts()) {
            throw DataErrors.invalidParameter("cannot replace existing key").hint("jsonb_set replaces a key's value.");
        }
        return editItem(object, 2 * member, 2 * member + 1, level);
    }

    /** The member or element starts at the first place, and has its value at the second. */
    private Jsonb editItem(Jsonb node, int first, int at, int level) {
        if (isLast(level) && change == Change.DELETE) {
            return node.spliced(first, at + 1, List.of());
        }
        return node.spliced(at, at + 1, List.of(isLast(level) ? value : edit(node.item(at), level + 1)));
    }

    private Jsonb editArray(Jsonb array, byte[] step, int level) {
        Integer index = JsonAccess.indexOf(step);
        if (index == null) {
            throw new DatabaseException(
                    SqlState.INVALID_TEXT_REPRESENTATION,
                    describe(level) + " is not an integer: \"" + Utf8.decode(step) + "\"");
        }
        int count = array.count();
        int at = index < 0 ? index + count : index;
        if (at >= 0 && at < count) {
            int before = change == Change.INSERT_AFTER ? at + 1 : at;
            return isLast(level) && inserts()
                    ? array.spliced(before, before, List.of(value))
                    : editItem(array, at, at, level);
        }
        if (change == Change.ASSIGN) {
            if (at < 0 || at - count > MAX_GAP) {
                throw DataErrors.invalidParameter(describe(level) + " is out of range: " + index);
            }
            List<Jsonb> added = new ArrayList<>(Collections.nCopies(at - count, Jsonb.NULL));
            added.add(created(level));
            return array.spliced(count, count, added);
        }
        int end = at < 0 ? 0 : count;
        return isLast(level) && adds() ? array.spliced(end, end, List.of(value)) : array;
    }

    /** What goes where a step of the path finds nothing. */
    private Jsonb created(int level) {
        if (isLast(level)) {
            return value;
        }
        Integer index = JsonAccess.indexOf((byte[]) path.object(level + 1));
        // A new array has no end to count back from, so any negative index stands for its only element.
        return index != null && index < 0
                ? Jsonb.of(Kind.ARRAY, List.of(created(level + 1)))
                : edit(empty(index != null), level + 1);
    }
}
