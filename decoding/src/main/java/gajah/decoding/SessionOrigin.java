package gajah.decoding;

import gajah.decoding.wal.Origin;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.ReplicationOrigin;
import gajah.sql.context.Context;

/** Marks each transaction of a session as replayed from an origin, and moves the origin's progress with its commit. */
final class SessionOrigin {
    final int oid;

    private final Context context;
    private Origin origin;

    SessionOrigin(Context context, ReplicationOrigin stored) {
        this.context = context;
        oid = stored.oid();
        origin = new Origin(stored.id(), stored.name(), 0, 0);
    }

    int id() {
        return origin.id();
    }

    void attach() {
        context.transaction().onFirstWrite(this::mark);
        context.sessionCatalog().endEachWriterWith(this::progress);
        markIfWriting();
    }

    /** Says where and when the transaction committed at the origin. */
    void setCommit(long lsn, long time) {
        origin = new Origin(origin.id(), origin.name(), lsn, time);
        markIfWriting();
    }

    void detach() {
        context.transaction().onFirstWrite(null);
        context.sessionCatalog().endEachWriterWith(null);
        origin = Origin.LOCAL;
        markIfWriting();
    }

    private void markIfWriting() {
        if (context.transaction().xidIfAssigned() != 0) {
            mark();
        }
    }

    private void mark() {
        context.transaction().log(Origin.KIND, context.transaction().xid(), origin.encode());
    }

    private Difference progress() {
        return new Difference.AdvanceOrigin(
                oid, origin.lsn(), context.instance().storage().insertLsn());
    }
}
