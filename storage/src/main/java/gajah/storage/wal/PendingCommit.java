package gajah.storage.wal;

import org.jspecify.annotations.Nullable;

/** A commit on its way through the log. The transaction layer extends it, and may reuse it once it is published. */
public class PendingCommit {
    long endLsn;
    boolean needsFlush;

    @Nullable
    PendingCommit next;

    /** Who waits for it; null until someone does. */
    volatile @Nullable Thread thread;

    volatile boolean published;

    /** The end of the commit record. */
    public final long endLsn() {
        return endLsn;
    }

    public final boolean isPublished() {
        return published;
    }
}
