package gajah.storage.heap;

import gajah.storage.buffer.Frame;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Snapshot;
import gajah.storage.transaction.Stamp;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Checks every version of a page against one view. Reused from page to page. */
final class VisibleRowsBuilder {
    private final ReadView view;
    private final Snapshot snapshot;
    private int[] offsets = new int[0];
    private char[] slots = new char[0];
    private long[] undecided = new long[8];

    private @Nullable Frame frame;
    private long readStamp;
    private int undecidedCount;
    private long newestSeen;
    private boolean hasOwnWrites;

    // The last stamp that needed a lookup; neighbouring rows often share it.
    private long lastStamp;
    private int lastCommand;
    private boolean lastWasOwn;
    private boolean lastWasDecided;
    private boolean lastSeen;

    /** The size of the last page's versions that were deleted or aborted before the snapshot. */
    int deadBytes;

    VisibleRowsBuilder(ReadView view) {
        this.view = view;
        this.snapshot = view.snapshot();
    }

    /** With a frame, the page is read optimistically, and the result is true only if the stamp still validates. */
    VisibleRows build(byte[] page, @Nullable Frame source, long stamp) {
        frame = source;
        readStamp = stamp;
        undecidedCount = 0;
        newestSeen = 0;
        hasOwnWrites = false;
        lastStamp = Stamp.NONE;
        deadBytes = 0;
        int slotCount = HeapPage.slotCount(page);
        if (offsets.length < slotCount) {
            offsets = new int[2 * slotCount];
            slots = new char[2 * slotCount];
        }
        int count = 0;
        for (int slot = 1; slot <= slotCount; slot++) {
            int entry = HeapPage.entryInRange(page, slot);
            if (HeapPage.kind(entry) == HeapPage.VERSION && isVisible(page, entry)) {
                offsets[count] = HeapPage.offset(entry) + HeapPage.VERSION_HEADER_BYTES;
                slots[count++] = (char) slot;
            }
        }
        return new VisibleRows(
                hasOwnWrites ? 0 : stamp,
                snapshot.sequence(),
                newestSeen,
                undecidedCount == 0 ? VisibleRows.ALL_DECIDED : Arrays.copyOf(undecided, undecidedCount),
                Arrays.copyOf(offsets, count),
                Arrays.copyOf(slots, count));
    }

    private boolean isVisible(byte[] page, int entry) {
        int at = HeapPage.versionOffset(entry);
        if (!sees(HeapPage.creator(page, at), HeapPage.creatorCommand(page, at))) {
            deadBytes += lastWasDecided ? HeapPage.footprint(HeapPage.payloadLength(entry)) : 0;
            return false;
        }
        long deleter = HeapPage.deleter(page, at);
        if (deleter == Stamp.NONE || !sees(deleter, HeapPage.deleterCommand(page, at))) {
            return true;
        }
        deadBytes += HeapPage.footprint(HeapPage.payloadLength(entry));
        return false;
    }

    private boolean sees(long stamp, int command) {
        if (Stamp.isKnownCommitted(stamp) && Stamp.id(stamp) < snapshot.xmin()) {
            newestSeen = Math.max(newestSeen, Stamp.id(stamp));
            return true;
        }
        if (stamp != lastStamp || (lastWasOwn && command != lastCommand)) {
            lastSeen = (frame == null || frame.validate(readStamp)) && lookUp(stamp, command);
            lastStamp = stamp;
            lastCommand = command;
        }
        return lastSeen;
    }

    private boolean lookUp(long stamp, int command) {
        long top = view.topOf(stamp);
        lastWasOwn = top == view.transaction().xidIfAssigned();
        lastWasDecided = !snapshot.isRunning(top);
        if (lastWasOwn) {
            hasOwnWrites = true;
            return view.seesWrite(stamp, command);
        }
        if (lastWasDecided) {
            newestSeen = Math.max(newestSeen, top);
            return view.hasCommitted(stamp, top);
        }
        if (undecidedCount == 0 || undecided[undecidedCount - 1] != top) {
            if (undecidedCount == undecided.length) {
                undecided = Arrays.copyOf(undecided, 2 * undecidedCount);
            }
            undecided[undecidedCount++] = top;
        }
        return false;
    }
}
