package gajah.sql.setting;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values that a server starts with, and that its sessions start from. Immutable. */
public final class ServerSettings extends SettingValues {
    private final Map<String, Setting> byName = new HashMap<>();
    private final List<Setting> reported = new ArrayList<>();
    private final Map<String, String> custom = new HashMap<>();

    /** Takes names and values as {@code -c} gives them. Fails on an unknown name or a bad value. */
    public ServerSettings(Map<String, String> overrides) {
        super(new SettingValue[Setting.values().length]);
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

    private void override(String name, String text) {
        Setting setting = find(name);
        if (setting == null) {
            custom.put(customKey(name), text);
        } else if (setting.scope() == Setting.Scope.INTERNAL || setting.is(Setting.Trait.OF_TRANSACTION)) {
            throw cannotChange(setting, "");
        } else {
            values[setting.ordinal()] = parse(setting, text, value(setting)).from(Settings.Source.COMMAND_LINE);
        }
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
