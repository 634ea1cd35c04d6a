package gajah.sql.system;

import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.syntax.Keywords;
import java.util.Objects;

/** The rules that users have defined. */
public final class RuleViews {
    private RuleViews() {}

    @SystemView("pg_rules(schemaname name, tablename name, rulename name, definition text) #12023")
    public static RowSource rules(Context context) {
        Rows rows = new Rows();
        for (RewriteRule rule : context.catalog().all(RewriteRule.class)) {
            Tabular relation = relation(context, rule);
            rows.add(
                    context.catalog().schemaName(relation.schemaOid()),
                    relation.name(),
                    rule.name(),
                    definition(context, rule, false));
        }
        return rows;
    }

    static String definition(Context context, RewriteRule rule, boolean pretty) {
        return "CREATE RULE " + Keywords.quoteIdentifier(rule.name()) + " AS\n    ON " + rule.event() + " TO "
                + Definitions.relationName(context, relation(context, rule), pretty) + " "
                + rule.body().sql() + ";";
    }

    static char eventCode(RewriteRule rule) {
        return rule.event() == Trigger.Event.UPDATE ? '2' : rule.event() == Trigger.Event.INSERT ? '3' : '4';
    }

    private static Tabular relation(Context context, RewriteRule rule) {
        return (Tabular) Objects.requireNonNull(context.catalog().object(rule.tableOid()));
    }
}
