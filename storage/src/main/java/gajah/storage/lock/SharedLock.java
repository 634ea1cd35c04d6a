package gajah.storage.lock;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The grants and the queue of one tag, apart from fast-path holds. Guarded by the manager's monitor. */
final class SharedLock {
    final LockTag tag;
    final Set<Hold> holders = new LinkedHashSet<>(4);
    final List<Wait.ForLock> queue = new ArrayList<>();
    private final int[] holdersByMode = new int[Byte.SIZE];

    SharedLock(LockTag tag) {
        this.tag = tag;
    }

    void grant(Hold hold, LockMode mode) {
        holders.add(hold);
        hold.sharedModes |= mode.bit;
        holdersByMode[mode.ordinal()]++;
    }

    void revoke(Hold hold, LockMode mode) {
        holdersByMode[mode.ordinal()]--;
        hold.sharedModes &= ~mode.bit;
        if (hold.sharedModes == 0) {
            holders.remove(hold);
        }
    }

    int modesOfOthers(Hold hold) {
        int modes = 0;
        for (int mode = 0; mode < holdersByMode.length; mode++) {
            if (holdersByMode[mode] > (hold.sharedModes >> mode & 1)) {
                modes |= 1 << mode;
            }
        }
        return modes;
    }

    boolean isUnused() {
        return holders.isEmpty() && queue.isEmpty();
    }
}
