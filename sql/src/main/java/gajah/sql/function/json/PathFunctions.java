package gajah.sql.function.json;

import static gajah.sql.routine.Volatility.IMMUTABLE;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode.Kind;
import gajah.sql.type.json.Jsonb;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The jsonb_path_ functions and their operators. */
public final class PathFunctions {
    private static final String PARAMETERS = "(target jsonb, path jsonpath, vars jsonb = '{}', silent bool = false)";

    private PathFunctions() {}

    private static PathEvaluator evaluator(
            Environment environment, byte[] jsonb, byte[] path, byte[] variables, boolean usesZone) {
        Jsonb named = Jsonb.of(variables);
        if (named.kind() != Kind.OBJECT) {
            throw DataErrors.invalidParameter("\"vars\" argument is not an object");
        }
        return new PathEvaluator(environment, jsonb, path, name -> named.field(Utf8.encode(name)), usesZone);
    }

    /** The operators take every variable to be null. */
    private static PathEvaluator evaluator(Environment environment, byte[] jsonb, byte[] path) {
        return new PathEvaluator(environment, jsonb, path, name -> Jsonb.NULL, false);
    }

    static void passOver(DatabaseException error, boolean silent) {
        if (!silent) {
            throw error;
        }
        JsonRecords.requireDataError(error);
    }

    private static List<Jsonb> items(PathEvaluator evaluator, boolean silent) {
        List<Object> items = new ArrayList<>();
        try {
            evaluator.addAll(items);
        } catch (DatabaseException e) {
            passOver(e, silent);
        }
        return items.stream().map(PathEvaluator::toJsonb).toList();
    }

    private static @Nullable Boolean exists(PathEvaluator evaluator, boolean silent) {
        try {
            return evaluator.exists();
        } catch (DatabaseException e) {
            passOver(e, silent);
            return null;
        }
    }

    private static @Nullable Boolean match(PathEvaluator evaluator, boolean silent) {
        List<Jsonb> items = items(evaluator, silent);
        Kind kind = items.size() == 1 ? items.getFirst().kind() : Kind.ARRAY;
        if (kind != Kind.BOOLEAN && kind != Kind.NULL && !silent) {
            throw new DatabaseException(SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED, "single boolean result is expected");
        }
        return kind == Kind.BOOLEAN ? Boolean.valueOf(items.getFirst().truth()) : null;
    }

    private static RowSource rows(List<Jsonb> items) {
        Iterator<Jsonb> rest = items.iterator();
        return (out, slot) -> {
            out.setObject(slot, rest.hasNext() ? rest.next().toValue() : null);
            return !out.nulls[slot];
        };
    }

    static Jsonb array(List<Jsonb> items) {
        return Jsonb.of(Kind.ARRAY, items).nestable(0);
    }

    private static byte @Nullable [] first(List<Jsonb> items) {
        return items.isEmpty() ? null : items.getFirst().toValue();
    }

    @Builtin(value = "jsonb_path_exists_opr(jsonb, jsonpath)", operator = "@?", volatility = IMMUTABLE)
    public static @Nullable Boolean exists(Environment environment, byte[] jsonb, byte[] path) {
        return exists(evaluator(environment, jsonb, path), true);
    }

    @Builtin(value = "jsonb_path_match_opr(jsonb, jsonpath)", operator = "@@", volatility = IMMUTABLE)
    public static @Nullable Boolean match(Environment environment, byte[] jsonb, byte[] path) {
        return match(evaluator(environment, jsonb, path), true);
    }

    @Builtin(value = "jsonb_path_exists" + PARAMETERS, volatility = IMMUTABLE)
    public static @Nullable Boolean exists(
            Environment environment, byte[] jsonb, byte[] path, byte[] variables, boolean silent) {
        return exists(evaluator(environment, jsonb, path, variables, false), silent);
    }

    @Builtin("jsonb_path_exists_tz" + PARAMETERS)
    public static @Nullable Boolean existsInZone(
            Environment environment, byte[] jsonb, byte[] path, byte[] variables, boolean silent) {
        return exists(evaluator(environment, jsonb, path, variables, true), silent);
    }

    @Builtin(value = "jsonb_path_match" + PARAMETERS, volatility = IMMUTABLE)
    public static @Nullable Boolean match(
            Environment environment, byte[] jsonb, byte[] path, byte[] variables, boolean silent) {
        return match(evaluator(environment, jsonb, path, variables, false), silent);
    }

    @Builtin("jsonb_path_match_tz" + PARAMETERS)
    public static @Nullable Boolean matchInZone(
            Environment environment, byte[] jsonb, byte[] path, byte[] variables, boolean silent) {
        return match(evaluator(environment, jsonb, path, variables, true), silent);
    }

    @Builtin(value = "jsonb_path_query" + PARAMETERS + " -> setof jsonb", volatility = IMMUTABLE)
    public static RowSource query(
            Environment environment, byte[] jsonb, byte[] path, byte[] variables, boolean silent) {
        return rows(items(evaluator(environment, jsonb, path, variables, false), silent));
    }

    @Builtin("jsonb_path_query_tz" + PARAMETERS + " -> setof jsonb")
    public static RowSource queryInZone(
            Environment environment, byte[] jsonb, byte[] path, byte[] variables, boolean silent) {
        return rows(items(evaluator(environment, jsonb, path, variables, true), silent));
    }

    @Builtin(value = "jsonb_path_query_array" + PARAMETERS + " -> jsonb", volatility = IMMUTABLE)
    public static byte[] queryArray(
            Environment environment, byte[] jsonb, byte[] path, byte[] variables, boolean silent) {
        return array(items(evaluator(environment, jsonb, path, variables, false), silent))
                .toValue();
    }

    @Builtin("jsonb_path_query_array_tz" + PARAMETERS + " -> jsonb")
    public static byte[] queryArrayInZone(
            Environment environment, byte[] jsonb, byte[] path, byte[] variables, boolean silent) {
        return array(items(evaluator(environment, jsonb, path, variables, true), silent))
                .toValue();
    }

    @Builtin(value = "jsonb_path_query_first" + PARAMETERS + " -> jsonb", volatility = IMMUTABLE)
    public static byte @Nullable [] queryFirst(
            Environment environment, byte[] jsonb, byte[] path, byte[] variables, boolean silent) {
        return first(items(evaluator(environment, jsonb, path, variables, false), silent));
    }

    @Builtin("jsonb_path_query_first_tz" + PARAMETERS + " -> jsonb")
    public static byte @Nullable [] queryFirstInZone(
            Environment environment, byte[] jsonb, byte[] path, byte[] variables, boolean silent) {
        return first(items(evaluator(environment, jsonb, path, variables, true), silent));
    }
}
