package gajah.sql.command.common;

import gajah.sql.setting.ValueParser;
import gajah.sql.syntax.tree.Option;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks the WITH options of tables, indexes and views. Most tune PostgreSQL's storage and change no result, so they
 * are kept for {@code reloptions}, and Gajah's storage goes its own way.
 */
public final class StorageParameters {
    public enum Owner {
        TABLE,
        INDEX,
        VIEW,
        COLUMN
    }

    /** The values that a parameter takes. */
    private record Range(String type, double min, double max) {
        static Range integer(int min, int max) {
            return new Range("integer", min, max);
        }
    }

    private static final Range SWITCH = new Range("boolean", 0, 1);

    private StorageParameters() {}

    /** The existing options, each {@code name=value}, with the given ones set. */
    public static List<String> set(List<String> existing, List<Option> given, Owner owner) {
        List<String> options = new ArrayList<>(without(existing, given));
        Set<String> seen = new HashSet<>();
        for (Option option : given) {
            String value = option.value() == null ? "true" : option.value();
            if (!seen.add(option.name())) {
                throw DataErrors.invalidParameter(
                        "parameter " + Errors.quote(option.name()) + " specified more than once");
            }
            if (option.name().equals("oids") && owner == Owner.TABLE) {
                Errors.refuseIf(option.asBoolean(), "a table declared WITH OIDS");
                continue;
            }
            if (option.name().equals("check_option") && owner == Owner.VIEW) {
                if (!value.equalsIgnoreCase("local") && !value.equalsIgnoreCase("cascaded")) {
                    throw DataErrors.invalidParameter("invalid value for enum option \"check_option\": " + value);
                }
            } else if (option.name().endsWith("vacuum_index_cleanup")
                    || option.name().equals("buffering")) {
                boolean fits = owner == (option.name().equals("buffering") ? Owner.INDEX : Owner.TABLE);
                check(option.name(), value.equalsIgnoreCase("auto") ? "on" : value, fits ? SWITCH : null);
            } else {
                check(option.name(), value, range(owner, option.name()));
            }
            options.add(option.name() + "=" + value);
        }
        return List.copyOf(options);
    }

    public static List<String> reset(List<String> existing, List<Option> given) {
        if (given.stream().anyMatch(option -> option.value() != null)) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "RESET must not include values for parameters");
        }
        return without(existing, given);
    }

    private static List<String> without(List<String> existing, List<Option> given) {
        List<String> options = new ArrayList<>(existing);
        for (Option option : given) {
            options.removeIf(text -> text.startsWith(option.name() + "="));
        }
        return List.copyOf(options);
    }

    private static void check(String name, String text, @Nullable Range range) {
        if (range == null) {
            throw DataErrors.invalidParameter("unrecognized parameter " + Errors.quote(name));
        }
        double value = parse(text, range);
        if (Double.isNaN(value)) {
            throw DataErrors.invalidParameter(
                    "invalid value for " + range.type() + " option " + Errors.quote(name) + ": " + text);
        }
        if (value < range.min() || value > range.max()) {
            throw DataErrors.invalidParameter("value " + text + " out of bounds for option " + Errors.quote(name))
                    .detail("Valid values are between " + Errors.quote((long) range.min()) + " and "
                            + Errors.quote((long) range.max()) + ".");
        }
    }

    private static double parse(String text, Range range) {
        if (range.equals(SWITCH)) {
            return ValueParser.parseSwitch(text) == null ? Double.NaN : 1;
        }
        double value = ValueParser.parseNumber(text);
        return range.type().equals("integer") ? Math.rint(value) : value;
    }

    private static @Nullable Range range(Owner owner, String name) {
        return switch (owner) {
            case TABLE -> tableRange(name);
            case INDEX -> indexRange(name);
            case COLUMN ->
                name.equals("n_distinct") || name.equals("n_distinct_inherited")
                        ? new Range("floating point", -1, Double.MAX_VALUE)
                        : null;
            case VIEW -> name.equals("security_barrier") || name.equals("security_invoker") ? SWITCH : null;
        };
    }

    private static @Nullable Range indexRange(String name) {
        return switch (name) {
            case "fillfactor" -> Range.integer(10, 100);
            case "deduplicate_items", "fastupdate", "autosummarize" -> SWITCH;
            case "gin_pending_list_limit" -> Range.integer(64, Integer.MAX_VALUE);
            case "vacuum_cleanup_index_scale_factor" -> new Range("floating point", 0, 1e10);
            case "pages_per_range" -> Range.integer(1, 131_072);
            default -> null;
        };
    }

    private static @Nullable Range tableRange(String name) {
        return switch (name) {
            case "fillfactor" -> Range.integer(10, 100);
            case "toast_tuple_target" -> Range.integer(128, 8160);
            case "parallel_workers" -> Range.integer(0, 1024);
            case "user_catalog_table" -> SWITCH;
            default -> vacuumRange(name.startsWith("toast.") ? name.substring("toast.".length()) : name);
        };
    }

    private static @Nullable Range vacuumRange(String name) {
        return switch (name) {
            case "autovacuum_enabled", "vacuum_truncate" -> SWITCH;
            case "autovacuum_vacuum_threshold", "autovacuum_analyze_threshold" -> Range.integer(0, Integer.MAX_VALUE);
            case "autovacuum_vacuum_insert_threshold",
                    "autovacuum_vacuum_max_threshold",
                    "log_autovacuum_min_duration" -> Range.integer(-1, Integer.MAX_VALUE);
            case "autovacuum_vacuum_cost_limit" -> Range.integer(1, 10_000);
            case "autovacuum_freeze_min_age",
                    "autovacuum_freeze_table_age",
                    "autovacuum_freeze_max_age",
                    "autovacuum_multixact_freeze_min_age",
                    "autovacuum_multixact_freeze_table_age",
                    "autovacuum_multixact_freeze_max_age" -> Range.integer(0, 2_000_000_000);
            case "vacuum_max_eager_freeze_failure_rate" -> new Range("floating point", 0, 1);
            case "autovacuum_vacuum_scale_factor",
                    "autovacuum_vacuum_insert_scale_factor",
                    "autovacuum_analyze_scale_factor",
                    "autovacuum_vacuum_cost_delay" -> new Range("floating point", 0, 100);
            default -> null;
        };
    }
}
