package gajah.sql.integrity;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Referral;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.table.RowChange;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import org.jspecify.annotations.Nullable;

/** A reaction for one side of a foreign key. It takes the other table's lock only when it first has to look there. */
abstract class ForeignKeyReaction extends Reaction {
    final CheckViews views;
    final ForeignKey declared;

    private final int otherOid;
    private long epoch;
    private @Nullable Catalog lookedIn;
    private @Nullable ReferencedKeys keys;

    ForeignKeyReaction(
            Context context, PendingEvents session, ForeignKey key, boolean isReferenced, Deferral deferral) {
        super(
                context,
                isReferenced ? key.referencedTableOid() : key.tableOid(),
                key.oid(),
                deferral,
                isReferenced ? "RI_ConstraintTrigger_a" : "RI_ConstraintTrigger_c");
        views = session.views;
        declared = key;
        otherOid = isReferenced ? key.tableOid() : key.referencedTableOid();
    }

    /** Null if the constraint is gone. */
    final @Nullable ReferencedKeys keys() {
        if (epoch == views.epoch()) {
            return keys;
        }
        context.transaction().lock(LockSpace.RELATION, otherOid, LockMode.ROW_SHARE);
        if (otherOid == declared.tableOid()) {
            lockPartitions(otherOid);
        }
        Catalog catalog = context.catalog();
        if (catalog != lookedIn) {
            // The table may have new files, whose rows a view from before the lock would miss.
            views.expire();
            keys = resolve(catalog);
            lookedIn = catalog;
        }
        epoch = views.epoch();
        forget();
        return keys;
    }

    private void lockPartitions(int tableOid) {
        if (context.catalog().table(tableOid) instanceof Table table && table.partitionKey() != null) {
            for (int partitionOid : table.childOids()) {
                context.transaction().lock(LockSpace.RELATION, partitionOid, LockMode.ROW_SHARE);
                lockPartitions(partitionOid);
            }
        }
    }

    private @Nullable ReferencedKeys resolve(Catalog catalog) {
        Table child = catalog.table(declared.tableOid());
        Table parent = catalog.table(declared.referencedTableOid());
        if (child == null || parent == null) {
            return null;
        }
        ForeignKey key = child.foreignKey(oid);
        for (Referral referral : parent.referrals()) {
            if (referral.keyOid() == oid) {
                key = referral.keyInto(parent, catalog);
            }
        }
        return key != null && key.enforced() && key.referencedTableOid() == parent.oid()
                ? new ReferencedKeys(context, key, child, parent)
                : null;
    }

    /** What was learned through the last views no longer holds. */
    abstract void forget();

    static int countNulls(RowChange.Version row, int[] columns) {
        int nulls = 0;
        for (int column : columns) {
            nulls += row.isNull(column) ? 1 : 0;
        }
        return nulls;
    }
}
