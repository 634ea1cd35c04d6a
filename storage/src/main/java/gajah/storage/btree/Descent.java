package gajah.storage.btree;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.PageCounts;
import gajah.storage.buffer.PagedFile;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An optimistic walk from the root to a leaf, and where it ended. Reusable, for one thread. */
final class Descent {
    static final int ROOT = 0;

    private final PagedFile file;
    final PageCounts pages;
    private @Nullable Frame leaf;
    private long leafStamp;
    private int leafNumber;
    private long parentStamp;
    private @Nullable Frame parent;

    /** The nearest separator past the leaf in the direction of travel: its page, or null at the end of the tree. */
    private @Nullable Frame fence;

    private long fenceStamp;
    private int fenceSlot;

    Descent(PagedFile file, PageCounts pages) {
        this.pages = pages;
        this.file = file;
    }

    /** Finds the leaf in which {@link Node#search} by this rule has its answer. What is read there needs validating. */
    Frame toLeaf(byte[] key, int length, int rule, boolean backward) {
        // Going forward, nothing to the left of a separator that equals the key can be wanted.
        int innerRule = backward ? rule : Math.max(rule, Node.LESS_OR_EQUAL);
        Frame found;
        do {
            found = tryToLeaf(key, length, innerRule, backward);
        } while (found == null);
        return found;
    }

    private @Nullable Frame tryToLeaf(byte[] key, int length, int rule, boolean backward) {
        Frame above = null;
        long aboveStamp = 0;
        Frame bound = null;
        int number = ROOT;
        while (true) {
            Frame frame = file.frame(number, pages);
            long stamp = frame.beginRead(file, number);
            if (stamp == 0) {
                file.latchShared(number).unlatchShared();
                return null;
            }
            if (above != null && !above.validate(aboveStamp)) {
                return null;
            }
            byte[] page = frame.bytes();
            if (Node.level(page) == 0) {
                leaf = frame;
                leafStamp = stamp;
                leafNumber = number;
                parent = above;
                parentStamp = aboveStamp;
                fence = bound;
                return frame;
            }
            try {
                int child = Node.search(page, key, length, rule);
                if (backward ? child > 0 : child < Node.count(page)) {
                    bound = frame;
                    fenceStamp = stamp;
                    fenceSlot = backward ? child - 1 : child;
                }
                number = Node.child(page, child);
            } catch (IndexOutOfBoundsException e) {
                failUnlessTorn(frame, stamp, e);
            }
            if (!frame.validate(stamp)) {
                return null;
            }
            above = frame;
            aboveStamp = stamp;
        }
    }

    Frame leaf() {
        return Objects.requireNonNull(leaf);
    }

    long leafStamp() {
        return leafStamp;
    }

    /** Latches the leaf exclusively, or returns null if its range may have changed since the descent. */
    @Nullable
    Frame latchLeaf() {
        Frame frame = leaf();
        if (!frame.tryLatch(leafStamp)) {
            frame = file.latch(leafNumber);
            if (parent != null && !parent.validate(parentStamp)) {
                frame.unlatch();
                return null;
            }
        }
        if (Node.level(frame.bytes()) != 0) {
            frame.unlatch();
            return null;
        }
        return frame;
    }

    boolean hasFence() {
        return fence != null;
    }

    /** Returns false, leaving garbage, if the separator's page has changed. */
    boolean copyFence(ByteSink target) {
        return copyItem(Objects.requireNonNull(fence), fenceStamp, fenceSlot, target);
    }

    boolean copyItem(Frame frame, long stamp, int slot, ByteSink target) {
        byte[] page = frame.bytes();
        target.clear();
        try {
            target.put(page, Node.offset(page, slot), Node.length(page, slot));
        } catch (IndexOutOfBoundsException e) {
            failUnlessTorn(frame, stamp, e);
        }
        return frame.validate(stamp);
    }

    void failUnlessTorn(Frame frame, long stamp, IndexOutOfBoundsException cause) {
        if (frame.validate(stamp)) {
            throw new DatabaseException(
                    SqlState.INDEX_CORRUPTED, "index file " + file.id() + " has a malformed page", cause);
        }
    }
}
