package gajah.storage.heap;

import gajah.storage.transaction.Snapshot;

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

    VisibleRows(long readStamp, long snapshotSequence, long newestSeen, long[] undecided, int[] offsets, char[] slots) {
        this.readStamp = readStamp;
        this.snapshotSequence = snapshotSequence;
        this.newestSeen = newestSeen;
        this.undecided = undecided;
        this.payloadOffsets = offsets;
        this.slots = slots;
    }

    boolean holdsFor(Snapshot snapshot, long ownXid) {
        if (snapshot.sequence() < snapshotSequence && snapshot.xmin() <= newestSeen) {
            return false;
        }
        for (long xid : undecided) {
            if (xid == ownXid || !snapshot.isRunning(xid)) {
                return false;
            }
        }
        return true;
    }
}
