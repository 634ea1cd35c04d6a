package gajah.sql.command.routine;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.SettingCommands;
import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Applies the clauses that CREATE and ALTER of a routine share. */
final class RoutineOptions {
    private RoutineOptions() {}

    static UserRoutine apply(
            Context context, UserRoutine routine, List<Option> options, List<SessionCommand> settings) {
        Map<String, Option> given = Errors.distinct(options);
        for (Option option : options) {
            if (routine.kind() == Routine.Kind.PROCEDURE && !option.name().equals("security_definer")) {
                throw new DatabaseException(
                                SqlState.INVALID_FUNCTION_DEFINITION, "invalid attribute in procedure definition")
                        .at(option.position());
            }
        }
        if (given.containsKey("rows") && !routine.returnsSet()) {
            throw DataErrors.invalidParameter("ROWS is not applicable when function does not return a set");
        }
        UserRoutine.Traits old = routine.traits();
        String parallel = text(given, "parallel", old.parallel());
        if (!List.of("safe", "restricted", "unsafe").contains(parallel)) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR, "parameter \"parallel\" must be SAFE, RESTRICTED, or UNSAFE");
        }
        return routine.with(
                flag(given, "strict", routine.isStrict()),
                Volatility.valueOf(
                        text(given, "volatility", routine.volatility().name()).toUpperCase(Locale.ROOT)),
                new UserRoutine.Traits(
                        flag(given, "security_definer", old.securityDefiner()),
                        flag(given, "leakproof", old.leakproof()),
                        positive(given, "cost", old.cost()),
                        positive(given, "rows", old.rows()),
                        parallel,
                        SettingCommands.settings(context, old.settings(), settings),
                        old.dependencies(),
                        old.aggregation()));
    }

    private static String text(Map<String, Option> given, String name, String otherwise) {
        Option option = given.get(name);
        return option == null ? otherwise : option.asString();
    }

    private static boolean flag(Map<String, Option> given, String name, boolean otherwise) {
        return Boolean.parseBoolean(text(given, name, Boolean.toString(otherwise)));
    }

    private static float positive(Map<String, Option> given, String name, float otherwise) {
        float value = Float.parseFloat(text(given, name, Float.toString(otherwise)));
        if (value <= 0) {
            throw DataErrors.invalidParameter(name.toUpperCase(Locale.ROOT) + " must be positive");
        }
        return value;
    }
}
