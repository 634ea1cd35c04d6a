package gajah.storage.lock;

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
        return (int) ((key * 0x9E37_79B9_7F4A_7C15L) >>> 33);
    }

    // Written out because the generated methods cost a bootstrap at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LockTag tag && key == tag.key && space == tag.space && databaseId == tag.databaseId;
    }

    @Override
    public int hashCode() {
        return hash(key) + 31 * databaseId + space.ordinal();
    }
}
