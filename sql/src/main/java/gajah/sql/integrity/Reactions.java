package gajah.sql.integrity;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionTrees;
import gajah.sql.catalog.Referral;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.setting.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a session's reactions, and keeps them until the catalog or the replication role changes. */
final class Reactions {
    /** Those to one kind of write to one relation, each group in firing order. */
    record Group(
            Tabular relation,
            List<TriggerReaction> beforeStatement,
            List<TriggerReaction> beforeRow,
            List<Reaction> afterRow,
            List<TriggerReaction> afterStatement) {}

    private record Subject(int relationOid, Trigger.Event event) {}

    private final Context context;
    private final PendingEvents session;
    private final Map<Subject, Group> groups = new HashMap<>();
    private @Nullable Catalog catalog;
    private int settingsVersion = -1;
    private boolean replica;
    private long generation;

    Reactions(Context context, PendingEvents session) {
        this.context = context;
        this.session = session;
    }

    /** Changes when the groups that were handed out no longer hold. */
    long generation() {
        boolean wasReplica = replica;
        if (settingsVersion != context.settings().version()) {
            settingsVersion = context.settings().version();
            replica = context.settings().text(Setting.SESSION_REPLICATION_ROLE).equals("replica");
        }
        Catalog current = context.catalog();
        if (current != catalog || replica != wasReplica) {
            catalog = current;
            groups.clear();
            generation++;
        }
        return generation;
    }

    Group of(Tabular relation, Trigger.Event event) {
        generation();
        // A statement that is under way may still hold an older definition.
        return groups.compute(
                new Subject(relation.oid(), event),
                (subject, known) -> known != null && known.relation() == relation ? known : make(relation, event));
    }

    private Group make(Tabular relation, Trigger.Event event) {
        Group group = new Group(relation, new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Trigger trigger : relation.triggers()) {
            if (trigger.events().contains(event) && fires(trigger.firing())) {
                TriggerReaction reaction = new TriggerReaction(context, session, relation, trigger, event);
                if (trigger.timing() != Trigger.Timing.AFTER) {
                    (trigger.forEachRow() ? group.beforeRow() : group.beforeStatement()).add(reaction);
                } else if (trigger.forEachRow()) {
                    group.afterRow().add(reaction);
                } else {
                    group.afterStatement().add(reaction);
                }
            }
        }
        if (relation instanceof Table table && event != Trigger.Event.TRUNCATE) {
            addConstraints(table, event, group.afterRow());
            group.afterRow().sort(Comparator.comparing(reaction -> reaction.name));
        }
        return group;
    }

    private void addConstraints(Table table, Trigger.Event event, List<Reaction> reactions) {
        boolean update = event == Trigger.Event.UPDATE;
        if (event != Trigger.Event.INSERT) {
            List<ForeignKey> inbound = PartitionTrees.declaredKeysInto(context.catalog(), table);
            int declared = inbound.size();
            for (Referral referral : table.referrals()) {
                if (referral.keyInto(table, context.catalog()) instanceof ForeignKey key) {
                    inbound.add(key);
                }
            }
            List<ForeignKey> shares = List.copyOf(inbound.subList(declared, inbound.size()));
            inbound.sort(Comparator.comparingInt(ForeignKey::oid));
            for (ForeignKey key : inbound) {
                if (key.enforced() && fires(key.actionFiring())) {
                    reactions.add(new KeyRemoval(context, session, key, update, shares.contains(key)));
                }
            }
        }
        if (event != Trigger.Event.DELETE) {
            List<ForeignKey> outbound = new ArrayList<>(table.foreignKeys());
            outbound.sort(Comparator.comparingInt(ForeignKey::oid));
            for (ForeignKey key : outbound) {
                if (key.enforced() && fires(key.checkFiring())) {
                    reactions.add(new ReferenceCheck(context, session, key, update));
                }
            }
            for (Index index : table.indexes()) {
                if (index.deferral().isDeferrable()) {
                    reactions.add(new UniqueRecheck(context, session, table, index));
                }
            }
        }
    }

    private boolean fires(Trigger.Firing firing) {
        return firing == Trigger.Firing.ALWAYS || firing == (replica ? Trigger.Firing.REPLICA : Trigger.Firing.ORIGIN);
    }
}
