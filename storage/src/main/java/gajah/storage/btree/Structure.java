package gajah.storage.btree;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.PageLogger;
import gajah.storage.buffer.PagedFile;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits and unlinks pages. Its monitor is the structure lock: while it is held, no inner page changes. */
final class Structure {
    /** How full a page is left when keys arrive in about ascending order. */
    static final int APPEND_FILL_PERCENT = 90;

    /** A page on the way to an entry, with the number of the child that the way takes. */
    private record Step(int page, int child, int count) {}

    private final PagedFile file;
    private @Nullable PageLogger logger;

    /** Null until a page is first needed. */
    private @Nullable BitSet freePages;

    Structure(PagedFile file) {
        this.file = file;
    }

    static boolean isRemovable(byte[] leaf) {
        return Node.count(leaf) == 0 && !Node.isRightmost(leaf);
    }

    /** Takes one step towards making the entry fit its leaf; the caller then tries again. */
    synchronized void makeRoom(ByteSink entry) {
        List<Step> path = pathTo(entry);
        int depth = path.size() - 1;
        int needed = entry.length();
        while (depth > 0 && needed > 0) {
            needed = split(path, depth--, needed);
        }
        if (needed > 0) {
            deepen(needed);
        }
    }

    /** Frees the leaf that covers the key if it is empty, and the inner pages that led only to it. */
    synchronized void unlinkIfEmpty(ByteSink key) {
        List<Step> path = pathTo(key);
        int keeper = path.size() - 2;
        while (keeper >= 0 && path.get(keeper).count == 0) {
            keeper--;
        }
        if (keeper < 0) {
            return;
        }
        // Latching the freed pages turns back the readers that are on them.
        List<Frame> latched = new ArrayList<>();
        try {
            for (Step step : path.subList(keeper, path.size())) {
                latched.add(file.latch(step.page));
            }
            if (!isRemovable(latched.getLast().bytes())) {
                return;
            }
            int child = path.get(keeper).child;
            logger().begin(BTreeRedo.UNLINK, 0, 0).putShort(child);
            Node.removeChild(latched.getFirst().bytes(), child);
            logger().page(latched.getFirst()).append();
            for (Step step : path.subList(keeper + 1, path.size())) {
                free(step.page);
            }
        } finally {
            latched.forEach(Frame::unlatch);
        }
        if (keeper == 0 && path.getFirst().count == 1) {
            flatten();
        }
    }

    synchronized void forgetFreePages() {
        freePages = null;
    }

    /** Returns 0 if the page has room now; or else the length of the separator that its parent has no room for. */
    private int split(List<Step> path, int depth, int needed) {
        Step above = path.get(depth - 1);
        Step step = path.get(depth);
        BitSet free = freePages();
        Frame parent = file.latch(above.page);
        try {
            Frame left = file.latch(step.page);
            try {
                byte[] page = left.bytes();
                if (Node.fits(page, needed)) {
                    return 0;
                }
                boolean appending = step.child * 100 >= step.count * APPEND_FILL_PERCENT && above.child == above.count;
                int kept = Node.slotAtPercent(page, appending ? APPEND_FILL_PERCENT : 50);
                byte[] separator = Node.level(page) > 0
                        ? Node.item(page, kept)
                        : Node.separator(page, kept - 1, page, Node.offset(page, kept), Node.length(page, kept));
                if (!Node.fits(parent.bytes(), separator.length)) {
                    return separator.length;
                }
                divide(parent, above.child, left, kept, separator, allocate(free));
                return 0;
            } finally {
                left.unlatch();
            }
        } finally {
            parent.unlatch();
        }
    }

    private void divide(Frame parent, int slot, Frame left, int kept, byte[] separator, Frame right) {
        try {
            byte[] page = left.bytes();
            int level = Node.level(page);
            logger().begin(BTreeRedo.SPLIT, 0, 0)
                    .putShort(kept)
                    .putShort(slot)
                    .putInt(right.pageNumber())
                    .put(separator);
            Node.format(right.bytes(), level, level > 0 ? Node.child(page, kept + 1) : 0);
            Node.setRightmost(right.bytes(), Node.isRightmost(page));
            Node.appendAll(page, level > 0 ? kept + 1 : kept, Node.count(page), right.bytes());
            BTreeRedo.keepLeftHalf(page, kept);
            Node.insert(parent.bytes(), slot, separator, 0, separator.length, right.pageNumber());
            logger().page(left).page(parent).image(right).append();
        } finally {
            right.unlatch();
        }
    }

    /** Moves a full root's items to a new only child, which can then split like any page. */
    private void deepen(int needed) {
        BitSet free = freePages();
        Frame root = file.latch(Descent.ROOT);
        try {
            if (!Node.fits(root.bytes(), needed)) {
                Frame child = allocate(free);
                Node.copy(root.bytes(), child.bytes());
                Node.format(root.bytes(), Node.level(child.bytes()) + 1, child.pageNumber());
                logImagesAndUnlatch(root, child);
            }
        } finally {
            root.unlatch();
        }
    }

    /** Moves the items of an only child up into the root. */
    private void flatten() {
        Frame root = file.latch(Descent.ROOT);
        try {
            while (Node.level(root.bytes()) > 0 && Node.count(root.bytes()) == 0) {
                int number = Node.child(root.bytes(), 0);
                Frame child = file.latch(number);
                Node.copy(child.bytes(), root.bytes());
                Node.format(child.bytes(), 0, 0);
                logImagesAndUnlatch(root, child);
                free(number);
            }
        } finally {
            root.unlatch();
        }
    }

    private void logImagesAndUnlatch(Frame root, Frame child) {
        try {
            logger().begin(BTreeRedo.IMAGES, 0, 0);
            logger().image(root).image(child).append();
        } finally {
            child.unlatch();
        }
    }

    private List<Step> pathTo(ByteSink key) {
        List<Step> path = new ArrayList<>();
        int number = Descent.ROOT;
        while (true) {
            Frame frame = file.latchShared(number);
            try {
                byte[] page = frame.bytes();
                int child = Node.search(page, key.array(), key.length(), Node.LESS_OR_EQUAL);
                path.add(new Step(number, child, Node.count(page)));
                if (Node.level(page) == 0) {
                    return path;
                }
                number = Node.child(page, child);
            } finally {
                frame.unlatchShared();
            }
        }
    }

    private Frame allocate(BitSet free) {
        int number = free.nextSetBit(0);
        if (number < 0) {
            return file.extend();
        }
        Frame frame = file.latch(number);
        free.clear(number);
        return frame;
    }

    private void free(int number) {
        if (freePages != null) {
            freePages.set(number);
        }
    }

    private BitSet freePages() {
        if (freePages == null) {
            BitSet free = new BitSet();
            free.set(Descent.ROOT + 1, file.pageCount());
            clearChildren(Descent.ROOT, free);
            freePages = free;
        }
        return freePages;
    }

    private void clearChildren(int number, BitSet pages) {
        byte[] page = copyOf(number);
        for (int child = 0; Node.level(page) > 0 && child <= Node.count(page); child++) {
            pages.clear(Node.child(page, child));
            if (Node.level(page) > 1) {
                clearChildren(Node.child(page, child), pages);
            }
        }
    }

    byte[] copyOf(int number) {
        Frame frame = file.latchShared(number);
        try {
            return frame.bytes().clone();
        } finally {
            frame.unlatchShared();
        }
    }

    private PageLogger logger() {
        if (logger == null) {
            logger = new PageLogger(file.pool());
        }
        return logger;
    }
}
