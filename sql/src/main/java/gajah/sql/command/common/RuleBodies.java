package gajah.sql.command.common;

import gajah.sql.analyze.AnalyzedRule;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.storage.error.DatabaseException;
import java.util.Objects;

/** Analyzes the actions of rules. */
public final class RuleBodies {
    private RuleBodies() {}

    public static AnalyzedRule analyze(Context context, Tabular relation, Trigger.Event event, String body) {
        try {
            return new AnalyzedRule(context, relation, event, body);
        } catch (DatabaseException e) {
            throw e.with(DatabaseException.Field.POSITION, null);
        }
    }

    static AnalyzedRule analyze(Context context, RewriteRule rule) {
        return analyze(
                context,
                (Tabular) Objects.requireNonNull(context.catalog().object(rule.tableOid())),
                rule.event(),
                rule.body().sql());
    }

    /** A rule keeps its text, so it cannot follow a change of the names in it. Call it after such a change. */
    static RewriteRule requireUnaffected(Context context, RewriteRule rule) {
        boolean same;
        try {
            StoredQuery now = analyze(context, rule).stored();
            same = now.references().equals(rule.body().references())
                    && now.columns().containsAll(rule.body().columns());
        } catch (DatabaseException e) {
            if (!Rewrites.isAboutAName(e)) {
                throw e;
            }
            same = false;
        }
        Errors.refuseIf(
                !same, "renaming or moving what " + ObjectDescriptions.describe(context, rule.oid()) + " names");
        return rule;
    }
}
