package gajah.storage.lock;

import gajah.storage.bytes.Hashing;
import org.jspecify.annotations.Nullable;

/** The thing that is locked. */
public record LockTag(LockSpace space, int databaseId, long key) {
    public String describe() {
        return switch (space) {
            case RELATION -> "relation " + key + " of database " + databaseId;
            case OBJECT, SHARED_OBJECT -> "object " + key + " of database " + databaseId;
            case NAME -> "a name in database " + databaseId;
            case ROW -> "a tuple in database " + databaseId;
            case ADVISORY, ADVISORY_PAIR ->
                "advisory lock [" + databaseId + "," + (key >>> 32) + "," + (key & 0xFFFF_FFFFL)
                        + (space == LockSpace.ADVISORY ? ",1]" : ",2]");
        };
    }

    /** Whether the mode could conflict with one that was taken on the fast path. */
    boolean isStrong(LockMode mode) {
        return space == LockSpace.RELATION && (mode.conflicts & LockMode.WEAK) != 0;
    }

    static int hash(long key) {
        return (int) ((key * Hashing.GOLDEN_RATIO) >>> 33);
    }

    // Written out so that neighbouring keys spread over the lock table.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LockTag tag && key == tag.key && space == tag.space && databaseId == tag.databaseId;
    }

    @Override
    public int hashCode() {
        return hash(key) + 31 * databaseId + space.ordinal();
    }
}
