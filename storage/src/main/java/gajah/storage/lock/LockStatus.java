package gajah.storage.lock;

import org.jspecify.annotations.Nullable;

/**
 * One row of pg_locks.
 *
 * @param tag null for a transaction: {@code xid}, or if that is 0, the current one of {@code awaited}
 * @param waitStartMillis 0 once granted
 */
public record LockStatus(
        LockOwner owner,
        @Nullable LockTag tag,
        long xid,
        @Nullable LockOwner awaited,
        LockMode mode,
        long waitStartMillis,
        boolean fastPath) {
    public boolean granted() {
        return waitStartMillis == 0;
    }
}
