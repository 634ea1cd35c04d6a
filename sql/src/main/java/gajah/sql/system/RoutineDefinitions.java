package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;
import static gajah.sql.syntax.Keywords.quoteIdentifier;

import gajah.sql.analyze.AnalyzedBody;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.setting.NameList;
import gajah.sql.type.ArrayValue;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Prints routines and their signatures back as SQL. */
public final class RoutineDefinitions {
    private RoutineDefinitions() {}

    @Builtin(value = "pg_get_function_arguments(oid) #2162", volatility = STABLE)
    public static @Nullable String arguments(Context context, int oid) {
        return context.sessionCatalog().pinned(() -> {
            Routine routine = RoutineViews.find(context, oid);
            return routine == null ? null : parameters(context, routine, false, true);
        });
    }

    @Builtin(value = "pg_get_function_identity_arguments(oid) #2232", volatility = STABLE)
    public static @Nullable String identityArguments(Context context, int oid) {
        return context.sessionCatalog().pinned(() -> {
            Routine routine = RoutineViews.find(context, oid);
            return routine == null ? null : parameters(context, routine, false, false);
        });
    }

    @Builtin(value = "pg_get_function_result(oid) #2165", volatility = STABLE)
    public static @Nullable String result(Context context, int oid) {
        return context.sessionCatalog().pinned(() -> {
            Routine routine = RoutineViews.find(context, oid);
            if (routine == null || routine.kind() == Routine.Kind.PROCEDURE) {
                return null;
            }
            String columns = parameters(context, routine, true, false);
            return columns.isEmpty()
                    ? (routine.returnsSet() ? "SETOF " : "") + ObjectNames.typeName(context, routine.resultType())
                    : "TABLE(" + columns + ")";
        });
    }

    /** The number counts all parameters, from 1. */
    @Builtin(value = "pg_get_function_arg_default(oid, int4) #3808", volatility = STABLE)
    public static @Nullable String argumentDefault(Context context, int oid, int number) {
        return context.sessionCatalog().pinned(() -> {
            Routine routine = RoutineViews.find(context, oid);
            List<UserRoutine.Parameter> parameters = routine == null ? List.of() : RoutineViews.parameters(routine);
            return number < 1 || number > parameters.size()
                    ? null
                    : new ExpressionTexts(context, false).parameterDefault(parameters.get(number - 1));
        });
    }

    /** NULL for a routine whose body is a string. */
    @Builtin(value = "pg_get_function_sqlbody(oid) #6197", volatility = STABLE)
    public static @Nullable String standardBody(Context context, int oid) {
        return context.sessionCatalog()
                .pinned(() -> context.catalog().routine(oid) instanceof UserRoutine routine && routine.hasStandardBody()
                        ? new AnalyzedBody(context, routine).display(context)
                        : null);
    }

    private static String parameters(Context context, Routine routine, boolean tableColumns, boolean withDefaults) {
        StringJoiner all = new StringJoiner(", ");
        for (UserRoutine.Parameter parameter : RoutineViews.parameters(routine)) {
            UserRoutine.Mode mode = parameter.mode();
            if ((mode == UserRoutine.Mode.TABLE) == tableColumns) {
                boolean implied =
                        tableColumns || (mode == UserRoutine.Mode.IN && routine.kind() != Routine.Kind.PROCEDURE);
                String value = withDefaults ? new ExpressionTexts(context, false).parameterDefault(parameter) : null;
                all.add((implied ? "" : mode + " ")
                        + (parameter.name().isEmpty() ? "" : quoteIdentifier(parameter.name()) + " ")
                        + ObjectNames.typeName(context, parameter.type())
                        + (value == null ? "" : " DEFAULT " + value));
            }
        }
        return all.toString();
    }

    @Builtin(value = "pg_get_functiondef(oid) #2098", volatility = STABLE)
    public static @Nullable String definition(Context context, int oid) {
        return context.sessionCatalog().pinned(() -> {
            Routine routine = RoutineViews.find(context, oid);
            if (routine == null) {
                return null;
            }
            if (routine.kind() == Routine.Kind.AGGREGATE) {
                throw new DatabaseException(
                        SqlState.WRONG_OBJECT_TYPE, "\"" + routine.name() + "\" is an aggregate function");
            }
            String kind = routine.kind() == Routine.Kind.PROCEDURE ? "procedure" : "function";
            StringJoiner lines = new StringJoiner("\n", "", "\n")
                    .add("CREATE OR REPLACE " + kind.toUpperCase(Locale.ROOT) + " "
                            + ObjectNames.qualified(context, false, routine.schemaOid(), routine.name()) + "("
                            + arguments(context, oid) + ")");
            if (routine.kind() != Routine.Kind.PROCEDURE) {
                lines.add(" RETURNS " + result(context, oid));
            }
            UserRoutine user = routine instanceof UserRoutine own ? own : null;
            UserRoutine.Traits traits = user == null ? UserRoutine.Traits.DEFAULT : user.traits();
            lines.add(" LANGUAGE " + (user == null ? "internal" : user.language()));
            String options = options(routine, traits);
            if (!options.isEmpty()) {
                lines.add(options);
            }
            traits.settings()
                    .forEach(setting -> lines.add(" SET " + quoteIdentifier(setting.name()) + " TO " + value(setting)));
            if (standardBody(context, oid) instanceof String standard) {
                return lines.add(standard).toString();
            }
            String body = user == null ? routine.name() : user.body();
            String quote = "$" + kind;
            while (body.contains(quote)) {
                quote += "x";
            }
            return lines.add("AS " + quote + "$" + body + quote + "$").toString();
        });
    }

    private static String options(Routine routine, UserRoutine.Traits traits) {
        UserRoutine.Traits usual = UserRoutine.Traits.DEFAULT;
        return (routine.kind() == Routine.Kind.WINDOW ? " WINDOW" : "")
                + (routine.volatility() == Volatility.VOLATILE ? "" : " " + routine.volatility())
                + (traits.parallel().equals(usual.parallel())
                        ? ""
                        : " PARALLEL " + traits.parallel().toUpperCase(Locale.ROOT))
                + (routine.isStrict() ? " STRICT" : "")
                + (traits.securityDefiner() ? " SECURITY DEFINER" : "")
                + (traits.leakproof() ? " LEAKPROOF" : "")
                + (traits.cost() == usual.cost() ? "" : " COST " + number(traits.cost()))
                + (traits.rows() == usual.rows() ? "" : " ROWS " + number(traits.rows()));
    }

    private static String number(float value) {
        return new BigDecimal(Float.toString(value)).stripTrailingZeros().toPlainString();
    }

    /** One literal for the whole of search_path would be read back as a single schema. */
    private static String value(UserRoutine.LocalSetting setting) {
        List<String> items = setting.name().equals("search_path") ? NameList.split(setting.value(), ',') : null;
        return items == null
                ? Definitions.literal(setting.value())
                : String.join(", ", items.stream().map(Definitions::literal).toList());
    }

    @Builtin(value = "oidvectortypes(oidvector) #1349", volatility = STABLE)
    public static String typeNames(Context context, ArrayValue oids) {
        StringJoiner names = new StringJoiner(", ");
        for (int i = 0; i < oids.size(); i++) {
            names.add(ObjectNames.formatType(context, (int) oids.elements().longs[i], null));
        }
        return names.toString();
    }
}
