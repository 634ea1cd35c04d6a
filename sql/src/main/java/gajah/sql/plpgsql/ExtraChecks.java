package gajah.sql.plpgsql;

import gajah.sql.context.Context;
import gajah.storage.error.DatabaseException;
import java.util.Locale;
import java.util.Objects;

/** The optional checks that {@code plpgsql.extra_errors} and {@code plpgsql.extra_warnings} turn on. */
final class ExtraChecks {
    static final String SHADOWED_VARIABLES = "shadowed_variables";
    static final String TOO_MANY_ROWS = "too_many_rows";
    static final String STRICT_MULTI_ASSIGNMENT = "strict_multi_assignment";

    private final Context context;
    private int settingsVersion = -1;
    private String errors = "";
    private String warnings = "";

    ExtraChecks(Context context) {
        this.context = context;
    }

    boolean isOn(String check) {
        if (settingsVersion != context.settings().version()) {
            settingsVersion = context.settings().version();
            errors = read("plpgsql.extra_errors");
            warnings = read("plpgsql.extra_warnings");
        }
        return lists(errors, check) || lists(warnings, check);
    }

    /** Throws the problem, sends it as a warning, or ignores it. */
    void report(String check, DatabaseException problem) {
        if (!isOn(check)) {
            return;
        }
        if (lists(errors, check)) {
            throw problem;
        }
        context.notice(Context.Severity.WARNING, problem);
    }

    private String read(String setting) {
        return Objects.requireNonNullElse(context.settings().find(setting), "").toLowerCase(Locale.ROOT);
    }

    private static boolean lists(String checks, String check) {
        return !checks.isEmpty() && (checks.equals("all") || checks.contains(check));
    }
}
