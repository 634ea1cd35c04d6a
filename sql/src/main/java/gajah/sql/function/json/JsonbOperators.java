package gajah.sql.function.json;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;
import static gajah.sql.routine.Cast.Context.EXPLICIT;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Comparisons;
import gajah.sql.routine.Volatility;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.json.JsonNode.Kind;
import gajah.sql.type.json.JsonParser;
import gajah.sql.type.json.Jsonb;
import gajah.sql.type.number.Numeric;
import gajah.storage.bytes.ByteSink;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Comparing, searching, printing and casting jsonb. */
public final class JsonbOperators {
    /** Past this many pairs, sorting an array's scalars costs less than scanning it for each. */
    private static final int MAX_SCANNED_PAIRS = 4096;

    private JsonbOperators() {}

    @Comparisons("jsonb_(jsonb, jsonb)")
    @Builtin("jsonb_cmp(jsonb, jsonb)")
    public static int compare(byte[] left, byte[] right) {
        return Integer.signum(Jsonb.compare(left, right));
    }

    @Builtin("jsonb_hash(jsonb)")
    public static int hash(byte[] jsonb) {
        return Types.JSONB.hash(Values.ofBoxed(jsonb), 0);
    }

    @Builtin(value = "jsonb_contains(jsonb, jsonb)", operator = "@>", volatility = Volatility.IMMUTABLE)
    public static boolean contains(Environment environment, byte[] whole, byte[] part) {
        Jsonb outer = Jsonb.of(whole);
        Jsonb inner = Jsonb.of(part);
        return outer.kind() == Kind.ARRAY && inner.isScalar()
                ? anyContains(environment, outer, inner)
                : contains(environment, outer, inner);
    }

    @Builtin(value = "jsonb_contained(jsonb, jsonb)", operator = "<@", volatility = Volatility.IMMUTABLE)
    public static boolean isContained(Environment environment, byte[] part, byte[] whole) {
        return contains(environment, whole, part);
    }

    private static boolean contains(Environment environment, Jsonb whole, Jsonb part) {
        if (whole.kind() != part.kind() || part.isScalar()) {
            return whole.compareTo(part) == 0;
        }
        if (part.kind() == Kind.OBJECT) {
            for (int i = 0; i < part.count(); i += 2) {
                Jsonb value = whole.field(part.item(i));
                if (value == null || !contains(environment, value, part.item(i + 1))) {
                    return false;
                }
            }
            return true;
        }
        Set<Jsonb> sorted = (long) whole.count() * part.count() > MAX_SCANNED_PAIRS && part.count() > 8
                ? new TreeSet<>(whole.items())
                : null;
        for (Jsonb element : part.items()) {
            environment.checkInterrupt();
            if ((sorted == null || !sorted.contains(element)) && !anyContains(environment, whole, element)) {
                return false;
            }
        }
        return true;
    }

    private static boolean anyContains(Environment environment, Jsonb array, Jsonb part) {
        for (int i = 0, count = array.count(); i < count; i++) {
            if (contains(environment, array.item(i), part)) {
                return true;
            }
        }
        return false;
    }

    @Builtin(value = "jsonb_exists(jsonb, text)", operator = "?")
    public static boolean has(byte[] jsonb, byte[] key) {
        Jsonb value = Jsonb.of(jsonb);
        if (value.kind() != Kind.ARRAY) {
            return value.field(key) != null || value.isString(key);
        }
        for (int i = 0, count = value.count(); i < count; i++) {
            if (value.item(i).isString(key)) {
                return true;
            }
        }
        return false;
    }

    @Builtin(value = "jsonb_exists_any(jsonb, text[])", operator = "?|", volatility = Volatility.IMMUTABLE)
    public static boolean hasAny(Environment environment, byte[] jsonb, ArrayValue keys) {
        return anyAnswers(environment, true, jsonb, keys);
    }

    @Builtin(value = "jsonb_exists_all(jsonb, text[])", operator = "?&", volatility = Volatility.IMMUTABLE)
    public static boolean hasAll(Environment environment, byte[] jsonb, ArrayValue keys) {
        return !anyAnswers(environment, false, jsonb, keys);
    }

    private static boolean anyAnswers(Environment environment, boolean answer, byte[] jsonb, ArrayValue keys) {
        for (int i = 0; i < keys.size(); i++) {
            environment.checkInterrupt();
            if (keys.boxed(i) instanceof byte[] key && has(jsonb, key) == answer) {
                return true;
            }
        }
        return false;
    }

    @Builtin("jsonb_pretty(jsonb)")
    public static byte[] pretty(byte[] jsonb) {
        ByteSink out = new ByteSink();
        Jsonb.of(jsonb).format(0, out);
        return out.toByteArray();
    }

    @Builtin(value = "jsonb(json) -> jsonb", cast = ASSIGNMENT)
    public static byte[] fromJson(byte[] json) {
        return JsonParser.toJsonb(json);
    }

    @Builtin(value = "json(jsonb) -> json", cast = ASSIGNMENT)
    public static byte[] toJson(byte[] jsonb) {
        return Jsonb.of(jsonb).toJson();
    }

    @Builtin(
            value = {
                "bool(jsonb) -> bool",
                "numeric(jsonb) -> numeric",
                "int2(jsonb) -> int2",
                "int4(jsonb) -> int4",
                "int8(jsonb) -> int8",
                "float4(jsonb) -> float4",
                "float8(jsonb) -> float8"
            },
            cast = EXPLICIT,
            volatility = Volatility.IMMUTABLE)
    public static @Nullable Object toScalar(Environment environment, CallTypes types, byte[] jsonb) {
        Jsonb value = Jsonb.of(jsonb);
        Type type = types.result();
        if (value.kind() == Kind.NULL) {
            return null;
        }
        if (value.kind() != (type == Types.BOOL ? Kind.BOOLEAN : Kind.NUMBER)) {
            throw DataErrors.invalidParameter("cannot cast jsonb "
                    + (value.kind() == Kind.NUMBER ? "numeric" : value.kind().label()) + " to type " + type);
        }
        if (type == Types.BOOL) {
            return value.truth() ? 1L : 0L;
        }
        Numeric number = type == Types.INT2 || type == Types.INT4 || type == Types.INT8
                ? value.number().round(0)
                : value.number();
        return type == Types.NUMERIC ? number : type.parseBoxed(number.toString(), Type.NO_TYPMOD, environment);
    }
}
