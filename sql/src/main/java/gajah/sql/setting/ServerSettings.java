package gajah.sql.setting;

import gajah.sql.type.codec.EditDistance;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The values that a server starts with, and that its sessions start from. Immutable. */
public final class ServerSettings extends SettingValues {
    private final Map<String, Setting> byName = new HashMap<>();
    private final List<Setting> reported = new ArrayList<>();
    private final Map<String, String> custom = new HashMap<>();
    private final Map<Setting, SettingsFile.Entry> origins = new EnumMap<>(Setting.class);
    private final Set<Setting> awaitingRestart = EnumSet.noneOf(Setting.class);

    private static final int MAX_TYPING_ERRORS = 2;

    /** Shared by the settings that reloads have made of one another. */
    private final AtomicReference<ServerSettings> latest;

    /** Takes names and values as {@code -c} gives them. Fails on an unknown name or a bad value. */
    public ServerSettings(Map<String, String> overrides) {
        super(new SettingValue[Setting.values().length]);
        latest = new AtomicReference<>(this);
        for (Setting setting : Setting.values()) {
            byName.put(key(setting.sqlName()), setting);
            values[setting.ordinal()] = ValueParser.parse(setting, setting.defaultText(), null);
            if (setting.is(Setting.Trait.REPORTED)) {
                reported.add(setting);
            }
        }
        for (Map.Entry<String, String> override : overrides.entrySet()) {
            override(override.getKey().replace('-', '_'), override.getValue());
        }
    }

    private ServerSettings(ServerSettings commandLine, @Nullable ServerSettings running) {
        super(commandLine.values.clone());
        byName.putAll(commandLine.byName);
        reported.addAll(commandLine.reported);
        latest = running == null ? new AtomicReference<>(this) : running.latest;
    }

    private void override(String name, String text) {
        if (check(name, text) instanceof SettingValue value) {
            values[Objects.requireNonNull(find(name)).ordinal()] = value.from(Settings.Source.COMMAND_LINE);
        } else {
            custom.put(key(name), text);
        }
    }

    /** Fails unless the whole server can have this value. Null for a custom setting. */
    @Nullable
    SettingValue check(String name, String text) {
        Setting setting = find(name);
        if (setting == null) {
            if (name.indexOf('.') < 0) {
                throw unrecognized(name).hint(suggestion(key(name)));
            }
            customKey(name);
            return null;
        }
        if (setting.scope() == Setting.Scope.INTERNAL
                || setting.is(Setting.Trait.OF_TRANSACTION)
                || setting == Setting.ROLE
                || setting == Setting.SESSION_AUTHORIZATION) {
            throw cannotChange(setting, "");
        }
        return parse(setting, text, value(setting));
    }

    private String suggestion(String name) {
        String hint = "Gajah has no such setting; SHOW ALL lists those that it has.";
        int fewest = MAX_TYPING_ERRORS + 1;
        for (Setting setting : Setting.values()) {
            String known = setting.sqlName();
            int edits =
                    Math.abs(known.length() - name.length()) < fewest ? EditDistance.between(key(known), name) : fewest;
            if (edits < fewest) {
                fewest = edits;
                hint = "Did you mean \"" + known + "\"?";
            }
        }
        return hint;
    }

    /**
     * These settings, with those of the files wherever the command line is silent.
     *
     * @param running at a reload, those that it replaces, which keep what only a start can change
     */
    ServerSettings over(List<SettingsFile.Entry> entries, @Nullable ServerSettings running) {
        ServerSettings merged = new ServerSettings(this, running);
        for (SettingsFile.Entry entry : entries) {
            try {
                SettingValue value = check(entry.name(), entry.text());
                Setting setting = find(entry.name());
                if (value == null || setting == null) {
                    merged.custom.put(entry.name(), entry.text());
                } else if (source(setting) == Settings.Source.DEFAULT) {
                    merged.values[setting.ordinal()] = value.from(Settings.Source.CONFIGURATION_FILE);
                    merged.origins.put(setting, entry);
                }
            } catch (DatabaseException e) {
                throw entry.blame(e);
            }
        }
        merged.custom.putAll(custom);
        if (running != null) {
            merged.keepStartValues(running);
        }
        merged.latest.set(merged);
        return merged;
    }

    private void keepStartValues(ServerSettings running) {
        for (Setting setting : Setting.values()) {
            if (setting.scope() == Setting.Scope.POSTMASTER && !text(setting).equals(running.text(setting))) {
                values[setting.ordinal()] = running.value(setting);
                origins.compute(setting, (same, newer) -> running.origins.get(setting));
                awaitingRestart.add(setting);
            }
        }
    }

    /** These, or what reloads have made of them since. */
    public ServerSettings latest() {
        return Objects.requireNonNull(latest.get());
    }

    /** The line that the value comes from, if it comes from a file. */
    public SettingsFile.@Nullable Entry origin(Setting setting) {
        return origins.get(setting);
    }

    /** Whether a reload has found another value, which only a start can take up. */
    public boolean awaitsRestart(Setting setting) {
        return awaitingRestart.contains(setting);
    }

    /** Names are case-insensitive. Null if no built-in setting has it. */
    public @Nullable Setting find(String name) {
        return byName.get(key(name));
    }

    /** Fails unless a setting has the name, or could be given it. */
    public void requireValidName(String name) {
        if (find(name) == null) {
            customKey(name);
        }
    }

    List<Setting> reported() {
        return reported;
    }

    Map<String, String> custom() {
        return custom;
    }

    static SettingValue parse(Setting setting, String text, SettingValue current) {
        SettingValue value = ValueParser.parse(setting, text, current);
        if (setting.is(Setting.Trait.DEFAULT_ONLY) && !value.text().equals(current.text())) {
            throw DatabaseException.unsupported("setting \"" + setting.sqlName() + "\" to \"" + text + "\"");
        }
        return value;
    }

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** Fails unless the name is two or more identifiers joined by dots. */
    static String customKey(String name) {
        if (name.indexOf('.') < 0) {
            throw unrecognized(name);
        }
        for (String part : name.split("\\.", -1)) {
            if (!isIdentifier(part)) {
                throw new DatabaseException(
                                SqlState.INVALID_NAME, "invalid configuration parameter name \"" + name + "\"")
                        .detail("Custom parameter names must be two or more simple identifiers separated by dots.");
            }
        }
        return key(name);
    }

    private static boolean isIdentifier(String text) {
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            boolean letter = Character.isLetter(next) || next == '_' || next >= 0x80;
            if (!letter && (at == 0 || !(Character.isDigit(next) || next == '$'))) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    static DatabaseException unrecognized(String name) {
        return new DatabaseException(
                SqlState.UNDEFINED_OBJECT, "unrecognized configuration parameter \"" + name + "\"");
    }

    static DatabaseException cannotChange(Setting setting, String when) {
        return new DatabaseException(
                SqlState.CANT_CHANGE_RUNTIME_PARAM, "parameter \"" + setting.sqlName() + "\" cannot be changed" + when);
    }
}
