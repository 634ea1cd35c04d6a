package gajah.sql.command.common;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.UserRoutine.LocalSetting;
import gajah.sql.context.Context;
import gajah.sql.context.Result;
import gajah.sql.query.ResultColumn;
import gajah.sql.setting.Configuration;
import gajah.sql.setting.Setting;
import gajah.sql.setting.Settings;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.sql.type.Privilege;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** SET, RESET and SHOW. */
public final class SettingCommands {
    private SettingCommands() {}

    public static void set(Context context, SessionCommand.SetVariable set) {
        if (set.local() && !context.inTransactionBlock()) {
            context.notice(
                    Context.Severity.WARNING,
                    new DatabaseException(
                            SqlState.NO_ACTIVE_SQL_TRANSACTION, "SET LOCAL can only be used in transaction blocks"));
        }
        String text =
                set.values().isEmpty() ? null : join(context.settings().server().find(set.name()), set);
        context.settings().set(set.name(), text, set.local(), context.transaction());
    }

    public static void alterSystem(Context context, SessionCommand change) {
        context.requireOwnTransaction("ALTER SYSTEM");
        Errors.refuseIf(
                !context.settings().isOn(Setting.ALLOW_ALTER_SYSTEM), "ALTER SYSTEM while allow_alter_system is off");
        String name =
                change instanceof SessionCommand.SetVariable set ? set.name() : ((SessionCommand.Reset) change).name();
        String text = null;
        if (name == null) {
            context.access().requireSuperuser("perform ALTER SYSTEM RESET ALL");
        } else {
            context.access().require(Securable.ofParameter(context.catalog(), name), Privilege.ALTER_SYSTEM);
            Setting setting = context.settings().server().find(name);
            context.settings().server().requireValidName(name);
            if (setting == Setting.ALLOW_ALTER_SYSTEM) {
                throw new DatabaseException(
                        SqlState.CANT_CHANGE_RUNTIME_PARAM, "parameter " + Errors.quote(name) + " cannot be changed");
            }
            text = change instanceof SessionCommand.SetVariable set
                            && !set.values().isEmpty()
                    ? join(setting, set)
                    : null;
        }
        context.instance().service(Configuration.class).alter(name, text);
    }

    public static void setFromCurrent(Context context, SessionCommand.SetFromCurrent set) {
        context.settings().set(set.name(), context.settings().show(set.name()), set.local(), context.transaction());
    }

    public static void reset(Context context, SessionCommand.Reset reset) {
        if (reset.name() == null) {
            context.settings().resetAll(context.transaction());
        } else {
            context.settings().set(reset.name(), null, false, context.transaction());
        }
    }

    public static List<ResultColumn> describe(Context context, SessionCommand.Show show) {
        if (show.name() == null) {
            return List.of(
                    new ResultColumn("name", Types.TEXT),
                    new ResultColumn("setting", Types.TEXT),
                    new ResultColumn("description", Types.TEXT));
        }
        Setting setting = context.settings().server().find(show.name());
        return List.of(new ResultColumn(setting == null ? show.name() : setting.sqlName(), Types.TEXT));
    }

    public static Result show(Context context, SessionCommand.Show show) {
        Settings settings = context.settings();
        List<List<String>> rows = new ArrayList<>();
        if (show.name() != null) {
            rows.add(List.of(settings.show(show.name())));
        } else {
            for (Setting setting : Setting.listed()) {
                rows.add(List.of(setting.sqlName(), settings.text(setting), setting.description()));
            }
        }
        return Result.rows("SHOW", describe(context, show), rows);
    }

    private static String join(@Nullable Setting setting, SessionCommand.SetVariable set) {
        if (set.values().size() > 1 && setting != Setting.SEARCH_PATH && setting != Setting.DATE_STYLE) {
            throw DataErrors.invalidParameter("SET " + set.name() + " takes only one argument");
        }
        StringJoiner text = new StringJoiner(", ");
        for (Expression.Literal value : set.values()) {
            boolean isName = setting == Setting.SEARCH_PATH && !value.isNumber();
            text.add(isName ? Keywords.quoteIdentifier(value.text()) : value.text());
        }
        return text.toString();
    }

    public static List<LocalSetting> settings(Context context, List<LocalSetting> old, List<SessionCommand> commands) {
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
            set(context, set);
            return join(context.settings().server().find(set.name()), set);
        } finally {
            context.transaction().rollBackLevel(level);
            context.transaction().releaseLevel(level);
        }
    }
}
