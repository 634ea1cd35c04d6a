package gajah.storage.transaction;

import gajah.storage.wal.PendingCommit;
import org.jspecify.annotations.Nullable;

/** What the publisher needs to know of a commit, or of a phase of a prepared transaction. Each session reuses one. */
final class Commit extends PendingCommit {
    enum Kind {
        COMMIT,
        PREPARE,
        ABORT
    }

    final Kind kind;
    final @Nullable PreparedTransaction prepared;
    long xid;
    byte @Nullable [] attachment;

    Commit() {
        this.kind = Kind.COMMIT;
        this.prepared = null;
    }

    Commit(PreparedTransaction prepared, Kind kind) {
        this.kind = kind;
        this.prepared = prepared;
        this.xid = prepared.identity.xid();
        this.attachment = kind == Kind.COMMIT ? prepared.attachment : null;
    }
}
