package gajah.sql.session;

import gajah.sql.catalog.Catalog;
import gajah.sql.function.extension.BundledExtension;
import gajah.sql.setting.Setting;
import gajah.sql.setting.Settings;
import org.jspecify.annotations.Nullable;

/** Hands the client's finished statements to the log and to pg_stat_statements, if either wants them. */
final class StatementObserver {
    private final SessionContext context;
    private @Nullable Catalog observedCatalog;

    /** Whether the database had pg_stat_statements in that catalog. */
    private boolean countsStatements;

    StatementObserver(SessionContext context) {
        this.context = context;
    }

    /** A few loads, unless the catalog has changed. */
    boolean isActive() {
        Catalog current = context.catalog();
        if (current != observedCatalog) {
            observedCatalog = current;
            countsStatements = current.extension(BundledExtension.STATEMENT_STATISTICS) != null;
            if (context.tally().needsTidying()) {
                context.tally().tidy(oid -> current.relation(oid) != null);
            }
        }
        Settings settings = context.settings();
        return countsStatements
                || settings.isOn(Setting.LOG_STATEMENT)
                || settings.integer(Setting.LOG_MIN_DURATION_STATEMENT) >= 0;
    }

    void finished(String text, long micros, long rows) {
        context.log().finished(text, micros);
        if (countsStatements) {
            context.engine().service(StatementStatistics.class).add(context, text, micros, rows);
        }
    }
}
