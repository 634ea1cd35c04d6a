package gajah.sql.spill;

/** One structure's share of the engine's budget, taken in steps so that most checks touch nothing shared. */
public final class MemoryGrant {
    /** The least that {@code work_mem} can be. */
    static final int FREE_BYTES = 64 << 10;
    /** Keeps an arena's pointers within an int. */
    private static final long MAX_BYTES = 1L << 30;

    private static final int STEP_BYTES = 256 << 10;

    private final Workspace workspace;
    private long allowedBytes = FREE_BYTES;

    public MemoryGrant(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Whether the structure may hold this much in all. */
    public boolean allows(long totalBytes) {
        return totalBytes <= allowedBytes || grow(totalBytes);
    }

    private boolean grow(long totalBytes) {
        long wanted = Math.min(
                totalBytes + STEP_BYTES,
                Math.min(MAX_BYTES, workspace.limitBytes().getAsLong()));
        if (wanted < totalBytes || !workspace.budget().tryTake(wanted - allowedBytes)) {
            return false;
        }
        allowedBytes = wanted;
        return true;
    }

    long allowedBytes() {
        return allowedBytes;
    }

    public void release() {
        if (allowedBytes > FREE_BYTES) {
            workspace.budget().give(allowedBytes - FREE_BYTES);
            allowedBytes = FREE_BYTES;
        }
    }
}
