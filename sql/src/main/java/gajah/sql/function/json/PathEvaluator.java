package gajah.sql.function.json;

import gajah.sql.function.format.TemplateFunctions.Temporal;
import gajah.sql.function.regex.Regex;
import gajah.sql.function.regex.RegexOptions;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode.Kind;
import gajah.sql.type.json.JsonPath;
import gajah.sql.type.json.JsonPath.Node;
import gajah.sql.type.json.JsonPath.Step;
import gajah.sql.type.json.Jsonb;
import gajah.sql.type.number.Numeric;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a path on one value, depth first. An item is a {@link Jsonb} or a {@link Temporal}. A predicate is unknown,
 * which is null here, if its operands raise a data error.
 */
final class PathEvaluator {
    /**
     * Takes an item, and tells whether it wants more. The methods that feed one return false once it has had enough.
     */
    interface Sink {
        boolean accept(Object item);
    }

    /**
     * @param current what @ stands for
     * @param last what "last" stands for
     * @param lenient whether a step that does not fit the item finds nothing, rather than failing
     */
    private record Place(Object current, int last, boolean lenient) {}

    private final Environment environment;
    private final JsonPath path;
    private final Jsonb root;
    private final Function<String, @Nullable Object> variables;
    private final PathDates dates;
    private final boolean lax;

    PathEvaluator(
            Environment environment,
            byte[] jsonb,
            byte[] path,
            Function<String, @Nullable Object> variables,
            boolean usesZone) {
        JsonPath parsed = environment.compiled().find(JsonPath.class, path, 0);
        this.path = parsed != null ? parsed : environment.compiled().add(path, 0, JsonPath.parse(path));
        this.environment = environment;
        this.root = Jsonb.of(jsonb);
        this.variables = variables;
        dates = new PathDates(environment, usesZone);
        lax = !this.path.strict();
    }

    /** Adds the items one by one, so those before an error stay. */
    void addAll(List<Object> items) {
        evaluate(path.root(), new Place(root, 0, lax), gathering(items));
    }

    boolean exists() {
        return exists(path.root(), new Place(root, 0, lax));
    }

    /** A strict path runs to its end, to raise any error. */
    private boolean exists(Node node, Place place) {
        if (lax) {
            return !evaluate(node, place, item -> false);
        }
        return !items(node, place, false).isEmpty();
    }

    static @Nullable Jsonb as(Kind kind, Object item) {
        return item instanceof Jsonb value && value.kind() == kind ? value : null;
    }

    static Jsonb toJsonb(Object item) {
        return item instanceof Temporal temporal ? Jsonb.ofString(PathDates.format(temporal)) : (Jsonb) item;
    }

    private List<Object> items(Node node, Place place, boolean unwrap) {
        List<Object> items = new ArrayList<>(2);
        Sink sink = gathering(items);
        evaluate(node, place, unwrap ? item -> unwrapped(item, sink) : sink);
        return items;
    }

    private static Sink gathering(List<Object> items) {
        return item -> {
            HeapRoom.requireForItem(items.size());
            return items.add(item);
        };
    }

    /** In lax mode an array stands for its elements. */
    private boolean unwrapped(Object item, Sink sink) {
        Jsonb array = lax ? as(Kind.ARRAY, item) : null;
        return array == null ? sink.accept(item) : children(array, sink);
    }

    private boolean children(Jsonb container, Sink sink) {
        environment.checkInterrupt();
        int step = container.kind() == Kind.OBJECT ? 2 : 1;
        for (int i = step - 1; i < container.count(); i += step) {
            if (!sink.accept(container.item(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean evaluate(Node node, Place place, Sink sink) {
        return switch (node) {
            case JsonPath.Anchor anchor ->
                sink.accept(
                        switch (anchor) {
                            case ROOT -> root;
                            case CURRENT -> place.current;
                            case LAST -> Jsonb.of(Numeric.of(place.last));
                        });
            case JsonPath.Constant constant -> sink.accept(constant.value());
            case JsonPath.Variable(String name) -> sink.accept(variable(name));
            case JsonPath.Chain chain ->
                evaluate(chain.head(), place, item -> follow(chain.steps(), 0, item, place, sink));
            case JsonPath.Arithmetic arithmetic -> sink.accept(Jsonb.of(calculate(arithmetic, place)));
            case JsonPath.Signed signed ->
                evaluate(
                        signed.operand(),
                        place,
                        item -> unwrapped(item, one -> sink.accept(sign(signed.operator(), one))));
            case JsonPath.Predicate predicate -> {
                Boolean truth = test(predicate, place);
                yield sink.accept(truth == null ? Jsonb.NULL : Jsonb.of(truth));
            }
        };
    }

    private Object variable(String name) {
        Object value = variables.apply(name);
        if (value == null) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "could not find jsonpath variable \"" + name + "\"");
        }
        return value;
    }

    private static Jsonb sign(String operator, Object item) {
        Jsonb number = as(Kind.NUMBER, item);
        if (number == null) {
            throw new DatabaseException(
                    SqlState.SQL_JSON_NUMBER_NOT_FOUND,
                    "operand of unary jsonpath operator " + operator + " is not a numeric value");
        }
        return operator.equals("-") ? Jsonb.of(number.number().negate()) : number;
    }

    private Numeric calculate(JsonPath.Arithmetic arithmetic, Place place) {
        Numeric left = single(items(arithmetic.left(), place, true));
        Numeric right = single(items(arithmetic.right(), place, true));
        if (left == null || right == null) {
            throw new DatabaseException(
                    SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED,
                    (left == null ? "left" : "right") + " operand of jsonpath operator " + arithmetic.operator()
                            + " is not a single numeric value");
        }
        return switch (arithmetic.operator()) {
            case "+" -> left.add(right);
            case "-" -> left.subtract(right);
            case "*" -> left.multiply(right);
            case "/" -> left.divide(right);
            default -> left.remainder(right);
        };
    }

    private static @Nullable Numeric single(List<Object> items) {
        Jsonb number = items.size() == 1 ? as(Kind.NUMBER, items.getFirst()) : null;
        return number == null ? null : number.number();
    }

    private boolean follow(List<Step> steps, int index, Object item, Place place, Sink sink) {
        if (index == steps.size()) {
            return sink.accept(item);
        }
        Step step = steps.get(index);
        Place after = step instanceof JsonPath.Descendants ? new Place(place.current, place.last, true) : place;
        Sink rest = next -> follow(steps, index + 1, next, after, sink);
        return switch (step) {
            case JsonPath.Member(Jsonb key) -> unwrapped(item, one -> member(one, key, place, rest));
            case JsonPath.Wildcard wildcard
            when wildcard == JsonPath.Wildcard.MEMBERS ->
                unwrapped(item, one -> {
                    Jsonb object = as(Kind.OBJECT, one);
                    return object != null
                            ? children(object, rest)
                            : misfit(place, SqlState.SQL_JSON_OBJECT_NOT_FOUND, "wildcard member accessor", "object");
                });
            case JsonPath.Wildcard wildcard -> {
                Jsonb array = as(Kind.ARRAY, item);
                yield array != null
                        ? children(array, rest)
                        : lax
                                ? rest.accept(item)
                                : misfit(place, SqlState.SQL_JSON_ARRAY_NOT_FOUND, "wildcard array accessor", "array");
            }
            case JsonPath.Elements elements -> elements(item, elements.spans(), place, rest);
            case JsonPath.Descendants descendants -> descend(item, 0, descendants, rest);
            case JsonPath.Filter filter ->
                unwrapped(
                        item,
                        one -> !Boolean.TRUE.equals(test(filter.condition(), new Place(one, place.last, place.lenient)))
                                || rest.accept(one));
            case JsonPath.Method method -> method(method, item, place, rest);
        };
    }

    private static boolean misfit(Place place, SqlState state, String step, String needed) {
        if (!place.lenient) {
            throw new DatabaseException(state, "jsonpath " + step + " can only be applied to an " + needed);
        }
        return true;
    }

    private static boolean member(Object item, Jsonb key, Place place, Sink sink) {
        Jsonb object = as(Kind.OBJECT, item);
        if (object == null) {
            return misfit(place, SqlState.SQL_JSON_MEMBER_NOT_FOUND, "member accessor", "object");
        }
        Jsonb value = object.field(key);
        if (value == null && !place.lenient) {
            throw new DatabaseException(
                    SqlState.SQL_JSON_MEMBER_NOT_FOUND,
                    "JSON object does not contain key \"" + Utf8.decode(key.string()) + "\"");
        }
        return value == null || sink.accept(value);
    }

    private boolean elements(Object item, List<JsonPath.Span> spans, Place place, Sink sink) {
        Jsonb array = as(Kind.ARRAY, item);
        if (array == null && !lax) {
            return misfit(place, SqlState.SQL_JSON_ARRAY_NOT_FOUND, "array accessor", "array");
        }
        environment.checkInterrupt();
        Place inside = new Place(place.current, array == null ? 0 : array.count() - 1, place.lenient);
        for (JsonPath.Span span : spans) {
            int from = subscript(span.from(), inside);
            int to = span.to() == null ? from : subscript(span.to(), inside);
            if (!place.lenient && (from < 0 || from > to || to > inside.last)) {
                throw badSubscript("out of bounds");
            }
            for (int i = Math.max(from, 0); i <= Math.min(to, inside.last); i++) {
                if (!sink.accept(array == null ? item : array.item(i))) {
                    return false;
                }
            }
        }
        return true;
    }

    private int subscript(Node node, Place place) {
        Numeric number = single(items(node, place, false));
        if (number == null) {
            throw badSubscript("not a single numeric value");
        }
        BigInteger whole = number.toBigDecimal().toBigInteger();
        if (whole.bitLength() >= Integer.SIZE) {
            throw badSubscript("out of integer range");
        }
        return whole.intValue();
    }

    private static DatabaseException badSubscript(String fault) {
        return new DatabaseException(SqlState.INVALID_SQL_JSON_SUBSCRIPT, "jsonpath array subscript is " + fault);
    }

    /** The level "last" alone means the scalars at any level but the top. */
    private boolean descend(Object item, int level, JsonPath.Descendants levels, Sink sink) {
        Jsonb container = item instanceof Jsonb value && !value.isScalar() ? value : null;
        boolean leaf = levels.firstLevel() == JsonPath.LAST_LEVEL
                && levels.lastLevel() == JsonPath.LAST_LEVEL
                && container == null
                && level > 0;
        if ((level >= levels.firstLevel() || leaf) && !sink.accept(item)) {
            return false;
        }
        return container == null
                || level >= levels.lastLevel()
                || children(container, child -> descend(child, level + 1, levels, sink));
    }

    private boolean method(JsonPath.Method method, Object item, Place place, Sink sink) {
        return switch (method.name()) {
            case "type" ->
                sink.accept(Jsonb.ofString(Utf8.encode(
                        item instanceof Temporal temporal
                                ? temporal.type().displayName()
                                : ((Jsonb) item).kind().label())));
            case "size" -> {
                Jsonb array = as(Kind.ARRAY, item);
                yield array != null || lax
                        ? sink.accept(Jsonb.of(Numeric.of(array == null ? 1 : array.count())))
                        : misfit(place, SqlState.SQL_JSON_ARRAY_NOT_FOUND, "item method .size()", "array");
            }
            case "keyvalue" -> unwrapped(item, one -> PathMethods.pairs(one, sink));
            case "datetime", "date", "time", "time_tz", "timestamp", "timestamp_tz" ->
                unwrapped(item, one -> sink.accept(dates.read(method, one)));
            default -> unwrapped(item, one -> sink.accept(PathMethods.convert(method, one, environment)));
        };
    }

    private @Nullable Boolean test(JsonPath.Predicate predicate, Place place) {
        try {
            return switch (predicate) {
                case JsonPath.Junction junction -> join(junction, place);
                case JsonPath.Not not -> {
                    Boolean truth = test(not.operand(), place);
                    yield truth == null ? null : Boolean.valueOf(!truth);
                }
                case JsonPath.IsUnknown unknown -> Boolean.valueOf(test(unknown.operand(), place) == null);
                case JsonPath.Exists exists -> Boolean.valueOf(exists(exists.operand(), place));
                case JsonPath.Test test -> {
                    List<Object> left = items(test.left(), place, true);
                    List<Object> right =
                            items(test.right(), place, !test.operator().equals("starts with"));
                    yield any(left, one -> any(right, other -> compare(test.operator(), one, other)));
                }
                case JsonPath.LikeRegex like -> any(items(like.operand(), place, true), one -> matches(like, one));
            };
        } catch (DatabaseException e) {
            JsonRecords.requireDataError(e);
            return null;
        }
    }

    private @Nullable Boolean join(JsonPath.Junction junction, Place place) {
        Boolean decisive = !junction.all();
        Boolean left = test(junction.left(), place);
        if (decisive.equals(left)) {
            return left;
        }
        Boolean right = test(junction.right(), place);
        return right == null || decisive.equals(right) ? right : left;
    }

    /** In lax mode true outweighs unknown, and in strict mode unknown outweighs true. */
    private @Nullable Boolean any(List<Object> items, Function<Object, @Nullable Boolean> test) {
        environment.checkInterrupt();
        Boolean result = false;
        for (Object item : items) {
            Boolean truth = test.apply(item);
            if (lax ? Boolean.TRUE.equals(truth) : truth == null) {
                return truth;
            }
            result = Boolean.FALSE.equals(truth) ? result : truth;
        }
        return result;
    }

    private @Nullable Boolean compare(String operator, Object left, Object right) {
        if (operator.equals("starts with")) {
            Jsonb whole = as(Kind.STRING, left);
            Jsonb prefix = as(Kind.STRING, right);
            return whole == null || prefix == null
                    ? null
                    : Boolean.valueOf(Utf8.decode(whole.string()).startsWith(Utf8.decode(prefix.string())));
        }
        if ((as(Kind.NULL, left) == null) != (as(Kind.NULL, right) == null)) {
            return operator.equals("!=");
        }
        Integer order = null;
        if (left instanceof Temporal one && right instanceof Temporal other) {
            order = dates.compare(one, other);
        } else if (left instanceof Jsonb one
                && one.isScalar()
                && right instanceof Jsonb other
                && one.kind() == other.kind()) {
            order = one.compareTo(other);
        }
        if (order == null) {
            return null;
        }
        return operator.equals("!=") ? order != 0 : operator.contains(order == 0 ? "=" : order < 0 ? "<" : ">");
    }

    private @Nullable Boolean matches(JsonPath.LikeRegex like, Object item) {
        Jsonb text = as(Kind.STRING, item);
        if (text == null) {
            return null;
        }
        String flags = like.flags();
        int options = (flags.contains("i") ? RegexOptions.IGNORE_CASE : 0)
                | (flags.contains("q") ? RegexOptions.LITERAL : 0)
                | (flags.contains("s") ? 0 : RegexOptions.NEWLINE_STOPS)
                | (flags.contains("m") ? RegexOptions.NEWLINE_ANCHORS : 0);
        return Regex.cached(environment, like.pattern().string(), options).occursIn(text.string(), environment);
    }
}
