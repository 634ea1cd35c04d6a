package gajah.storage.heap;

import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Snapshot;
import java.util.Arrays;

/**
 * The versions that a snapshot saw on one state of a page. It is left on the frame, and serves every later scan whose
 * snapshot agrees about the few transactions that were undecided, so such a scan reads no row header at all.
 */
final class VisibleRows {
    static final long[] ALL_DECIDED = {};
    static final VisibleRows NONE = new VisibleRows(0, 0, 0, ALL_DECIDED, new int[0], new char[0]);

    /** The frame's read stamp; 0 for a list that is private to one scan. */
    final long readStamp;

    final long snapshotSequence;
    final int[] payloadOffsets;
    final char[] slots;

    /** No write that the snapshot saw has a greater top-level id. */
    private final long newestSeen;

    /** The top-level ids of the page's writers that the snapshot took for running. */
    private final long[] undecided;

    /** The slots up to this one are all among those listed. */
    private final int unbrokenSlots;

    VisibleRows(long readStamp, long snapshotSequence, long newestSeen, long[] undecided, int[] offsets, char[] slots) {
        this.unbrokenSlots = slots.length > 0 && slots[slots.length - 1] == slots.length ? slots.length : 0;
        this.readStamp = readStamp;
        this.snapshotSequence = snapshotSequence;
        this.newestSeen = newestSeen;
        this.undecided = undecided;
        this.payloadOffsets = offsets;
        this.slots = slots;
    }

    /** Whether it is true of the frame's state with this stamp, for this view. */
    boolean holdsFor(long frameStamp, ReadView view) {
        if (frameStamp != readStamp) {
            return false;
        }
        Snapshot snapshot = view.snapshot();
        if (snapshot.sequence() < snapshotSequence && snapshot.xmin() <= newestSeen) {
            return false;
        }
        for (long xid : undecided) {
            if (xid == view.transaction().xidIfAssigned() || !snapshot.isRunning(xid)) {
                return false;
            }
        }
        return true;
    }

    boolean has(int slot) {
        return slot <= unbrokenSlots || Arrays.binarySearch(slots, (char) slot) >= 0;
    }
}
