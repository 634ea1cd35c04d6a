package gajah.decoding.output;

import gajah.decoding.output.OutputPlugin.Option;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of {@code wal2json}, checked. */
final class Wal2JsonOptions {
    /** A null part stands for any name. */
    private record TablePattern(
            @Nullable String schema, @Nullable String table) {
        boolean matches(SourceTable source) {
            return (schema == null || schema.equals(source.schema))
                    && (table == null || table.equals(source.table.name()));
        }
    }

    private static final List<String> ACTIONS = List.of("insert", "update", "delete", "truncate");

    int version = 1;
    boolean transactions = true;
    boolean xids;
    boolean timestamps;
    boolean lsns;
    boolean origins;
    boolean schemas = true;
    boolean types = true;
    boolean typeOids;
    boolean typmods = true;
    boolean baseTypes;
    boolean positions;
    boolean notNulls;
    boolean defaults;
    boolean primaryKeys;
    boolean pretty;
    boolean inChunks;
    boolean numbersAsStrings;

    private List<String> actions = ACTIONS;
    private final Set<Integer> filteredOrigins = new HashSet<>();
    private List<TablePattern> filteredTables = List.of();
    private List<TablePattern> addedTables = List.of(new TablePattern(null, null));
    private List<String> filteredPrefixes = List.of();
    private List<String> addedPrefixes = List.of();

    Wal2JsonOptions(List<Option> options) {
        options.forEach(this::read);
    }

    private void read(Option option) {
        switch (option.name()) {
            case "format-version" -> version = version(option);
            case "include-transaction" -> transactions = option.isOn();
            case "include-xids" -> xids = option.isOn();
            case "include-timestamp" -> timestamps = option.isOn();
            case "include-lsn" -> lsns = option.isOn();
            case "include-origin" -> origins = option.isOn();
            case "include-schemas" -> schemas = option.isOn();
            case "include-types" -> types = option.isOn();
            case "include-type-oids" -> typeOids = option.isOn();
            case "include-typmod" -> typmods = option.isOn();
            case "include-domain-data-type" -> baseTypes = option.isOn();
            case "include-column-positions" -> positions = option.isOn();
            case "include-not-null" -> notNulls = option.isOn();
            case "include-default" -> defaults = option.isOn();
            case "include-pk" -> primaryKeys = option.isOn();
            case "pretty-print" -> pretty = option.isOn();
            case "write-in-chunks" -> inChunks = option.isOn();
            case "numeric-data-types-as-string" -> numbersAsStrings = option.isOn();
            case "actions" -> {
                actions = option.value() == null ? ACTIONS : words(option);
                if (!ACTIONS.containsAll(actions)) {
                    throw option.unreadable();
                }
            }
            case "filter-origins" -> words(option).forEach(word -> filteredOrigins.add(number(option, word)));
            case "filter-tables" -> filteredTables = patterns(option);
            case "add-tables" -> addedTables = patterns(option);
            case "filter-msg-prefixes" -> filteredPrefixes = words(option);
            case "add-msg-prefixes" -> addedPrefixes = words(option);
            default -> throw option.unknown();
        }
    }

    private static int version(Option option) {
        int version = option.value() == null ? 1 : number(option, option.value());
        if (version != 1 && version != 2) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "client sent format_version=" + version + " but we only support 1 and 2");
        }
        return version;
    }

    private static int number(Option option, String text) {
        try {
            return Integer.parseInt(text.strip());
        } catch (NumberFormatException e) {
            throw option.unreadable();
        }
    }

    private static List<String> words(Option option) {
        return items(option).stream().map(Wal2JsonOptions::unescape).toList();
    }

    private static List<TablePattern> patterns(Option option) {
        List<TablePattern> patterns = new ArrayList<>();
        for (String item : items(option)) {
            int dot = skipTo(item, 0, ".");
            if (dot == item.length()) {
                throw malformed(option);
            }
            patterns.add(new TablePattern(part(item.substring(0, dot)), part(item.substring(dot + 1))));
        }
        return patterns;
    }

    private static @Nullable String part(String escaped) {
        return escaped.equals("*") ? null : unescape(escaped);
    }

    /** Items are parted by commas. A backslash makes any character an ordinary one, and is kept here. */
    private static List<String> items(Option option) {
        String text = Objects.requireNonNullElse(option.value(), "").stripLeading();
        List<String> items = new ArrayList<>();
        while (!text.isEmpty()) {
            int end = skipTo(text, 0, ", \t\r\n");
            String rest = text.substring(end).stripLeading();
            if (end == 0
                    || (!rest.isEmpty()
                            && (rest.charAt(0) != ',' || rest.substring(1).isBlank()))) {
                throw malformed(option);
            }
            items.add(text.substring(0, end));
            text = rest.isEmpty() ? rest : rest.substring(1).stripLeading();
        }
        return items;
    }

    private static int skipTo(String text, int from, String stops) {
        int at = from;
        while (at < text.length() && stops.indexOf(text.charAt(at)) < 0) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(at, text.length());
    }

    private static String unescape(String text) {
        return text.replaceAll("(?s)\\\\(.)", "$1");
    }

    private static DatabaseException malformed(Option option) {
        return new DatabaseException(
                SqlState.INVALID_NAME, String.valueOf(option.unreadable().getMessage()));
    }

    boolean wantsAction(String action) {
        return actions.contains(action);
    }

    boolean wantsOrigin(int originId) {
        return originId == 0 || !filteredOrigins.contains(originId);
    }

    boolean wantsTable(SourceTable table) {
        return filteredTables.stream().noneMatch(pattern -> pattern.matches(table))
                && addedTables.stream().anyMatch(pattern -> pattern.matches(table));
    }

    boolean wantsPrefix(String prefix) {
        return !filteredPrefixes.contains(prefix) && (addedPrefixes.isEmpty() || addedPrefixes.contains(prefix));
    }
}
