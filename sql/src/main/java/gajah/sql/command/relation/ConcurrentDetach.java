package gajah.sql.command.relation;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.PartitionBound;
import gajah.sql.catalog.PartitionTrees;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.query.Variables;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.transaction.Bystanders;

/**
 * DETACH PARTITION with CONCURRENTLY or FINALIZE. The first transaction hides the partition from its parent; the
 * second, once nobody uses the parent as it was, parts them. The caller holds SHARE UPDATE EXCLUSIVE on the parent.
 */
final class ConcurrentDetach {
    private static final String FINALIZE_HINT =
            "Use ALTER TABLE ... DETACH PARTITION ... FINALIZE to complete the pending detach operation.";

    private final Context context;
    private final Names names;
    private final Table parent;

    ConcurrentDetach(Context context, Table parent) {
        this.context = context;
        this.names = new Names(context);
        this.parent = parent;
    }

    static void requireNotPending(Relation relation) {
        if (relation instanceof Table table && table.partitioning().detaching()) {
            throw unready("cannot alter partition " + Errors.quote(table.name()) + " with an incomplete detach")
                    .hint(FINALIZE_HINT);
        }
    }

    void run(AlterAction.DetachPartition detach) {
        Partitions.requirePartitioned(parent, SqlState.WRONG_OBJECT_TYPE);
        if (detach.mode() == AlterAction.DetachPartition.Mode.FINALIZE) {
            resume(detach.name());
            return;
        }
        context.requireOwnTransaction("ALTER TABLE ... DETACH CONCURRENTLY");
        Table partition = begin(detach.name());
        context.commitAndBegin();
        Bystanders.awaitLockers(context.transaction(), parent.oid(), LockMode.ACCESS_EXCLUSIVE);
        if (!names.lock(parent.oid(), LockMode.SHARE_UPDATE_EXCLUSIVE)) {
            throw unready("partitioned table " + Errors.quote(parent.name()) + " was removed concurrently");
        }
        if (!names.lock(partition.oid(), LockMode.ACCESS_EXCLUSIVE)) {
            throw unready("partition " + Errors.quote(partition.name()) + " was removed concurrently");
        }
        finish(partition.oid());
    }

    private Table begin(QualifiedName name) {
        if (context.catalog().partitions(parent).stream()
                .anyMatch(partition -> partition.partitionBound() instanceof PartitionBound.Default)) {
            throw unready("cannot detach partitions concurrently when a default partition exists");
        }
        Table partition = names.lockTable(name, LockMode.SHARE_UPDATE_EXCLUSIVE);
        if (context.catalog().detachingPartition(parent) instanceof Table other) {
            throw unready("partition " + Errors.quote(other.name()) + " already pending detach in partitioned table "
                            + Errors.quote(context.catalog().schemaName(parent.schemaOid()) + "." + parent.name()))
                    .hint(FINALIZE_HINT);
        }
        Partitions.requirePartitionOf(parent, partition);
        Partitions.requireUnreferenced(context, partition);
        setDetaching(partition, true);
        store().noteDetaching(partition.oid(), context.transaction().xid());
        context.transaction().onOutcome(false, () -> store().forgetDetaching(partition.oid()));
        return partition;
    }

    private void resume(QualifiedName name) {
        Table partition = names.lockTable(name, LockMode.ACCESS_EXCLUSIVE);
        Bystanders.awaitSnapshots(
                context.transaction(), context.view().snapshot().xmin());
        Partitions.requirePartitionOf(parent, partition);
        finish(partition.oid());
    }

    private static void requirePending(Table partition) {
        if (!partition.partitioning().detaching()) {
            throw unready("cannot complete detaching partition " + Errors.quote(partition.name()))
                    .detail("There's no pending concurrent detach.");
        }
    }

    private void finish(int partitionOid) {
        requirePending(context.table(partitionOid));
        String bound = context.table(partitionOid).partitionBound() instanceof PartitionBound.Hashed
                ? null
                : bound(partitionOid);
        setDetaching(context.table(partitionOid), false);
        new Partitions(context).part(context.table(parent.oid()), context.table(partitionOid));
        if (bound != null) {
            keepAsCheck(context.table(partitionOid), bound);
        }
        CatalogStore store = store();
        context.transaction().onOutcome(true, () -> store.forgetDetaching(partitionOid));
    }

    private String bound(int partitionOid) {
        String query = "SELECT pg_catalog.pg_get_partition_constraintdef(" + partitionOid + ")";
        try (Cursor row = context.prepare(Parser.parseScript(query).getFirst().statement(), query, Variables.NONE)
                .open(new Values(0), false)) {
            return row.next() && row.values().objects[row.slots()[0]] instanceof byte[] text
                    ? Utf8.decode(text)
                    : "true";
        }
    }

    /** PostgreSQL leaves the bound behind as a constraint. The rows satisfy it, so they are not read. */
    private void keepAsCheck(Table before, String bound) {
        String sql = "ALTER TABLE " + Keywords.quoteIdentifier(context.catalog().schemaName(before.schemaOid())) + "."
                + Keywords.quoteIdentifier(before.name()) + " ADD CHECK (" + bound + ") NOT VALID";
        StoredExpression condition = new StoredExpressions(context)
                .store(Analyzer.indexPredicate(context, Parser.parseExpression(bound), before), before);
        if (before.checks().stream().anyMatch(check -> check.condition().sql().equals(condition.sql()))) {
            return;
        }
        AlterTableCommand.run(context, (Definition.AlterTable)
                Parser.parseScript(sql).getFirst().statement());
        for (Table member : PartitionTrees.family(context.catalog(), context.table(before.oid()))) {
            int newest =
                    member.checks().stream().mapToInt(Table.Check::oid).max().orElseThrow();
            context.sessionCatalog()
                    .put(context.table(member.oid())
                            .withChecks(member.checks().stream()
                                    .map(check -> check.oid() == newest
                                            ? new Table.Check(
                                                    check.oid(), check.name(), check.condition(), true, true, false)
                                            : check)
                                    .toList()));
        }
    }

    private void setDetaching(Table partition, boolean detaching) {
        context.sessionCatalog()
                .put(partition.withPartitioning(partition.partitioning().withDetaching(detaching)));
    }

    private CatalogStore store() {
        return context.instance().service(CatalogStore.class);
    }

    private static DatabaseException unready(String message) {
        return new DatabaseException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, message);
    }
}
