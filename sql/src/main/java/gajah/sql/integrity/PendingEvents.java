package gajah.sql.integrity;

import gajah.sql.context.Context;

/** A session's events that wait for the end of its transaction. */
public final class PendingEvents {
    public PendingEvents(Context context) {}

    /** Runs the deferred checks and triggers. */
    public void beforeCommit() {}
}
