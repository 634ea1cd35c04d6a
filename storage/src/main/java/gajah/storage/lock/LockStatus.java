package gajah.storage.lock;

import org.jspecify.annotations.Nullable;

/**
 * One row of pg_locks.
 *
 * @param tag null when the session waits for the transaction {@code xid}
 */
public record LockStatus(
        int sessionId, @Nullable LockTag tag, long xid, LockMode mode, boolean granted, boolean fastPath) {}
