package gajah.storage.transaction;

import gajah.storage.lock.LockOwner;
import gajah.storage.serializable.ConflictGraph;
import gajah.storage.serializable.Participant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The snapshots that last as long as a transaction: its own above read committed, and those that it has exported. */
final class KeptSnapshots {
    private final OpenTransactions open;
    private final ConflictGraph graph;
    private final LockOwner session;
    private final List<Snapshot> exported = new ArrayList<>();

    @Nullable
    Snapshot own;

    /** Set with {@link #own} at serializable, and outlasts it until the transaction's outcome is known. */
    @Nullable
    Participant participant;

    boolean readOnly;
    boolean deferrable;

    KeptSnapshots(Transactions manager, LockOwner session) {
        this.open = manager.open;
        this.graph = manager.conflicts();
        this.session = session;
    }

    /** The transaction's own, taken now if it has none yet. */
    Snapshot own(Isolation isolation) {
        if (own == null && isolation != Isolation.SERIALIZABLE) {
            own = open.retainNewest();
        }
        while (own == null) {
            participant = graph.begin(session, readOnly, () -> {
                own = open.retainNewest();
                return own::isRunning;
            });
            if (readOnly && deferrable && !graph.awaitVerdict(participant)) {
                leaveGraph(false);
                release();
            }
        }
        return own;
    }

    /** A serializable transaction names the exporter. False if the snapshot is of no use any more. */
    boolean adopt(Snapshot snapshot, @Nullable Participant exporter) {
        assert own == null;
        participant = exporter == null ? null : graph.beginLike(exporter, session, readOnly);
        if ((exporter == null || participant != null) && snapshot.tryRetain()) {
            own = snapshot;
        }
        return own != null;
    }

    void export(Snapshot snapshot) {
        boolean retained = snapshot.tryRetain();
        assert retained;
        exported.add(snapshot);
    }

    boolean hasExported() {
        return !exported.isEmpty();
    }

    /** The last check before a commit or PREPARE; fails with 40001. */
    void requireSerializable(long xid) {
        if (participant != null) {
            participant.prepare(xid);
        }
    }

    void leaveGraph(boolean committed) {
        if (participant != null) {
            participant.end(committed);
            participant = null;
        }
    }

    void release() {
        if (own != null) {
            own.release();
            own = null;
        }
        while (!exported.isEmpty()) {
            exported.removeLast().release();
        }
    }
}
