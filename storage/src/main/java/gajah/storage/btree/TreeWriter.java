package gajah.storage.btree;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.PageCounts;
import gajah.storage.buffer.PageLogger;
import gajah.storage.buffer.PagedFile;
import gajah.storage.bytes.ByteSink;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Inserts into leaves, and leaves splitting to {@link Structure}. */
final class TreeWriter implements BTree.Writer {
    private final BTree tree;
    private final PagedFile file;
    private final Descent descent;
    private final PageLogger logger;
    private final ByteSink entry = new ByteSink(32);

    /** The rightmost leaf, if the last insert went there; else -1. */
    private int appendPage = -1;

    private @Nullable TreeCursor equalKeys;

    TreeWriter(BTree tree, PagedFile file, PageCounts pages) {
        this.tree = tree;
        this.file = file;
        this.descent = new Descent(file, pages);
        this.logger = new PageLogger(file.pool());
    }

    @Override
    public void insert(byte[] key, int offset, int length, long address) {
        Node.setEntry(entry, key, offset, length, address);
        insertEntry(false);
    }

    @Override
    public long insertUnique(byte[] key, int offset, int length, long address, LongPredicate inTheWay) {
        Node.setEntry(entry, key, offset, length, address);
        synchronized (tree.keyMonitor(key, offset, length)) {
            if (insertEntry(true)) {
                return 0;
            }
            long obstacle = findObstacle(length, address, inTheWay);
            if (obstacle == 0) {
                insert(key, offset, length, address);
            }
            return obstacle;
        }
    }

    @Override
    public long findObstacle(byte[] key, int offset, int length, LongPredicate inTheWay) {
        Node.setEntry(entry, key, offset, length, 0);
        return findObstacle(length, 0, inTheWay);
    }

    /** The key is the start of {@link #entry}. */
    private long findObstacle(int length, long ownAddress, LongPredicate inTheWay) {
        if (equalKeys == null) {
            equalKeys = new TreeCursor(tree, file, descent.pages);
        }
        entry.truncate(length);
        equalKeys.seek(entry, true, entry, true, false);
        while (equalKeys.next()) {
            long other = equalKeys.address();
            if (other != ownAddress && inTheWay.test(other)) {
                if (equalKeys.isUnchanged()) {
                    return other;
                }
                // The entry may be gone, and the predicate may have seen another row in its heap slot.
                equalKeys.seek(entry, true, entry, true, false);
            }
        }
        return 0;
    }

    @Override
    public void insertSuccessor(byte[] key, int offset, int length, long address) {
        synchronized (tree.keyMonitor(key, offset, length)) {
            insert(key, offset, length, address);
        }
    }

    /** With {@code onlyIfAlone}, gives up unless the leaf itself shows that no entry has an equal key. */
    private boolean insertEntry(boolean onlyIfAlone) {
        byte[] bytes = entry.array();
        int length = entry.length();
        while (true) {
            Frame leaf = latchForAppend(bytes, length);
            boolean appending = leaf != null;
            while (leaf == null) {
                leaf = latchByDescent(bytes, length);
            }
            try {
                byte[] page = leaf.bytes();
                int count = Node.count(page);
                int slot = appending ? count : Node.search(page, bytes, length, Node.LESS);
                if (onlyIfAlone && !isAlone(page, slot, bytes, length - Node.ADDRESS_BYTES)) {
                    return false;
                }
                if (slot < count && Node.startsWith(page, slot, bytes, length)) {
                    return true;
                }
                if (Node.isBlank(page)) {
                    Node.format(page, 0, 0);
                    Node.setRightmost(page, true);
                    logger.begin(BTreeRedo.IMAGES, 0, 0);
                    logger.image(leaf).append();
                }
                if (Node.fits(page, length)) {
                    logger.begin(BTreeRedo.INSERT, 0, 0).putShort(slot).put(bytes, 0, length);
                    Node.insert(page, slot, bytes, 0, length, 0);
                    logger.page(leaf).append();
                    appendPage = slot == count && Node.isRightmost(page) ? leaf.pageNumber() : -1;
                    return true;
                }
            } finally {
                leaf.unlatch();
            }
            tree.structure.makeRoom(entry);
        }
    }

    private @Nullable Frame latchForAppend(byte[] bytes, int length) {
        if (appendPage < 0) {
            return null;
        }
        Frame frame = file.latch(appendPage);
        byte[] page = frame.bytes();
        int count = Node.count(page);
        if (Node.isRightmost(page) && count > 0 && Node.precedes(page, count - 1, bytes, length, Node.LESS)) {
            return frame;
        }
        frame.unlatch();
        appendPage = -1;
        return null;
    }

    private @Nullable Frame latchByDescent(byte[] bytes, int length) {
        if (file.pageCount() == 0) {
            file.latch(Descent.ROOT).unlatch();
        }
        descent.toLeaf(bytes, length, Node.LESS, false);
        return descent.latchLeaf();
    }

    private static boolean isAlone(byte[] page, int slot, byte[] key, int length) {
        return slot > 0
                && !Node.startsWith(page, slot - 1, key, length)
                && (slot < Node.count(page) ? !Node.startsWith(page, slot, key, length) : Node.isRightmost(page));
    }
}
