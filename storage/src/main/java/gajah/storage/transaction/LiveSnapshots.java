package gajah.storage.transaction;

/**
 * The snapshots that may be in use, oldest first, as of one moment. It stays a safe guide to pruning, because any
 * later snapshot sees all that {@link #newest} sees.
 */
public final class LiveSnapshots {
    private static final int SPARE = 8;

    /** Shared with later instances, which append to it. */
    private final Snapshot[] snapshots;

    private final int count;
    private final Snapshot newest;

    LiveSnapshots(Snapshot first) {
        this(new Snapshot[] {first}, 1);
    }

    private LiveSnapshots(Snapshot[] snapshots, int count) {
        this.snapshots = snapshots;
        this.count = count;
        this.newest = snapshots[count - 1];
    }

    /** Unused snapshots are dropped only when the array is full, which makes this O(1) on average. */
    LiveSnapshots followedBy(Snapshot next) {
        next.sequence = newest.sequence + 1;
        Snapshot[] target = snapshots;
        int size = count;
        if (size == target.length) {
            int used = 0;
            for (Snapshot snapshot : snapshots) {
                used += snapshot.isInUse() ? 1 : 0;
            }
            target = new Snapshot[2 * used + SPARE];
            size = 0;
            for (Snapshot snapshot : snapshots) {
                if (snapshot.isInUse()) {
                    target[size++] = snapshot;
                }
            }
        }
        target[size] = next;
        return new LiveSnapshots(target, size + 1);
    }

    public Snapshot newest() {
        return newest;
    }

    public Snapshot oldest() {
        for (int i = 0; i < count - 1; i++) {
            if (snapshots[i].isInUse()) {
                return snapshots[i];
            }
        }
        return newest;
    }

    /** Whether a snapshot in use sees the first of these committed transactions, and not the second. */
    public boolean anyBetween(long creator, long deleter) {
        if (newest.isRunning(deleter)) {
            return true;
        }
        int low = 0;
        int high = count - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (snapshots[middle].isRunning(deleter)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        for (int i = low - 1; i >= 0; i--) {
            if (snapshots[i].isInUse()) {
                return !snapshots[i].isRunning(creator);
            }
        }
        return false;
    }
}
