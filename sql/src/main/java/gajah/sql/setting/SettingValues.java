package gajah.sql.setting;

import gajah.sql.type.time.Formats;
import gajah.sql.type.time.Zone;

/** Typed access to a value for each built-in setting. */
public abstract sealed class SettingValues permits ServerSettings, Settings {
    /** By ordinal. Never written once it is here, so sessions can share it. */
    SettingValue[] values;

    SettingValues(SettingValue[] values) {
        this.values = values;
    }

    final SettingValue value(Setting setting) {
        return values[setting.ordinal()];
    }

    public final boolean isOn(Setting setting) {
        return value(setting).number() != 0;
    }

    /** An integer that has no unit. */
    public final int integer(Setting setting) {
        return (int) value(setting).number();
    }

    /** A real that has no unit. */
    public final double real(Setting setting) {
        return Double.parseDouble(text(setting));
    }

    public final long bytes(Setting setting) {
        return value(setting).number() * setting.unitSize();
    }

    public final long millis(Setting setting) {
        return value(setting).number() * setting.unitSize() / 1000;
    }

    /** As SHOW prints it; for a choice, the word. */
    public String text(Setting setting) {
        return value(setting).text();
    }

    public final Settings.Source source(Setting setting) {
        return value(setting).source();
    }

    /** As {@code pg_settings} has it: an integer comes bare, in the setting's own unit. */
    public final String rawText(Setting setting) {
        return setting.domain() instanceof Domain.Count
                ? Long.toString(value(setting).number())
                : text(setting);
    }

    final Formats buildFormats() {
        ValueParser.DateFormat date = value(Setting.DATE_STYLE).parsed(ValueParser.DateFormat.class);
        return new Formats(
                value(Setting.TIME_ZONE).parsed(Zone.class),
                date.style(),
                date.order(),
                Formats.IntervalStyle.values()[integer(Setting.INTERVAL_STYLE)],
                integer(Setting.EXTRA_FLOAT_DIGITS),
                text(Setting.BYTEA_OUTPUT).equals("hex"));
    }
}
