package gajah.sql.catalog.store;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Cluster;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.ParameterPrivileges;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.RoleSettings;
import gajah.sql.catalog.Table;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one session sees: the latest committed catalog, and its own transaction's differences. */
public final class SessionCatalog {
    /** Is told of each object before it is put, and may refuse it. */
    public interface Observer {
        void putting(@Nullable CatalogObject old, CatalogObject object);
    }

    private final CatalogStore store;
    private final int databaseOid;
    private final Transaction transaction;
    private final List<Difference> differences = new ArrayList<>();
    private final SessionSequences sequences = new SessionSequences();

    private final SessionTemporaries temporaries = new SessionTemporaries();

    /** The committed state that the view was made from. */
    private Cluster base;

    private Cluster view;
    private Catalog current;
    private boolean isPinned;
    private boolean keepsDetaching;
    private @Nullable Observer observer;
    private @Nullable Supplier<Difference> closing;

    public SessionCatalog(CatalogStore store, int databaseOid, Transaction transaction) {
        this.store = store;
        this.databaseOid = databaseOid;
        this.transaction = transaction;
        base = store.committed();
        view = base;
        current = base.catalog(databaseOid);
    }

    /** A load or two when nothing has changed. */
    public Catalog current() {
        catchUp();
        return current;
    }

    /** The databases and roles, and the other databases' catalogs. */
    public Cluster cluster() {
        catchUp();
        return view;
    }

    /** Runs work that only reads, and holds no lock on what it reads, without letting other sessions' commits in. */
    public <T extends @Nullable Object> T pinned(Supplier<T> work) {
        catchUp();
        boolean wasPinned = isPinned;
        isPinned = true;
        try {
            return work.get();
        } finally {
            isPinned = wasPinned;
        }
    }

    public SessionSequences sequences() {
        return sequences;
    }

    public SessionTemporaries temporaries() {
        return temporaries;
    }

    public void observe(Observer newObserver) {
        observer = newObserver;
    }

    public void put(CatalogObject object) {
        boolean shared = object instanceof Database
                || object instanceof Role
                || object instanceof RoleSettings
                || object instanceof ParameterPrivileges;
        if (observer != null) {
            observer.putting((shared ? current().shared() : current()).object(object.oid()), object);
        }
        change(new Difference.Put(shared ? Catalog.SHARED : databaseOid, object));
    }

    public void remove(int oid) {
        change(new Difference.Remove(databaseOid, oid));
    }

    /** Logs the difference and applies it, until the current level is rolled back. */
    public void change(Difference difference) {
        transaction.log(Difference.encode(List.of(difference)));
        catchUp();
        Cluster oldBase = base;
        Cluster oldView = view;
        differences.add(difference);
        show(base, view.apply(difference));
        transaction.onRollback(() -> {
            differences.removeLast();
            show(oldBase, oldView);
        });
    }

    /** The differences to put in the commit record; null if there are none. */
    public byte @Nullable [] attachment() {
        if (closing != null && transaction.xidIfAssigned() != 0) {
            change(closing.get());
        }
        return differences.isEmpty() ? null : Difference.encode(withoutDrafts());
    }

    /** A command often puts a table several times in a row as it builds it, and only the last counts. */
    private List<Difference> withoutDrafts() {
        List<Difference> kept = new ArrayList<>();
        for (Difference difference : differences) {
            if (difference instanceof Difference.Put put
                    && put.object() instanceof Table
                    && !kept.isEmpty()
                    && kept.getLast() instanceof Difference.Put last
                    && last.databaseOid() == put.databaseOid()
                    && last.object().oid() == put.object().oid()) {
                kept.removeLast();
            }
            kept.add(difference);
        }
        return kept;
    }

    /** From now on each transaction that has written commits with this difference too. */
    public void endEachWriterWith(@Nullable Supplier<Difference> difference) {
        closing = difference;
    }

    /** After a commit or an abort. */
    public void endTransaction() {
        if (!differences.isEmpty() || keepsDetaching) {
            differences.clear();
            keepsDetaching = false;
            show(base, base);
        }
    }

    private void catchUp() {
        Cluster committed = store.committed();
        if (committed != base && !isPinned) {
            show(committed, committed.apply(differences, committed.lsn()));
            if (!store.detachers().isEmpty()) {
                store.detachers().forEach(this::keepIfDetachedLater);
            }
        }
    }

    /** A transaction that keeps its snapshot goes on seeing a partition whose concurrent detaching began after that. */
    private void keepIfDetachedLater(int partitionOid, long detacher) {
        if (transaction.keepsSnapshotBefore(detacher)
                && detacher != transaction.xidIfAssigned()
                && current.table(partitionOid) instanceof Table partition
                && partition.partitioning().detaching()) {
            Table attached = partition.withPartitioning(partition.partitioning().withDetaching(false));
            show(base, view.apply(new Difference.Put(databaseOid, attached)));
            keepsDetaching = true;
        }
    }

    /** Whether the partition is being detached, even if this transaction still sees it in its parent. */
    public boolean isDetaching(int partitionOid) {
        return keepsDetaching
                && base.catalog(databaseOid).table(partitionOid) instanceof Table partition
                && partition.partitioning().detaching();
    }

    private void show(Cluster newBase, Cluster newView) {
        base = newBase;
        view = newView;
        current = newView.catalog(databaseOid);
    }
}
