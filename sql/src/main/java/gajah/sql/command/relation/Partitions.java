package gajah.sql.command.relation;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Lineage;
import gajah.sql.catalog.PartitionBound;
import gajah.sql.catalog.PartitionKey;
import gajah.sql.catalog.PartitionTrees;
import gajah.sql.catalog.Referral;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Trigger;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Part;
import gajah.sql.command.common.Referrals;
import gajah.sql.context.Context;
import gajah.sql.execute.PartitionRows;
import gajah.sql.integrity.ReferencedKeys;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.PartitionValues;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.table.PartitionMap;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Attaches partitions and detaches them, and refuses the changes that would break a partitioned table apart. */
public final class Partitions {
    private final Context context;
    private final Names names;

    Partitions(Context context) {
        this.context = context;
        names = new Names(context);
    }

    /** For PARTITION OF. */
    Table lockParent(QualifiedName name, Table partition) {
        Table parent = names.lockTable(name, LockMode.ACCESS_EXCLUSIVE);
        names.requireNotInUse(parent, "CREATE TABLE .. PARTITION OF");
        requirePartitioned(parent, SqlState.INVALID_OBJECT_DEFINITION);
        requireCanAdopt(parent, partition);
        return parent;
    }

    private void requireCanAdopt(Table parent, Table partition) {
        boolean temporary = context.catalog().isTemporary(partition.schemaOid());
        if (context.catalog().isTemporary(parent.schemaOid()) != temporary) {
            throw wrongKind("cannot make a " + (temporary ? "temporary" : "permanent") + " relation a partition of "
                    + (temporary ? "permanent" : "temporary") + " relation " + Errors.quote(parent.name()));
        }
    }

    static void requirePartitioned(Table table, SqlState state) {
        if (table.partitionKey() == null) {
            throw new DatabaseException(state, "table " + Errors.quote(table.name()) + " is not partitioned");
        }
    }

    void attach(Table parent, QualifiedName name, PartitionValues values) {
        requirePartitioned(parent, SqlState.WRONG_OBJECT_TYPE);
        PartitionBound bound = new PartitionClauses(context).bound(parent, values);
        Table partition = names.lockTable(name, LockMode.ACCESS_EXCLUSIVE);
        names.requireNotInUse(partition, "ALTER TABLE");
        requireFree(partition);
        requireCanAdopt(parent, partition);
        partition.columns().forEach(column -> requireSharable(parent, partition, column));
        for (ForeignKey key : parent.foreignKeys()) {
            if (PartitionTrees.family(context.catalog(), partition).stream()
                    .anyMatch(each -> each.oid() == key.referencedTableOid())) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "cannot attach table " + Errors.quote(partition.name())
                                + " as a partition because it is referenced by foreign key "
                                + Errors.quote(key.name()));
            }
        }

        TableEditor editor = new TableEditor(context, partition);
        new Parentage(context, editor).attach(parent);
        Lineage lineage = editor.table().lineage();
        for (int position = 0; position < partition.columns().size(); position++) {
            Column column = partition.columns().get(position);
            lineage = lineage.withBorrowedColumn(position, !column.dropped());
            if (column.notNullConstraint() != null && parent.sharedNotNull(column.name()) != null) {
                lineage = lineage.withBorrowedConstraint(
                        column.notNullConstraint().oid(), true);
            }
        }
        for (Table.Check check : partition.checks()) {
            lineage = lineage.withBorrowedConstraint(check.oid(), Parentage.check(parent, check.name()) != null);
        }
        editor.setLineage(lineage);
        editor.replace(editor.table().withPartitioning(partition.partitioning().withBound(bound)));
        editor.save();
        join(parent.oid(), partition.oid());
    }

    private static void requireFree(Table table) {
        if (table.partitionBound() != null) {
            throw wrongKind(Errors.quote(table.name()) + " is already a partition");
        }
        if (table.ofTypeOid() != 0) {
            throw wrongKind("cannot attach a typed table as partition");
        }
        if (!table.lineage().parentOids().isEmpty()) {
            throw wrongKind("cannot attach inheritance child as partition");
        }
        if (table.partitionKey() == null && !table.childOids().isEmpty()) {
            throw wrongKind("cannot attach inheritance parent as partition");
        }
    }

    private static void requireSharable(Table parent, Table partition, Column column) {
        String subject = "table " + Errors.quote(partition.name()) + " contains ";
        if (column.isIdentity()) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    subject + "an identity column " + Errors.quote(column.name()));
        }
        if (!column.dropped() && parent.columnPosition(column.name()) < 0) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH,
                    subject + "column " + Errors.quote(column.name()) + " not found in parent "
                            + Errors.quote(parent.name()));
        }
    }

    /** The last step, once the catalog has the partition with its parent and its bound. */
    void join(int parentOid, int partitionOid) {
        List<Table> siblings = context.catalog().partitions(context.table(parentOid));
        PartitionMap.requireDisjoint(context.table(parentOid), siblings, context.table(partitionOid));
        if (context.catalog().detachingPartition(context.table(parentOid)) instanceof Table leaving) {
            PartitionMap.requireDisjoint(context.table(parentOid), List.of(leaving), context.table(partitionOid));
        }
        Family.lockDescendants(context, context.table(partitionOid), LockMode.ACCESS_EXCLUSIVE);
        PartitionRows.requireInPlace(context, context.table(partitionOid));
        for (Table sibling : siblings) {
            if (sibling.oid() != partitionOid && sibling.partitionBound() instanceof PartitionBound.Default) {
                lockWhole(sibling);
                PartitionRows.requireInPlace(context, context.table(sibling.oid()));
            }
        }
        shareIdentities(context.table(parentOid), partitionOid);
        PartitionCopies copies = new PartitionCopies(context);
        IntPredicate isIndex = oid -> context.table(parentOid).index(oid) != null;
        copies.supply(parentOid, partitionOid, isIndex);
        new Referrals(context).settle(context.table(parentOid), partitionOid);
        copies.supply(parentOid, partitionOid, isIndex.negate());
    }

    private void lockWhole(Table table) {
        names.lock(table.oid(), LockMode.ACCESS_EXCLUSIVE);
        Family.lockDescendants(context, context.table(table.oid()), LockMode.ACCESS_EXCLUSIVE);
    }

    /** A partition draws on its parent's sequences. With no parent it has none. */
    void shareIdentities(@Nullable Table parent, int partitionOid) {
        TableEditor editor = new TableEditor(context, context.table(partitionOid));
        for (int position = 0; position < editor.table().columns().size(); position++) {
            Column column = editor.column(position);
            Column shared = parent == null || column.dropped()
                    ? null
                    : parent.columns().get(parent.columnPosition(column.name()));
            if (shared != null && shared.isIdentity()) {
                editor.setColumn(position, column.withGeneration(shared.generation(), shared.defaultValue()));
            } else if (column.isIdentity()) {
                editor.setColumn(position, column.withGeneration(Column.Generation.NONE, null));
            }
        }
        editor.save();
        context.catalog().partitions(editor.table()).forEach(child -> shareIdentities(editor.table(), child.oid()));
    }

    void detach(Table parent, AlterAction.DetachPartition detach) {
        requirePartitioned(parent, SqlState.WRONG_OBJECT_TYPE);
        for (Table sibling : context.catalog().partitions(parent)) {
            if (sibling.partitionBound() instanceof PartitionBound.Default) {
                names.lock(sibling.oid(), LockMode.ACCESS_EXCLUSIVE);
            }
        }
        Table partition = names.lockTable(detach.name(), LockMode.ACCESS_EXCLUSIVE);
        requirePartitionOf(parent, partition);
        if (partition.partitioning().detaching()) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "cannot detach partition " + Errors.quote(partition.name()))
                    .detail("The partition is being detached concurrently or has an unfinished detach.");
        }
        requireUnreferenced(context, partition);
        part(parent, partition);
    }

    static void requirePartitionOf(Table parent, Table partition) {
        if (!partition.lineage().parentOids().contains(parent.oid())) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_TABLE,
                    "relation " + Errors.quote(partition.name()) + " is not a partition of relation "
                            + Errors.quote(parent.name()));
        }
    }

    /** The caller has locked the partition exclusively, and knows that no foreign key refers to its rows. */
    void part(Table parent, Table partition) {
        names.requireNotInUse(partition, "ALTER TABLE");
        Family.lockDescendants(context, partition, LockMode.ACCESS_EXCLUSIVE);
        Referrals referrals = new Referrals(context);
        TableEditor editor = new TableEditor(
                context, partition.withPartitioning(partition.partitioning().withBound(null)));
        new Parentage(context, editor).detach(parent);
        for (Trigger trigger : partition.triggers()) {
            if (partition.partitioning().origins().containsKey(trigger.oid())) {
                editor.dropPart(Part.Kind.TRIGGER, trigger.oid(), false);
            }
        }
        editor.save();
        shareIdentities(null, partition.oid());
        referrals.settle(null, partition.oid());
        // Its copies are now keys in their own right.
        for (ForeignKey key : partition.foreignKeys()) {
            names.lock(key.referencedTableOid(), LockMode.SHARE_ROW_EXCLUSIVE);
            referrals.spread(key.referencedTableOid());
        }
    }

    /** Refuses an action that is aimed at this table, and is not for it alone to take. */
    static void checkAction(Table table, AlterAction action, boolean only) {
        boolean partitioned = table.partitionKey() != null;
        boolean partition = table.partitionBound() != null;
        boolean partial = only && partitioned && !table.childOids().isEmpty();
        switch (action) {
            case AlterAction.AddColumn add when partition -> throw wrongKind("cannot add column to a partition");
            case AlterAction.SetParent set
            when partition || partitioned ->
                throw wrongKind("cannot change inheritance of a " + (partition ? "partition" : "partitioned table"));
            case AlterAction.SetLogged set
            when partitioned -> throw wrongKind("cannot change logged status of a partitioned table");
            case AlterAction.SetParameters set when partitioned && !set.reset() -> throw noStorageParameters();
            case AlterAction.ClusterOn cluster
            when partitioned ->
                throw DatabaseException.unsupported("marking an index of a partitioned table as clustered");
            case AlterAction.DropColumn drop
            when partial ->
                throw Errors.invalidTable("cannot drop column from only the partitioned table when partitions exist");
            case AlterAction.SetNotNull set
            when partial && set.notNull() -> throw Errors.invalidTable("constraint must be added to child tables too");
            case AlterAction.AddConstraint add
            when only && partitioned && add.constraint().rule() instanceof ConstraintDefinition.ForeignKey ->
                throw wrongKind("cannot use ONLY for foreign key on partitioned table " + Errors.quote(table.name()));
            default -> {
                if (changesIdentity(action) && (partition || (only && partitioned))) {
                    throw Errors.invalidTable("cannot change identity column of "
                            + (partition ? "a partition" : "only the partitioned table"));
                }
            }
        }
    }

    static boolean changesIdentity(AlterAction action) {
        return action instanceof AlterAction.AddIdentity
                || action instanceof AlterAction.SetIdentity
                || action instanceof AlterAction.DropIdentity;
    }

    static void requireOutsideKey(Table table, String column, String verb) {
        if (table.partitionKey() instanceof PartitionKey key
                && table.columnPosition(column) >= 0
                && key.usesColumn(table.columnPosition(column))) {
            throw Errors.invalidTable("cannot " + verb + " column " + Errors.quote(column)
                    + " because it is part of the partition key of relation " + Errors.quote(table.name()));
        }
    }

    /** Each partition tests a key by itself, which is enough only if equal keys go to the same one. */
    static void requireLocal(Table table, Index index) {
        if (table.partitionKey() == null || (!index.unique() && index.exclusion() == null)) {
            return;
        }
        for (Index.Key part : table.partitionKey().keys()) {
            boolean included = false;
            for (int n = 0; n < index.keys().size(); n++) {
                included |= part.column() >= 0
                        && index.keys().get(n).column() == part.column()
                        && Objects.equals(
                                index.keys().get(n).type(table).collation(),
                                part.type(table).collation())
                        && (index.exclusion() == null
                                || index.exclusion().operators().get(n).equals("="));
            }
            if (!included) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "unique constraint on partitioned table must include all partitioning columns");
            }
        }
    }

    static DatabaseException noStorageParameters() {
        return wrongKind("cannot specify storage parameters for a partitioned table")
                .hint("Specify storage parameters for its leaf partitions instead.");
    }

    public static DatabaseException wrongKind(String message) {
        return new DatabaseException(SqlState.WRONG_OBJECT_TYPE, message);
    }

    /** Before a partition is detached. */
    static void requireUnreferenced(Context context, Table partition) {
        Names names = new Names(context);
        for (Referral referral : partition.referrals()) {
            names.lock(referral.tableOid(), LockMode.SHARE);
            Family.lockDescendants(context, context.table(referral.tableOid()), LockMode.SHARE);
            if (referral.keyInto(partition, context.catalog()) instanceof ForeignKey key && key.enforced()) {
                ReferencedKeys.requireUnreferenced(context, key);
            }
        }
    }
}
