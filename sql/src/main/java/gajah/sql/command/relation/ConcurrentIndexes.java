package gajah.sql.command.relation;

import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.command.common.DefaultNames;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.TableFiles;
import gajah.sql.context.Context;
import gajah.sql.table.IndexBuilder;
import gajah.sql.table.IndexValidator;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.transaction.Bystanders;
import gajah.storage.transaction.Snapshot;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * CREATE INDEX, REINDEX and DROP INDEX with CONCURRENTLY. An index goes through its {@link Index.State states} one
 * commit at a time, and each step outwaits the transactions that may still act on the state before. SHARE UPDATE
 * EXCLUSIVE on the table, held throughout, keeps out vacuum and other schema changes but no reader or writer. A failure
 * leaves the index behind, invalid.
 */
public final class ConcurrentIndexes {
    private static final LockMode HELD = LockMode.SHARE_UPDATE_EXCLUSIVE;

    private final Context context;
    private final Transaction transaction;
    private final int tableOid;

    /** The caller's transaction holds SHARE UPDATE EXCLUSIVE on the table, and is the command's own. */
    public ConcurrentIndexes(Context context, Table table) {
        this.context = context;
        this.transaction = context.transaction();
        this.tableOid = table.oid();
    }

    /** Nobody else uses a temporary table, so the plain commands do for it. */
    public static boolean suits(Context context, Table table) {
        return !context.catalog().isTemporary(table.schemaOid());
    }

    /** The index is new, and its file empty. */
    void create(Index index) {
        holdingTable(() -> {
            Index unused = index.withState(Index.State.UNUSED);
            // This reads no row yet, but finds a faulty predicate before anything is committed.
            IndexBuilder.build(context, table(), unused);
            context.sessionCatalog().put(table().withIndex(unused));
            build(List.of(index.oid()));
            setState(List.of(index.oid()), Index.State.VALID);
        });
    }

    /** Builds a twin of each index, and gives the original the twin's file. */
    void rebuild(List<Index> originals) {
        holdingTable(() -> {
            List<Integer> twins = originals.stream().map(this::addTwin).toList();
            build(twins);
            for (int n = 0; n < twins.size(); n++) {
                swap(index(originals.get(n).oid()), index(twins.get(n)));
            }
            retire(twins);
        });
    }

    public void drop(Index index) {
        if (table().inboundKeys().stream().anyMatch(key -> key.indexOid() == index.oid())) {
            // This fails, and says what depends on the index.
            Removal.drop(context, List.of(index.oid()), false);
        }
        holdingTable(() -> {
            if (index.state() == Index.State.VALID) {
                setState(List.of(index.oid()), Index.State.KEPT_UP);
            }
            retire(List.of(index.oid()));
        });
    }

    private void holdingTable(Runnable steps) {
        transaction.locks().lockForSession(LockSpace.RELATION, tableOid, HELD, true);
        try {
            steps.run();
        } finally {
            // The last transaction's changes are not committed yet.
            transaction.lock(LockSpace.RELATION, tableOid, HELD);
            transaction.locks().unlockForSession(LockSpace.RELATION, tableOid, HELD);
        }
    }

    /**
     * A twin must check uniqueness too: during the swap, writers differ on which of the two files is the original's.
     */
    private int addTwin(Index original) {
        Index twin = original.with(draft -> {
            draft.oid = new Names(context).newOids(Index.OIDS);
            draft.name = sideName(original, "ccnew");
            draft.fileId = TableFiles.createIndexFile(context, table());
            draft.unique = original.unique() && !original.deferral().isDeferrable();
            draft.purpose = Index.Purpose.INDEX;
            draft.deferral = Deferral.NOT_DEFERRABLE;
            draft.state = Index.State.UNUSED;
        });
        context.sessionCatalog().put(table().withIndex(twin));
        return twin.oid();
    }

    private String sideName(Index original, String label) {
        return DefaultNames.choose(
                original.name(), List.of(), label, name -> new Indexes(context).tryClaimName(table(), name));
    }

    private void swap(Index original, Index twin) {
        if (original.deferral().isDeferrable()) {
            // Its twin checks nothing, so all writers must agree on the file.
            transaction.lock(LockSpace.RELATION, tableOid, LockMode.SHARE);
        }
        Index retired = twin.with(draft -> {
            draft.name = sideName(original, "ccold");
            draft.fileId = original.fileId();
            draft.state = original.state() == Index.State.UNUSED ? Index.State.UNUSED : Index.State.KEPT_UP;
        });
        context.sessionCatalog()
                .put(table().withIndex(original.withFile(twin.fileId()).withState(Index.State.VALID))
                        .withIndex(retired));
    }

    private void build(List<Integer> oids) {
        // From here on no update hides a change of the new keys inside a chain.
        commitAndOutwait(LockMode.SHARE);
        List<Snapshot> built = new ArrayList<>();
        for (int oid : oids) {
            built.add(IndexBuilder.buildBesideWriters(context, table(), index(oid)));
        }
        setState(oids, Index.State.KEPT_UP);
        commitAndOutwait(LockMode.SHARE);
        long xmin = 0;
        for (int n = 0; n < oids.size(); n++) {
            xmin = IndexValidator.catchUp(context, table(), index(oids.get(n)), built.get(n))
                    .xmin();
        }
        context.commitAndBegin();
        // They could not use the index, and would have to sort the table in its place.
        Bystanders.awaitSnapshots(transaction, xmin);
    }

    /** For indexes that are no longer valid. */
    private void retire(List<Integer> oids) {
        commitAndOutwait(LockMode.ACCESS_EXCLUSIVE);
        setState(oids, Index.State.UNUSED);
        commitAndOutwait(LockMode.ACCESS_EXCLUSIVE);
        Removal.drop(context, oids, false);
    }

    private void commitAndOutwait(LockMode mode) {
        context.commitAndBegin();
        Bystanders.awaitLockers(transaction, tableOid, mode);
    }

    private void setState(List<Integer> oids, Index.State state) {
        for (int oid : oids) {
            context.sessionCatalog().put(table().withIndex(index(oid).withState(state)));
        }
    }

    private Table table() {
        return context.table(tableOid);
    }

    private Index index(int oid) {
        return Objects.requireNonNull(table().index(oid));
    }
}
