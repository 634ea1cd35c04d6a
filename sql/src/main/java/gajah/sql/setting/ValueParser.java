package gajah.sql.setting;

import gajah.sql.type.NameType;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.Encoding;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Formats;
import gajah.sql.type.time.TimeZones;
import gajah.sql.type.time.Zone;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the text of a setting's value. */
public final class ValueParser {
    private static final int MAX_NAME_BYTES = NameType.MAX_BYTES;
    private static final int REAL_DIGITS = 6;

    /** DateStyle's two parts. */
    record DateFormat(Formats.DateStyle style, Formats.DateOrder order) {}

    private ValueParser() {}

    /** PostgreSQL's spellings of a switch, which may be cut short. Null for anything else. */
    public static @Nullable Boolean parseSwitch(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        if (word.isEmpty()) {
            return null;
        }
        if ("true".startsWith(word) || "yes".startsWith(word) || word.equals("on") || word.equals("1")) {
            return true;
        }
        boolean off = "false".startsWith(word) || "no".startsWith(word) || word.equals("0");
        return (off || word.equals("of") || word.equals("off")) ? Boolean.FALSE : null;
    }

    /** A DateStyle that gives only one of its parts keeps the other from the current value. */
    static SettingValue parse(Setting setting, String text, @Nullable SettingValue current) {
        Domain domain = setting.domain();
        if (domain instanceof Domain.Count count) {
            return count(setting, count, text);
        }
        if (domain instanceof Domain.Real real) {
            return real(setting, real, text);
        }
        if (domain instanceof Domain.Choice choice) {
            return choice(setting, choice, text);
        }
        if (domain instanceof Domain.Text kind) {
            return switch (kind) {
                case ANY -> new SettingValue(0, text, null);
                case PRINTABLE_NAME -> new SettingValue(0, printable(text), null);
                case ENCODING -> encoding(setting, text);
                case DATE_STYLE -> dateStyle(setting, text, current);
                case TIME_ZONE -> timeZone(setting, text);
                case SEARCH_CONFIGURATION -> searchConfiguration(setting, text);
                case SCHEMA_LIST -> new SettingValue(0, text, names(setting, text));
            };
        }
        Boolean on = parseSwitch(text);
        if (on == null) {
            throw new DatabaseException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "parameter \"" + setting.sqlName() + "\" requires a Boolean value");
        }
        return new SettingValue(on ? 1 : 0, on ? "on" : "off", null);
    }

    private static SettingValue count(Setting setting, Domain.Count domain, String text) {
        Unit unit = domain.unit();
        long value = (long) Math.rint(amount(setting, unit, text));
        if (value != (int) value) {
            throw invalid(setting, text).hint("Value exceeds integer range.");
        }
        if (value < domain.min() || value > domain.max()) {
            throw outOfRange(setting, unit, value, domain.min(), domain.max());
        }
        return new SettingValue(value, unit.format(value), null);
    }
    /** In the setting's unit. */
    private static double amount(Setting setting, Unit unit, String text) {
        String trimmed = text.strip();
        int numberEnd = trimmed.length();
        while (numberEnd > 0 && Character.isLetter(trimmed.charAt(numberEnd - 1))) {
            numberEnd--;
        }
        double amount = parseNumber(trimmed.substring(0, numberEnd).strip());
        if (Double.isNaN(amount)) {
            throw invalid(setting, text);
        }
        if (numberEnd < trimmed.length()) {
            amount = amount * suffixSize(setting, unit, trimmed.substring(numberEnd), text) / unit.size();
        }
        return amount;
    }

    private static DatabaseException outOfRange(Setting setting, Unit unit, Object value, Object min, Object max) {
        String label = unit == Unit.NONE ? "" : " " + unit.label();
        return new DatabaseException(
                SqlState.INVALID_PARAMETER_VALUE,
                value + label + " is outside the valid range for parameter \"" + setting.sqlName() + "\" (" + min
                        + label + " .. " + max + label + ")");
    }

    private static SettingValue real(Setting setting, Domain.Real domain, String text) {
        double value = amount(setting, domain.unit(), text);
        if (!Double.isFinite(value)) {
            throw invalid(setting, text);
        }
        if (value < domain.min() || value > domain.max()) {
            throw outOfRange(
                    setting, domain.unit(), formatReal(value), formatReal(domain.min()), formatReal(domain.max()));
        }
        return new SettingValue(0, domain.unit().format(value), null);
    }

    /** With six digits at most, as C's %g prints it. */
    public static String formatReal(double value) {
        // The defaults are of this kind, and loading BigDecimal would delay the start.
        if (value >= 0 && value < 1_000_000 && value == (long) value) {
            return Long.toString((long) value);
        }
        if (value >= 0.001 && value < 100 && Math.rint(value * 10_000) / 10_000 == value) {
            return Double.toString(value);
        }
        BigDecimal rounded = new BigDecimal(value, new MathContext(REAL_DIGITS)).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent >= -4 && exponent < REAL_DIGITS) {
            return rounded.toPlainString();
        }
        return rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private static long suffixSize(Setting setting, Unit unit, String name, String text) {
        for (Unit.Suffix suffix : unit.suffixes()) {
            if (suffix.name().equals(name)) {
                return suffix.size();
            }
        }
        throw unit == Unit.NONE
                ? invalid(setting, text)
                : invalid(setting, text).hint(unit.hint());
    }

    /** NaN unless the text is a number. */
    public static double parseNumber(String text) {
        if (text.isEmpty() || Character.isLetter(text.charAt(text.length() - 1))) {
            return Double.NaN;
        }
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private static SettingValue choice(Setting setting, Domain.Choice domain, String text) {
        String wanted = unalias(setting, text.toLowerCase(Locale.ROOT));
        int position = domain.words().size() - 1;
        while (position >= 0 && !domain.words().get(position).equalsIgnoreCase(wanted)) {
            position--;
        }
        if (position < 0) {
            throw invalid(setting, text).hint("Available values: " + String.join(", ", domain.words()) + ".");
        }
        String word = domain.words().get(position);

        return new SettingValue(position, word, null);
    }

    private static String unalias(Setting setting, String word) {
        if (((Domain.Choice) setting.domain()).words().contains("on")) {
            Boolean on = parseSwitch(word);
            if (on != null) {
                return on ? "on" : "off";
            }
        }
        return setting == Setting.CLIENT_MIN_MESSAGES && word.equals("debug") ? "debug2" : word;
    }

    private static String printable(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        StringBuilder clean = new StringBuilder();
        for (int at = 0; at < Math.min(bytes.length, MAX_NAME_BYTES); at++) {
            if (bytes[at] >= ' ' && bytes[at] <= '~') {
                clean.append((char) bytes[at]);
            } else {
                clean.append("\\x").append(HexFormat.of().toHexDigits(bytes[at]));
            }
        }
        return clean.toString();
    }

    private static SettingValue encoding(Setting setting, String text) {
        if (text.equals("UTF8")) {
            return new SettingValue(0, text, null);
        }
        Encoding encoding = Encoding.named(text);
        if (encoding == null) {
            throw invalid(setting, text);
        }
        Charset unused = encoding.charset();
        return new SettingValue(0, encoding.name(), null);
    }

    private static SettingValue dateStyle(Setting setting, String text, @Nullable SettingValue current) {
        Formats.DateStyle style = null;
        Formats.DateOrder order = null;
        for (String name : names(setting, text)) {
            String word = name.toLowerCase(Locale.ROOT);
            Formats.DateStyle newStyle = styleNamed(word);
            Formats.DateOrder newOrder = orderNamed(word);
            if (newStyle == null && newOrder == null) {
                throw invalid(setting, text).detail("Unrecognized key word: \"" + name + "\".");
            }
            if ((style != null && newStyle != null && style != newStyle)
                    || (order != null && newOrder != null && order != newOrder)) {
                throw invalid(setting, text).detail("Conflicting \"DateStyle\" specifications.");
            }
            style = newStyle == null ? style : newStyle;
            order = newOrder == null ? order : newOrder;
        }
        DateFormat old = current == null
                ? new DateFormat(Formats.DateStyle.ISO, Formats.DateOrder.MDY)
                : current.parsed(DateFormat.class);
        if (order == null) {
            order = style == Formats.DateStyle.GERMAN ? Formats.DateOrder.DMY : old.order();
        }
        DateFormat format = new DateFormat(style == null ? old.style() : style, order);
        String shown =
                List.of("ISO", "Postgres", "SQL", "German").get(format.style().ordinal());
        return new SettingValue(0, String.join(", ", shown, order.name()), format);
    }

    private static Formats.@Nullable DateStyle styleNamed(String word) {
        return switch (word) {
            case "iso" -> Formats.DateStyle.ISO;
            case "sql" -> Formats.DateStyle.SQL;
            case "german" -> Formats.DateStyle.GERMAN;
            default -> word.startsWith("postgres") ? Formats.DateStyle.POSTGRES : null;
        };
    }

    private static Formats.@Nullable DateOrder orderNamed(String word) {
        if (word.equals("ymd")) {
            return Formats.DateOrder.YMD;
        }
        if (word.equals("dmy") || word.startsWith("euro")) {
            return Formats.DateOrder.DMY;
        }
        return word.equals("mdy") || word.equals("us") || word.startsWith("noneuro") ? Formats.DateOrder.MDY : null;
    }

    private static SettingValue timeZone(Setting setting, String text) {
        if (text.equalsIgnoreCase("UTC")) {
            return new SettingValue(0, "UTC", Formats.DEFAULT.zone());
        }
        double hoursEast = text.regionMatches(true, 0, "interval '", 0, 10) && text.endsWith("'")
                ? hoursOf(text.substring(10, text.length() - 1))
                : parseNumber(text);
        try {
            if (!Double.isNaN(hoursEast)) {
                ZoneOffset offset = ZoneOffset.ofTotalSeconds((int) (hoursEast * Calendar.SECONDS_PER_HOUR));
                return new SettingValue(0, posixName(offset), new Zone(offset));
            }
            Zone zone = TimeZones.parse(text);
            if (zone != null) {
                return new SettingValue(0, TimeZones.canonicalName(text), zone);
            }
        } catch (DateTimeException e) {
            throw invalid(setting, text).detail("UTC timezone offset is out of range.");
        }
        throw invalid(setting, text);
    }

    /** NaN unless it is a number of hours, or hours and minutes. */
    private static double hoursOf(String interval) {
        String[] parts = interval.strip().replaceFirst("\\s*hours?$", "").split(":", 3);
        double minutes = parts.length > 1 ? parseNumber(parts[1]) / 60 : 0;
        return parseNumber(parts[0]) + (parts[0].startsWith("-") ? -minutes : minutes);
    }
    /** As in {@code <+05:30>-05:30}: POSIX counts hours to the west. */
    private static String posixName(ZoneOffset offset) {
        String amount = offset.getTotalSeconds() == 0 ? "00" : offset.getId().substring(1);
        if (amount.length() == 5 && amount.endsWith(":00")) {
            amount = amount.substring(0, 2);
        }
        return offset.getTotalSeconds() < 0 ? "<-" + amount + ">+" + amount : "<+" + amount + ">-" + amount;
    }

    private static List<String> names(Setting setting, String text) {
        List<String> names = NameList.split(text, ',');
        if (names == null) {
            throw invalid(setting, text).detail("List syntax is invalid.");
        }
        return names;
    }

    private static SettingValue searchConfiguration(Setting setting, String text) {
        String name = Ascii.toLower(text.contains(".") ? text : "pg_catalog." + text);
        if (!name.equals("pg_catalog.simple") && !name.equals("pg_catalog.english")) {
            throw invalid(setting, text).hint("The configurations are simple and english.");
        }
        return new SettingValue(0, name, null);
    }

    private static DatabaseException invalid(Setting setting, String text) {
        return new DatabaseException(
                SqlState.INVALID_PARAMETER_VALUE,
                "invalid value for parameter \"" + setting.sqlName() + "\": \"" + text + "\"");
    }
}
