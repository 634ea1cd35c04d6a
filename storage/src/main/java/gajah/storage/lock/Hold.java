package gajah.storage.lock;

import org.jspecify.annotations.Nullable;

/**
 * What one owner has on one tag, as sets of mode bits. Kept between transactions, so that locking allocates nothing.
 */
final class Hold {
    final LockOwner owner;
    final LockTag tag;
    final long key;
    final LockSpace space;

    /** Private to the owner. */
    int transactionModes;

    /** How often the session took each mode; private to the owner. */
    int @Nullable [] sessionCounts;

    int sessionModes;

    /** Written by the owner alone, and read by strong requests. */
    volatile int fastModes;

    /** Changed under the manager's monitor, and by others only while the owner waits. */
    int sharedModes;

    Hold(LockOwner owner, LockTag tag) {
        this.owner = owner;
        this.tag = tag;
        this.key = tag.key();
        this.space = tag.space();
    }

    int modes() {
        return transactionModes | sessionModes;
    }
}
