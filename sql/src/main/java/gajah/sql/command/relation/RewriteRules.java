package gajah.sql.command.relation;

import gajah.sql.analyze.AnalyzedRule;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.View;
import gajah.sql.command.common.Comments;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.RuleBodies;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.RuleCommand;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP RULE. */
public final class RewriteRules {
    private final Context context;
    private final Names names;

    public RewriteRules(Context context) {
        this.context = context;
        names = new Names(context);
    }

    public void run(RuleCommand command) {
        boolean optional = command.action() instanceof RuleCommand.Drop drop && drop.ifExists();
        if (names.find(command.table()) == null) {
            Errors.failOrSkip(context, optional, names.missingRelation(command.table()));
            return;
        }
        Tabular relation = lock(command.table());
        RewriteRule rule = find(relation, command.name());
        if (command.action() instanceof RuleCommand.Create create) {
            create(relation, command.name(), create, rule);
        } else if (rule == null) {
            Errors.failOrSkip(
                    context,
                    optional,
                    Errors.missing(
                            SqlState.UNDEFINED_OBJECT,
                            "rule " + Errors.quote(command.name()) + " for relation",
                            relation.name()));
        } else if (command.action() instanceof RuleCommand.Rename rename) {
            requireNone(find(relation, rename.newName()), relation);
            context.sessionCatalog().put(rule.withName(rename.newName()));
        } else if (command.action() instanceof RuleCommand.Describe describe) {
            Comments.replace(context, rule.oid(), describe.comment());
        } else {
            Removal.dropQuietly(context, List.of(rule.oid()));
        }
    }

    /** Its owner is checked before the lock too, so that nobody else can keep others waiting for it. */
    private Tabular lock(QualifiedName name) {
        names.requireUsage(name);
        if (names.find(name) instanceof CatalogObject found) {
            context.access().requireOwner(found);
        }
        Relation relation = names.lockRelation(name, LockMode.ACCESS_EXCLUSIVE);
        if (!(relation instanceof Tabular tabular)) {
            throw Errors.notFor("relation " + Errors.quote(relation.name()) + " cannot have rules", relation);
        }
        Errors.refuseIf(tabular instanceof Table table && table.isMaterializedView(), "a rule on a materialized view");
        context.access().requireOwner(tabular);
        return tabular;
    }

    private @Nullable RewriteRule find(Tabular relation, String name) {
        return RewriteRule.of(context.catalog(), relation.oid()).stream()
                .filter(rule -> rule.name().equals(name))
                .findAny()
                .orElse(null);
    }

    private static void requireNone(@Nullable RewriteRule rule, Tabular relation) {
        if (rule != null) {
            throw Errors.duplicate(
                    SqlState.DUPLICATE_OBJECT, "rule " + Errors.quote(rule.name()) + " for relation", relation.name());
        }
    }

    private void create(Tabular relation, String name, RuleCommand.Create create, @Nullable RewriteRule old) {
        if (create.event().equals("SELECT")) {
            Errors.refuseIf(relation instanceof View, "redefining a view by a rule");
            throw Errors.notFor("relation " + Errors.quote(relation.name()) + " cannot have ON SELECT rules", relation);
        }
        requireNone(create.orReplace() ? null : old, relation);
        Trigger.Event event = Trigger.Event.valueOf(create.event());
        AnalyzedRule analyzed = RuleBodies.analyze(context, relation, event, create.body());
        StoredQuery body = analyzed.stored();
        body.references().forEach(names::lockReferenced);
        context.sessionCatalog()
                .put(new RewriteRule(
                        old == null ? names.newOid() : old.oid(),
                        name,
                        relation.oid(),
                        event,
                        analyzed.body().instead(),
                        analyzed.body().condition() != null,
                        body));
    }
}
