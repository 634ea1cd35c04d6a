package gajah.sql.function.json;

import gajah.sql.function.format.TemplateFunctions.Temporal;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode.Kind;
import gajah.sql.type.json.JsonPath;
import gajah.sql.type.json.Jsonb;
import gajah.sql.type.number.FloatText;
import gajah.sql.type.number.Numeric;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;

/** The item methods of a path that give numbers, booleans, strings and pairs. */
final class PathMethods {
    private PathMethods() {}

    /** The id tells the objects of one value apart. */
    static boolean pairs(Object item, PathEvaluator.Sink sink) {
        Jsonb object = PathEvaluator.as(Kind.OBJECT, item);
        if (object == null) {
            throw new DatabaseException(
                    SqlState.SQL_JSON_OBJECT_NOT_FOUND,
                    "jsonpath item method .keyvalue() can only be applied to an object");
        }
        Jsonb id = Jsonb.of(Numeric.of(object.offset()));
        for (int i = 0; i < object.count(); i += 2) {
            List<Jsonb> members = List.of(
                    name("id"),
                    id,
                    name("key"),
                    object.item(i),
                    name("value"),
                    object.item(i + 1).nestable(1));
            if (!sink.accept(Jsonb.of(Kind.OBJECT, members))) {
                return false;
            }
        }
        return true;
    }

    private static Jsonb name(String key) {
        return Jsonb.ofString(Utf8.encode(key));
    }

    static Jsonb convert(JsonPath.Method method, Object item, Environment environment) {
        String name = method.name();
        Jsonb value = PathEvaluator.toJsonb(item);
        Kind kind = value.kind();
        boolean fits = switch (name) {
            case "abs", "floor", "ceiling" -> kind == Kind.NUMBER;
            case "string" -> value.isScalar() && kind != Kind.NULL;
            default ->
                kind == Kind.NUMBER
                        || (kind == Kind.STRING && !(item instanceof Temporal))
                        || (kind == Kind.BOOLEAN && name.equals("boolean"));
        };
        if (!fits) {
            throw new DatabaseException(
                    SqlState.NON_NUMERIC_SQL_JSON_ITEM,
                    "jsonpath item method ." + name + "() cannot be applied to a JSON " + kind.label());
        }
        int typmod = method.arguments().isEmpty() ? Type.NO_TYPMOD : Types.NUMERIC.typmod(modifiers(method));
        String text = Utf8.decode(Objects.requireNonNull(value.toText()));
        try {
            return convert(name, value, text, typmod, environment);
        } catch (DatabaseException e) {
            JsonRecords.requireDataError(e);
            throw new DatabaseException(
                    SqlState.NON_NUMERIC_SQL_JSON_ITEM,
                    "argument \"" + text + "\" of jsonpath item method ." + name + "() is invalid",
                    e);
        }
    }

    static int[] modifiers(JsonPath.Method method) {
        int[] modifiers = new int[method.arguments().size()];
        for (int i = 0; i < modifiers.length; i++) {
            BigInteger modifier =
                    method.arguments().get(i).number().toBigDecimal().toBigInteger();
            if (modifier.bitLength() >= Integer.SIZE) {
                throw new DatabaseException(
                        method.name().equals("decimal")
                                ? SqlState.NON_NUMERIC_SQL_JSON_ITEM
                                : SqlState.INVALID_ARGUMENT_FOR_SQL_JSON_DATETIME_FUNCTION,
                        "argument of jsonpath item method ." + method.name() + "() is out of range for type integer");
            }
            modifiers[i] = modifier.intValue();
        }
        return modifiers;
    }

    private static Jsonb convert(String name, Jsonb value, String text, int typmod, Environment environment) {
        boolean number = value.kind() == Kind.NUMBER;
        return switch (name) {
            case "string" -> name(text);
            case "abs" -> Jsonb.of(value.number().abs());
            case "floor" -> Jsonb.of(value.number().round(0, RoundingMode.FLOOR));
            case "ceiling" -> Jsonb.of(value.number().round(0, RoundingMode.CEILING));
            case "boolean" ->
                Jsonb.of((Long) (number ? Types.INT4 : Types.BOOL).parseBoxed(text, typmod, environment) != 0);
            case "integer", "bigint" -> {
                Type type = name.equals("integer") ? Types.INT4 : Types.INT8;
                yield Jsonb.of(Numeric.of((Long)
                        type.parseBoxed(number ? value.number().round(0).toString() : text, typmod, environment)));
            }
            case "double" -> {
                double parsed = FloatText.parse(text, false);
                checkFinite(Double.isFinite(parsed));
                yield number
                        ? value
                        : Jsonb.of(Numeric.of(FloatText.rounded(parsed, FloatText.safeDigits(false))
                                .stripTrailingZeros()));
            }
            default -> {
                Numeric parsed = (Numeric) Types.NUMERIC.parseBoxed(text, typmod, environment);
                checkFinite(parsed.isFinite());
                yield Jsonb.of(parsed);
            }
        };
    }

    private static void checkFinite(boolean finite) {
        if (!finite) {
            throw DataErrors.outOfRange("JSON has no NaN or infinity");
        }
    }
}
