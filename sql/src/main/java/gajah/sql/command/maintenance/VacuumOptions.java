package gajah.sql.command.maintenance;

import gajah.sql.command.common.Errors;
import gajah.sql.setting.ValueParser;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The checked options of VACUUM or ANALYZE. Those that nothing reads ask for what always happens, or for more or less
 * effort.
 */
final class VacuumOptions {
    private static final int MAX_WORKERS = 1024;
    private static final int MIN_RING_KILOBYTES = 128;
    private static final int MAX_RING_KILOBYTES = 16 << 20;
    private static final List<String> SHARED = List.of("skip_locked", "verbose", "buffer_usage_limit");

    private final Set<String> on = new HashSet<>(Set.of("truncate", "process_main", "process_toast"));

    VacuumOptions(Utility.Vacuum command) {
        for (Option option : command.options()) {
            if (!command.vacuum() && !SHARED.contains(option.name())) {
                throw unknown("ANALYZE", option);
            }
            if (read(option)) {
                on.add(option.name());
            } else {
                on.remove(option.name());
            }
        }
        if (!command.vacuum()) {
            on.add("analyze");
        }
        if (has("full")) {
            Errors.refuseWithMessageIf(has("parallel"), "VACUUM FULL cannot be performed in parallel");
            Errors.refuseWithMessageIf(
                    has("buffer_usage_limit") && !has("analyze"),
                    "BUFFER_USAGE_LIMIT cannot be specified for VACUUM FULL");
            Errors.refuseWithMessageIf(
                    has("disable_page_skipping"), "VACUUM option DISABLE_PAGE_SKIPPING cannot be used with FULL");
            Errors.refuseWithMessageIf(!has("process_toast"), "PROCESS_TOAST required with VACUUM FULL");
        }
        if (has("only_database_stats")) {
            Errors.refuseWithMessageIf(
                    !command.targets().isEmpty(), "ONLY_DATABASE_STATS cannot be specified with a list of tables");
            Errors.refuseWithMessageIf(
                    List.of("analyze", "full", "freeze", "skip_locked", "disable_page_skipping", "skip_database_stats")
                            .stream()
                            .anyMatch(this::has),
                    "ONLY_DATABASE_STATS cannot be specified with other VACUUM options");
        }
    }

    boolean has(String name) {
        return on.contains(name);
    }

    private static boolean read(Option option) {
        return switch (option.name()) {
            case "analyze",
                    "full",
                    "skip_locked",
                    "verbose",
                    "freeze",
                    "disable_page_skipping",
                    "truncate",
                    "process_main",
                    "process_toast",
                    "skip_database_stats",
                    "only_database_stats" -> option.asBoolean();
            case "index_cleanup" -> "auto".equalsIgnoreCase(option.value()) || option.asBoolean();
            case "parallel" -> {
                double workers = option.value() == null ? Double.NaN : ValueParser.parseNumber(option.value());
                if (!(workers >= 0 && workers <= MAX_WORKERS)) {
                    throw new DatabaseException(
                                    SqlState.SYNTAX_ERROR,
                                    "parallel workers for vacuum must be between 0 and " + MAX_WORKERS)
                            .at(option.position());
                }
                yield workers > 0;
            }
            case "buffer_usage_limit" -> {
                double kilobytes = kilobytes(option.asString());
                if (kilobytes != 0 && !(kilobytes >= MIN_RING_KILOBYTES && kilobytes <= MAX_RING_KILOBYTES)) {
                    throw DataErrors.invalidParameter("BUFFER_USAGE_LIMIT option must be 0 or between "
                            + MIN_RING_KILOBYTES + " kB and " + MAX_RING_KILOBYTES + " kB");
                }
                yield true;
            }
            default -> throw unknown("VACUUM", option);
        };
    }

    private static double kilobytes(String size) {
        List<String> units = List.of("kB", "MB", "GB", "TB");
        for (String unit : units) {
            if (size.endsWith(unit)) {
                return Math.scalb(ValueParser.parseNumber(size.replace(unit, "").strip()), 10 * units.indexOf(unit));
            }
        }
        return ValueParser.parseNumber(size);
    }

    private static DatabaseException unknown(String command, Option option) {
        return new DatabaseException(
                        SqlState.SYNTAX_ERROR, "unrecognized " + command + " option " + Errors.quote(option.name()))
                .at(option.position());
    }
}
