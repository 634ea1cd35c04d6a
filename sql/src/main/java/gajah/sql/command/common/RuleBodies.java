package gajah.sql.command.common;

import gajah.sql.analyze.AnalyzedRule;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.storage.error.DatabaseException;
import java.util.Objects;
import java.util.function.UnaryOperator;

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

    /** Analyzes a rule before a change of names, and returns what changes its text to match afterwards. */
    static UnaryOperator<RewriteRule> rewriting(Context context, RewriteRule rule) {
        AnalyzedRule before = analyze(context, rule, rule.body().sql());
        return now -> {
            try {
                AnalyzedRule after = analyze(context, now, before.renamed());
                if (after.meansTheSameAs(before)) {
                    return now.withBody(after.stored());
                }
            } catch (DatabaseException e) {
                if (!Rewrites.isAboutAName(e)) {
                    throw e;
                }
            }
            throw DatabaseException.unsupported(
                    "renaming or moving what " + ObjectDescriptions.describe(context, rule.oid()) + " names");
        };
    }

    private static AnalyzedRule analyze(Context context, RewriteRule rule, String body) {
        return analyze(
                context,
                (Tabular) Objects.requireNonNull(context.catalog().object(rule.tableOid())),
                rule.event(),
                body);
    }
}
