package gajah.storage.transaction;

import gajah.storage.wal.PendingCommit;
import org.jspecify.annotations.Nullable;

/** What the publisher needs to know of a commit. Each session reuses one. */
final class Commit extends PendingCommit {
    long xid;
    byte @Nullable [] attachment;
}
