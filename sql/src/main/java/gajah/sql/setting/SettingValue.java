package gajah.sql.setting;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A setting's value.
 *
 * @param number an integer in the setting's unit, 0 or 1 for a switch, or the position of a choice
 * @param text as SHOW prints it
 * @param parsed what a structured string stands for, such as a time zone
 */
record SettingValue(long number, String text, @Nullable Object parsed, Settings.Source source) {
    /** Whether it is the server's, and so follows a reload. */
    boolean isServers() {
        return source.compareTo(Settings.Source.COMMAND_LINE) <= 0;
    }

    SettingValue(long number, String text, @Nullable Object parsed) {
        this(number, text, parsed, Settings.Source.DEFAULT);
    }

    SettingValue from(Settings.Source newSource) {
        return new SettingValue(number, text, parsed, newSource);
    }

    <T> T parsed(Class<T> kind) {
        return kind.cast(Objects.requireNonNull(parsed));
    }
}
