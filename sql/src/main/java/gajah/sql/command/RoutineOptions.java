package gajah.sql.command;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserRoutine.LocalSetting;
import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.setting.Setting;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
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
            throw Errors.invalidValue("ROWS is not applicable when function does not return a set");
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
                        settings(context, old.settings(), settings),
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
            throw Errors.invalidValue(name.toUpperCase(Locale.ROOT) + " must be positive");
        }
        return value;
    }

    static List<LocalSetting> settings(Context context, List<LocalSetting> old, List<SessionCommand> commands) {
        List<LocalSetting> settings = new ArrayList<>(old);
        for (SessionCommand command : commands) {
            String name = switch (command) {
                case SessionCommand.SetVariable set -> set.name();
                case SessionCommand.SetFromCurrent set -> set.name();
                default -> ((SessionCommand.Reset) command).name();
            };
            if (name != null
                    && context.settings().server().find(name) instanceof Setting known
                    && known.is(Setting.Trait.OF_TRANSACTION)) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "parameter " + Errors.quote(name) + " cannot be set locally in functions");
            }
            if (name != null && !context.settings().maySet(name)) {
                throw SessionAccess.denied("to set parameter " + Errors.quote(name));
            }
            settings.removeIf(setting -> name == null
                    ? context.settings().maySet(setting.name())
                    : setting.name().equalsIgnoreCase(name));
            if (command instanceof SessionCommand.SetFromCurrent set) {
                settings.add(new LocalSetting(set.name(), context.settings().show(set.name())));
            } else if (command instanceof SessionCommand.SetVariable set
                    && !set.values().isEmpty()) {
                settings.add(new LocalSetting(set.name(), tryOut(context, set)));
            }
        }
        return List.copyOf(settings);
    }

    /** Sets the value in a level that is then undone, which checks it. Its text is kept as written. */
    private static String tryOut(Context context, SessionCommand.SetVariable set) {
        int level = context.transaction().beginLevel();
        try {
            SettingCommands.set(context, set);
            return SettingCommands.join(context.settings().server().find(set.name()), set);
        } finally {
            context.transaction().rollBackLevel(level);
            context.transaction().releaseLevel(level);
        }
    }
}
