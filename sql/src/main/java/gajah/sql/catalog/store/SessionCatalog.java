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
import gajah.sql.catalog.format.CatalogFormat;
import gajah.storage.bytes.ByteSink;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.Collections;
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

    /** The stored form of each difference. */
    private final List<byte[]> encoded = new ArrayList<>();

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

    /** As {@link #pinned}, with the catalogs as they were at another moment. */
    public <T extends @Nullable Object> T asOf(Cluster moment, Supplier<T> work) {
        return pinned(() -> {
            Cluster present = view;
            show(base, moment);
            try {
                return work.get();
            } finally {
                show(base, present);
            }
        });
    }

    /** This transaction's, so far. The list changes with them. */
    public List<Difference> differences() {
        return Collections.unmodifiableList(differences);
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
        byte[] bytes = CatalogFormat.encode(difference);
        transaction.log(bytes);
        catchUp();
        Cluster oldBase = base;
        Cluster oldView = view;
        differences.add(difference);
        encoded.add(bytes);
        show(base, view.apply(difference));
        transaction.onRollback(() -> {
            differences.removeLast();
            encoded.removeLast();
            show(oldBase, oldView);
        });
    }

    /** The differences to put in the commit record; null if there are none. */
    public byte @Nullable [] attachment() {
        if (closing != null && transaction.xidIfAssigned() != 0) {
            change(closing.get());
        }
        if (differences.isEmpty()) {
            return null;
        }
        ByteSink attachment = new ByteSink();
        for (int n = 0; n < differences.size(); n++) {
            if (!isDraft(n)) {
                attachment.put(encoded.get(n));
            }
        }
        return attachment.toByteArray();
    }

    /** A command often puts a table several times in a row as it builds it, and only the last counts. */
    private boolean isDraft(int n) {
        return n + 1 < differences.size()
                && differences.get(n) instanceof Difference.Put put
                && differences.get(n + 1) instanceof Difference.Put next
                && next.object() instanceof Table
                && next.databaseOid() == put.databaseOid()
                && next.object().oid() == put.object().oid();
    }

    /** From now on each transaction that has written commits with this difference too. */
    public void endEachWriterWith(@Nullable Supplier<Difference> difference) {
        closing = difference;
    }

    /** After a commit or an abort. */
    public void endTransaction() {
        if (!differences.isEmpty() || keepsDetaching) {
            differences.clear();
            encoded.clear();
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
