package gajah.storage.btree;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.PageCounts;
import gajah.storage.buffer.PageLogger;
import gajah.storage.buffer.PagedFile;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Steps through a leaf while its stamp holds, and otherwise descends again from the last entry that it returned. */
final class TreeCursor implements BTree.Cursor {
    /** Left on a leaf's frame: while it is unchanged, no reader of this epoch or later has any use for it. */
    private record Superseded(long leafStamp, long epoch) {}

    private static final long NO_EPOCH = -1;

    /** The end of the range is not looked for among them. */
    private static final int MOST_PASSED_OVER = 64;

    private final BTree tree;
    private final PagedFile file;
    private final Descent descent;

    /** One holds the last entry or fence passed; the other receives the next, which may turn out torn. */
    private final ByteSink[] items = {new ByteSink(32), new ByteSink(32)};

    private int current;
    private ByteSink start = items[0];
    private ByteSink stop = items[0];
    private int stopRule;
    private int resumeRule;
    private boolean atStart;
    private boolean backward;
    private boolean positioned;
    private boolean finished = true;
    private int slot;
    private long epoch;
    private int supersededInLeaf;
    private @Nullable PageLogger logger;

    TreeCursor(BTree tree, PagedFile file, PageCounts pages) {
        this.tree = tree;
        this.file = file;
        this.descent = new Descent(file, pages);
    }

    @Override
    public void seek(ByteSink lower, boolean lowerInclusive, ByteSink upper, boolean upperInclusive, boolean backward) {
        int lowerRule = lowerInclusive ? Node.LESS : Node.LESS_OR_PREFIXED;
        int upperRule = upperInclusive ? Node.LESS_OR_PREFIXED : Node.LESS;
        this.backward = backward;
        start = backward ? upper : lower;
        stop = backward ? lower : upper;
        resumeRule = backward ? upperRule : lowerRule;
        stopRule = backward ? lowerRule : upperRule;
        atStart = true;
        epoch = NO_EPOCH;
        positioned = false;
        finished = file.pageCount() == 0;
    }

    @Override
    public void skipTo(ByteSink lower) {
        assert !backward;
        start = lower;
        atStart = true;
        resumeRule = Node.LESS;
        supersededInLeaf = 0;
        if (positioned) {
            // If the leaf has changed, the next step finds that out, and descends.
            byte[] page = descent.leaf().bytes();
            try {
                slot = Node.search(page, lower.array(), lower.length(), Node.LESS) - 1;
                positioned = slot + 1 < Node.count(page);
            } catch (IndexOutOfBoundsException torn) {
                positioned = false;
            }
        }
    }

    @Override
    public ByteSink entry() {
        return items[current];
    }

    @Override
    public boolean next() {
        while (!finished) {
            if (positioned) {
                slot += backward ? -1 : 1;
            } else {
                descend();
            }
            Frame leaf = descent.leaf();
            long stamp = descent.leafStamp();
            ByteSink item = items[current ^ 1];
            if (slot >= 0 && slot < Node.count(leaf.bytes())) {
                positioned = descent.copyItem(leaf, stamp, slot, item);
                if (positioned) {
                    return pass(item, backward ? Node.LESS : Node.LESS_OR_PREFIXED);
                }
            } else {
                positioned = false;
                boolean allSuperseded = supersededInLeaf > 0 && supersededInLeaf == Node.count(leaf.bytes());
                if (leaf.validate(stamp)) {
                    if (allSuperseded && epoch != NO_EPOCH) {
                        leaf.attachment = new Superseded(stamp, epoch);
                    }
                    if (!descent.hasFence()) {
                        finished = true;
                    } else if (descent.copyFence(item)) {
                        pass(item, Node.LESS);
                    }
                }
            }
        }
        return false;
    }

    private void descend() {
        ByteSink from = atStart ? start : items[current];
        Frame leaf = descent.toLeaf(from.array(), from.length(), resumeRule, backward);
        supersededInLeaf = 0;
        if (leaf.attachment instanceof Superseded known
                && known.leafStamp == descent.leafStamp()
                && known.epoch <= epoch) {
            slot = -1;
            return;
        }
        try {
            slot = Node.search(leaf.bytes(), from.array(), from.length(), resumeRule) - (backward ? 1 : 0);
        } catch (IndexOutOfBoundsException e) {
            descent.failUnlessTorn(leaf, descent.leafStamp(), e);
        }
    }

    /** Makes the item the point to resume from, and returns whether it is within the range. */
    private boolean pass(ByteSink item, int rule) {
        current ^= 1;
        atStart = false;
        resumeRule = rule;
        finished = Node.precedes(item.array(), 0, item.length(), stop.array(), stop.length(), stopRule) == backward;
        return !finished;
    }

    @Override
    public long address() {
        ByteSink entry = items[current];
        return Node.address(entry.array(), entry.length());
    }

    @Override
    public int peek(long[] addresses) {
        if (finished || !positioned) {
            return 0;
        }
        byte[] page = descent.leaf().bytes();
        int step = backward ? -1 : 1;
        int count = 0;
        try {
            for (int at = slot + step; at >= 0 && at < Node.count(page) && count < addresses.length; at += step) {
                if (Node.precedes(page, at, stop.array(), stop.length(), stopRule) == backward) {
                    break;
                }
                addresses[count++] = Node.addressAt(page, at);
            }
        } catch (IndexOutOfBoundsException torn) {
            return 0;
        }
        return count;
    }

    @Override
    public void passOver(BTree.EntryTest test) {
        if (finished || !positioned) {
            return;
        }
        // If the leaf has changed, the next step finds that out, and descends from the last entry returned.
        byte[] page = descent.leaf().bytes();
        int step = backward ? -1 : 1;
        int left = Math.min(MOST_PASSED_OVER, backward ? slot : Node.count(page) - 1 - slot);
        try {
            while (left-- > 0 && !test.passes(page, Node.offset(page, slot + step))) {
                slot += step;
            }
        } catch (IndexOutOfBoundsException torn) {
            positioned = false;
        }
    }

    @Override
    public byte[] key() {
        ByteSink entry = items[current];
        return Arrays.copyOf(entry.array(), entry.length() - Node.ADDRESS_BYTES);
    }

    /** Whether the current entry's leaf is as it was when the entry was read. */
    boolean isUnchanged() {
        return descent.leaf().validate(descent.leafStamp());
    }

    @Override
    public void setEpoch(long readerEpoch) {
        epoch = readerEpoch;
    }

    @Override
    public void markSuperseded() {
        supersededInLeaf++;
    }

    @Override
    public void markGone() {
        if (logger == null) {
            logger = new PageLogger(file.pool());
        }
        // Only an unchanged leaf proves that this is still the entry that was judged. Otherwise vacuum may have
        // removed it and freed its heap slot, and a new row with the same key may have taken that slot.
        Frame leaf = descent.leaf();
        if (!positioned || finished || file.pool().lacksRoom() || !leaf.tryLatch(descent.leafStamp())) {
            return;
        }
        positioned = false;
        boolean emptied;
        try {
            ByteSink record = logger.begin(BTreeRedo.REMOVE, 0, 0).putShort(slot);
            Node.remove(leaf.bytes(), record.array(), record.length() - Short.BYTES, record.length());
            logger.page(leaf).append();
            emptied = Structure.isRemovable(leaf.bytes());
        } finally {
            leaf.unlatch();
        }
        if (emptied) {
            tree.structure.unlinkIfEmpty(items[current]);
        }
    }
}
