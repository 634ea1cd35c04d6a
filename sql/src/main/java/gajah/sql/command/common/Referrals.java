package gajah.sql.command.common;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.PartitionTrees;
import gajah.sql.catalog.Referral;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.table.PartitionMap;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the partitions of a table their shares of the foreign keys that point to it, and takes them away again. */
public final class Referrals {
    private final Context context;
    private final Names names;

    /** What new referrals are named after, by the declared key's OID: the first constraint that passes them on. */
    private final Map<Integer, String> stems = new HashMap<>();

    private final Map<Integer, Integer> lastNumbers = new HashMap<>();

    public Referrals(Context context) {
        this.context = context;
        names = new Names(context);
    }

    /** After a key that points to the table has come or gone. */
    public void spread(int tableOid) {
        if (context.catalog().table(tableOid) instanceof Table table) {
            for (Table partition : PartitionMap.inBoundOrder(context.catalog(), table)) {
                settle(table, partition.oid());
            }
        }
    }

    /** After the partition has joined the parent, or for null has left one. */
    public void settle(@Nullable Table parent, int partitionOid) {
        List<Referral> wanted = parent == null ? List.of() : shares(parent);
        if (wanted.isEmpty() && context.table(partitionOid).referrals().isEmpty()) {
            return;
        }
        names.lock(partitionOid, LockMode.SHARE_ROW_EXCLUSIVE);
        Table partition = context.table(partitionOid);
        List<Referral> referrals = new ArrayList<>();
        for (Referral above : wanted) {
            referrals.add(partition.referrals().stream()
                    .filter(own -> own.parentOid() == above.oid())
                    .findAny()
                    .orElseGet(() -> derive(above, partition)));
        }
        if (!referrals.equals(partition.referrals())) {
            context.sessionCatalog().put(partition.withReferrals(referrals));
        }
        spread(partitionOid);
    }

    /** All that the table passes on to its partitions. */
    private List<Referral> shares(Table table) {
        List<Referral> shares = new ArrayList<>(table.referrals());
        for (ForeignKey key : PartitionTrees.declaredKeysInto(context.catalog(), table)) {
            shares.add(new Referral(
                    key.oid(), key.name(), key.oid(), key.tableOid(), 0, key.indexOid(), key.actionFiring()));
        }
        return shares;
    }

    private Referral derive(Referral above, Table partition) {
        names.lock(above.tableOid(), LockMode.SHARE_ROW_EXCLUSIVE);
        Catalog catalog = context.catalog();
        int schemaOid = context.table(above.tableOid()).schemaOid();
        String stem = stems.computeIfAbsent(above.keyOid(), oid -> above.name());
        String name;
        do {
            name = DefaultNames.numbered(stem, lastNumbers.merge(above.keyOid(), 1, Integer::sum));
        } while (catalog.hasConstraint(schemaOid, name) || catalog.hasConstraint(partition.schemaOid(), name));
        return new Referral(
                names.newOids(ForeignKey.OIDS),
                name,
                above.keyOid(),
                above.tableOid(),
                above.oid(),
                partition.partitioning().copyOf(above.indexOid()),
                above.firing());
    }

    /** ENABLE or DISABLE TRIGGER ALL. */
    public void setFiring(int tableOid, Trigger.Firing firing) {
        Table table = context.table(tableOid);
        if (!table.referrals().isEmpty()) {
            context.sessionCatalog()
                    .put(table.withReferrals(table.referrals().stream()
                            .map(referral -> referral.withFiring(firing))
                            .toList()));
        }
    }

    /** Whether the name is that of a partition's share in one of the table's keys. */
    public boolean isShare(Table referencing, String name) {
        return referencing.foreignKeys().stream()
                .flatMap(key ->
                        PartitionTrees.family(context.catalog(), context.table(key.referencedTableOid())).stream())
                .flatMap(partition -> partition.referrals().stream())
                .anyMatch(referral -> referral.tableOid() == referencing.oid()
                        && referral.name().equals(name));
    }
}
